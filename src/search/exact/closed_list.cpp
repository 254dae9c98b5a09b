#include "search/exact/closed_list.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <system_error>
#include <utility>

namespace sliding_block {
namespace {

template <class Width>
std::uint32_t fingerprint_of(const Word* key, Width width) {
  return static_cast<std::uint32_t>(hash_of(key, width) >> 32);
}

constexpr auto by_depth = [](const auto& a, const auto& b) { return a.depth < b.depth; };

// A few fingerprints that are to be looked for among very many: a hash table with linear probing.
// A bitmap of their leading bits, which is far emptier, rejects nearly all the others first.
class WantedSet {
 public:
  WantedSet(KeySpan positions, MemoryBudget& budget)
      : slots_(budget, std::bit_ceil(3 * positions.size()), {}), bitmap_(budget) {
    constexpr std::size_t bits_for_each = 64;
    constexpr int most_bits = 26;
    const auto bits = static_cast<int>(std::bit_width(positions.size() * bits_for_each));
    shift_ = 32 - std::min(bits, most_bits);
    bitmap_.assign((std::size_t{1} << (32 - shift_)) / word_bits, 0);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const std::uint32_t fingerprint = fingerprint_of(positions[i].data(), positions.width());
      slot_for(fingerprint) = {fingerprint, true, false};
      const std::uint32_t bit = fingerprint >> shift_;
      bitmap_[bit / word_bits] |= Word{1} << bit % word_bits;
    }
  }

  void look_through(std::span<const std::uint32_t> fingerprints) {
    for (const std::uint32_t fingerprint : fingerprints) {
      const std::uint32_t bit = fingerprint >> shift_;
      if ((bitmap_[bit / word_bits] >> bit % word_bits & 1) != 0)
        slot_for(fingerprint).is_found = true;
    }
  }

  bool was_found(Key key) { return slot_for(fingerprint_of(key.data(), key.size())).is_found; }

 private:
  struct Slot {
    std::uint32_t fingerprint = 0;
    bool is_taken = false;
    bool is_found = false;  // It means nothing in a vacant slot.
  };

  // The slot that has it, or else a vacant one.
  Slot& slot_for(std::uint32_t fingerprint) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t i = fingerprint & mask;
    while (slots_[i].is_taken && slots_[i].fingerprint != fingerprint) i = (i + 1) & mask;
    return slots_[i];
  }

  Buffer<Slot> slots_;
  Buffer<Word> bitmap_;
  int shift_ = 0;
};

constexpr int bits_per_byte = 7;
constexpr std::uint32_t continues = 1U << bits_per_byte;

void radix_sort(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch) {
  constexpr int digit_bits = 11;
  constexpr std::uint32_t digits = 1U << digit_bits;
  if (numbers.size() < digits / 8) return std::sort(numbers.begin(), numbers.end());
  scratch.resize(numbers.size());
  for (int shift = 0; shift < 32; shift += digit_bits) {
    std::array<std::uint32_t, digits> starts{};
    for (const std::uint32_t number : numbers) ++starts[(number >> shift) % digits];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint32_t number : numbers)
      scratch[starts[(number >> shift) % digits]++] = number;
    std::swap(numbers, scratch);
  }
}

}  // namespace

ClosedList::ClosedList(const Resources& resources, MoveCount deepest)
    : resources_(resources),
      deepest_(deepest),
      allowance_(resources.budget.available().count /
                 resources.tuning.reconstruction.memory_over_closed_list / sizeof(Fingerprint)),
      can_spill_(resources.tuning.uses.spilling),
      index_(resources.budget) {}

void ClosedList::record(KeySpan positions, MoveCount depth) {
  if (depth > deepest_) return;
  const auto count = static_cast<std::uint32_t>(positions.size());
  std::unique_lock lock(mutex_);
  Chunk& chunk = open_chunk(count);
  if (chunk.runs.empty() || chunk.runs.back().depth != depth) {
    chunk.runs.push_back({depth, static_cast<std::uint32_t>(chunks_.size() - 1),
                          static_cast<std::uint32_t>(chunk.fingerprints.size()), 0});
  }
  chunk.runs.back().length += count;
  Fingerprint* const out = chunk.fingerprints.extend(count);
  with_fixed(positions.width(), [&](auto width) {
    for (std::size_t i = 0; i < count; ++i)
      out[i] = fingerprint_of(positions.words() + i * width, width);
  });

  in_memory_ += count;
  if (!can_spill_ || spilled_chunks_ + 1 == chunks_.size() || !must_spill()) return;
  Chunk& oldest = chunks_[spilled_chunks_++];
  in_memory_ -= oldest.fingerprints.size();
  lock.unlock();
  spill(oldest);
}

// The table and the open list cannot go to disk, so the closed list makes way for them when memory
// is short.
bool ClosedList::must_spill() const {
  return in_memory_ > allowance_ || resources_.budget.is_low();
}

// Returns the chunk to append to. Chunks start small and double, up to a part of the allowance.
ClosedList::Chunk& ClosedList::open_chunk(std::size_t room) {
  if (chunks_.empty() || chunks_.back().fingerprints.size() + room > chunk_size_) {
    constexpr std::size_t chunks_in_memory = 16;
    const Tuning::Reconstruction& tuning = resources_.tuning.reconstruction;
    chunk_size_ = std::clamp(std::min(2 * chunk_size_, allowance_ / chunks_in_memory),
                             tuning.smallest_chunk, tuning.largest_chunk);
    chunks_.push_back({Buffer<Fingerprint>(resources_.budget), Buffer<Run>(resources_.budget)});
    chunks_.back().fingerprints.reserve(chunk_size_);
  }
  return chunks_.back();
}

// Joins the chunk's runs of each depth into one, and writes them all at once.
void ClosedList::spill(Chunk& chunk) {
  MemoryBudget& budget = resources_.budget;
  Buffer<Fingerprint> joined(budget);
  Buffer<Fingerprint> scratch(budget);
  Buffer<std::byte> packed(budget);
  Buffer<Run> packed_runs(budget);
  packed.reserve(3 * chunk.fingerprints.size());
  std::sort(chunk.runs.begin(), chunk.runs.end(), by_depth);
  for (const Run& run : chunk.runs) {
    joined.append({&chunk.fingerprints[run.start], run.length});
    if (&run != &chunk.runs.back() && (&run + 1)->depth == run.depth) continue;
    const auto start = static_cast<std::uint32_t>(packed.size());
    pack_run(joined, scratch, packed);
    packed_runs.push_back(
        {run.depth, run.chunk, start, static_cast<std::uint32_t>(packed.size()) - start});
    joined.clear();
  }
  try {
    chunk.file_offset = claim_in_file(packed.size());
    file_->write(chunk.file_offset, packed);
  } catch (const std::system_error& error) {
    can_spill_ = false;
    return budget.record_cause(error.what());
  }
  chunk.fingerprints = Buffer<Fingerprint>(budget);
  chunk.runs = std::move(packed_runs);
  resources_.counters.spilled_bytes += packed.size();
  resources_.counters.count(Event::SpilledToDisk);
}

std::uint64_t ClosedList::claim_in_file(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (!file_) file_.emplace();
  return std::exchange(file_size_, file_size_ + bytes);
}

std::span<const ClosedList::Run> ClosedList::runs_at(MoveCount depth) {
  if (index_.empty()) {
    for (Chunk& chunk : chunks_) {
      index_.append(chunk.runs);
      chunk.runs = Buffer<Run>(resources_.budget);
    }
    std::sort(index_.begin(), index_.end(), by_depth);
  }
  const auto [first, last] =
      std::equal_range(index_.begin(), index_.end(), Run{depth, 0, 0, 0}, by_depth);
  return {first, last};
}

std::span<const ClosedList::Fingerprint> ClosedList::read(const Run& run, Buffer<std::byte>& packed,
                                                          Buffer<Fingerprint>& unpacked) const {
  const Chunk& chunk = chunks_[run.chunk];
  if (!chunk.fingerprints.empty()) return {&chunk.fingerprints[run.start], run.length};
  packed.resize(run.length);
  file_->read(chunk.file_offset + run.start, packed);
  unpack_run(packed, unpacked);
  return unpacked;
}

void ClosedList::keep_expanded_at(Keys& positions, MoveCount depth) {
  if (positions.empty()) return;
  WantedSet wanted(positions, resources_.budget);
  Buffer<std::byte> packed(resources_.budget);
  Buffer<Fingerprint> unpacked(resources_.budget);
  for (const Run& run : runs_at(depth)) {
    resources_.clock.check();
    wanted.look_through(read(run, packed, unpacked));
  }
  positions.keep_if([&](Key position) { return wanted.was_found(position); });
}

void pack_run(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch,
              Buffer<std::byte>& packed) {
  radix_sort(numbers, scratch);
  std::uint32_t previous = 0;
  for (const std::uint32_t number : numbers) {
    std::uint32_t gap = number - std::exchange(previous, number);
    for (; gap >= continues; gap >>= bits_per_byte) {
      packed.push_back(static_cast<std::byte>(gap | continues));
    }
    packed.push_back(static_cast<std::byte>(gap));
  }
}

void unpack_run(std::span<const std::byte> packed, Buffer<std::uint32_t>& numbers) {
  numbers.resize(packed.size());
  std::size_t count = 0;
  std::uint32_t number = 0;
  int shift = 0;
  for (const std::byte byte : packed) {
    const auto bits = std::to_integer<std::uint32_t>(byte);
    const bool is_last = bits < continues;
    number += bits % continues << shift;
    numbers[count] = number;
    count += is_last ? 1 : 0;
    shift = is_last ? 0 : shift + bits_per_byte;
  }
  numbers.resize(count);
}

}  // namespace sliding_block
