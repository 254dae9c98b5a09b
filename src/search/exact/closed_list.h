// The closed list: what remains of the positions that the transposition table has forgotten. For
// each depth it has a 32-bit fingerprint (a hash) of each position that was expanded there. Once it
// outgrows its share of the memory, its oldest parts are packed and go to a temporary file. If that
// file cannot be written, they stay in memory.
//
// The closed list only helps to reconstruct a solution whose length is already proved. Two
// positions with the same fingerprint cost a little time, and cannot change the result: see
// canonical_walk.h.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>

#include "search/control/method.h"
#include "search/movegen/keys.h"
#include "system/memory.h"
#include "system/os.h"

namespace sliding_block {

// What path reconstruction needs of a search that has ended.
class ClosedPositions {
 public:
  virtual ~ClosedPositions() = default;

  // Drops the positions that were certainly not expanded at this depth. It may also reorder them,
  // and drop repeats.
  virtual void keep_expanded_at(Keys& positions, MoveCount depth) = 0;
};

class ClosedList final : public ClosedPositions {
 public:
  static constexpr MoveCount no_depth = -1;

  // Positions deeper than `deepest` are not recorded.
  explicit ClosedList(const Resources& resources, MoveCount deepest = no_maximum);

  // Any number of threads may record at once.
  void record(KeySpan positions, MoveCount depth);

  // Nothing may be recorded after the first call.
  void keep_expanded_at(Keys& positions, MoveCount depth) override;

 private:
  using Fingerprint = std::uint32_t;

  // Consecutive fingerprints of one depth: a part of a chunk's list, or of its bytes in the file.
  struct Run {
    MoveCount depth;
    std::uint32_t chunk;
    std::uint32_t start;
    std::uint32_t length;
  };

  struct Chunk {
    Buffer<Fingerprint> fingerprints;  // empty once it is in the file
    Buffer<Run> runs;
    std::uint64_t file_offset = 0;
  };

  bool must_spill() const;
  Chunk& open_chunk(std::size_t room);
  void spill(Chunk& chunk);
  std::uint64_t claim_in_file(std::size_t bytes);
  std::span<const Run> runs_at(MoveCount depth);
  std::span<const Fingerprint> read(const Run& run, Buffer<std::byte>& packed,
                                    Buffer<Fingerprint>& unpacked) const;

  Resources resources_;
  MoveCount deepest_;
  std::size_t allowance_;  // in fingerprints, as are the next two
  std::size_t chunk_size_ = 0;
  std::size_t in_memory_ = 0;
  std::mutex mutex_;
  std::deque<Chunk> chunks_;
  std::size_t spilled_chunks_ = 0;
  std::atomic<bool> can_spill_;
  std::optional<os::File> file_;
  std::uint64_t file_size_ = 0;
  Buffer<Run> index_;  // all runs by depth, once they are asked for
};

// In the file, a run is sorted and written as the gaps between its numbers, in a variable-length
// code: seven bits in each byte, and a top bit that says that more of the same gap follows. In a
// run of a million, each number takes two bytes.

// Sorts the numbers, using `scratch`, and appends their packed form.
void pack_run(Buffer<std::uint32_t>& numbers, Buffer<std::uint32_t>& scratch,
              Buffer<std::byte>& packed);

void unpack_run(std::span<const std::byte> packed, Buffer<std::uint32_t>& numbers);

}  // namespace sliding_block
