// The solved positions, listed: the goals filled, and the other pieces laid on the rest of the
// floor in every possible way. Where they are few, a second search can start from them.
#pragma once

#include <cstddef>
#include <functional>

#include "search/analysis/problem.h"

namespace sliding_block {

// Calls `visit` with each solved position once. Returns false if it broke off, as it does after
// `effort` attempts to lay a piece. No kind may have more goals than pieces.
bool for_each_ending(const Problem& problem, std::size_t effort,
                     const std::function<void(const Arrangement&)>& visit);

}  // namespace sliding_block
