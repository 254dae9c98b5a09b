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
#include <optional>
#include <vector>

#include "search/boards/board.h"
#include "search/engine/archive.h"
#include "search/engine/depth_set.h"

namespace sliding_block {

class Trace {
 public:
  Trace(StoringBoard& board, MoveCount length, const Resources& resources);

  enum class Toward : std::uint8_t { Start, Goal };

  // Solved positions must be marked this way, and never on a fingerprint's word.
  void mark_exactly(KeySpan positions, MoveCount depth);

  // Marks the finds, which are `depth` moves from the start, and the way from them to just short of
  // one end. The archive is that of the search that began at this end.
  void mark(KeySpan finds, MoveCount depth, Toward end, Archive& archive);

  // `estimate` is the start's, if the board has one. With no marks, the estimate alone is the
  // guide.
  std::vector<Move> walk(Key start, std::optional<MoveCount> estimate);

 private:
  // A move that the walk has yet to try.
  struct Option {
    Move move;
    MoveCount depth;          // after it
    MoveCount slack;          // the length, less that depth and the estimate
    std::size_t key;          // where it leads: a place in `option_keys_`
    std::size_t keys_in_use;  // the size of `option_keys_` with it and its siblings
  };

  void add_options(Key position, MoveCount depth, MoveCount slack);

  StoringBoard& board_;
  MoveCount length_;
  Resources resources_;
  Children children_;
  Keys folded_;
  bool has_marks_ = false;
  bool has_estimate_ = false;
  DepthSet marks_;
  DepthSet tried_;
  Buffer<Option> options_;  // a stack, the smallest move on top
  Keys option_keys_;
};

}  // namespace sliding_block
