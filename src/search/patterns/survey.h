// Finds out which kinds get in each other's way. The databases of all pairs, and then of all
// triples, are small, and show it on samples of the positions that the search meets.
#pragma once

#include <optional>
#include <span>

#include "search/patterns/abstraction.h"
#include "search/patterns/grouping.h"
#include "search/resources/resources.h"

namespace sliding_block {

struct Survey {
  Interference interference;  // whose members are the kinds
  std::optional<Group> stuck{};
};

// It goes as far as the effort does, and stops at a group that is stuck.
Survey survey_kinds(const Problem& problem, const Abstraction& abstraction, BuildEffort effort,
                    std::span<const Arrangement> samples, const Resources& resources);

}  // namespace sliding_block
