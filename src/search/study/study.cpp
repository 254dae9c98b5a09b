#include "search/study/study.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/solve.h"
#include "search/study/all_starts.h"
#include "search/study/disk_census.h"
#include "search/study/graded_set.h"
#include "search/study/random_walk.h"
#include "search/study/solution_list.h"
#include "search/study/state_space.h"

namespace sliding_block {
namespace {

// Says that none of the starts will do. `starts` describes them.
Outcome no_solution(const std::string& starts, const std::string& reason = "") {
  return {Verdict::Unsolvable,
          {},
          "no " + starts + " has a solution" + (reason.empty() ? "" : ": " + reason)};
}

// Keeps the start that has been drawn, unless it is too easy.
Outcome keep_if_as_asked(std::optional<RatedStart> drawn, const ScrambleRequest& request,
                         const std::string& starts, std::optional<RatedStart>& start) {
  if (!drawn) return no_solution(starts);
  if (drawn->fewest < request.fewest) {
    return {Verdict::Unsolvable,
            {},
            "no " + starts + " takes " + counted(*request.fewest, "move") + "; the hardest takes " +
                std::to_string(drawn->fewest)};
  }
  start = std::move(drawn);
  return {Verdict::Solved};
}

// Visiting every position is the only way to find the hardest start, or to prove that no start is
// hard enough, and it gives each start the same chance. So that method comes first if the positions
// are few, and otherwise only after random walks have failed. The choice depends on the puzzle
// alone, so that a seed picks the same start on every machine. Where the positions are plainly too
// many, a cheaper count shows that, and so the walks do not need a sweep's memory.
Outcome find_reachable_start(const Problem& problem, const ScrambleRequest& request,
                             std::optional<RatedStart>& start, ProgressLog& log,
                             const Resources& resources) {
  const std::string starts = "start that this one can reach";
  if (const auto obstacle = Inspection(problem, resources).obstacle)
    return no_solution(starts, *obstacle);

  const Tuning::Study& tuning = resources.tuning.study;
  const PositionCount few =
      tuning.most_to_visit / std::max(tuning.least_pieces, problem.puzzle.pieces.size());
  StateSpace space(problem, false, log, resources);
  if (!request.fewest) {
    space.explore();
  } else if (surely_has_more_positions(problem, few, resources) || !space.explore(few)) {
    log.achieve("the positions are too many to visit, and it had not yet found a solved one");
    RandomWalk walk(problem, *request.fewest, request.seed, log, resources);
    if (const Outcome solved = walk.find_solved_position(); solved.verdict == Verdict::Unsolvable)
      return no_solution(starts, solved.reason);
    start = walk.find_start();
    if (start) return {Verdict::Solved};
    space.explore();
  }
  return keep_if_as_asked(space.draw(request.fewest.value_or(no_maximum), request.seed), request,
                          starts, start);
}

Outcome find_among_all_starts(const Problem& problem, const ScrambleRequest& request,
                              std::optional<RatedStart>& start, ProgressLog& log,
                              const Resources& resources) {
  AllStarts all(problem, log, resources);
  return keep_if_as_asked(all.draw(request.fewest.value_or(no_maximum), request.seed), request,
                          "start with these pieces", start);
}

// Runs `study(value, log, resources)`, which sets the value if it finds one.
template <class Value, class Study>
Finding<Value> run_study(const Puzzle& puzzle, Study study, const Limits& limits,
                         const Allowance& allowance, const ProgressListener& listener) {
  std::optional<Value> value;
  Result result = run_within_limits(puzzle, std::bind_front(study, std::ref(value)), limits,
                                    allowance, listener);
  if (!result.is_decided()) value.reset();
  return {std::move(result), std::move(value)};
}

}  // namespace

Finding<Census> take_census_within(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                   const Allowance& allowance, const ProgressListener& listener) {
  const auto count = [&](std::optional<Census>& census, ProgressLog& log,
                         const Resources& resources) {
    const Problem problem(puzzle, metric);
    const bool is_unsolvable = Inspection(problem, resources).obstacle.has_value();
    if (resources.checkpoint != nullptr) {
      census = take_census_on_disk(problem, is_unsolvable, log, resources);
    } else {
      StateSpace space(problem, is_unsolvable, log, resources);
      space.explore();
      census = space.census();
    }
    return Outcome{census->fewest ? Verdict::Solved : Verdict::Unsolvable};
  };
  return run_study<Census>(puzzle, count, limits, allowance, listener);
}

Finding<Census> take_census(const Puzzle& puzzle, Metric metric, const Limits& limits,
                            const ProgressListener& listener) {
  return take_census_within(puzzle, metric, limits, OwnAllowance(limits), listener);
}

Finding<StartsCensus> count_all_starts_within(const Puzzle& puzzle, Metric metric,
                                              const Limits& limits, const Allowance& allowance,
                                              const ProgressListener& listener) {
  const auto count = [&](std::optional<StartsCensus>& census, ProgressLog& log,
                         const Resources& resources) {
    census = AllStarts(Problem(puzzle, metric, Starts::All), log, resources).census();
    return Outcome{census->hardest ? Verdict::Solved : Verdict::Unsolvable};
  };
  return run_study<StartsCensus>(puzzle, count, limits, allowance, listener);
}

Finding<StartsCensus> count_all_starts(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                       const ProgressListener& listener) {
  return count_all_starts_within(puzzle, metric, limits, OwnAllowance(limits), listener);
}

Finding<RatedStart> scramble(const Puzzle& puzzle, Metric metric, const ScrambleRequest& request,
                             const Limits& limits, const ProgressListener& listener) {
  const auto pick = [&](std::optional<RatedStart>& start, ProgressLog& log,
                        const Resources& resources) {
    const Problem problem(puzzle, metric, request.starts);
    Outcome outcome = request.starts == Starts::All
                          ? find_among_all_starts(problem, request, start, log, resources)
                          : find_reachable_start(problem, request, start, log, resources);
    if (start && request.wants_solution) return search_as_step(*start->puzzle, {metric}, resources);
    return outcome;
  };
  return run_study<RatedStart>(puzzle, pick, limits, OwnAllowance(limits), listener);
}

Finding<Solutions> list_solutions(const Puzzle& puzzle, const Question& question, std::size_t most,
                                  const Limits& limits, const ProgressListener& listener) {
  if (!question.allows(0)) return {{{Verdict::Unsolvable}}, Solutions()};
  const Question fewest{.metric = puzzle.resolved(question.metric),
                        .maximum_moves = question.maximum_moves,
                        .heuristic = question.heuristic};
  const auto list = [&](std::optional<Solutions>& solutions, ProgressLog& log,
                        const Resources& resources) {
    return find_solutions(puzzle, fewest, most, solutions.emplace(), log, resources);
  };
  Finding<Solutions> finding =
      run_study<Solutions>(puzzle, list, limits, OwnAllowance(limits), listener);
  finding.proved_fewest = finding.verdict == Verdict::Solved;
  return finding;
}

Result generate(const Puzzle& model, Metric metric, const SetRequest& request,
                const TakePuzzle& take, const Limits& limits, const ProgressListener& listener) {
  if (model.goals.empty())
    return {{Verdict::Unsolvable,
             {},
             "the goal asks for nothing, so no puzzle like this one takes a move"}};
  const auto make = [&](ProgressLog& log, const Resources& resources) {
    make_graded_set(Problem(model, metric), request, take, log, resources);
    return Outcome{Verdict::Solved};
  };
  return run_within_limits(model, make, limits, OwnAllowance(limits), listener);
}

}  // namespace sliding_block
