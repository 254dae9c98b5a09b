#include "search/control/job.h"

#include <cmath>
#include <new>
#include <string_view>
#include <system_error>

#include "system/limit_reached.h"
#include "system/os.h"

namespace sliding_block {
namespace {

std::string_view name_of_method(MethodId method) {
  constexpr auto names = std::to_array<std::string_view>(
      {"plain", "breadth_first", "fringe", "bidirectional", "regression", "hole_relay",
       "external_a_star", "ida_star", "exact", "planner", "subgoals", "width", "beam",
       "improvement", "windows", "annealing"});
  return names[index_of(method)];
}

// Each heuristic goes by the name that -heuristic has for the nearest thing to it.
std::string_view name_of_heuristic(HeuristicId heuristic) {
  using enum HeuristicId;
  if (heuristic == None) return "none";
  return heuristic == Patterns || heuristic == Holes || heuristic == Tiles ? "patterns"
                                                                           : "distance";
}

// Solves b + b^2 + ... + b^depth = generated for b, by bisection.
std::optional<double> effective_branching_factor(StateCount generated, MoveCount depth) {
  constexpr int halvings = 32;
  if (generated == 0 || depth < 1) return std::nullopt;
  const auto target = static_cast<double>(generated);
  double low = 0;
  double high = std::pow(target, 1.0 / depth);  // where the last term alone is enough
  for (int i = 0; i < halvings; ++i) {
    const double b = (low + high) / 2;
    const double sum = b == 1 ? depth : b * (std::pow(b, depth) - 1) / (b - 1);
    (sum < target ? low : high) = b;
  }
  return high;
}

// The search keeps rules, anchors and small tables for each kind of piece, outside any budget. That
// matters for a huge number puzzle, where each tile is a kind.
Bytes footprint_of_kinds(const Puzzle& puzzle) {
  constexpr std::size_t bytes_per_kind = 768;
  const auto names_piece = [](const Goal& goal) { return goal.piece.has_value(); };
  return {bytes_per_kind * std::count_if(puzzle.goals.begin(), puzzle.goals.end(), names_piece)};
}

Result run_job(const Puzzle& puzzle, const Job& job, const ProgressListener& listener,
               const Limits& limits, MemoryBudget& budget, ThreadPool& threads) {
  Counters counters;
  std::optional<ProgressLog> log;
  const auto report = [&](Seconds elapsed) {
    listener({log->lower_bound(), counters.states, elapsed, log->best(), log->depth()});
  };
  Clock clock(limits, listener ? Clock::Tick(report) : nullptr);
  log.emplace(clock, counters);

  Result result;
  Outcome& outcome = result;
  try {
    Charge for_kinds(budget);
    for_kinds.add(footprint_of_kinds(puzzle));
    outcome = job(*log, {budget, clock, threads, counters, shipped_tuning});
  } catch (const LimitReached& limit) {
    result.reason = limit.what();
    result.shortage = limit.shortage();
  } catch (const std::system_error& error) {
    result.reason = error.what();
  } catch (const std::bad_alloc&) {
    result.reason = "the system ran out of memory";
  }
  if (!result.is_decided() && !log->achievement().empty())
    result.reason += "; " + log->achievement();
  result.lower_bound = log->lower_bound();
  result.statistics = log->take_statistics();
  const std::vector<Statistics::Iteration>& iterations = result.statistics.iterations;
  const MoveCount last_bound = iterations.empty() ? 0 : iterations.back().bound;
  result.statistics.branching_factor = effective_branching_factor(
      counters.generated, result.moves.empty() ? last_bound : std::ssize(result.moves));
  return result;
}

}  // namespace

void ProgressLog::end_iteration() {
  constexpr std::size_t most_listed = 4096;  // so that the list cannot outgrow the memory limit
  if (statistics_.iteration_count++ < most_listed) statistics_.iterations.emplace_back();
  const auto increase = [](StateCount& recorded, StateCount now) {
    return now - std::exchange(recorded, now);
  };
  Statistics::Iteration& last = statistics_.iterations.back();
  last.bound = depth().value_or(lower_bound());
  last.states += increase(statistics_.states, counters_.states);
  last.expanded += increase(statistics_.expanded, counters_.expanded);
  last.generated += increase(statistics_.generated, counters_.generated);
  last.finished = clock_.elapsed();
  last.method = name_of_method(counters_.method);
  last.heuristic = name_of_heuristic(counters_.heuristic);
}

Statistics ProgressLog::take_statistics() {
  statistics_.states = counters_.states;
  statistics_.expanded = counters_.expanded;
  statistics_.generated = counters_.generated;
  statistics_.elapsed = clock_.elapsed();
  statistics_.spilled = {counters_.spilled_bytes};
  return std::move(statistics_);
}

// A margin is kept for memory that no budget sees: code that is yet to be paged in, small tables,
// and huge pages that are only partly used. A search that fits a small limit runs less of the code.
MemoryBudget budget_for(const Limits& limits) {
  const Bytes limit = limits.memory ? *limits.memory : Bytes{os::usable_memory().count / 2};
  const std::size_t for_code = mebibytes(1).count + std::min(limit.count / 32, mebibytes(1).count);
  const std::size_t margin = for_code + limit.count / 32;
  return MemoryBudget(limit, {limits.memory_in_use.count + margin});
}

Result run_within_limits(const Puzzle& puzzle, const Job& job, const Limits& limits,
                         const ProgressListener& listener) {
  const auto attempt = std::bind_front(run_job, std::cref(puzzle), std::cref(job), listener);
  if (limits.batch != nullptr) return limits.batch->answer(limits, attempt);
  MemoryBudget budget = budget_for(limits);
  ThreadPool threads(limits.threads, budget);
  return attempt(limits, budget, threads);
}

}  // namespace sliding_block
