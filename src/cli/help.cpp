#include "cli/help.h"
#include "cli/version.h"

namespace sliding_block {
namespace {

constexpr const char* solver_usage =
    R"(Usage: sliding_block PUZZLE [options]          grids, numbers or Rush Hour
       sliding_block INIT GOAL [options]       the block format
       sliding_block -batch FILE... [options]  many puzzles, one line each

Solves a sliding-block puzzle in the fewest moves, or proves that it cannot be
solved. A file named - is standard input.

PUZZLE is the width and height, the start grid and the goal grid. A letter or
digit is a piece, _ is empty, # is a wall, and = is a gate for goal pieces. Rules
may follow: "lengthwise", "horizontal: a b", "vertical: c", "tiles: R G".
PUZZLE may also be one grid of numbers, with 0 for the blank, or one 6x6 Rush
Hour board. For -batch, a file may list such puzzles, one on each line.
INIT is the tray's height and width, then "height width row column" for each
block. GOAL is such lines for the blocks that matter.

  -output KIND        frames (default for PUZZLE), moves (default for INIT GOAL),
                      json, svg, or html for a page to play on
  -any                some solution, soon; not always the shortest
  -improve SECONDS    as -any, then shorten it for so long or until Ctrl-C
  -search plain       the textbook recursion alone: the same output, slowly
  -show               only check the files, and draw start and goal
  -census             count all positions, the solved ones and the shortest
                      solutions; -output svg or html adds a plot
  -scramble N|hardest print the puzzle with a start that takes just N moves
  -seed S             which of those starts; default: 0
  -animate            play the solution in the terminal
  -stats              states, iterations, time and memory, on standard error
)";

constexpr const char* tester_usage = R"(Usage: sliding_block_tester PUZZLE [options] < solution
       sliding_block_tester INIT GOAL [options] < solution

Replays a solution, given as a move list or as frames, and prints "Verified" or
"Rejected: " with the line and the reason. A claim that there is no solution is
checked by searching.

  -fewest             also reject a solution that is longer than the shortest
  -strict             for grading: only the form that the solver prints, for just
                      this question, with nothing else in it
  -output json        the verdict, its kind, the line and the counts
)";

constexpr const char* shared_options = R"(  -maximum_moves N    only solutions of at most N moves
  -metric METRIC      what counts as one move of a piece:
                        step   one cell (default for PUZZLE)
                        slide  a straight line (default for INIT GOAL, Rush Hour)
                        path   any route
  -interchangeable    any piece of the same shape may fill a goal place
  -lengthwise         straight pieces move only along their length
  -goal ORDER         for numbers: ordered (default), blank_first or spiral
  -blocks FORM        size, or corners for "top left bottom right"
                      (default: size, unless only corners are valid)
  -threads N          default: all usable cores
  -memory_limit SIZE  such as 512M or 2G; default: half the usable memory
  -time_limit SECONDS default: none
  -help, -version

Options go before or after the files, and --maximum-moves=10 works too.
)";

std::string help(const char* usage, const char* outcomes) {
  return std::string(usage) + shared_options + "Exit status: " + outcomes +
         ", 2 bad input, 3 gave up at a limit.\n";
}

}  // namespace

std::string solver_help() { return help(solver_usage, "0 solved, 1 no solution"); }

std::string tester_help() { return help(tester_usage, "0 verified, 1 rejected"); }

std::string version_line(const Program& program) {
  return std::string(program.name) + ' ' + std::string(version) + '\n';
}

}  // namespace sliding_block
