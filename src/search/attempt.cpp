#include "search/attempt.h"

#include <new>
#include <system_error>

#include "search/choice.h"
#include "search/plain/plain_search.h"
#include "search/resources/limit_reached.h"
#include "system/os.h"

namespace sliding_block {
namespace {

Outcome search_plainly(const Puzzle& puzzle, const Question& question, const Limits& limits,
                       ProgressLog& log, const Resources& resources) {
  const auto ruled_out = [&](MoveCount moves) {
    log.end_iteration();
    log.prove_at_least(moves + 1);
  };
  return plain_search(puzzle, question, limits.plain_visits, ruled_out, resources);
}

}  // namespace

// What the process holds now, and a margin for what no budget sees: code that is yet to be paged
// in, small tables, and huge pages that are only partly used.
MemoryBudget budget_for(const Limits& limits) {
  const Bytes limit = limits.memory ? *limits.memory : Bytes{os::usable_memory().count / 2};
  const std::size_t margin = mebibytes(1).count + limit.count / 32;
  return MemoryBudget(limit, {os::resident_memory().count + margin});
}

Result attempt(const Job& job, const Limits& limits, const Means& means,
               const ProgressListener& listener) {
  Counters counters;
  std::optional<ProgressLog> log;
  const auto report = [&](Seconds elapsed) {
    listener({log->lower_bound(), counters.states, elapsed, log->best(), log->depth()});
  };
  Clock clock(limits.time, listener ? Clock::Tick(report) : nullptr);
  log.emplace(clock, counters);

  Outcome outcome;
  Shortage shortage = Shortage::Other;
  try {
    outcome = job(*log, {means.budget, clock, means.threads, counters, means.shelf});
  } catch (const LimitReached& limit) {
    outcome.reason = limit.what();
    shortage = limit.shortage();
  } catch (const std::system_error& error) {
    outcome.reason = error.what();
  } catch (const std::bad_alloc&) {
    outcome.reason = "the system ran out of memory";
  }
  return {std::move(outcome), false, log->lower_bound(), log->take_statistics(), shortage};
}

Result attempt_alone(const Job& job, const Limits& limits, const ProgressListener& listener) {
  MemoryBudget budget = budget_for(limits);
  ThreadPool threads(limits.threads, budget);
  return attempt(job, limits, {budget, threads}, listener);
}

Result attempt(const Puzzle& puzzle, const Question& question, const Limits& limits,
               const Means& means, const ProgressListener& listener) {
  const auto search = [&](ProgressLog& log, const Resources& resources) {
    return question.search == Search::Plain
               ? search_plainly(puzzle, question, limits, log, resources)
               : choose_and_search(Problem(puzzle, question.metric), question, log, resources);
  };
  Result result = attempt(search, limits, means, listener);
  if (result.verdict != Verdict::Solved) return result;
  const MoveCount above_bound = static_cast<MoveCount>(result.moves.size()) - result.lower_bound;
  if (above_bound < 0) throw std::logic_error("a solution is shorter than was proved");
  result.proved_fewest = above_bound == 0;
  return result;
}

}  // namespace sliding_block
