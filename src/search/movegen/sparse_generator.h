// The move generator for floors that are too large for bitboards. It uses state differencing (see
// sparse_board.h), so that the cost of a move does not grow with the tray. It uses no symmetries:
// its canonical keys are the literal ones.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>

#include "search/control/resources.h"
#include "search/movegen/move_generator.h"

namespace sliding_block {

// The generator throws this for a position in which more pieces are away from their start than a
// key can list. See GeneratorFactory::with_keys_that_fit.
struct KeyOverflow : std::exception {};

std::unique_ptr<MoveGenerator> make_sparse_generator(const Problem& problem,
                                                     std::size_t moved_pieces,
                                                     const Resources& resources);

}  // namespace sliding_block
