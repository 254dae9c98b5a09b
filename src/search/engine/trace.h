// Finds the canonical solution once its length is known, which leaves the search itself free to run
// in any order, on any number of threads, and on mirror images.
//
// First it marks the positions that may lie on a shortest solution, each with its depth: starting
// from the finds, the neighbours of the marked ones that the archive has one level nearer its root.
// Then it walks from the start, taking the smallest move to a marked position, and backs up from
// any dead end. The walk makes real moves only and misses no position of a shortest solution, so a
// false mark can delay it but cannot change what it returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/engine/archive.h"
#include "search/engine/expander.h"
#include "search/engine/level.h"
#include "search/moves/key_set.h"

namespace sliding_block {

class Trace {
 public:
  Trace(const Problem& problem, Expander expander, MoveCount length, const Resources& resources);

  enum class Toward : std::uint8_t { Start, Goal };

  // Marks the finds, which are `depth` moves from the start, and the way from them to just short of
  // one end. The archive is that of the search that began at this end.
  void mark(KeySpan finds, MoveCount depth, Toward end, Archive& archive);

  // `estimate` is the start's. With no marks, the estimate alone is the guide. It finds nothing
  // only if a key has overflowed.
  std::vector<Move> walk(MoveCount estimate);

 private:
  // A move that the walk has yet to try.
  struct Option {
    Move move;
    Level level;              // after it
    std::size_t key;          // where it leads: a place in `option_keys_`
    std::size_t keys_in_use;  // the size of `option_keys_` with it and its siblings
  };

  void add_options(Key position, Level level);
  bool is_solved(Key position);

  const Problem& problem_;
  Expander expander_;
  MoveCount length_;
  Resources resources_;
  bool has_marks_ = false;
  KeySet marks_;
  KeySet tried_;
  Buffer<Option> options_;  // a stack, the smallest move on top
  Keys option_keys_;
  Keys scratch_;
};

}  // namespace sliding_block
