#include "search/exact/transposition_table.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "system/invariant.h"
#include "system/os.h"

namespace sliding_block {
namespace {

// Keys for each 100 slots. Buckets often overflow above `load_limit`, so the table grows a
// little earlier, at `growing_load`. If the table cannot grow, its limit rises in stages toward
// `final_load_limit`, and the search gives up at `full_load`.
constexpr std::size_t growing_load = 58;
constexpr std::size_t load_limit = 63;
constexpr std::size_t full_load = 90;
constexpr std::size_t final_load_limit = 95;
// Slots for each 100 keys after the table has grown: if memory is ample, and if it is short.
// Fresh pages are slow to clear, so a few large steps cost less than many small ones.
constexpr std::size_t ample_slots = 450;
constexpr std::size_t least_slots = 160;
// Per cent of the free memory that the table may take in those two cases. The open list needs
// the rest.
constexpr std::size_t ample_share = 50;
constexpr std::size_t utmost_share = 60;
// The per cent of the present size that a new table must exceed to be worth the copying, and
// the factor by which a table must be too large before it shrinks.
constexpr std::size_t least_table_growth = 110;
constexpr std::size_t excess_to_shrink = 16;

constexpr std::size_t most_capacity = std::min<std::uint64_t>(SIZE_MAX, 1ULL << 34);
static_assert(shipped_tuning.table.longest_between_purges <= tag_cycle / 2);

// The product would overflow a std::size_t of 32 bits, as in a browser.
constexpr std::size_t percent(std::size_t share, std::uint64_t whole) {
  return whole * share / 100;
}

// Calls `visit(key, home, probe)` for each key. Its bucket is prefetched `lead` keys earlier, so
// that many cache misses overlap.
template <class Width, class Visit>
void probe_all(const Buckets<Width>& buckets, const Word* keys, std::size_t count, Width width,
               Visit visit) {
  constexpr std::size_t group = 512;
  constexpr std::size_t lead = 16;
  std::array<Word, group> signatures;
  std::array<std::uint32_t, group + lead> homes;
  for (; count > 0; count -= std::min(group, count)) {
    const std::size_t size = std::min(group, count);
    for (std::size_t i = 0; i < size; ++i) {
      signatures[i] = signature_of(keys + i * width, width);
      homes[i] = static_cast<std::uint32_t>(buckets.home_of(signatures[i]));
    }
    std::fill_n(&homes[size], lead, 0);
    for (std::size_t i = 0; i < lead; ++i) buckets.prefetch_bucket(homes[i]);
    for (std::size_t i = 0; i < size; ++i, keys += width) {
      buckets.prefetch_bucket(homes[i + lead]);
      visit(keys, homes[i], Probe{signatures[i], keys + 1});
    }
  }
}

// Gives the parts of an array back to the system as they are copied, in any order. A page that two
// parts share goes back with the later of them, which matters where pages are large.
class CopiedParts {
  using Address = std::atomic<Word>*;

 public:
  void add(Address begin, Address end) {
    const std::size_t page = os::page_size().count / sizeof(Word);
    const std::lock_guard lock(mutex_);
    auto run = runs_.emplace(begin, end).first;
    if (const auto next = runs_.extract(end)) run->second = next.mapped();
    if (run != runs_.begin() && std::prev(run)->second == begin) {
      std::prev(run)->second = run->second;
      run = std::prev(runs_.erase(run));
    }
    begin -= std::min<std::size_t>(page - 1, begin - run->first);
    end += std::min<std::size_t>(page - 1, run->second - end);
    os::discard_pages(begin, {(end - begin) * sizeof(Word)});
  }

 private:
  std::mutex mutex_;
  std::map<Address, Address> runs_;  // the beginning and end of each stretch that has been copied
};

}  // namespace

// Blocks grow with the number of keys, until they are large enough for huge pages.
KeyStore::Block& KeyStore::borrow(MoveCount f) {
  const std::lock_guard lock(mutex_);
  Layer& layer = layers_[f];
  if (!layer.with_room.empty()) {
    Block& block = *layer.with_room.back();
    layer.with_room.pop_back();
    return block;
  }
  const auto keys_in = [&](Bytes size) { return 1 + size.count / sizeof(Word) / width_; };
  Keys keys(width_, budget_);
  keys.resize(std::clamp(layer.keys / 2, keys_in(kibibytes(4)), keys_in(mebibytes(8))));
  layer.keys += keys.size();
  layer.blocks.push_back({std::move(keys)});
  return layer.blocks.back();
}

void KeyStore::give_back(Block& block, MoveCount f) {
  const std::lock_guard lock(mutex_);
  if (block.room() > 0) layers_[f].with_room.push_back(&block);
}

TranspositionTable::TranspositionTable(std::size_t key_width, MoveCount span,
                                       const Resources& resources)
    : width_(key_width), span_(span), resources_(resources), store_(key_width, resources.budget) {}

TranspositionTable::~TranspositionTable() {
  if (words_ == nullptr) return;
  os::release_pages(words_, size_of(capacity_));
  resources_.budget.refund(size_of(capacity_));
}

template <class Body>
void TranspositionTable::with_buckets(Body body) const {
  with_fixed(width_, [&](auto width) {
    body(Buckets(words_, capacity_ / slots_per_bucket, width, *window_), width);
  });
}

bool TranspositionTable::reserve(std::size_t keys) {
  if (filled_.fetch_add(keys) + keys <= fill_limit_) return true;
  filled_ -= keys;
  refused_ += keys;
  return false;
}

void TranspositionTable::enter(Keys& keys, MoveCount f) {
  if (keys.empty()) return;
  INVARIANT(f >= window_->oldest() && f <= window_->newest());
  constexpr std::size_t between_checks = 1 << 15;
  Tally tally;
  for (KeySpan rest = keys; !rest.empty();) {
    if (rest.size() < keys.size()) resources_.clock.check();
    KeyStore::Block* const block = is_wide(width_) ? &store_.borrow(f) : nullptr;
    const KeySpan part =
        rest.first(block != nullptr ? std::min(block->room(), between_checks) : between_checks);
    enter_part(part, f, block, keys.words(), tally);
    if (block != nullptr) store_.give_back(*block, f);
    rest = rest.after(part.size());
  }
  const auto [kept, lowered] = tally;
  const std::size_t added = kept - lowered;
  filled_ -= keys.size() - added;
  keys.resize(kept);
  added_[index_of(tag_of(f)) % tag_cycle] += added;
  if (lowered > 0) has_stale_entries_ = true;
  resources_.counters.states.fetch_add(added, std::memory_order_relaxed);
}

// Appends the keys that stay to those that `kept` has already.
void TranspositionTable::enter_part(KeySpan keys, MoveCount f, KeyStore::Block* block, Word* kept,
                                    Tally& tally) {
  const Tag tag = tag_of(f);
  const bool may_lower = f < window_->newest();
  with_buckets([&](const auto& buckets, auto width) {
    Word* out = kept + tally.kept * width;
    const auto enter_key = [&](const Word* key, std::size_t home, Probe probe) {
      if (buckets.has_wide_keys) {
        Word* const stored = block->keys.words() + block->used * width;
        copy_key(key, stored, width);
        probe.others = stored + 1;
      }
      if (Slot* const slot = buckets.find_or_add(home, probe, tag)) {
        if (!may_lower || !lower(*slot, f)) return;
        ++tally.lowered;
      } else if (buckets.has_wide_keys) {
        ++block->used;
      }
      copy_key(key, out, width);
      out += width;
    };
    probe_all(buckets, keys.words(), keys.size(), width, enter_key);
    tally.kept = (out - kept) / width;
  });
}

// Whether this thread was the one to lower the slot's bound.
inline bool TranspositionTable::lower(Slot& slot, MoveCount f) const {
  for (Word first = slot.load(); window_->f_of(tag_in(first)) > f;) {
    if (slot.compare_exchange_weak(first, with_tag(first, tag_of(f)))) return true;
  }
  return false;
}

void TranspositionTable::drop_stale(Keys& keys, MoveCount f) const {
  if (!has_stale_entries_) return;
  const std::size_t offered = keys.size();
  with_buckets([&](const auto& buckets, auto width) {
    Word* out = keys.words();
    probe_all(buckets, keys.words(), keys.size(), width,
              [&](const Word* key, std::size_t home, Probe probe) {
                const Slot* const slot = buckets.find(home, probe);
                copy_key(key, out, width);
                out += (slot != nullptr && tag_in(slot->load()) == tag_of(f)) * width;
              });
    keys.resize((out - keys.words()) / width);
  });
  if (keys.size() < offered) resources_.counters.count(Event::DroppedStaleEntry);
}

void TranspositionTable::for_each_known(KeySpan keys,
                                        const std::function<void(Key, MoveCount)>& visit) const {
  with_buckets([&](const auto& buckets, auto width) {
    probe_all(buckets, keys.words(), keys.size(), width,
              [&](const Word* key, std::size_t home, Probe probe) {
                if (const Slot* const slot = buckets.find(home, probe))
                  visit({key, width_}, window_->f_of(tag_in(slot->load())));
              });
  });
}

bool TranspositionTable::make_room(MoveCount bound) {
  forget_before(bound - span_);
  const bool purge_is_due = bound - purged_at_ >= resources_.tuning.table.longest_between_purges;
  const std::size_t needed = filled_ + refused_.exchange(0);
  if (words_ != nullptr && needed <= fill_limit_ && !purge_is_due) return true;
  const std::optional<std::size_t> capacity = capacity_for(needed);
  if (!capacity) return false;
  if (*capacity != capacity_) {
    if (words_ != nullptr) resources_.counters.count(Event::GrewTable);
    move_to(*capacity);
    purged_at_ = bound;
  } else if (purge_is_due) {
    resources_.counters.count(Event::PurgedTable);
    purge();
    purged_at_ = bound;
  }
  // A table that could not grow is allowed to fill up, a quarter of the rest at a time.
  fill_limit_ = percent(load_limit, capacity_);
  if (needed > percent(growing_load, capacity_))
    fill_limit_ = (3 * needed + percent(final_load_limit, capacity_)) / 4;
  return true;
}

// A key whose f was lowered goes on being counted until its first f expires.
void TranspositionTable::forget_before(MoveCount oldest) {
  if (window_ && window_->oldest() == oldest) return;
  for (MoveCount f = window_ ? window_->oldest() : oldest; f < oldest; ++f)
    filled_ -= added_[index_of(tag_of(f)) % tag_cycle].exchange(0);
  store_.forget_before(oldest);
  window_.emplace(oldest, oldest + 2 * span_);
}

// Returns the number of slots for so many keys, or nothing if they cannot fit. A table with ample
// room is fastest, but may take only a part of the free memory. A table that needs more in order to
// work at all may take more, though it must leave some for the open list.
std::optional<std::size_t> TranspositionTable::capacity_for(std::size_t keys) const {
  const std::size_t free =
      resources_.budget.available().count / size_of(slots_per_bucket).count * slots_per_bucket;
  const auto in_buckets = [](std::size_t slots) {
    return std::min(slots, most_capacity - 1) / slots_per_bucket * slots_per_bucket;
  };
  const std::size_t wanted =
      std::max(resources_.tuning.table.least_capacity, percent(ample_slots, keys));
  if (wanted < capacity_ / excess_to_shrink) return in_buckets(wanted);
  if (keys < percent(growing_load, capacity_)) return capacity_;

  const std::size_t reused = os::can_discard_pages() ? capacity_ : 0;
  const std::size_t ample = std::min(wanted, percent(ample_share, reused + free));
  const std::size_t needed =
      std::min(percent(least_slots, keys), reused + percent(utmost_share, free));
  const std::size_t capacity = in_buckets(std::max({ample, needed, capacity_}));
  if (keys >= percent(full_load, capacity)) return std::nullopt;
  const bool is_worth_it =
      capacity > percent(least_table_growth, capacity_) || keys >= percent(full_load, capacity_);
  return is_worth_it ? capacity : capacity_;
}

Bytes TranspositionTable::size_of(std::size_t slots) const {
  return {slots * words_per_slot(width_) * sizeof(Slot) + slots / slots_per_bucket * sizeof(Tag)};
}

// Calls `visit(begin, end)` for the parts of so many buckets, on all threads.
template <class Visit>
void TranspositionTable::for_each_part(std::size_t buckets, Visit visit) {
  const std::size_t part = 1 + resources_.tuning.table.part.count / size_of(slots_per_bucket).count;
  const std::size_t parts = (buckets + part - 1) / part;
  resources_.threads.for_each(parts, [&](std::size_t i, WorkerId /*worker*/) {
    resources_.clock.check();
    visit(i * part, std::min((i + 1) * part, buckets));
  });
}

// Clears the expired tags, before the cycle of tags can make them live again.
void TranspositionTable::purge() {
  for_each_part(capacity_ / slots_per_bucket, [&](std::size_t begin, std::size_t end) {
    with_buckets([&](const auto& buckets, auto /*width*/) {
      for (std::size_t bucket = begin; bucket < end; ++bucket) buckets.clear_old_tags(bucket);
    });
  });
}

// Each part of a large table goes back to the system as soon as it has been copied, so that the two
// tables together stay near the size of the larger.
void TranspositionTable::move_to(std::size_t capacity) {
  MemoryBudget& budget = resources_.budget;
  const Bytes old_size = size_of(capacity_);
  const Bytes size = size_of(capacity);
  Charge both_at_once(budget);
  if (!os::can_discard_pages()) both_at_once.add(std::min(size, old_size));
  if (size > old_size) {
    budget.charge({size.count - old_size.count});
  } else {
    budget.refund({old_size.count - size.count});
  }
  const auto release = [=](Slot* words) { os::release_pages(words, old_size); };
  const std::unique_ptr<Slot, decltype(release)> old_words(
      std::exchange(words_, static_cast<Slot*>(os::allocate_pages(size, budget.page_size()))),
      release);
  const std::size_t old_count = std::exchange(capacity_, capacity) / slots_per_bucket;
  // Handing pages back takes time, so it is done only if the old table is large, or large beside
  // the memory that is free.
  constexpr Bytes large_table = mebibytes(64);
  constexpr std::size_t free_over_small_table = 8;
  const bool must_hand_back =
      old_size > os::largest_on_heap &&
      (old_size > large_table || free_over_small_table * old_size.count > budget.available().count);
  const auto in_new_table = [&](std::uint64_t bucket) {
    return bucket * (capacity / slots_per_bucket) / old_count;
  };

  CopiedParts copied;
  for_each_part(old_count, [&](std::size_t begin, std::size_t end) {
    with_buckets([&](const auto& buckets, auto width) {
      const Buckets old(old_words.get(), old_count, width, *window_);
      buckets.touch(in_new_table(begin), in_new_table(end));
      for (std::size_t bucket = begin; bucket < end; ++bucket)
        old.for_each_key(bucket, [&](Probe key, Tag tag) { buckets.add(key, tag); });
      if (must_hand_back) copied.add(old.at(begin), old.at(end));
    });
  });
}

}  // namespace sliding_block
