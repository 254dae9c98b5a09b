// The sliding_block library. It reads a puzzle from text, solves it in the fewest moves, plays and
// checks moves, counts positions, and lists shortest solutions.
//
//     const sliding_block::ParsedPuzzle parsed = sliding_block::parse_puzzle(text);
//     const sliding_block::Result result = solve(*parsed.puzzle);
//
// The library has no global state, installs no signal handler, and never prints or exits. A puzzle
// never changes, so any number of threads may call these functions at once, even on one puzzle.
//
// A program that compiles against this header will compile against later ones and mean the same.
// Later releases may add functions, enumerators, and fields at the end of a struct.
#pragma once

#include <atomic>
#include <chrono>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sliding_block {

// Puzzles and moves

// A tray, the pieces on it where they start, the goal and the rules. Only the library looks inside.
struct Puzzle;
using SharedPuzzle = std::shared_ptr<const Puzzle>;

// The top left cell is (0, 0). Cells compare in reading order.
struct Cell {
  int row = 0;
  int column = 0;

  friend auto operator<=>(const Cell&, const Cell&) = default;
};

// A move is given by the piece's anchor before and after it. A piece's anchor is its first cell in
// reading order. Of all shortest solutions, the canonical one is the smallest sequence of these.
struct Move {
  Cell from;
  Cell to;

  friend auto operator<=>(const Move&, const Move&) = default;
};

// What counts as one move.
enum class Metric : std::uint8_t {
  Step,   // one piece, one cell
  Slide,  // one piece, any distance in a straight line
  Path,   // one piece, any route
};

// Wherever a metric is asked for, this stands for the puzzle's own: that of its `metric:` line, or
// else the usual one for its format.
inline constexpr Metric own_metric{255};

using MoveCount = int;

// Reading

// The text is not a puzzle. The message gives the line and the cause.
class PuzzleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct ParsedPuzzle {
  SharedPuzzle puzzle;
  Metric metric{};                   // the one that own_metric stands for
  std::vector<std::string> notes{};  // on whatever had to be guessed, or looks like a mistake
};

// Reads an ASCII puzzle, a number puzzle or a Rush Hour board. Throws PuzzleError.
ParsedPuzzle parse_puzzle(std::string_view text);

// Reads the two texts of the block format. Throws PuzzleError.
ParsedPuzzle parse_puzzle(std::string_view init, std::string_view goal);

// Playing

struct PlacedPiece {
  std::string name;
  std::vector<Cell> cells;  // in reading order, so the first is the anchor
};

// Returns the pieces where they start. Each keeps its place in this list and its name during play.
std::vector<PlacedPiece> pieces_of(const Puzzle& puzzle);

// Returns every move that can be made from the start, in canonical order.
std::vector<Move> legal_moves(const Puzzle& puzzle, Metric metric);

class IllegalMove : public std::invalid_argument {
 public:
  explicit IllegalMove(std::size_t index)
      : std::invalid_argument("move " + std::to_string(index + 1) + " breaks the rules"),
        index_(index) {}

  std::size_t index() const { return index_; }  // counted from 0

 private:
  std::size_t index_;
};

// Returns the puzzle that starts where these moves end. Throws IllegalMove.
SharedPuzzle play(const Puzzle& puzzle, std::span<const Move> moves, Metric metric);

// Whether the start meets the goal.
bool is_solved(const Puzzle& puzzle);

// Solving

using Seconds = std::chrono::duration<double>;
using StateCount = std::uint64_t;

struct Bytes {
  std::size_t count = 0;

  friend auto operator<=>(const Bytes&, const Bytes&) = default;
};

enum class Aim : std::uint8_t {
  Fewest,  // the canonical solution
  Any,     // some solution, soon, and the same one on every run
};

enum class Search : std::uint8_t {
  Fast,
  Plain,  // the textbook recursion alone, which always finds the fewest moves
};

// For comparing searches. Each gives the same solution, and all but Auto use that heuristic alone.
enum class HeuristicChoice : std::uint8_t { Auto, None, Distance, Patterns };

struct Question {
  Metric metric = own_metric;
  std::optional<MoveCount> maximum_moves{};
  Aim aim = Aim::Fewest;
  Search search = Search::Fast;
  std::optional<Seconds> improve_for{};  // with Aim::Any: how long to shorten the first solution
  HeuristicChoice heuristic = HeuristicChoice::Auto;  // for the fast search for the fewest

  bool allows(MoveCount moves) const { return moves <= maximum_moves.value_or(moves); }
};

// When the aim is the fewest moves, limits decide whether there is an answer, never what it is.
struct Limits {
  std::optional<unsigned> threads{};  // default: all usable cores
  std::optional<Bytes> memory{};      // for this call; default: half of what the machine has
  std::optional<Seconds> time{};      // default: none

  // Any thread, or a signal handler, may set this flag to stop the search within moments.
  const std::atomic<bool>* cancel = nullptr;

  // A part of `memory` that counts as spent. A program can so make it a limit on its whole process.
  Bytes memory_in_use{};

  // For the plain search: the most calls of its recursive function. Default: no limit.
  std::optional<StateCount> plain_visits{};
};

struct Progress {
  MoveCount bound = 0;  // proved: no solution has fewer moves
  StateCount states = 0;
  Seconds elapsed{};
  std::optional<MoveCount> best{};   // the length of the shortest solution so far
  std::optional<MoveCount> depth{};  // the distance that a census has reached
  std::uint64_t disk_bytes = 0;      // in use by a checkpoint, which only the program can make
};

// Called about ten times a second, by one of the search's threads at a time. It must not throw.
using ProgressListener = std::function<void(const Progress&)>;

// A position is "expanded" when its moves are listed, and each child that this makes is
// "generated". A "state" is a position that the search takes for new.
struct Statistics {
  // The work that raised the proved bound past `bound`, or that found the solution.
  struct Iteration {
    MoveCount bound = 0;
    StateCount states = 0;
    Seconds finished{};  // since the search began
    StateCount expanded = 0;
    StateCount generated = 0;
    std::string_view method{};     // the one that ended the iteration; these names may change
    std::string_view heuristic{};  // likewise
  };

  StateCount states = 0;
  std::uint64_t iteration_count = 0;
  std::vector<Iteration> iterations{};  // at most 4,096: the last one stands for all the rest
  Seconds elapsed{};
  Bytes spilled{};  // written to disk
  StateCount expanded = 0;
  StateCount generated = 0;

  // The b for which b + b^2 + ... + b^d is the number generated, where d is the solution's length,
  // or without a solution the last bound.
  std::optional<double> branching_factor{};
};

enum class Verdict : std::uint8_t {
  Solved,
  Unsolvable,  // proved, within the maximum number of moves if one was given
  Undecided,   // the search was cancelled, or gave up at a limit
};

struct Outcome {
  Verdict verdict = Verdict::Undecided;
  std::vector<Move> moves{};
  std::string reason{};  // why it gave up, or why there is no solution, where that is known

  bool is_decided() const { return verdict != Verdict::Undecided; }
};

// What an undecided search ran out of.
enum class Shortage : std::uint8_t { Time, Memory, Other };

struct Result : Outcome {
  bool proved_fewest = false;
  MoveCount lower_bound = 0;  // proved: no solution has fewer moves
  Statistics statistics{};
  Shortage shortage = Shortage::Other;
};

Result solve(const Puzzle& puzzle, const Question& question = {}, const Limits& limits = {},
             const ProgressListener& listener = {});

// Counting

using PositionCount = std::uint64_t;

// The puzzle with another start, and the fewest moves that it then takes.
struct RatedStart {
  SharedPuzzle puzzle;
  MoveCount fewest = 0;
};

// Describes all the positions that the start can reach. Mirror images count apart. Pieces that
// neither the rules nor the goal can tell apart are alike.
struct Census {
  std::vector<PositionCount> by_distance{};  // from the start
  PositionCount solved = 0;
  std::optional<MoveCount> fewest{};
  std::string shortest_solutions = "0";  // in decimal, since no integer type is long enough
  std::optional<RatedStart> hardest{};

  PositionCount positions() const {
    return std::accumulate(by_distance.begin(), by_distance.end(), PositionCount{0});
  }
  MoveCount farthest() const { return static_cast<MoveCount>(by_distance.size()) - 1; }
};

// If there is no value, the result says why.
template <class Value>
struct Finding : Result {
  std::optional<Value> value{};
};

Finding<Census> take_census(const Puzzle& puzzle, Metric metric, const Limits& limits = {},
                            const ProgressListener& listener = {});

// Describes every way to lay the pieces on the floor. Each is a start.
struct StartsCensus {
  PositionCount starts = 0;
  PositionCount components = 0;            // the starts of one can reach each other
  std::vector<PositionCount> by_fewest{};  // the solvable starts, by the moves that they need
  std::optional<RatedStart> hardest{};

  PositionCount solvable() const {
    return std::accumulate(by_fewest.begin(), by_fewest.end(), PositionCount{0});
  }
};

Finding<StartsCensus> count_all_starts(const Puzzle& puzzle, Metric metric,
                                       const Limits& limits = {},
                                       const ProgressListener& listener = {});

using Solutions = std::vector<std::vector<Move>>;

// Solves the puzzle, and gives its first `most` shortest solutions in canonical order. Solutions
// that make the same moves (kind of piece, from and to) in another order count as one, and the
// first stands for them. It always uses the fast search for the fewest moves.
Finding<Solutions> list_solutions(const Puzzle& puzzle, const Question& question, std::size_t most,
                                  const Limits& limits = {}, const ProgressListener& listener = {});

}  // namespace sliding_block
