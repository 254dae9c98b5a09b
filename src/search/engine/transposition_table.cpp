#include "search/engine/transposition_table.h"

#include <algorithm>
#include <vector>

#include "search/engine/slots.h"
#include "search/estimates/estimate.h"
#include "system/os.h"

namespace sliding_block {
namespace {

constexpr std::size_t least_capacity = 1024;
constexpr std::size_t slots_per_key = 3;          // after a rebuild, where memory allows
constexpr MoveCount longest_between_sweeps = 64;  // well short of the tags' cycle
constexpr Bytes part_size = kibibytes(256);       // what one thread rebuilds at a time

constexpr std::size_t percent(std::size_t share, std::size_t whole) { return whole * share / 100; }

// A table too large for the cache takes a hundred nanoseconds to answer, but can answer many
// questions at once. So each key's slot is requested well before `visit(key, slot)` looks at it.
template <class Width, class Visit>
void visit_homes(const Slots<Width> slots, const Word* keys, std::size_t count, Width width,
                 Visit visit) {
  constexpr std::size_t lead = 32;
  std::array<std::atomic<Word>*, lead> homes;
  const auto request = [&](std::size_t i) {
    prefetch(homes[i % lead] = slots.home_of(keys + i * width));
  };
  for (std::size_t i = 0; i < std::min(lead, count); ++i) request(i);
  for (std::size_t i = 0; i < count; ++i) {
    std::atomic<Word>* const home = homes[i % lead];
    if (i + lead < count) request(i + lead);
    visit(keys + i * width, home);
  }
}

bool is_later(Word first, Tag tag) { return Tag::in(first).exceeds(tag, 1, most_excess); }

// Whether this thread was the one to lower the slot's bound to the tag.
bool lower(std::atomic<Word>& slot, Tag tag) {
  for (Word first = slot.load(); is_later(first, tag);) {
    if (slot.compare_exchange_weak(first, tag.on(first))) return true;
  }
  return false;
}

// Empties the slots from `begin` up to the empty slot `end`, a few clusters at a time, and calls
// `put_back` with each key that is to stay. The indices may run past the capacity, and wrap round.
template <class Width, class Keeps, class PutBack>
void sweep(const Slots<Width> slots, std::size_t begin, std::size_t end, std::size_t capacity,
           Width width, Keys& kept, Keeps keeps, PutBack put_back) {
  constexpr std::size_t stretch = 256;
  const auto slot_at = [&](std::size_t i) { return slots.at(i < capacity ? i : i - capacity); };
  while (begin < end) {
    std::size_t stop = std::min(begin + stretch, end);
    while (stop < end && slots.read(slot_at(stop)) != slots.empty) ++stop;
    kept.resize(stop - begin);
    Word* last = kept.words();
    for (; begin < stop; ++begin) {
      std::atomic<Word>* const slot = slot_at(begin);
      for (std::size_t i = 0; i < width; ++i) last[i] = slot[i].load(std::memory_order_relaxed);
      slot->store(slots.empty, std::memory_order_relaxed);
      last += keeps(last[0]) * width;
    }
    for (const Word* key = kept.words(); key != last; key += width) put_back(key);
  }
}

}  // namespace

TranspositionTable::TranspositionTable(std::size_t key_width, MoveCount memory_span,
                                       const Resources& resources)
    : width_(key_width), memory_span_(memory_span), resources_(resources) {}

TranspositionTable::~TranspositionTable() {
  if (slots_ == nullptr) return;
  os::release_pages(slots_, size_of(capacity_));
  resources_.budget.refund(size_of(capacity_));
}

bool TranspositionTable::reserve(std::size_t keys) {
  if (filled_.fetch_add(keys) + keys <= fill_limit_) return true;
  filled_ -= keys;
  refused_ += keys;
  return false;
}

void TranspositionTable::enter(Keys& keys, MoveCount bound) {
  if (keys.empty()) return;
  const Tag tag(bound);
  std::size_t added = 0;
  std::size_t lowered = 0;
  with_fixed(width_, [&](auto width) {
    const Slots slots(slots_, capacity_, width);
    // Most keys are repeats that lie in their home slot. Sift those out without branching.
    constexpr std::size_t group = 512;
    std::array<Slot*, group> homes;
    Word* const all = keys.words();
    Word* kept = all;
    for (std::size_t done = 0; done < keys.size(); done += group) {
      if (done % (64 * group) == 63 * group) resources_.clock.check();
      Word* const doubtful = all + done * width;
      std::size_t count = 0;
      visit_homes(slots, doubtful, std::min(group, keys.size() - done), width,
                  [&](const Word* key, Slot* home) {
                    const Word first = slots.read(home);
                    const bool is_repeat = slots.holds(home, first, key) > is_later(first, tag);
                    copy_key(key, doubtful + count * width, width);
                    homes[count] = home;
                    count += !is_repeat;
                  });
      // A probe that goes on may run into the next cache line.
      for (std::size_t i = 0; i < count; ++i)
        prefetch(slots.next(slots.next(slots.next(homes[i]))));
      for (std::size_t i = 0; i < count; ++i) {
        const Word* const key = doubtful + i * width;
        Slot* const slot = slots.find_or_add(homes[i], key, tag);
        if (slot != nullptr && !lower(*slot, tag)) continue;
        ++(slot == nullptr ? added : lowered);
        copy_key(key, kept, width);
        kept += width;
      }
    }
  });
  filled_ -= keys.size() - added;
  keys.resize(added + lowered);
  entered_[tag.index()] += keys.size();
  if (lowered > 0) has_overtaken_ = true;
  resources_.counters.states.fetch_add(added, std::memory_order_relaxed);
}

void TranspositionTable::drop_overtaken(Keys& keys, MoveCount bound) const {
  if (!has_overtaken_) return;
  std::size_t kept = 0;
  with_fixed(width_, [&](auto width) {
    const Slots slots(slots_, capacity_, width);
    visit_homes(slots, keys.words(), keys.size(), width, [&](const Word* key, Slot* home) {
      const Slot* const slot = slots.find(home, key);
      const bool is_current =
          slot != nullptr && Tag::in(slots.read(slot)).index() == Tag(bound).index();
      copy_key(key, keys.words() + kept * width, width);
      kept += is_current;
    });
  });
  keys.resize(kept);
}

void TranspositionTable::select_known(KeySpan keys, Keys& known) const {
  with_fixed(width_, [&](auto width) {
    const Slots slots(slots_, capacity_, width);
    visit_homes(slots, keys.words(), keys.size(), width, [&](const Word* key, Slot* home) {
      if (slots.find(home, key) != nullptr) known.push_back({key, width_});
    });
  });
}

bool TranspositionTable::make_room(MoveCount bound) {
  const bool sweep_is_due = !rebuilt_at_ || bound - *rebuilt_at_ >= longest_between_sweeps;
  if (refused_ == 0 && !sweep_is_due) return true;
  const std::size_t live = std::min(live_keys(bound), filled_.load());
  const std::size_t needed = live + refused_.exchange(0);
  const std::optional<std::size_t> capacity = capacity_for(needed);
  if (!capacity) return false;
  rebuild(*capacity, bound);
  rebuilt_at_ = bound;
  // Probes lengthen quickly past 60%, but rebuilding a nearly full table too often is worse.
  fill_limit_ = std::max(percent(60, capacity_), (needed + percent(95, capacity_)) / 2);
  return true;
}

// At least the number of keys that must stay.
std::size_t TranspositionTable::live_keys(MoveCount bound) const {
  std::size_t live = 0;
  for (MoveCount recent = bound - memory_span_; recent <= bound + most_excess; ++recent) {
    live += entered_[Tag(recent).index()];
  }
  return live;
}

// Comfort may take up to half of what is free. Need may take nearly all, but the fringe grows too.
std::optional<std::size_t> TranspositionTable::capacity_for(std::size_t keys) const {
  const std::size_t free = resources_.budget.available().count / size_of(1).count;
  const std::size_t wanted = std::max(least_capacity, keys * slots_per_key);
  if (wanted < capacity_ / 16) return wanted;
  if (percent(75, wanted) <= capacity_) return capacity_;

  const std::size_t comfortable = std::min(percent(125, wanted), (capacity_ + free) / 2);
  const std::size_t needed = std::min(percent(160, keys), capacity_ + percent(60, free));
  const std::size_t capacity = std::max({comfortable, needed, capacity_});
  if (keys >= percent(90, capacity)) return std::nullopt;
  const bool is_worth_it = capacity > percent(110, capacity_) || keys >= percent(90, capacity_);
  return is_worth_it ? capacity : capacity_;
}

// Threads take parts that begin and end at an empty slot, so no key crosses from one part to
// another when the table keeps its size. When a large one does not, each old part goes back to the
// system as soon as it has been copied, and the two tables together stay near the size of the
// larger.
void TranspositionTable::rebuild(std::size_t capacity, MoveCount bound) {
  const bool in_place = capacity == capacity_;
  const std::size_t old_capacity = capacity_;
  const auto release = [size = size_of(capacity_)](Slot* slots) { os::release_pages(slots, size); };
  std::unique_ptr<Slot, decltype(release)> retired(nullptr, release);
  Slot* const old_slots = slots_;
  if (!in_place) {
    capacity > old_capacity ? resources_.budget.charge(size_of(capacity - old_capacity))
                            : resources_.budget.refund(size_of(old_capacity - capacity));
    slots_ =
        static_cast<Slot*>(os::allocate_pages(size_of(capacity), resources_.budget.page_size()));
    capacity_ = capacity;
    retired.reset(old_slots);
  }

  std::vector<std::size_t> borders;
  const std::size_t part = std::max<std::size_t>(1, part_size.count / size_of(1).count);
  for (std::size_t i = 0; i < old_capacity; ++i) {
    if (old_slots[i * width_] != 0) continue;
    borders.push_back(i);
    i += part;
  }
  if (!borders.empty()) borders.push_back(borders.front() + old_capacity);

  const Tag oldest(bound - memory_span_);
  const Word span = memory_span_ + most_excess;
  const auto keeps = [=](Word first) {
    return (first != 0) & Tag::in(first).exceeds(oldest, 0, span);
  };
  const double growth =
      static_cast<double>(capacity) / static_cast<double>(std::max<std::size_t>(old_capacity, 1));
  const auto in_new_table = [=](std::size_t slot) {
    return static_cast<std::size_t>(growth * slot);
  };
  const bool must_hand_back =
      !in_place &&
      size_of(8 * old_capacity) > std::min(resources_.budget.available(), mebibytes(512));
  filled_ = 0;
  resources_.threads.for_each(borders.size() - !borders.empty(), [&](std::size_t i, WorkerId) {
    resources_.clock.check();
    Keys kept(width_, resources_.budget);
    std::size_t count = 0;
    with_fixed(width_, [&](auto width) {
      const Slots slots(slots_, capacity_, width);
      if (!in_place) slots.touch(in_new_table(borders[i]), in_new_table(borders[i + 1]));
      sweep(Slots(old_slots, old_capacity, width), borders[i], borders[i + 1], old_capacity, width,
            kept, keeps, [&](const Word* key) {
              ++count;
              if (in_place) return slots.add_alone(key, Tag::in(key[0]));
              slots.find_or_add(slots.home_of(key), key, Tag::in(key[0]));
            });
    });
    filled_ += count;
    const std::size_t swept = std::min(borders[i + 1], old_capacity) - borders[i];
    if (must_hand_back) os::discard_pages(old_slots + borders[i] * width_, size_of(swept));
  });
  for (std::size_t tag = 0; tag < tags; ++tag) {
    if (!Tag(static_cast<MoveCount>(tag)).exceeds(oldest, 0, span)) entered_[tag] = 0;
  }
}

}  // namespace sliding_block
