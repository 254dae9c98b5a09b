// Chooses the move generator for a problem: the bit generator if the floor fits in a bitboard,
// since it is the faster, and otherwise the sparse generator.
#pragma once

#include <memory>
#include <span>

#include "search/control/checkpoint.h"
#include "search/movegen/bit_generator.h"
#include "search/movegen/sparse_generator.h"

namespace sliding_block {

class GeneratorFactory {
 public:
  GeneratorFactory(const Problem& problem, const Resources& resources)
      : GeneratorFactory(problem, resources, resources.tuning.sparse.moved_pieces) {}
  GeneratorFactory(const Problem& problem, const Resources& resources, std::size_t moved_pieces)
      : problem_(problem), resources_(resources), key_capacity_{moved_pieces} {
    if (resources.checkpoint != nullptr)
      key_capacity_.moved_pieces = resources.checkpoint->keep_first("key_capacity", moved_pieces);
  }

  // The generator may use these symmetries for its canonical keys. They must form a group, with the
  // identity first.
  std::unique_ptr<MoveGenerator> make(std::span<const Symmetry> symmetries) {
    return fits_bit_generator(problem_)
               ? make_bit_generator(problem_, symmetries, resources_)
               : make_sparse_generator(problem_, key_capacity_, resources_);
  }

  // Whether a position has not fitted in a key, and so has been lost.
  bool has_overflowed() const { return key_capacity_.has_overflowed; }

  // If so, this makes the keys of later generators longer and returns true. The caller must then
  // discard what it has concluded since it last asked, and start its search again. A
  // checkpoint loses its positions.
  bool widen_if_overflowed() {
    if (!has_overflowed()) return false;
    resources_.counters.count(Event::WidenedKeys);
    key_capacity_.widen();
    if (Checkpoint* const checkpoint = resources_.checkpoint) {
      checkpoint->start_again("their keys have become too short");
      checkpoint->set_note("key_capacity", {key_capacity_.moved_pieces});
    }
    return true;
  }

 private:
  const Problem& problem_;
  Resources resources_;
  KeyCapacity key_capacity_;
};

}  // namespace sliding_block
