#include "search/generate/hardest_set.h"

#include <map>
#include <mutex>
#include <set>

#include "puzzle/names.h"
#include "search/generate/finisher.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// The hardest puzzles so far, of which no two have the same identity. Any thread may use it.
class Leaderboard {
 public:
  Leaderboard(std::size_t places, ProgressLog& log) : places_(places), log_(log) {}

  // The moves that a puzzle must take to get a place, and those of the hardest.
  std::pair<MoveCount, MoveCount> range() {
    const std::lock_guard lock(mutex_);
    return {is_full() ? ranks_.begin()->first + 1 : 1, ranks_.empty() ? 0 : ranks_.rbegin()->first};
  }

  // Returns false if one with that identity is there already, and is as hard.
  bool offer(const Identity& identity, NewPuzzle made) {
    const std::lock_guard lock(mutex_);
    NewPuzzle& held = puzzles_[identity];
    if (held.solution.size() >= made.solution.size()) return false;
    ranks_.erase({held.solution.size(), identity});
    ranks_.emplace(made.solution.size(), identity);
    held = std::move(made);
    if (ranks_.size() > places_) puzzles_.erase(ranks_.extract(ranks_.begin()).value().second);
    if (ranks_.rbegin()->first > log_.depth()) log_.reach(ranks_.rbegin()->first);
    log_.achieve("it had made " + std::to_string(ranks_.size()) + " of " +
                 counted(static_cast<std::int64_t>(places_), "puzzle"));
    return true;
  }

  // These two are for when the threads have ended.
  bool is_full() const { return ranks_.size() == places_; }
  void hand_over(const TakePuzzle& take) const {
    for (const auto& [moves, identity] : ranks_) take(puzzles_.at(identity));
  }

 private:
  std::size_t places_;
  ProgressLog& log_;
  std::mutex mutex_;
  std::map<Identity, NewPuzzle> puzzles_;
  std::set<std::pair<MoveCount, Identity>> ranks_;
};

// If the draft's hardest start will not do, an easier one may: it can have a unique solution, and
// with the same pieces it is another puzzle.
void offer_draft(const Attempt& draft, const Finisher& finisher, const SetRequest& request,
                 Seed seed, Leaderboard& leaders) {
  for (MoveCount moves = draft.hardest.fewest; moves >= leaders.range().first; --moves) {
    const std::optional<NewPuzzle> made = finisher.finish(draft, moves, seed);
    if (made && leaders.offer(finisher.identity_of(*made->puzzle), *made)) return;
    if (made ? !request.same_pieces : !request.unique) return;
  }
}

}  // namespace

// An attempt ends once it has the moves that it aims at, and one by random walks brings nothing
// unless it gets there. So the aims vary, from just enough for a place to a little beyond the best.
void make_hardest_set(const Problem& model, const SetRequest& request, const TakePuzzle& take,
                      ProgressLog& log, const Resources& resources) {
  resources.counters.method = MethodId::Annealing;
  const auto supply = PieceSupply::of(model, request);
  Leaderboard leaders(request.count, log);
  std::atomic<std::size_t> attempts = 0;
  const auto make_an_attempt = [&](const Resources& own) {
    resources.clock.check();
    const std::size_t number = attempts++;
    const Seed seed = seed_for(request.seed, number);
    const auto [least, best] = leaders.range();
    const auto aim = static_cast<MoveCount>(least + mixed(number) % (best + best / 4 + 3 - least));
    const Attempt draft = anneal(model, *supply, {aim, seed, number}, own);
    if (draft.hardest.puzzle)
      offer_draft(draft, Finisher(model, *supply, request.unique, own), request, seed, leaders);
    return true;
  };
  try {
    repeat_on_all_threads(resources, make_an_attempt);
  } catch (const LimitReached& limit) {
    leaders.hand_over(take);
    if (limit.shortage() != Shortage::Time || !leaders.is_full()) throw;
  }
}

}  // namespace sliding_block
