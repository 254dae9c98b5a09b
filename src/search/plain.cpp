#include "search/plain.h"

#include "core/search.h"
#include "search/control/fresh_stack.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Counts what the search does, and ends it at a limit. See PlainMonitor.
struct LimitingMonitor {
  void visit() {
    resources.clock.check();
    if (visits_left && (*visits_left)-- == 0) throw LimitReached("the limit on visits was reached");
  }

  void store(const std::u32string& key) {
    constexpr std::size_t bookkeeping = 144;  // the hash table's and the heap's, about
    charge.add({bookkeeping + key.size() * sizeof(char32_t)});
    ++resources.counters.states;
  }

  void store(const std::vector<Move>& moves) { charge.add({moves.capacity() * sizeof(Move)}); }
  void expand(const std::vector<Move>& moves) {
    resources.counters.count_expansion(1, moves.size());
  }

  void end_iteration(MoveCount bound, bool is_solved) {
    log.end_iteration();
    if (!is_solved) log.prove_at_least(bound + 1);
  }

  static bool descend(MoveCount depth, const auto& search) { return with_stack_for(depth, search); }

  std::optional<StateCount> visits_left;
  ProgressLog& log;
  const Resources& resources;
  Charge& charge;
};

}  // namespace

Outcome plain_search(const Puzzle& puzzle, const Question& question,
                     std::optional<StateCount> most_visits, ProgressLog& log,
                     const Resources& resources) {
  resources.counters.method = MethodId::Plain;
  Charge charge(resources.budget);
  const LimitingMonitor monitor{most_visits, log, resources, charge};
  std::optional<std::vector<Move>> moves = IterativeDeepening(puzzle, question, monitor).solve();
  return moves ? Outcome{Verdict::Solved, std::move(*moves)} : Outcome{Verdict::Unsolvable};
}

}  // namespace sliding_block
