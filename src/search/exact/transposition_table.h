// The transposition table. It holds whole keys and never just hashes, so it cannot mistake one
// position for another. Threads share it without locks.
//
// Each key is tagged with its position's f. A position's heuristic is fixed, so a smaller f means
// that it was reached in fewer moves.
//
// Old entries are forgotten. Moves are reversible and change f by little, so a position that has
// been expanded can be generated again only within a few more iterations.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/puzzle.h"
#include "search/control/resources.h"
#include "search/exact/buckets.h"
#include "search/movegen/keys.h"

namespace sliding_block {

// Holds the keys that are too wide for the table's slots. They lie end to end in blocks that never
// move, and that are freed an iteration at a time. Any number of threads may use it at once, each
// with a block of its own.
class KeyStore {
 public:
  struct Block {
    Keys keys;  // all the room that it has
    std::size_t used = 0;

    std::size_t room() const { return keys.size() - used; }
  };

  KeyStore(std::size_t key_width, MemoryBudget& budget) : width_(key_width), budget_(budget) {}

  // Returns a block with some room for keys of this f. Throws LimitReached.
  Block& borrow(MoveCount f);
  void give_back(Block& block, MoveCount f);

  // No block may be on loan.
  void forget_before(MoveCount f) { layers_.erase(layers_.begin(), layers_.lower_bound(f)); }

 private:
  // The keys of one f.
  struct Layer {
    std::list<Block> blocks;
    std::vector<Block*> with_room;
    std::size_t keys = 0;  // that all its blocks can hold
  };

  std::size_t width_;
  MemoryBudget& budget_;
  std::mutex mutex_;
  std::map<MoveCount, Layer> layers_;
};

class TranspositionTable {
 public:
  // The f of the keys that it must hold lies within `span` of the bound, on either side.
  TranspositionTable(std::size_t key_width, MoveCount span, const Resources& resources);
  ~TranspositionTable();
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;

  // Any number of threads may call the next four functions at once.

  // Sets room aside for this many keys. Returns false if `make_room` must be called first.
  bool reserve(std::size_t keys);

  // Enters the keys, for which room was reserved. Drops from the list those that the table held
  // already with no larger f.
  void enter(Keys& keys, MoveCount f);

  // Drops the stale keys: those that were entered with this f, but have since been reached in fewer
  // moves.
  void drop_stale(Keys& keys, MoveCount f) const;

  // Calls `visit` with each of the keys that it holds, and with that key's f.
  void for_each_known(KeySpan keys, const std::function<void(Key, MoveCount)>& visit) const;

  // Forgets old entries and grows, if that is due. No other thread may be using the table. Returns
  // false if the recent iterations do not fit in memory.
  [[nodiscard]] bool make_room(MoveCount bound);

 private:
  using Slot = std::atomic<Word>;

  struct Tally {
    std::size_t kept = 0;
    std::size_t lowered = 0;  // of those
  };

  template <class Body>
  void with_buckets(Body body) const;
  template <class Visit>
  void for_each_part(std::size_t buckets, Visit visit);

  void enter_part(KeySpan keys, MoveCount f, KeyStore::Block* block, Word* kept, Tally& tally);
  bool lower(Slot& slot, MoveCount f) const;
  void forget_before(MoveCount oldest);
  std::optional<std::size_t> capacity_for(std::size_t keys) const;
  Bytes size_of(std::size_t slots) const;
  void purge();
  void move_to(std::size_t capacity);

  std::size_t width_;
  MoveCount span_;
  Resources resources_;
  KeyStore store_;
  Slot* words_ = nullptr;
  std::size_t capacity_ = 0;  // in slots
  std::size_t fill_limit_ = 0;
  std::optional<TagWindow> window_;
  MoveCount purged_at_ = 0;

  // These are written often, and so are kept off the cache line of the fields above.
  alignas(64) std::atomic<std::size_t> filled_ = 0;          // with what is reserved
  std::atomic<std::size_t> refused_ = 0;                     // what could not be reserved
  std::array<std::atomic<std::size_t>, tag_cycle> added_{};  // by f
  std::atomic<bool> has_stale_entries_ = false;
};

}  // namespace sliding_block
