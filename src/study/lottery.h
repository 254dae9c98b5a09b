// Picks one of some positions by a seed. Each position's lot is a hash of the seed and of where its
// pieces lie, and the lowest wins. So neither their order nor the layout of their keys matters.
#pragma once

#include "search/moves/move_generator.h"
#include "search/resources/resources.h"
#include "study/study.h"

namespace sliding_block {

// The puzzle, started from the winner. There must be at least one position.
Puzzle draw_lots(KeySpan positions, Seed seed, const Problem& problem, MoveGenerator& generator,
                 const Resources& resources);

}  // namespace sliding_block
