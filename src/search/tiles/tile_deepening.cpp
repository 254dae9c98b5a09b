#include "search/tiles/tile_deepening.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "search/engine/descent.h"
#include "search/tiles/tile_board.h"

namespace sliding_block {
namespace {

constexpr std::size_t first_group_size = 2;
constexpr std::size_t most_index_bits = 25;

// An iteration with fewer states than this runs on one thread.
constexpr std::uint64_t states_worth_sharing = 20'000;
constexpr std::size_t branches_per_thread = 64;

// A part of the tree that one thread searches.
struct Branch {
  std::vector<Word> key;
  std::vector<Move> moves;  // from the start
};

// The branches are numbered in canonical order, and each is searched in that order. So the first
// solution of the first branch that has one is canonical, and later branches can stop.
class Race {
 public:
  bool is_decided_by(std::size_t branch) const { return winner_ <= branch; }
  Answer answer() const { return answer_; }

  void finish(std::size_t branch, std::vector<Move> moves) {
    const std::lock_guard lock(mutex_);
    if (is_decided_by(branch)) return;
    winner_ = branch;
    answer_ = std::move(moves);
  }

 private:
  std::atomic<std::size_t> winner_ = SIZE_MAX;
  std::mutex mutex_;
  Answer answer_;
};

class NoMemory final : public Memory {
 public:
  NoMemory(const TileBoard& board, const Branch& branch, std::size_t number, Race& race,
           Watch& watch)
      : board_(board), branch_(branch), number_(number), race_(race), watch_(watch) {}
  ~NoMemory() override { watch_.count_states(states_); }

  void found(std::span<const KeySpan> line, Level /*level*/) override {
    std::vector<Move> moves = branch_.moves;
    for (const Move& move : board_.moves_along(line)) moves.push_back(move);
    race_.finish(number_, std::move(moves));
  }

  bool must_pause(std::size_t /*recursion*/) override { return race_.is_decided_by(number_); }

  bool admit(KeySpan batch, Level /*level*/, Children& /*children*/) override {
    constexpr std::uint64_t states_between_checks = 1 << 14;
    states_ += batch.size();
    if (states_ >= states_between_checks) {
      watch_.count_states(std::exchange(states_, 0));
      watch_.check();
    }
    return true;
  }

  void keep(KeySpan /*positions*/, Level /*level*/) override {}

 private:
  const TileBoard& board_;
  const Branch& branch_;
  std::size_t number_;
  Race& race_;
  Watch& watch_;
  std::uint64_t states_ = 0;
};

// Splits the tree a level at a time, until it has this many branches or none.
std::vector<Branch> split(TileBoard& board, MoveCount bound, std::size_t wanted, Budget& budget) {
  Children children(board.key_width(), budget);
  Keys& keys = children.within_bound();
  board.append_start(keys);
  std::vector<Branch> branches{{{keys[0].begin(), keys[0].end()}, {}}};
  for (MoveCount left = bound; left > 0 && !branches.empty() && branches.size() < wanted; --left) {
    std::vector<Branch> deeper;
    for (const Branch& branch : branches) {
      const KeySpan parent = board.expand(KeySpan(branch.key), left, children);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        deeper.push_back({{keys[i].begin(), keys[i].end()}, branch.moves});
        deeper.back().moves.push_back(board.moves_along(std::array{parent, KeySpan(keys[i])})[0]);
      }
    }
    branches = std::move(deeper);
  }
  return branches;
}

Answer search_to(MoveCount bound, TileBoard& board, bool is_large, const Resources& resources) {
  const unsigned threads = is_large ? resources.team.size() : 1;
  const std::size_t wanted = threads > 1 ? threads * branches_per_thread : 1;
  const std::vector<Branch> branches = split(board, bound, wanted, resources.budget);
  Descents descents(board, resources.budget);
  descents.prepare(threads);
  Race race;
  resources.team.for_each(branches.size(), [&](std::size_t i, WorkerId worker) {
    resources.watch.check();
    NoMemory memory(board, branches[i], i, race, resources.watch);
    const Level level{bound, static_cast<MoveCount>(branches[i].moves.size())};
    descents.of(worker).descend(KeySpan(branches[i].key), level, memory);
  });
  return race.answer();
}

// The largest groups whose databases cost less than the states that they are about to save, so that
// an easy puzzle pays for none.
std::size_t group_size_for(std::uint64_t states, std::size_t size, const Problem& problem,
                           const TileTray& tray, const Budget& budget) {
  for (; (size + 1) * bits_per_cell(tray) <= most_index_bits && size < problem.puzzle.goals.size();
       ++size) {
    const BuildCost cost = TileViews::cost(problem, tray, size + 1);
    if (cost.states > states || cost.memory > budget.available()) break;
  }
  return size;
}

// Each move takes the hole to a cell of the other colour, as on a chessboard.
bool can_end_after(MoveCount moves, int hole, Word open, const TileTray& tray) {
  bool can = false;
  for_each_bit(open, [&](int cell) {
    const Offset gap = tray.cell_at(cell) - tray.cell_at(hole);
    can = can || (gap.rows + gap.columns + moves) % 2 == 0;
  });
  return can;
}

}  // namespace

bool suits_tile_deepening(const Problem& problem, const TileTray& tray) {
  constexpr int fewest_loops = 4;  // as on a 3x3 tray
  const auto is_one_tile = [](const Kind& kind) {
    return kind.goals.empty() || kind.starts.size() == 1;
  };
  return std::all_of(problem.kinds.begin(), problem.kinds.end(), is_one_tile) &&
         4 * problem.puzzle.goals.size() >= 3 * problem.puzzle.pieces.size() &&
         tray.edges_among(tray.floor()) - count_cells(tray.floor()) + 1 >= fewest_loops;
}

Answer deepen_tiles(const Problem& problem, const TileTray& tray, std::optional<MoveCount> maximum,
                    const Resources& resources) {
  constexpr std::uint64_t growth = 6;  // of one iteration over the last, about
  const int hole = lowest_cell(tray.left_open_by(problem.start()));
  const Word open = tray.left_open_by(problem.goals());
  const HolePaths paths(tray, hole);
  std::optional<TileBoard> board;
  std::size_t group_size = first_group_size;
  std::uint64_t expected_states = 0;
  for (MoveCount bound = resources.watch.lower_bound();; ++bound) {
    const std::size_t size =
        group_size_for(expected_states, group_size, problem, tray, resources.budget);
    if (!board || size != group_size) {
      board.reset();
      board.emplace(tray, paths, std::make_shared<TileViews>(problem, tray, size, resources));
      group_size = size;
    }
    bound = std::max(bound, board->start_estimate());
    if (!can_end_after(bound, hole, open, tray)) ++bound;
    resources.watch.prove_at_least(bound);
    if (bound > maximum.value_or(bound)) return std::nullopt;

    const std::uint64_t before = resources.watch.states();
    Answer answer = search_to(bound, *board, expected_states >= states_worth_sharing, resources);
    resources.watch.end_iteration(bound);
    if (answer) return answer;
    resources.watch.prove_at_least(bound + 1);
    expected_states = growth * (resources.watch.states() - before);
  }
}

}  // namespace sliding_block
