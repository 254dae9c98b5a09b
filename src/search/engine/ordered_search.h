// One iteration without a table, on all threads, that finds the canonical solution within a bound.
//
// The tree is split into branches, numbered in canonical order, and each is searched in that order.
// So the first solution of the first branch that has one is canonical, and later branches can stop.
#pragma once

#include <optional>
#include <vector>

#include "search/estimates/tile_patterns.h"
#include "search/moves/tile_generator.h"
#include "search/resources/resources.h"

namespace sliding_block {

struct OrderedResult {
  std::optional<std::vector<Move>> solution;
  std::vector<Arrangement> samples;  // of the positions that it searched, evenly spaced
};

// No solution may be shorter than the bound. It expects to search about `expected` positions.
OrderedResult search_in_order(const Problem& problem, TileGenerator generator,
                              const TilePatterns& estimate, MoveCount bound, StateCount expected,
                              const Resources& resources);

}  // namespace sliding_block
