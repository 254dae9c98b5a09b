#include "search/generate/graded_set.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/generate/annealing.h"
#include "search/generate/hardest_set.h"
#include "search/model/reasons.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Missing puzzles that each thread may work ahead on.
constexpr std::size_t puzzles_ahead_per_thread = 8;
// For each shape beyond the first: the puzzles that are turned down because an earlier one has
// the same pieces, before a different goal is enough.
constexpr std::size_t repeats_per_shape = 2;

class GradedSet {
 public:
  GradedSet(const Problem& model, const SetRequest& request, const TakePuzzle& take,
            ProgressLog& log, const Resources& resources)
      : model_(model),
        request_(request),
        take_(take),
        log_(log),
        resources_(resources),
        supply_(PieceSupply::of(model, request)) {}

  void make() {
    report_progress();
    const unsigned threads = resources_.threads.size();
    try {
      repeat_on_all_threads(resources_, [&](const Resources& own) { return work(threads, own); });
    } catch (const LimitReached&) {
      for (const auto& [number, puzzle] : ahead_) take_(puzzle);
      throw;
    }
  }

 private:
  // The attempts at one puzzle.
  struct Series {
    std::size_t begun = 0;
    std::size_t running = 0;
    std::size_t judged = 0;
    std::map<std::size_t, Attempt> waiting{};  // to be judged
    std::size_t successes = 0;                 // among those
  };

  // Judges an attempt or makes one. Returns whether any puzzle is still missing.
  bool work(unsigned threads, const Resources& own) {
    std::unique_lock lock(mutex_);
    if (taken_ == request_.count) return false;
    const auto first = series_.find(taken_);
    if (!is_judging_ && first != series_.end() &&
        first->second.waiting.contains(first->second.judged)) {
      judge_next(first->second, own, lock);
    } else {
      make_an_attempt(choose_puzzle(threads), own, lock);
    }
    return taken_ < request_.count;
  }

  // An attempt is wasted if an earlier one of its series succeeds. So this prefers the first series
  // that has no success waiting and no attempt running, unless that is far ahead.
  std::size_t choose_puzzle(unsigned threads) {
    const std::size_t most = threads * puzzles_ahead_per_thread;
    for (; series_.size() < most && next_series_ < request_.count; ++next_series_) {
      if (next_series_ >= taken_ && !ahead_.contains(next_series_)) series_[next_series_];
    }
    const auto is_more_urgent = [](const auto& a, const auto& b) {
      return std::pair(a.second.successes, a.second.running) <
             std::pair(b.second.successes, b.second.running);
    };
    return std::min_element(series_.begin(), series_.end(), is_more_urgent)->first;
  }

  void make_an_attempt(std::size_t puzzle, const Resources& own,
                       std::unique_lock<std::mutex>& lock) {
    const std::size_t number = series_[puzzle].begun++;
    ++series_[puzzle].running;
    lock.unlock();
    const MoveCount moves = moves_of(request_, puzzle);
    const Seed seed = seed_for(seed_for(request_.seed, puzzle), number);
    Attempt attempt = anneal(model_, *supply_, {moves, seed, number}, own);
    lock.lock();

    const auto series = series_.find(puzzle);
    if (series == series_.end()) return;  // That puzzle has been made meanwhile.
    --series->second.running;
    series->second.successes += attempt.hardest.fewest >= moves ? 1 : 0;
    series->second.waiting.emplace(number, std::move(attempt));
  }

  void judge_next(Series& series, const Resources& own, std::unique_lock<std::mutex>& lock) {
    const Attempt attempt = series.waiting.extract(series.judged++).mapped();
    const RatedStart& draft = attempt.hardest;
    hardest_ = std::max(hardest_, draft.fewest);
    since_progress_ = seen_.insert(attempt.signature).second ? 0 : since_progress_ + 1;
    if (draft.fewest >= moves_of(request_, taken_)) {
      --series.successes;
      const std::size_t puzzle = hardest_missing_within(draft.fewest);
      is_judging_ = true;
      lock.unlock();
      const Finisher finisher(model_, *supply_, request_.unique, own);
      std::optional<NewPuzzle> made = finisher.finish(attempt, moves_of(request_, puzzle),
                                                      seed_for(request_.seed, ~finished_++));
      if (made && !is_different(finisher.identity_of(*made->puzzle))) made.reset();
      lock.lock();
      is_judging_ = false;
      if (made) add(puzzle, std::move(*made));
    }
    report_progress();
    if (since_progress_ > resources_.tuning.generation.attempts_without_progress)
      throw LimitReached("the search has stopped finding new puzzles");
  }

  // Where the goals are drawn anew, puzzles with the same pieces may differ in their goals alone.
  // That is the last resort, and the only one if the pieces are all alike.
  bool is_different(const Identity& identity) {
    std::set<Word>& goals = goals_by_signature_[identity.first];
    const std::size_t patience = repeats_per_shape * (supply_->samples() - 1);
    if (!goals.empty() && repeats_++ < patience) return false;
    repeats_ = 0;
    return goals.insert(identity.second).second;
  }

  // Of several that take the same moves, this is the first.
  std::size_t hardest_missing_within(MoveCount moves) const {
    std::size_t hardest = taken_;
    for (std::size_t puzzle = taken_;
         puzzle < request_.count && moves_of(request_, puzzle) <= moves; ++puzzle) {
      if (moves_of(request_, puzzle) > moves_of(request_, hardest) && !ahead_.contains(puzzle))
        hardest = puzzle;
    }
    return hardest;
  }

  void add(std::size_t puzzle, NewPuzzle made) {
    since_progress_ = 0;
    series_.erase(puzzle);
    ahead_.emplace(puzzle, std::move(made));
    for (; ahead_.contains(taken_); ++taken_) take_(ahead_.extract(taken_).mapped());
  }

  void report_progress() {
    if (hardest_ > log_.depth()) log_.reach(hardest_);
    log_.achieve("it had made " + std::to_string(taken_ + ahead_.size()) + " of " +
                 counted(static_cast<std::int64_t>(request_.count), "puzzle") +
                 ", and the hardest start that it had found takes " + counted(hardest_, "move"));
  }

  const Problem& model_;
  const SetRequest& request_;
  const TakePuzzle& take_;
  ProgressLog& log_;
  Resources resources_;
  std::unique_ptr<PieceSupply> supply_;

  // For the thread that is judging.
  std::size_t finished_ = 0;
  std::map<Signature, std::set<Word>> goals_by_signature_;  // the identities of the puzzles so far
  std::size_t repeats_ = 0;  // of those signatures, one after another

  std::mutex mutex_;  // for all of the following
  bool is_judging_ = false;
  std::size_t taken_ = 0;                   // the puzzles that have been handed over
  std::map<std::size_t, NewPuzzle> ahead_;  // those that wait for an easier one
  std::map<std::size_t, Series> series_;    // of the first few that are missing
  std::size_t next_series_ = 0;
  std::set<Signature> seen_;  // of all attempts that have been judged
  int since_progress_ = 0;    // attempts since one brought a new signature or puzzle
  MoveCount hardest_ = 0;
};

}  // namespace

void make_graded_set(const Problem& model, const SetRequest& request, const TakePuzzle& take,
                     ProgressLog& log, const Resources& resources) {
  resources.counters.method = MethodId::Annealing;
  GradedSet(model, request, take, log, resources).make();
}

Result generate(const Puzzle& model, Metric metric, const SetRequest& request,
                const TakePuzzle& take, const Limits& limits, const ProgressListener& listener) {
  if (request.hardest && !limits.time)
    throw std::invalid_argument("the hardest puzzles need a time limit");
  if (request.least < 1 || request.most < request.least)
    throw std::invalid_argument("a set needs 1 <= least <= most moves");
  if (request.count == 0) return {{Verdict::Solved}};
  if (model.goals.empty())
    return {{Verdict::Unsolvable,
             {},
             "the goal asks for nothing, so no puzzle like this one takes a move"}};
  const auto make = [&](ProgressLog& log, const Resources& resources) {
    const Problem problem(model, model.resolved(metric));
    SetRequest set = request;
    set.same_pieces = set.same_pieces || problem.metric == Metric::Push;  // for the single gap
    if (const auto reason = set.same_pieces ? missing_blocks(problem) : std::nullopt)
      return Outcome{Verdict::Unsolvable, {}, *reason};
    (set.hardest ? make_hardest_set : make_graded_set)(problem, set, take, log, resources);
    return Outcome{Verdict::Solved};
  };
  Limits alone = limits;
  alone.batch = nullptr;  // A batch might run the job again, and so hand each puzzle over twice.
  return run_within_limits(model, make, alone, listener);
}

}  // namespace sliding_block
