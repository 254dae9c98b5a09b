// Thresholds that are shrunk, so that a puzzle which the naive search can finish takes the paths
// that only large ones take for users.
#pragma once

#include <cstdint>
#include <set>

#include "search/tuning.h"
#include "support/random_puzzle.h"

namespace sliding_block::test {

// Changes that shut off some paths as they open others.
enum class Twist : std::uint8_t {
  RaceEarly,      // the bidirectional search joins in at once
  LateDatabases,  // the fringe search gets none for long, so that the other may win
  RegressEarly,   // the regression joins in at once
  FewRoutes,      // and soon does without a leader
  Shortcuts,      // the dive, rooms, matchings and the hole relay, which leave the others no work
  FewTables,      // the distance heuristic has next to no room
  EagerWalk,      // the walk without marks leads, as on a roomy tray
  ShortWalks,     // the reconstruction works in tiny batches
  ForgetfulWalk,  // and has a table that is too small
  ShortLists,     // a search on disk has to narrow its ranges
};

// Each threshold is shrunk or not by itself, so that the paths meet in every combination.
Tuning shrunk_at_random(const Puzzle& puzzle, Random& random);

// Each threshold lies at this part of its range of shrunk values, from 0 to 100.
Tuning shrunk_evenly(const Puzzle& puzzle, int percent, const std::set<Twist>& twists);

}  // namespace sliding_block::test
