#include "search/study/annealing.h"

#include <algorithm>
#include <map>
#include <utility>

#include "search/study/random_walk.h"
#include "search/study/state_space.h"

namespace sliding_block {
namespace {

class Annealer {
 public:
  Annealer(const Problem& model, const PieceSupply& supply, const AttemptRequest& request,
           const Resources& resources)
      : model_(model),
        supply_(supply),
        request_(request),
        resources_(resources),
        tuning_(resources.tuning.generation),
        random_(static_cast<Word>(request.seed)) {}

  // Where the positions are too many, the tray is filled until they are fewer. With few goals, the
  // long puzzles are the crowded ones, so only every other attempt tries random walks.
  Attempt run() {
    for (int holes = std::max(1, model_.holes); holes > 0; holes /= 2) {
      const std::optional<Puzzle> draft = supply_.draw(holes, random_);
      if (!draft) break;
      if (const Rating* const rating = rate(*draft, tuning_.most_positions)) return anneal(rating);
      if (supply_.draws_goals() || request_.number % 2 == 1) return walk_from(*draft);
    }
    return best_;
  }

 private:
  struct Rating {
    RatedStart hardest;
    PositionCount positions;
  };

  // Each change is made to the hardest start, where the pieces are most in each other's way.
  Attempt anneal(const Rating* current) {
    while (best_.hardest.fewest < request_.moves && visited_ < tuning_.positions_per_attempt &&
           since_new_ < tuning_.drafts_without_news) {
      const PositionCount most = std::clamp(tuning_.growth * current->positions,
                                            tuning_.few_positions, tuning_.most_positions);
      const Rating* const next =
          rate(supply_.changed(*current->hardest.puzzle, tuning_.most_replaced, random_), most);
      if (next != nullptr && accepts_loss_of(current->hardest.fewest - next->hardest.fewest))
        current = next;
    }
    return best_;
  }

  // The Metropolis rule: each move that is lost lowers the chance by the same factor. It is done
  // in whole numbers, since std::exp may differ between machines.
  bool accepts_loss_of(MoveCount moves) {
    const Word wanted = request_.moves;
    for (MoveCount lost = 0; lost < moves; ++lost) {
      if (random_() % (wanted + tuning_.moves_over_temperature) >= wanted) return false;
    }
    return true;
  }

  // Returns null if the draft can reach more than so many positions, or no solved one. A draft with
  // the signature of an earlier one is taken for that one.
  const Rating* rate(const Puzzle& draft, PositionCount most) {
    const Problem problem(draft, model_.metric);
    ++since_new_;
    return run_as_step(
        resources_, [&](ProgressLog& log, const Resources& resources) -> const Rating* {
          StateSpace space(problem, false, log, resources);
          const bool is_counted = space.explore(most);
          visited_ += tuning_.positions_per_draft + (is_counted ? space.positions() : most);
          if (!is_counted || !space.is_solvable()) return nullptr;
          const Signature signature = signature_of(problem, space.positions());
          const auto [entry, is_new] = ratings_.try_emplace(signature);
          if (!is_new) return &entry->second;
          since_new_ = 0;
          const Rating& rating =
              entry->second = {*space.draw(no_maximum, Seed{random_()}), space.positions()};
          if (rating.hardest.fewest > best_.hardest.fewest) best_ = {rating.hardest, signature};
          return &rating;
        });
  }

  Attempt walk_from(const Puzzle& solved) {
    const Problem problem(solved, model_.metric);
    Tuning with_short_walks = resources_.tuning;
    with_short_walks.study.longest_walk = tuning_.longest_walk;
    return run_as_step(resources_, [&](ProgressLog& log, const Resources& own) {
      RandomWalk walk(problem, request_.moves, Seed{random_()}, log,
                      {own.budget, own.clock, own.threads, own.counters, with_short_walks});
      walk.find_solved_position();
      const std::optional<RatedStart> start = walk.find_start();
      return Attempt{start.value_or(RatedStart{nullptr, walk.hardest()}),
                     signature_of(problem, std::nullopt)};
    });
  }

  const Problem& model_;
  const PieceSupply& supply_;
  AttemptRequest request_;
  Resources resources_;
  const Tuning::Generation& tuning_;
  RandomBits random_;
  PositionCount visited_ = 0;
  std::map<Signature, Rating> ratings_;
  int since_new_ = 0;  // drafts since one was added to those
  Attempt best_;
};

}  // namespace

Signature signature_of(const Problem& problem, std::optional<PositionCount> positions) {
  Word sum = positions.value_or(0);
  for (const Kind& kind : problem.kinds) {
    const Word shape = &kind.shape() - problem.puzzle.shapes.data();
    const Word range = mixed(number_of(kind.range.corner)) + number_of(kind.range.last());
    sum += kind.pieces() * mixed(mixed(range) + shape);
  }
  return Signature{sum};
}

Attempt anneal(const Problem& model, const PieceSupply& supply, const AttemptRequest& request,
               const Resources& resources) {
  return Annealer(model, supply, request, resources).run();
}

}  // namespace sliding_block
