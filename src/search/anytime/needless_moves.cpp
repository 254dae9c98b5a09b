#include "search/anytime/needless_moves.h"

#include <algorithm>
#include <utility>

#include "puzzle/position.h"
#include "puzzle/replay.h"

namespace sliding_block {
namespace {

// When so many moves have failed in a row, the rest will too.
constexpr int most_failures = 16;

class Eliminator {
 public:
  Eliminator(const Problem& problem, std::span<const Move> solution, StateCount effort,
             const Resources& resources)
      : metric_(problem.metric),
        resources_(resources),
        position_(problem.puzzle),
        enough_(resources.counters.effort() + effort) {
    for (const PlayedMove& played : replay(problem.puzzle, metric_, solution))
      to_do_.push_back({played.piece, played.move});
  }

  std::vector<Move> run() {
    std::vector<Move> kept;
    for (std::size_t next = 0; next < to_do_.size();) {
      if (resources_.counters.effort() < enough_ && try_without(next)) continue;
      kept.push_back(to_do_[next].move);
      position_.play(to_do_[next++].move);
    }
    return kept;
  }

 private:
  struct Errand {
    PieceId piece;
    Move move;
  };

  bool try_without(std::size_t first) {
    resources_.clock.check();
    std::vector<Errand> done;
    int strays = 1;  // the pieces that are not where the solution has them
    int failures = 0;
    std::size_t next = first + 1;
    for (; next < to_do_.size() && strays > 0 && failures < most_failures; ++next) {
      const auto [piece, planned] = to_do_[next];
      const Move move{position_.anchor_of(piece), planned.to};
      const bool is_made = position_.route(piece, move.to, metric_).has_value();
      if (is_made) done.push_back({piece, move});
      if (is_made) position_.play(move);
      failures = is_made ? 0 : failures + 1;
      strays += int{position_.anchor_of(piece) != planned.to} - int{move.from != planned.from};
    }
    resources_.counters.side_effort += (next - first) * (metric_ == Metric::Path ? 32 : 4);
    const bool is_solved = strays > 0 && position_.is_solved();
    for (std::size_t i = done.size(); i-- > 0;) position_.place(done[i].piece, done[i].move.from);
    if (strays > 0 && !is_solved) return false;

    const auto begin = to_do_.begin();
    const auto end_of_done = std::copy(done.begin(), done.end(), begin + first);
    to_do_.erase(end_of_done, is_solved ? to_do_.end() : begin + next);
    return true;
  }

  Metric metric_;
  Resources resources_;
  Position position_;  // before the move that is next
  StateCount enough_;
  std::vector<Errand> to_do_;
};

}  // namespace

std::vector<Move> without_needless_moves(const Problem& problem, std::span<const Move> solution,
                                         StateCount effort, const Resources& resources) {
  return Eliminator(problem, solution, effort, resources).run();
}

}  // namespace sliding_block
