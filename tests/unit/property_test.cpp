// What must not matter: the pieces' letters, the order of lines, the format, and which way is up.
#include <algorithm>

#include "support/searching.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

Answer solved(const LoadedPuzzle& loaded, Metric metric) {
  return answer_of(solve(loaded.puzzle, {metric}));
}

ReadOptions options_for(const Puzzle& puzzle) {
  return {std::nullopt, !puzzle.goals.empty() && !puzzle.goals.front().piece};
}

// The lines of pieces or of goals, in a random order.
template <class List>
std::string block_lines(const Puzzle& puzzle, List list, BlockForm form, Random& random) {
  random.shuffle(list);
  std::string text;
  for (const auto& item : list) {
    const Size size = puzzle.shape(item.shape).bounds().size;
    const Cell at = first_anchor(item);
    const std::array by_size{size.height, size.width, at.row, at.column};
    const std::array by_corners{at.row, at.column, at.row + size.height - 1,
                                at.column + size.width - 1};
    for (const int number : form == BlockForm::Size ? by_size : by_corners)
      text += std::to_string(number) + ' ';
    text += '\n';
  }
  return text;
}

// A quarter turn of both grids.
std::string rotated(const std::string& text, Size size) {
  std::string cells = text.substr(text.find('\n'));
  std::erase(cells, '\n');
  std::string turned = std::to_string(size.height) + ' ' + std::to_string(size.width) + '\n';
  for (const int grid : {0, size.area()}) {
    for (int column = 0; column < size.width; ++column) {
      for (int row = size.height; row-- > 0;) turned += cells[grid + row * size.width + column];
      turned += '\n';
    }
  }
  return turned;
}

}  // namespace

TEST(renaming_the_pieces_changes_no_move) {
  Random random(1);
  for_random_puzzles(
      400, Pieces::AnyShapes, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        std::string letters = "abcxyzABCXYZq123456789mnop";
        random.shuffle(letters);
        Puzzle renamed = puzzle;
        for (std::string& name : renamed.names) name.front() = letters[name.front() - 'a'];
        CHECK_EQUAL(
            text_of(solved(read_one_file(ascii_text(renamed), options_for(puzzle)), metric)),
            text_of(naive));
      });
}

TEST(neither_the_format_nor_the_order_of_lines_changes_a_move) {
  Random random(2);
  for_random_puzzles(
      400, Pieces::Blocks, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        CHECK_EQUAL(
            text_of(solved(read_one_file(ascii_text(puzzle), {std::nullopt, true}), metric)),
            text_of(naive));
        const std::string header =
            std::to_string(puzzle.size().height) + ' ' + std::to_string(puzzle.size().width) + '\n';
        for (const BlockForm form : {BlockForm::Size, BlockForm::Corners}) {
          const std::string init = header + block_lines(puzzle, puzzle.pieces, form, random);
          const std::string goal = block_lines(puzzle, puzzle.goals, form, random);
          CHECK_EQUAL(text_of(solved(read_blocks(init, goal, {form}), metric)), text_of(naive));
        }
      });
}

TEST(rotating_a_puzzle_keeps_its_length) {
  for_random_puzzles(
      400, Pieces::AnyShapes, [](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        std::string text = ascii_text(puzzle);
        Size size = puzzle.size();
        for (int turn = 0; turn < 3; ++turn) {
          text = rotated(text, size);
          std::swap(size.height, size.width);
          const Answer answer = solved(read_one_file(text, options_for(puzzle)), metric);
          CHECK_EQUAL(answer.has_value(), naive.has_value());
          if (naive) CHECK_EQUAL(answer->size(), naive->size());
        }
      });
}
