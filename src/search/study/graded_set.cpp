#include "search/study/graded_set.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/solve.h"
#include "search/study/annealing.h"
#include "search/study/state_space.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Turns drafts into puzzles, of which no two can reach each other.
class Finisher {
 public:
  Finisher(const PieceSupply& supply, Metric metric, const Resources& resources)
      : supply_(supply), metric_(metric), resources_(resources) {}

  // The draft must need at least so many moves. Returns nothing if the puzzle would be too much
  // like an earlier one, or might have an idle piece.
  std::optional<NewPuzzle> finish(const RatedStart& draft, MoveCount moves) {
    const auto [verdict, solution, reason] =
        supply_.has_few_goals() ? solve_briefly(*draft.puzzle, draft.fewest)
                                : search_as_step(*draft.puzzle, {metric_}, resources_);
    if (verdict == Verdict::Undecided) return std::nullopt;
    if (std::ssize(solution) != draft.fewest)
      throw std::logic_error("a draft does not take the moves that it was rated at");
    // The end of a canonical solution is the canonical solution of the position before it.
    NewPuzzle made{started_after(*draft.puzzle, std::span(solution).first(draft.fewest - moves)),
                   {solution.end() - moves, solution.end()}};
    if (!supply_.draws_goals() && !take_off_idle_pieces(made)) return std::nullopt;
    made.puzzle = supply_.named(std::move(made.puzzle));
    return is_different(made.puzzle) ? std::optional(std::move(made)) : std::nullopt;
  }

 private:
  // A search takes memory for all the effort that it is allowed, so the small efforts come first.
  Outcome solve_briefly(const Puzzle& puzzle, MoveCount maximum) const {
    const Problem problem(puzzle, metric_);
    for (const Effort effort : resources_.tuning.generation.efforts_to_finish) {
      Outcome outcome = search_briefly(problem, maximum, effort, resources_).outcome;
      if (outcome.is_decided()) return outcome;
    }
    return {};
  }

  // A piece is idle if the puzzle takes as many moves without it. If it could fill a goal, the
  // puzzle may also take more. So this goes round until every piece has been tried in vain. If one
  // of those searches is too long, the piece stays, and with few goals the result is false.
  bool take_off_idle_pieces(NewPuzzle& made) const {
    const auto moves = static_cast<MoveCount>(made.solution.size());
    const std::size_t kept = supply_.kept_pieces();
    for (std::size_t next = 0, in_vain = 0; kept + in_vain < made.puzzle.pieces.size();) {
      next %= made.puzzle.pieces.size() - kept;
      Puzzle smaller = made.puzzle;
      smaller.pieces.erase(smaller.pieces.begin() + kept + next);
      Outcome outcome = solve_briefly(smaller, moves);
      if (!outcome.is_decided() && supply_.has_few_goals()) return false;
      if (std::ssize(outcome.moves) == moves) {
        resources_.counters.count(Event::TookOffIdlePiece);
        made = {std::move(smaller), std::move(outcome.moves)};
        in_vain = 0;
      } else {
        ++next;
        ++in_vain;
      }
    }
    return true;
  }

  // Where the goals are drawn anew, puzzles with the same pieces may differ in their goals alone.
  // That is the last resort, and the only one if the pieces are all alike.
  bool is_different(const Puzzle& puzzle) {
    const Tuning::Generation& tuning = resources_.tuning.generation;
    const Problem problem(puzzle, metric_);
    const Signature signature = run_as_step(resources_, [&](ProgressLog& log,
                                                            const Resources& own) {
      StateSpace space(problem, false, log, own);
      const bool is_counted = space.explore(tuning.most_positions);
      return signature_of(problem, is_counted ? std::optional(space.positions()) : std::nullopt);
    });
    std::set<Word>& goals = goals_by_signature_[signature];
    const std::size_t patience = tuning.repeats_per_shape * (supply_.samples() - 1);
    if (!goals.empty() && repeats_++ < patience) return false;
    repeats_ = 0;
    return goals.insert(hash_of_goals(puzzle)).second;
  }

  // A hash of which piece must go where.
  static Word hash_of_goals(const Puzzle& puzzle) {
    const GoalNames names(puzzle);
    Word sum = 0;
    for (const Goal& goal : puzzle.goals) {
      Word hash = mixed(number_of(goal.places.front())) + index_of(goal.shape);
      for (const char letter : names.of(goal).value_or("")) hash = mixed(hash) + letter;
      sum += mixed(hash);
    }
    return sum;
  }

  const PieceSupply& supply_;
  Metric metric_;
  Resources resources_;
  std::map<Signature, std::set<Word>> goals_by_signature_;  // of the puzzles so far
  std::size_t repeats_ = 0;  // of those signatures, one after another
};

class GradedSet {
 public:
  GradedSet(const Problem& model, const SetRequest& request, const TakePuzzle& take,
            ProgressLog& log, const Resources& resources)
      : model_(model),
        request_(request),
        take_(take),
        log_(log),
        resources_(resources),
        supply_(model),
        clock_({.cancel = &is_over_}, [this](Seconds /*elapsed*/) { resources_.clock.check(); }),
        one_thread_(1, resources.budget),
        finisher_(supply_, model.metric, for_a_step(one_thread_)) {}

  void make() {
    report_progress();
    const unsigned threads = resources_.threads.size();
    try {
      resources_.threads.run([&](WorkerId /*worker*/) { work(threads); });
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

  Resources for_a_step(ThreadPool& threads) {
    return {resources_.budget, clock_, threads, resources_.counters, resources_.tuning};
  }

  // The first failure ends the other threads' attempts, and only it is passed on.
  void work(unsigned threads) {
    try {
      for (std::unique_lock lock(mutex_); !is_over_;) {
        const auto first = series_.find(taken_);
        if (!is_judging_ && first != series_.end() &&
            first->second.waiting.contains(first->second.judged)) {
          judge_next(first->second, lock);
        } else {
          make_an_attempt(choose_puzzle(threads), lock);
        }
      }
    } catch (...) {
      if (!is_over_.exchange(true)) throw;
    }
  }

  // An attempt is wasted if an earlier one of its series succeeds. So this prefers the first series
  // that has no success waiting and no attempt running, unless that is far ahead.
  std::size_t choose_puzzle(unsigned threads) {
    const std::size_t most = threads * resources_.tuning.generation.puzzles_ahead_per_thread;
    for (; series_.size() < most && next_series_ < request_.count; ++next_series_) {
      if (next_series_ >= taken_ && !ahead_.contains(next_series_)) series_[next_series_];
    }
    const auto is_more_urgent = [](const auto& a, const auto& b) {
      return std::pair(a.second.successes, a.second.running) <
             std::pair(b.second.successes, b.second.running);
    };
    return std::min_element(series_.begin(), series_.end(), is_more_urgent)->first;
  }

  void make_an_attempt(std::size_t puzzle, std::unique_lock<std::mutex>& lock) {
    const std::size_t number = series_[puzzle].begun++;
    ++series_[puzzle].running;
    lock.unlock();
    const MoveCount moves = request_.moves_of(puzzle);
    const Seed seed{mixed(mixed(mixed(static_cast<Word>(request_.seed)) + puzzle) + number)};
    ThreadPool one_thread(1, resources_.budget);
    Attempt attempt = anneal(model_, supply_, {moves, seed, number}, for_a_step(one_thread));
    lock.lock();

    const auto series = series_.find(puzzle);
    if (series == series_.end()) return;  // That puzzle has been made meanwhile.
    --series->second.running;
    series->second.successes += attempt.hardest.fewest >= moves ? 1 : 0;
    series->second.waiting.emplace(number, std::move(attempt));
  }

  void judge_next(Series& series, std::unique_lock<std::mutex>& lock) {
    const auto [draft, signature] = series.waiting.extract(series.judged++).mapped();
    hardest_ = std::max(hardest_, draft.fewest);
    since_news_ = seen_.insert(signature).second ? 0 : since_news_ + 1;
    if (draft.fewest >= request_.moves_of(taken_)) {
      --series.successes;
      const std::size_t puzzle = hardest_missing_within(draft.fewest);
      is_judging_ = true;
      lock.unlock();
      std::optional<NewPuzzle> made = finisher_.finish(draft, request_.moves_of(puzzle));
      lock.lock();
      is_judging_ = false;
      if (made) add(puzzle, std::move(*made));
    }
    report_progress();
    if (since_news_ > resources_.tuning.generation.attempts_without_news)
      throw LimitReached("the search has stopped finding new puzzles");
  }

  // Of several that take the same moves, this is the first.
  std::size_t hardest_missing_within(MoveCount moves) const {
    std::size_t hardest = taken_;
    for (std::size_t puzzle = taken_; puzzle < request_.count && request_.moves_of(puzzle) <= moves;
         ++puzzle) {
      if (request_.moves_of(puzzle) > request_.moves_of(hardest) && !ahead_.contains(puzzle))
        hardest = puzzle;
    }
    return hardest;
  }

  void add(std::size_t puzzle, NewPuzzle made) {
    since_news_ = 0;
    series_.erase(puzzle);
    ahead_.emplace(puzzle, std::move(made));
    for (; ahead_.contains(taken_); ++taken_) take_(ahead_.extract(taken_).mapped());
    if (taken_ == request_.count) is_over_ = true;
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
  PieceSupply supply_;
  std::atomic<bool> is_over_ = false;
  Clock clock_;  // for the steps: it also ends them once they are not needed
  ThreadPool one_thread_;
  Finisher finisher_;  // for the thread that is judging

  std::mutex mutex_;  // for all of the following
  bool is_judging_ = false;
  std::size_t taken_ = 0;                   // the puzzles that have been handed over
  std::map<std::size_t, NewPuzzle> ahead_;  // those that wait for an easier one
  std::map<std::size_t, Series> series_;    // of the first few that are missing
  std::size_t next_series_ = 0;
  std::set<Signature> seen_;  // of all attempts that have been judged
  int since_news_ = 0;        // attempts since one brought a new signature or puzzle
  MoveCount hardest_ = 0;
};

}  // namespace

void make_graded_set(const Problem& model, const SetRequest& request, const TakePuzzle& take,
                     ProgressLog& log, const Resources& resources) {
  resources.counters.method = MethodId::Annealing;
  GradedSet(model, request, take, log, resources).make();
}

}  // namespace sliding_block
