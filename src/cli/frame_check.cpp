#include "cli/frame_check.h"

#include <algorithm>

#include "input/ascii_grids.h"
#include "input/fields.h"
#include "puzzle/wording.h"

namespace sliding_block {
namespace {

// Empty if the row has ended.
std::string_view take_cell(std::string_view& text, bool is_wide) {
  if (is_wide) return take_field(text);
  while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
  const std::string_view cell = text.substr(0, 1);
  text.remove_prefix(cell.size());
  return cell;
}

// One spelling for all walls, and one for all empty cells.
std::string_view usual_spelling(std::string_view cell) {
  if (std::all_of(cell.begin(), cell.end(), is_wall_symbol)) return "*";
  if (std::all_of(cell.begin(), cell.end(), is_empty_symbol)) return "_";
  return cell;
}

std::string_view content_of(Cell cell, const Position& position,
                            std::span<const std::string> names) {
  if (const std::optional<PieceId> piece = position.piece_on(cell)) return names[index_of(*piece)];
  return position.puzzle().is_floor(cell) ? "_" : "*";
}

}  // namespace

std::optional<std::string> frame_row_error(std::string_view text, int row, const Position& position,
                                           std::span<const std::string> names) {
  const bool is_wide = std::any_of(names.begin(), names.end(),
                                   [](const std::string& name) { return name.size() > 1; });
  const int width = position.puzzle().size().width;
  std::string_view rest = text;
  int column = -1;
  for (; column <= width && !rest.empty(); ++column) {
    const std::string_view found = take_cell(rest, is_wide);
    const std::string_view wanted = content_of({row, column}, position, names);
    if (usual_spelling(found) == wanted) continue;
    const bool is_inside = position.puzzle().size().contains({row, column});
    return "the frame's row " + quote(text) + " has " + quote(found) + " instead of " +
           quote(wanted) + (is_inside ? " at " + row_and_column({row, column}) : " in the rim");
  }
  if (column > width && rest.empty()) return std::nullopt;
  return "the frame's row " + quote(text) + " should have " + counted(width + 2, "cell") +
         ", counting the rim";
}

}  // namespace sliding_block
