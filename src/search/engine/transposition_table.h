// The transposition table: whole keys in one flat array, with linear probing and no locks.
//
// A slot is a key whose note is replaced by a tag: the bound at which the position is searched. A
// position's estimate is fixed, so a smaller bound means that it was reached in fewer moves.
//
// Old entries are forgotten. Moves are reversible and raise the bound by at most `memory_span`, so
// a position searched at bound b can only be met again by the iterations up to b + memory_span.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <optional>

#include "puzzle/move.h"
#include "search/moves/keys.h"
#include "search/resources/resources.h"

namespace sliding_block {

class TranspositionTable {
 public:
  TranspositionTable(std::size_t key_width, MoveCount memory_span, const Resources& resources);
  ~TranspositionTable();
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;

  // Any number of threads may call these at once.

  // Sets room aside for this many keys. False if `make_room` must come first.
  bool reserve(std::size_t keys);

  // Enters the keys, for which room was reserved, and drops those that it held with no larger
  // bound.
  void enter(Keys& keys, MoveCount bound);

  // Drops the keys that were entered with this bound but have been reached in fewer moves since.
  void drop_overtaken(Keys& keys, MoveCount bound) const;

  // Appends those of the keys that it holds.
  void select_known(KeySpan keys, Keys& known) const;

  // Only while no other thread uses the table: forgets and grows, if that is due. False if the
  // recent iterations do not fit.
  [[nodiscard]] bool make_room(MoveCount bound);

 private:
  using Slot = std::atomic<Word>;
  static constexpr std::size_t tags = 128;

  std::size_t live_keys(MoveCount bound) const;
  std::optional<std::size_t> capacity_for(std::size_t keys) const;
  void rebuild(std::size_t capacity, MoveCount bound);
  Bytes size_of(std::size_t slots) const { return {slots * width_ * sizeof(Slot)}; }

  std::size_t width_;
  MoveCount memory_span_;
  Resources resources_;
  Slot* slots_ = nullptr;
  std::size_t capacity_ = 0;
  std::size_t fill_limit_ = 0;
  std::optional<MoveCount> rebuilt_at_;

  // Written often, so kept off the cache line of the above.
  alignas(64) std::atomic<std::size_t> filled_ = 0;       // with what is reserved
  std::atomic<std::size_t> refused_ = 0;                  // what could not be reserved
  std::array<std::atomic<std::size_t>, tags> entered_{};  // by tag
  std::atomic<bool> has_overtaken_ = false;
};

}  // namespace sliding_block
