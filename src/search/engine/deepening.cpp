#include "search/engine/deepening.h"

#include <algorithm>

#include "search/boards/best_board.h"
#include "search/engine/frontier.h"
#include "search/engine/trace.h"

namespace sliding_block {
namespace {

Keys keys_of(std::span<const Arrangement> arrangements, StoringBoard& board, Budget& budget) {
  Keys keys(board.key_width(), budget);
  for (const Arrangement& arrangement : arrangements) board.append_key(arrangement, keys);
  return keys;
}

Keys folded(KeySpan keys, StoringBoard& board, Budget& budget) {
  Keys copy(keys.width(), budget);
  copy.append(keys);
  board.fold(copy);
  return copy;
}

// An estimate that is 1 until the goal is reached cannot rise on the way there.
MoveCount steepest_rise(const Problem& problem) {
  const bool is_flat = problem.metric == Metric::Path && problem.puzzle.goals.size() == 1;
  return is_flat ? 1 : Children::most_excess;
}

// `after_iteration` is told each level that has been searched.
template <class AfterIteration>
Answer search_from_start(const Problem& problem, const Distances& distances,
                         Frontier::Policy policy, const Resources& resources,
                         AfterIteration after_iteration) {
  Budget& budget = resources.budget;
  const MoveCount estimate = distances.estimate_of_start();
  return with_best_board(problem, &distances, budget, [&](StoringBoard& board) -> Answer {
    const Keys start = keys_of(std::array{problem.start()}, board, budget);
    Archive archive(resources);
    Descents descents(board, budget);
    auto frontier = std::make_unique<Frontier>(folded(start, board, budget), estimate, policy,
                                               descents, archive, resources);
    while (frontier->finds().empty()) {
      const std::optional<Level> level = frontier->next();
      if (!level) return std::nullopt;
      frontier->deepen();
      after_iteration(*level, !frontier->finds().empty());
    }

    const Keys finds = folded(frontier->finds(), board, budget);
    const MoveCount length = frontier->depth_of_finds();
    const bool finds_suffice = !frontier->broke_off() || policy.aim == Aim::Any;
    frontier.reset();  // The tracing may need its memory.
    Trace trace(board, length, resources);
    if (finds_suffice) trace.mark(finds, length, Trace::Toward::Start, archive);
    return trace.walk(start[0], estimate);
  });
}

}  // namespace

Answer deepen_from_start(const Problem& problem, const Distances& distances,
                         std::optional<MoveCount> maximum, const Resources& resources) {
  const Frontier::Policy policy{Aim::Fewest, steepest_rise(problem), maximum};
  return search_from_start(problem, distances, policy, resources, [&](Level level, bool solved) {
    resources.watch.end_iteration(level.bound);
    resources.watch.prove_at_least(solved ? level.bound : level.bound + 1);
  });
}

Answer deepen_greedily(const Problem& problem, const Distances& distances,
                       std::optional<std::uint64_t> patience, const Resources& resources) {
  const std::uint64_t before = resources.watch.states();
  return search_from_start(problem, distances, {Aim::Any}, resources, [&](Level, bool solved) {
    if (!solved && patience && resources.watch.states() - before > *patience) throw OutOfPatience{};
  });
}

// Each iteration takes the end with the smaller fringe one move further. While the two have not
// met, every solution is longer than their depths together; so those found at the first meeting are
// the shortest, and each of them passes through a shared position.
Answer deepen_from_both_ends(const Problem& problem, const std::vector<Arrangement>& endings,
                             std::optional<MoveCount> maximum, const Resources& resources) {
  Budget& budget = resources.budget;
  return with_best_board(problem, nullptr, budget, [&](StoringBoard& board) -> Answer {
    const Keys start = keys_of(std::array{problem.start()}, board, budget);
    const Keys goals = folded(keys_of(endings, board, budget), board, budget);
    Archive forward_archive(resources);
    Archive backward_archive(resources);
    Descents descents(board, budget);
    const auto frontier_from = [&](KeySpan roots, Archive& archive) {
      return std::make_unique<Frontier>(folded(roots, board, budget), 1,
                                        Frontier::Policy{Aim::Fewest, 1}, descents, archive,
                                        resources);
    };
    auto forward = frontier_from(start, forward_archive);
    auto backward = frontier_from(goals, backward_archive);

    MoveCount length = 0;
    MoveCount forward_depth = 0;
    while (forward->finds().empty() && backward->finds().empty()) {
      resources.watch.prove_at_least(length + 1);
      if (!forward->next() || !backward->next() || length == maximum) return std::nullopt;
      if (forward->waiting() <= backward->waiting()) {
        forward->deepen(backward.get());
        ++forward_depth;
      } else {
        backward->deepen(forward.get());
      }
      resources.watch.end_iteration(++length);
    }

    const Keys shared =
        folded((forward->finds().empty() ? backward : forward)->finds(), board, budget);
    forward.reset();
    backward.reset();
    Trace trace(board, length, resources);
    trace.mark(shared, forward_depth, Trace::Toward::Start, forward_archive);
    trace.mark(shared, forward_depth, Trace::Toward::Goal, backward_archive);
    trace.mark_exactly(goals, length);
    return trace.walk(start[0], std::nullopt);
  });
}

}  // namespace sliding_block
