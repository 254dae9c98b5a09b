// A set of positions in a checkpoint's files. It is made of blocks, each of which is one record of
// sorted and packed keys. Blocks may overlap, and may have positions in common. Memory holds only
// where each block is, and its first and last key.
#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "search/disk/checkpoint.h"
#include "search/disk/sorted_keys.h"

namespace sliding_block {

// The keys from `first` on that come before `end`. An empty key sets no limit.
struct KeyRange {
  std::vector<Word> first{};
  std::vector<Word> end{};
};

// One thread's room for reading and writing blocks.
struct BlockBuffers {
  BlockBuffers(std::size_t key_width, MemoryBudget& budget)
      : record(budget), keys(key_width, budget) {}

  Buffer<Word> record;
  Keys keys;
};

class DiskSet {
 public:
  // A record is its set's label, the number of its keys, the first and the last of them, and then
  // all of them, packed.
  using Label = std::array<Word, 3>;
  static std::size_t words_in_head(std::size_t key_width) {
    return Label().size() + 1 + 2 * key_width;
  }

  DiskSet(Label label, Checkpoint::Expiry expiry, std::size_t key_width, Checkpoint& checkpoint,
          MemoryBudget& budget)
      : label_(label),
        expiry_(expiry),
        checkpoint_(checkpoint),
        budget_(budget),
        blocks_(budget),
        ends_(key_width, budget) {}

  // Several threads may add at once, but none may read meanwhile.
  void add(KeySpan sorted, std::size_t words_per_block, BlockBuffers& buffers);

  // Adds a block that is in the checkpoint already.
  void add_record(Checkpoint::Place place, std::span<const Word> head);

  // This counts a position once for each block that has it.
  PositionCount size() const { return size_; }

  // Calls `visit` with the keys of each block that lie in the range, which `visit` may narrow.
  template <class Visit>
  void for_each_block(const KeyRange& range, BlockBuffers& buffers, Visit visit) const {
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (overlaps(block, range)) visit(within(range, read(block, buffers)));
    }
  }

  // Sets the flag of each of the keys that is in the set. It reads only the blocks that may have
  // one.
  void flag_members(KeySpan sorted, std::span<bool> flags, BlockBuffers& buffers) const;

  // Divides the keys from `first` on into ranges, in each of which blocks with about so many keys
  // begin.
  std::vector<KeyRange> divide(std::vector<Word> first, std::size_t keys) const;

  // Appends one key for about every `spacing`. `skip` carries over from one set to the next.
  void sample(PositionCount spacing, PositionCount& skip, BlockBuffers& buffers,
              Keys& samples) const;

 private:
  struct Block {
    Checkpoint::Place place;
    std::size_t keys;
  };

  Key first_of(std::size_t block) const { return ends_[2 * block]; }
  Key last_of(std::size_t block) const { return ends_[2 * block + 1]; }
  bool overlaps(std::size_t block, const KeyRange& range) const;
  static KeySpan within(const KeyRange& range, KeySpan sorted);
  KeySpan read(std::size_t block, BlockBuffers& buffers) const;

  Label label_;
  Checkpoint::Expiry expiry_;
  Checkpoint& checkpoint_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  Buffer<Block> blocks_;
  Keys ends_;
  PositionCount size_ = 0;
};

}  // namespace sliding_block
