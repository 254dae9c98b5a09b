#include "input/number_format.h"

#include <string>
#include <utility>

#include "input/drawing.h"
#include "input/number_grids.h"
#include "puzzle/parity.h"

namespace sliding_block {
namespace {

Grid<int> spiral(Size size) {
  constexpr std::array clockwise{Direction::Right, Direction::Down, Direction::Left, Direction::Up};
  Grid<int> tiles(size);
  Cell cell;
  std::size_t turns = 0;
  for (int number = 1; number < size.area(); ++number) {
    tiles[cell] = number;
    const auto ahead = [&] { return cell + clockwise[turns % clockwise.size()]; };
    if (!size.contains(ahead()) || tiles[ahead()] != 0) ++turns;
    cell = ahead();
  }
  return tiles;
}

Grid<int> tiles_for(NumberGoal goal, Size size) {
  if (goal == NumberGoal::Spiral) return spiral(size);
  Grid<int> tiles(size);
  int number = goal == NumberGoal::Ordered ? 1 : 0;
  for_each_cell(size, [&](Cell cell) { tiles[cell] = number++ % size.area(); });
  return tiles;
}

LoadedPuzzle puzzle_between(const NumberGrid& start, const NumberGrid& goal, const Text& text,
                            const ReadOptions& options) {
  Drawing drawing;
  const auto draw = [&](const NumberGrid& numbers) {
    DrawnGrid grid{Grid<DrawnCell>(numbers.tiles.size()), numbers.lines};
    for_each_cell(numbers.tiles.size(), [&](Cell cell) {
      if (numbers.tiles[cell] > 0)
        grid.cells[cell] = drawing.cell_for(std::to_string(numbers.tiles[cell]));
    });
    return grid;
  };
  drawing.start = draw(start);
  drawing.goal = draw(goal);
  return puzzle_from(std::move(drawing), text, Format::Numbers, options);
}

std::string goal_in_words(NumberGoal goal) {
  constexpr std::array<std::string_view, 3> meanings{"the blank last", "the blank first",
                                                     "clockwise from the top left"};
  return "-goal " + std::string(name_of(goal)) + " (" + std::string(meanings[index_of(goal)]) + ')';
}

}  // namespace

LoadedPuzzle parse_numbers(const Text& text, const ReadOptions& options) {
  const NumberGrids grids = read_number_grids(text);
  const NumberGrid& start = grids.start;
  const Size size = start.tiles.size();
  const auto toward = [&](NumberGoal goal) {
    return puzzle_between(start, {tiles_for(goal, size), start.lines}, text, options);
  };
  const NumberGoal taken = options.number_goal.value_or(NumberGoal::Ordered);
  LoadedPuzzle loaded =
      grids.goal ? puzzle_between(start, *grids.goal, text, options) : toward(taken);

  std::string note = "read as a " + std::to_string(size.width) + 'x' + std::to_string(size.height) +
                     " number puzzle, with " +
                     (grids.goal ? "the second grid as its goal" : goal_in_words(taken));
  if (grids.goal && options.number_goal) note += ", whatever -goal says";
  if (!grids.goal && has_wrong_parity(loaded.puzzle)) {
    std::string others;
    for (const NumberGoal goal : all_number_goals) {
      if (goal == taken || has_wrong_parity(toward(goal).puzzle)) continue;
      others += (others.empty() ? "" : " or ") + goal_in_words(goal);
    }
    if (!others.empty()) note += "; that is impossible, but not " + others;
  }
  loaded.notes.insert(loaded.notes.begin(), located(text.name, start.lines.front(), note));
  return loaded;
}

}  // namespace sliding_block
