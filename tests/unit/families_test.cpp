// The whole search against the naive one, on every family of puzzles. events_test shows that such
// trials take each heuristic down each path that it can take.
#include "support/check.h"
#include "support/trial.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// The checked builds of the sanitizers are over ten times slower, and so run fewer trials.
#ifdef __SANITIZE_ADDRESS__
constexpr std::uint32_t trials = 160;
#else
constexpr std::uint32_t trials = 1000;
#endif
constexpr bool has_all_trials = trials == 1000 && !tries_only_threads;

void check_variety(const Coverage& coverage) {
  CHECK(coverage.unsolvable > 20 && coverage.too_large < 100 && coverage.out_of_memory > 20);
}

}  // namespace

TEST(with_shrunk_thresholds_the_search_is_right_on_each_family) {
  const Coverage coverage = run_trials(trials, Scale::Shrunk);
  if (!has_all_trials) return;
  CHECK_EQUAL(coverage.solvable.size(), family_names.size());
  check_variety(coverage);
}

TEST(so_it_is_for_goals_with_a_choice_of_places) {
  const Coverage coverage = run_trials(trials, Scale::Shrunk, 1, Goals::WithChoices);
  if (!has_all_trials) return;
  CHECK(!coverage.solvable.contains(Family::Blocks));
  CHECK(coverage.solvable.size() + 2 >= family_names.size());
  check_variety(coverage);
}
