#include "search/generate/annealing.h"

#include <algorithm>
#include <map>
#include <utility>

#include "search/census/state_space.h"
#include "search/generate/random_walk.h"
#include "search/solve.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// The memory that a brief search gets, in any case and for each unit of its effort.
constexpr Bytes least_memory = mebibytes(4);
constexpr Bytes memory_per_effort{48};
// A draft may reach so many times the positions of the one before it. Rating takes nearly all the
// time, and a draft that has suddenly become much freer is seldom harder.
constexpr PositionCount growth_of_drafts = 2;
// Each draft counts as so many more positions, for its fixed cost.
constexpr PositionCount positions_per_draft = 1 << 10;
// Drafts in a row that bring nothing new, after which an attempt ends.
constexpr int drafts_without_progress = 64;
// Pieces that one change may replace.
constexpr std::size_t most_replaced_at_once = 4;
// The temperature of the annealing is about the wanted moves divided by this.
constexpr std::uint64_t moves_over_temperature = 30;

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

  // Where a draft as full as the model has too many positions, the attempts take turns: one fills
  // the tray until the positions are fewer, and the next does without counting them.
  Attempt run() {
    for (int holes = std::max(1, model_.holes); holes > 0; holes /= 2) {
      const std::optional<Puzzle> draft = supply_.draw(holes, random_);
      if (!draft) break;
      if (const auto rating = rate_by_sweeps(*draft, tuning_.most_positions))
        return anneal(*rating);
      if (supply_.draws_goals()) return walk_from(*draft);
      if (request_.number % 2 == 0) return anneal_by_solving(*draft);
    }
    return best_;
  }

 private:
  struct Rating {
    RatedStart hardest;
    std::optional<PositionCount> positions{};  // nothing if the solver has rated it
  };

  // This begins with the goal pieces as far from their goals as they can be on an empty tray.
  Attempt anneal_by_solving(const Puzzle& draft) {
    Puzzle bare = draft;
    bare.pieces.resize(supply_.kept_pieces());
    const std::optional<Rating> apart = rate_by_sweeps(bare, tuning_.most_positions);
    if (!apart) return walk_from(draft);
    best_ = {};
    for (int holes = std::max(1, model_.holes); holes < bare.holes(); holes += 1 + holes / 2) {
      const std::optional<Puzzle> full = supply_.filled(*apart->hardest.puzzle, holes, random_);
      if (const auto rating = full ? rate_by_solving(*full) : std::nullopt) return anneal(*rating);
    }
    return anneal({apart->hardest});
  }

  // Each change is made to the hardest start, where the pieces are most in each other's way.
  Attempt anneal(Rating current) {
    while (best_.hardest.fewest < request_.moves && visited_ < tuning_.positions_per_attempt &&
           since_progress_++ < drafts_without_progress) {
      const std::optional<Puzzle> draft =
          supply_.changed(*current.hardest.puzzle, most_replaced_at_once, random_);
      if (!draft) continue;
      const std::optional<Rating> next =
          current.positions
              ? rate_by_sweeps(*draft, std::clamp(growth_of_drafts * *current.positions,
                                                  tuning_.few_positions, tuning_.most_positions))
              : rate_by_solving(*draft);
      if (next && accepts_loss_of(current.hardest.fewest - next->hardest.fewest)) current = *next;
    }
    return best_;
  }

  // The Metropolis rule: each move that is lost lowers the chance by the same factor. It is done
  // in whole numbers, since std::exp may differ between machines.
  bool accepts_loss_of(MoveCount moves) {
    const Word wanted = request_.moves;
    for (MoveCount lost = 0; lost < moves; ++lost) {
      if (random_() % (wanted + moves_over_temperature) >= wanted) return false;
    }
    return true;
  }

  // Returns nothing if the draft can reach more than so many positions, or no solved one. A draft
  // with the signature of an earlier one is taken for that one.
  std::optional<Rating> rate_by_sweeps(const Puzzle& draft, PositionCount most) {
    const Problem problem(draft, model_.metric);
    return run_as_step(
        resources_, [&](ProgressLog& log, const Resources& own) -> std::optional<Rating> {
          StateSpace space(problem, GoalTest::Applied, log, own);
          const bool is_counted = space.explore(most);
          visited_ += positions_per_draft + (is_counted ? space.positions() : most);
          if (!is_counted || !space.is_solvable()) return std::nullopt;
          resources_.counters.count(Event::RatedBySweeps);
          const Signature signature = signature_of(problem, space.positions());
          const auto [entry, is_new] = ratings_.try_emplace(signature);
          if (is_new)
            entry->second = keep_if_hardest(
                {*space.draw(no_maximum, Seed{random_()}), space.positions()}, signature);
          return entry->second;
        });
  }

  // Rates only the draft's own start, and returns nothing unless that is soon solved.
  std::optional<Rating> rate_by_solving(const Puzzle& draft) {
    const Problem problem(draft, model_.metric);
    const auto& efforts = tuning_.efforts_to_rate;
    const auto [outcome, spent] =
        search_briefly(problem, {}, efforts[request_.number / 2 % efforts.size()], resources_);
    visited_ += positions_per_draft + spent;
    if (outcome.verdict != Verdict::Solved) return std::nullopt;
    resources_.counters.count(Event::RatedBySolving);
    return keep_if_hardest(
        {{std::make_shared<Puzzle>(draft), static_cast<MoveCount>(outcome.moves.size())}},
        signature_of(problem, std::nullopt));
  }

  Rating keep_if_hardest(Rating rating, Signature signature) {
    since_progress_ = 0;
    if (rating.hardest.fewest > best_.hardest.fewest)
      best_ = {rating.hardest, signature, rating.positions.has_value()};
    return rating;
  }

  Attempt walk_from(const Puzzle& solved) {
    const Problem problem(solved, model_.metric);
    resources_.counters.count(Event::WalkedFromDraft);
    return run_as_step(resources_, [&](ProgressLog& log, const Resources& own) {
      RandomWalk walk(problem, {request_.moves, Seed{random_()}, tuning_.longest_walk}, log, own);
      walk.find_solved_position();
      const std::optional<RatedStart> start = walk.find_start(request_.moves);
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
  int since_progress_ = 0;  // drafts since one was added to those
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

// Both the choice of pattern databases and the effort of a search depend on the free memory. So
// this search builds none, and has a budget of its own.
BriefSearch search_briefly(const Problem& problem, std::optional<MoveCount> maximum, Effort effort,
                           const Resources& resources) {
  MemoryBudget budget(saturated(least_memory.count + effort * memory_per_effort.count));
  Charge charge(resources.budget);
  charge.add(budget.limit());
  const Question question{
      .metric = problem.metric, .maximum_moves = maximum, .heuristic = HeuristicChoice::Distance};
  const auto search = [&](ProgressLog& log, const Resources& own) -> BriefSearch {
    try {
      return {inspect_and_search(problem, question, log, own, InMemory{.effort = effort}),
              own.counters.effort()};
    } catch (const LimitReached& limit) {
      if (limit.shortage() != Shortage::Memory) throw;
      return {{}, effort};
    }
  };
  return run_as_step(resources.with(budget), search);
}

Attempt anneal(const Problem& model, const PieceSupply& supply, const AttemptRequest& request,
               const Resources& resources) {
  return Annealer(model, supply, request, resources).run();
}

void repeat_on_all_threads(const Resources& job,
                           const std::function<bool(const Resources&)>& step) {
  std::atomic<bool> is_over = false;
  Clock clock({.cancel = &is_over}, [&](Seconds /*elapsed*/) { job.clock.check(); });
  job.threads.run([&](WorkerId /*worker*/) {
    try {
      ThreadPool one_thread(1, job.budget);
      while (!is_over && step(job.with(clock).with(one_thread))) {
      }
      is_over = true;
    } catch (...) {
      if (!is_over.exchange(true)) throw;
    }
  });
}

}  // namespace sliding_block
