// The sliding_block library. It reads a puzzle, plays and checks moves, solves it in the fewest
// moves, studies it, makes new puzzles, and writes all of these as text or pictures. The program is
// built on this header alone. sliding_block_c.h is the interface for other languages.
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

#include <array>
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
#include <utility>
#include <vector>

// X11's headers define None as a macro.
#pragma push_macro("None")
#undef None

// The shared library exports what is declared here, and hides all else.
#ifdef __ELF__
#pragma GCC visibility push(default)
#endif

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
  // One tile goes one cell toward the gap, with all the tiles between. The Move is that of the
  // farthest tile. A function that is given this for a puzzle of other pieces throws PuzzleError.
  Push,
};

inline constexpr std::array all_metrics{Metric::Step, Metric::Slide, Metric::Path, Metric::Push};

// Each `name_of` gives the word that the program's options use.
constexpr std::string_view name_of(Metric metric) {
  return std::array{"step", "slide", "path", "push"}.at(static_cast<std::size_t>(metric));
}

// Wherever a metric is asked for, this stands for the puzzle's own: that of its `metric:` line, or
// else the usual one for its format.
inline constexpr Metric own_metric{255};

using MoveCount = int;

// Reading
//
// If the library was built for AVX2 and this processor lacks that, each function here throws
// std::runtime_error. So does `run_batch`; all others need a puzzle, which only these can give.

// The text is not a puzzle. The message gives the line and the cause.
class PuzzleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Format : std::uint8_t { Ascii, Numbers, RushHour, Blocks };

enum class BlockForm : std::uint8_t {
  Size,     // height width row column
  Corners,  // top left bottom right
};

// The goal of a number puzzle that gives none.
enum class NumberGoal : std::uint8_t {
  Ordered,     // 1 2 3 / 4 5 6 / 7 8 _
  BlankFirst,  // _ 1 2 / 3 4 5 / 6 7 8
  Spiral,      // 1 2 3 / 8 _ 4 / 7 6 5
};

inline constexpr std::array all_number_goals{NumberGoal::Ordered, NumberGoal::BlankFirst,
                                             NumberGoal::Spiral};

constexpr std::string_view name_of(BlockForm form) {
  return form == BlockForm::Size ? "size" : "corners";
}
constexpr std::string_view name_of(NumberGoal goal) {
  return std::array{"ordered", "blank_first", "spiral"}[static_cast<std::size_t>(goal)];
}

struct ReadOptions {
  std::optional<BlockForm> block_form{};  // default: by size, or by corners if only that is valid
  bool interchangeable = false;           // whether the goals of a grid ask only for shapes
  bool lengthwise = false;                // whether straight pieces move only along their length
  std::optional<NumberGoal> number_goal{};
  bool needs_goal = true;            // false if the puzzle is only to be shown
  std::vector<std::string> rules{};  // lines of rules to add to the file's own
};

// A file to open, or a text in memory with a name for messages.
struct Input {
  std::string name;
  std::optional<std::string_view> text{};
};

inline constexpr std::string_view standard_input = "-";  // as the name of a file

// How a puzzle was given. The writers use this for headings, and to write a puzzle in the same way.
struct Origin {
  std::vector<std::string> files{};
  std::string title{};  // if the file gives one
  Format format{};
  BlockForm block_form{};
  bool has_goal = true;
  bool lengthwise = false;  // whether that option was given
};

struct ParsedPuzzle {
  SharedPuzzle puzzle;
  Metric metric{};                   // the one that own_metric stands for
  std::vector<std::string> notes{};  // on whatever had to be guessed, or looks like a mistake
  Origin origin{};
};

// Reads an ASCII puzzle, a number puzzle or a Rush Hour board. Throws PuzzleError.
ParsedPuzzle parse_puzzle(std::string_view text);

// Reads the two texts of the block format. Throws PuzzleError.
ParsedPuzzle parse_puzzle(std::string_view init, std::string_view goal);

// Reads one input, or two, as the program does. Throws PuzzleError.
ParsedPuzzle read_puzzle(const std::vector<Input>& inputs, const ReadOptions& options = {});

// The whole text in UTF-8, from any encoding that is read. Throws PuzzleError.
std::string decode(const Input& input);

// If the puzzle is null, the error says why. Its notes are those that no earlier puzzle has had.
struct ListedPuzzle : ParsedPuzzle {
  std::string error{};
};

// Returns the next puzzle, or nothing after the last. Only one thread at a time may call it.
using NextPuzzle = std::function<std::optional<ListedPuzzle>()>;

// Reads as -batch does, and no farther than it is asked to. Texts must outlive the reading.
NextPuzzle list_puzzles(const std::vector<Input>& inputs, const ReadOptions& options = {});

// Playing

// A gate is a floor cell that only some pieces may cover.
enum class Terrain : std::uint8_t { Floor, Gate, Wall };

// Returns the tray, row by row.
std::vector<std::vector<Terrain>> tray_of(const Puzzle& puzzle);

struct PlacedPiece {
  std::string name;
  std::vector<Cell> cells;  // in reading order, so the first is the anchor
};

// Returns the pieces where they start. Each keeps its place in this list and its name during play.
std::vector<PlacedPiece> pieces_of(const Puzzle& puzzle);

struct PlacedGoal {
  std::string name;                       // of the piece; empty if any of that shape will do
  std::vector<std::vector<Cell>> places;  // the cells of each; the piece must cover one of them
};

std::vector<PlacedGoal> goals_of(const Puzzle& puzzle);

// Whether every piece is a single cell, and just one cell is empty, as Metric::Push needs.
bool has_tiles_and_one_gap(const Puzzle& puzzle);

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

// The same for moves in the short notation, such as "cD bR2" or "R2 D". Throws PuzzleError with the
// reason.
SharedPuzzle play(const Puzzle& puzzle, std::string_view moves);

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
// Zero is another name for None, for programs in which that is a macro.
enum class HeuristicChoice : std::uint8_t { Auto, None, Distance, Patterns, Zero = None };

struct Question {
  Metric metric = own_metric;
  std::optional<MoveCount> maximum_moves{};
  Aim aim = Aim::Fewest;
  Search search = Search::Fast;
  std::optional<Seconds> improve_for{};  // with Aim::Any: how long to shorten the first solution
  HeuristicChoice heuristic = HeuristicChoice::Auto;  // for the fast search for the fewest

  bool allows(MoveCount moves) const { return moves <= maximum_moves.value_or(moves); }
};

class BatchContext;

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

  // `run_batch` sets this. The threads and the memory are then those of the whole batch.
  BatchContext* batch = nullptr;
};

struct Progress {
  MoveCount bound = 0;  // proved: no solution has fewer moves
  StateCount states = 0;
  Seconds elapsed{};
  std::optional<MoveCount> best{};   // the length of the shortest solution so far
  std::optional<MoveCount> depth{};  // the distance that a census has reached
  std::uint64_t disk_bytes = 0;      // in use by a checkpoint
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

// A solution has been replayed by the plain rules, which share no code with the fast search.
Result solve(const Puzzle& puzzle, const Question& question = {}, const Limits& limits = {},
             const ProgressListener& listener = {});

// For many puzzles. Runs the job once on each core, and throws what any of those runs threw. Each
// should take puzzles from a common list, and search them with the limits that it is handed. They
// then share the memory limit and their pattern databases, and a core whose job has ended joins
// those that go on. A puzzle that runs out of memory beside others is tried again alone.
void run_batch(const Limits& limits, const std::function<void(const Limits&)>& job);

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

// Why a puzzle is as hard as it is, or impossible. A piece is given by its index in `pieces_of`.
// A piece that is lifted out takes its goal with it. If alike pieces share just as many goals, any
// one of those may then stay empty.
struct Explanation {
  struct Without {
    Verdict verdict = Verdict::Undecided;
    MoveCount moves = 0;  // the fewest; if it is undecided, a proved lower bound
  };

  // These pieces have no solution even when they are alone on the tray.
  struct Deadlock {
    std::vector<std::size_t> pieces{};
    bool is_minimal = false;  // whether it is proved that none of them can be spared
  };

  struct Reach {
    std::size_t piece = 0;
    std::vector<Cell> anchors{};  // to which it can get, in reading order
    bool is_complete = false;     // whether it is proved that there are no others
  };

  // By piece: the answer once that is lifted out. Empty for pushes, which need a single gap.
  std::vector<Without> without{};

  // If there is no solution. Each goal piece has its reach, unless there is a maximum.
  std::optional<Deadlock> deadlock{};
  std::vector<Reach> reach{};

  // If there is one, and this is known: whether all shortest solutions move each piece in each
  // direction equally often. By paths, the directions do not count.
  std::optional<bool> is_unique{};
};

// Solves the puzzle by the fast search for the fewest moves, and then explains the answer. The time
// limit is for each part. Without one, a part may take ten times as long as the solving did, or its
// share of 20 seconds.
Finding<Explanation> explain(const Puzzle& puzzle, const Question& question = {},
                             const Limits& limits = {}, const ProgressListener& listener = {});

// Long searches

// The folder cannot be used: it belongs to another question, is in use, or is damaged.
class CheckpointError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Checkpoint;

// Searches on disk, and goes on from where an earlier search in that folder has stopped. The folder
// is made if it is missing, and stays locked while this lives. All may throw CheckpointError.
class CheckpointFolder {
 public:
  // Receives what the user should be told: that a search waits, or gives up saved work.
  using Tell = std::function<void(const std::string&)>;

  explicit CheckpointFolder(std::string path, Tell tell = {})
      : path_(std::move(path)), tell_(std::move(tell)) {}

  // This always uses the fast search for the fewest moves.
  Result solve(const Puzzle& puzzle, const Question& question = {}, const Limits& limits = {},
               const ProgressListener& listener = {});
  Finding<Census> take_census(const Puzzle& puzzle, Metric metric, const Limits& limits = {},
                              const ProgressListener& listener = {});

  // Removes the files of the last search, and no others. Call it once the answer is safe.
  void clear();

 private:
  std::string path_;
  Tell tell_;
  std::shared_ptr<Checkpoint> open_;
};

// New puzzles

enum class Seed : std::uint64_t {};

// The positions that the start can reach, or every way to lay the pieces on the floor.
enum class Starts : std::uint8_t { Reachable, All };

struct ScrambleRequest {
  std::optional<MoveCount> fewest{};  // the moves that the start should need; by default, the most
  Seed seed{};
  Starts starts = Starts::Reachable;
  bool wants_solution = false;  // of the new start, as the result's moves
};

// Returns one of those starts. The verdict is Unsolvable if none takes so many moves.
Finding<RatedStart> scramble(const Puzzle& puzzle, Metric metric, const ScrambleRequest& request,
                             const Limits& limits = {}, const ProgressListener& listener = {});

// A graded set of puzzles, whose fewest moves are spread evenly from `least` to `most`.
struct SetRequest {
  std::size_t count = 1;
  MoveCount least = 1;
  MoveCount most = 1;
  Seed seed{};
  bool same_pieces = false;  // all the model's pieces and no others, each perhaps turned
  bool unique = false;       // only puzzles whose solution is unique: see Explanation
  bool hardest = false;  // in place of a range, the hardest that are found within the time limit
};

struct NewPuzzle {
  SharedPuzzle puzzle;         // whose own metric is the one that was asked for
  std::vector<Move> solution;  // the canonical one
};

// Is called for each puzzle in order, by one thread at a time.
using TakePuzzle = std::function<void(const NewPuzzle&)>;

// Makes puzzles like the model. The verdict is Solved once it has made them all, and Unsolvable if
// the model has no goal. Throws std::invalid_argument unless 1 <= least <= most, and if the
// hardest are wanted without a time limit.
Result generate(const Puzzle& model, Metric metric, const SetRequest& request,
                const TakePuzzle& take, const Limits& limits = {},
                const ProgressListener& listener = {});

// Writing
//
// To write a puzzle that has been played, scrambled or generated, put it in the place of the one
// that was parsed.

struct PuzzleText {
  std::vector<std::string> files;  // the text of one, or of INIT and GOAL
  std::string options;             // that the program then needs, each after a space
};

// Whether blocks get a new GOAL file, or only an INIT that goes with the old one.
enum class GoalFile : std::uint8_t { New, Kept };

// The puzzle in the form of its origin, if that can hold it, and otherwise in the ASCII format.
// Throws PuzzleError for grids that have no goal.
PuzzleText text_of(const ParsedPuzzle& parsed, Metric metric = own_metric,
                   GoalFile goal_file = GoalFile::New);

enum class OutputKind : std::uint8_t { Frames, Moves, Short, Json, Svg, Html };

constexpr std::string_view name_of(OutputKind kind) {
  return std::array{
      "frames", "moves", "short", "json", "svg", "html"}[static_cast<std::size_t>(kind)];
}

// Receives the output, part by part. What it throws is passed on.
using Print = std::function<void(std::string_view)>;

struct Output {
  Print print;
  OutputKind kind = OutputKind::Frames;
  bool is_one_line = false;     // as in -batch: JSON, or else the file's name and the figures
  bool has_statistics = false;  // in JSON
  bool has_texts = false;       // in JSON: the puzzle's files
};

// Draws the start and the goal, as -show does.
void show(const Output& output, const ParsedPuzzle& parsed, const Question& question = {});

// Draws one sheet with the start of each puzzle, under the name of its file. The kind must be Svg
// or Html, and there must be puzzles, none of them null. Otherwise this throws
// std::invalid_argument.
void show_all(const Output& output, std::span<const ParsedPuzzle> puzzles);

// These write what the program prints. Only one line can say that a search is undecided, or that
// the puzzle is null; it gives the result's reason. Anything else throws std::invalid_argument.
void write_result(const Output& output, const ParsedPuzzle& parsed, const Question& question,
                  const Result& result);
void write_result(const Output& output, const ParsedPuzzle& parsed, const Question& question,
                  const Finding<Solutions>& result);
void write_result(const Output& output, const ParsedPuzzle& parsed, const Question& question,
                  const Finding<Census>& result);
void write_result(const Output& output, const ParsedPuzzle& parsed, const Question& question,
                  const Finding<StartsCensus>& result);
void write_result(const Output& output, const ParsedPuzzle& parsed, const Question& question,
                  const Finding<Explanation>& result);

}  // namespace sliding_block

#ifdef __ELF__
#pragma GCC visibility pop
#endif
#pragma pop_macro("None")
