#include "search/search.h"

#include <new>
#include <system_error>

#include "puzzle/wording.h"
#include "search/any/any.h"
#include "search/fewest.h"
#include "search/resources/limit_reached.h"
#include "search/tiles/solvability.h"
#include "system/os.h"

namespace sliding_block {
namespace {

// What the process holds now, and a margin for what no budget sees: code that is yet to be paged
// in, small tables, and huge pages that are only partly used.
Budget budget_for(const Limits& limits) {
  const Bytes limit = limits.memory ? *limits.memory : Bytes{os::usable_memory().count / 2};
  const std::size_t margin = mebibytes(1).count + limit.count / 32;
  return Budget(limit, {os::resident_memory().count + margin});
}

std::string describe(const Distances::Stranded& stranded, const Problem& problem) {
  const Kind& kind = problem.kinds[index_of(stranded.kind)];
  const Size size = problem.shape_of(kind).bounds().size;
  if (kind.goals.size() > kind.starts.size()) {
    return "the goal asks for " + counted(std::ssize(kind.goals), "block") + " of size " +
           std::to_string(size.height) + "x" + std::to_string(size.width) + ", and the tray has " +
           std::to_string(kind.starts.size());
  }
  return "the walls keep the pieces from the goal at " + row_and_column(stranded.goal);
}

Result unsolvable(std::string reason = {}) {
  Result result;
  result.verdict = Verdict::Unsolvable;
  result.reason = std::move(reason);
  return result;
}

Result solved(std::vector<Move> moves, bool proved_fewest) {
  Result result;
  result.verdict = Verdict::Solved;
  result.moves = std::move(moves);
  result.proved_fewest = proved_fewest;
  return result;
}

// The cheap proofs first, then the search.
Result decide(const Problem& problem, const Question& question, const Resources& resources) {
  if (problem.starts_solved()) return solved({}, true);
  resources.watch.prove_at_least(1);

  const Distances distances(problem, resources);
  if (const auto& stranded = distances.stranded_goal())
    return unsolvable(describe(*stranded, problem));
  if (const auto tray = TileTray::of(problem); tray && is_solvable(problem, *tray) == false) {
    return unsolvable("no sequence of moves puts the tiles in that order");
  }
  const MoveCount least = distances.estimate_of_start();
  resources.watch.prove_at_least(least);
  if (least > question.maximum_moves.value_or(least)) return unsolvable();

  const auto find = question.aim == Aim::Fewest ? find_fewest : find_any;
  Answer answer = find(problem, distances, question.maximum_moves, resources);
  if (!answer) return unsolvable();
  const bool proved_fewest =
      static_cast<MoveCount>(answer->size()) == resources.watch.lower_bound();
  return solved(std::move(*answer), proved_fewest);
}

}  // namespace

Result solve(const Puzzle& puzzle, const Question& question, const Limits& limits,
             const ProgressListener& listener) {
  Watch watch(limits.time, listener);
  Result result;
  try {
    const Problem problem(puzzle, question.metric);
    Budget budget = budget_for(limits);
    Team team(limits.threads, budget);
    result = decide(problem, question, {budget, watch, team});
  } catch (const LimitReached& limit) {
    result.reason = limit.what();
  } catch (const std::system_error& error) {
    result.reason = error.what();
  } catch (const std::bad_alloc&) {
    result.reason = "the system ran out of memory";
  }
  result.lower_bound = watch.lower_bound();
  result.statistics = watch.take_statistics();
  return result;
}

}  // namespace sliding_block
