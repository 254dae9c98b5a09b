// The library's `explain`. Each part of an explanation is the answer to some other puzzles, which
// `solve` is asked about. So each is as exact as a solution is, or else is left unknown.
#include <atomic>
#include <mutex>
#include <numeric>

#include "puzzle/lifting.h"
#include "puzzle/playing.h"
#include "search/census/solution_list.h"
#include "search/solve.h"

namespace sliding_block {
namespace {

// A lifted piece leaves room, which can multiply the positions beyond any reach. So even without a
// time limit, a part may take only so many times as long as the puzzle itself, or else its share of
// so many seconds. Each part also takes time to set up, so in the end no more are begun.
constexpr double part_over_whole = 10;
constexpr Seconds time_for_all_parts{20};
constexpr std::size_t fewest_shares = 10;
constexpr double last_start_over_whole = 100;
constexpr Seconds last_start{60};

// Alike pieces that must now choose among their goals are no longer interchangeable. With more than
// so many of those, even setting up a search takes long, and it seldom ends.
constexpr std::ptrdiff_t most_choosing_pieces = 64;

class Explainer {
 public:
  Explainer(const Puzzle& puzzle, const Question& question, const Result& answer,
            const Limits& limits, const ProgressListener& listener)
      : puzzle_(puzzle),
        question_(question),
        answer_(answer),
        limits_(limits),
        is_goal_piece_(goal_pieces_of(puzzle)),
        listener_(listener) {}

  Explanation explain() && {
    const bool is_push = question_.metric == Metric::Push;
    found_.without.resize(is_push ? 0 : puzzle_.pieces.size());
    side_by_side(found_.without.size(), [&](std::size_t piece, const Limits& limits) {
      const Result result = ask(lifted(puzzle_, static_cast<PieceId>(piece)), question_, limits);
      found_.without[piece] = {
          result.verdict,
          std::max(result.lower_bound, static_cast<MoveCount>(result.moves.size()))};
    });
    if (answer_.verdict == Verdict::Solved) {
      find_whether_unique();
      return std::move(found_);
    }
    if (!is_push || !question_.maximum_moves) find_deadlock();
    for (std::size_t piece = 0; piece < puzzle_.pieces.size() && !question_.maximum_moves;
         ++piece) {
      if (is_goal_piece_[piece]) found_.reach.push_back({piece});
    }
    side_by_side(found_.reach.size(),
                 [&](std::size_t i, const Limits& limits) { find_reach(found_.reach[i], limits); });
    return std::move(found_);
  }

 private:
  Limits limits_for_one_of(std::size_t parts) const {
    const Seconds share = time_for_all_parts / static_cast<double>(std::max(parts, fewest_shares));
    Limits limits = limits_;
    limits.time =
        limits_.time.value_or(std::max(part_over_whole * answer_.statistics.elapsed, share));
    return limits;
  }

  bool must_stop() const {
    return (limits_.cancel != nullptr && *limits_.cancel) ||
           (!limits_.time &&
            clock_.elapsed() >
                std::max(last_start_over_whole * answer_.statistics.elapsed, last_start));
  }

  void side_by_side(std::size_t parts,
                    const std::function<void(std::size_t, const Limits&)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto job = [&](const Limits& limits) {
      for (std::size_t part = next++; part < parts && !must_stop(); part = next++)
        work(part, limits);
    };
    if (limits_.batch != nullptr || parts == 0) return job(limits_for_one_of(parts));
    run_batch(limits_for_one_of(parts), job);
  }

  // The listener hears of all the parts together, whether they are long or only many.
  ProgressListener listener_for_a_part() {
    if (!listener_) return {};
    return [this](const Progress& part) {
      constexpr Seconds interval{0.1};
      const std::lock_guard lock(listener_mutex_);
      if (clock_.elapsed() - last_heard_ < interval) return;
      last_heard_ = clock_.elapsed();
      listener_(
          {answer_.lower_bound, states_ + part.states, answer_.statistics.elapsed + last_heard_});
    };
  }

  Result ask(const Puzzle& puzzle, const Question& question, const Limits& limits) {
    if (std::count_if(puzzle.goals.begin(), puzzle.goals.end(), std::mem_fn(&Goal::has_choice)) >
        most_choosing_pieces)
      return {};
    if (is_solved(puzzle)) return {{Verdict::Solved}};
    if (puzzle.pieces.empty()) return {{Verdict::Unsolvable}};
    const ProgressListener listener = listener_for_a_part();
    Result result = solve(puzzle, question, limits, listener);
    states_ += result.statistics.states;
    if (listener) listener({});
    return result;
  }

  void find_whether_unique() {
    const auto decide = [&](ProgressLog& /*log*/, const Resources& resources) {
      found_.is_unique = has_unique_solution(puzzle_, question_.metric, resources);
      return Outcome{Verdict::Solved};
    };
    run_within_limits(puzzle_, decide, limits_for_one_of(1), listener_for_a_part());
  }

  // Any solution settles that, and without a maximum any metric does.
  Question whether_solvable() const {
    return {.metric = question_.maximum_moves ? question_.metric : Metric::Step,
            .maximum_moves = question_.maximum_moves,
            .aim = Aim::Any,
            .improve_for = Seconds{}};
  }

  Verdict verdict_on(const Puzzle& puzzle) {
    return ask(puzzle, whether_solvable(), limits_for_one_of(puzzle.pieces.size())).verdict;
  }

  // A deletion filter: a piece stays out if the rest still have no solution.
  //
  // The last few pieces on a roomy tray have far more positions than all of them or only one. So it
  // begins with the goal pieces alone, if those have no solution.
  void find_deadlock() {
    Puzzle rest = puzzle_;
    std::vector<std::size_t> pieces(puzzle_.pieces.size());
    std::iota(pieces.begin(), pieces.end(), 0);
    Puzzle bare = puzzle_;
    std::vector<std::size_t> goal_pieces = pieces;
    for (std::size_t i = pieces.size(); i-- > 0 && !must_stop();) {
      if (is_goal_piece_[i]) continue;
      bare = lifted(std::move(bare), static_cast<PieceId>(i));
      goal_pieces.erase(goal_pieces.begin() + i);
    }
    if (goal_pieces != pieces && verdict_on(bare) == Verdict::Unsolvable) {
      rest = std::move(bare);
      pieces = std::move(goal_pieces);
    }

    bool is_minimal = true;
    lift_in_turns(pieces.size(), [&](std::size_t piece) {
      if (must_stop()) return false;
      Puzzle smaller = lifted(rest, static_cast<PieceId>(piece));
      const bool is_known = pieces.size() == found_.without.size() &&
                            found_.without[piece].verdict != Verdict::Undecided;
      const Verdict verdict = is_known ? found_.without[piece].verdict : verdict_on(smaller);
      if (verdict == Verdict::Undecided) is_minimal = false;
      if (verdict != Verdict::Unsolvable) return false;
      rest = std::move(smaller);
      pieces.erase(pieces.begin() + piece);
      is_minimal = true;
      return true;
    });
    found_.deadlock = {std::move(pieces), is_minimal && !must_stop()};
  }

  // The only goal is for the piece to get to any anchor where it has not been, of those that it
  // could reach on an empty tray. Moves are reversible, so each search starts where the last ended.
  void find_reach(Explanation::Reach& reach, Limits limits) {
    const auto id = static_cast<PieceId>(reach.piece);
    const Piece& piece = puzzle_.piece(id);
    const Puzzle alone{puzzle_.tray, puzzle_.shapes, {piece}, {}};
    std::vector<Cell> unreached;
    for (const Move& move : Position(alone).moves(Metric::Path)) unreached.push_back(move.to);
    Puzzle now = puzzle_;
    for (Piece& any : now.pieces) any.colour = ColourId::None;
    const Clock clock(limits);
    for (Result result{{Verdict::Solved}}; result.verdict == Verdict::Solved;) {
      now = started_after(now, result.moves);
      reach.anchors.push_back(now.piece(id).anchor);
      std::erase(unreached, now.piece(id).anchor);
      reach.is_complete = unreached.empty();
      limits.time = clock.time_left();
      if (reach.is_complete || limits.time <= Seconds{} || must_stop()) break;
      now.goals = {{piece.shape, Places(unreached), id, piece.mobility}};
      result = ask(now, whether_solvable(), limits);
      reach.is_complete = result.verdict == Verdict::Unsolvable;
    }
    std::sort(reach.anchors.begin(), reach.anchors.end());
  }

  const Puzzle& puzzle_;
  Question question_;
  const Result& answer_;
  const Limits& limits_;
  std::vector<bool> is_goal_piece_;
  Explanation found_;

  const ProgressListener& listener_;
  std::mutex listener_mutex_;
  Clock clock_;
  Seconds last_heard_{};
  std::atomic<StateCount> states_ = answer_.statistics.states;
};

}  // namespace

Finding<Explanation> explain(const Puzzle& puzzle, const Question& question, const Limits& limits,
                             const ProgressListener& listener) {
  const Question fewest = for_the_fewest(puzzle, question);
  Finding<Explanation> finding{solve(puzzle, fewest, limits, listener)};
  if (!finding.is_decided()) return finding;
  finding.value = Explainer(puzzle, fewest, finding, limits, listener).explain();
  if (limits.cancel == nullptr || !*limits.cancel) return finding;
  return {{{.reason = "interrupted"}, false, finding.lower_bound, finding.statistics}};
}

}  // namespace sliding_block
