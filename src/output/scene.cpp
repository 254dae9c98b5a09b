#include "output/scene.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "puzzle/components.h"
#include "puzzle/goal_places.h"
#include "puzzle/names.h"
#include "system/text.h"

namespace sliding_block::output {
namespace {

Rectangle largest_part(const Shape& shape) {
  return *std::max_element(
      shape.parts().begin(), shape.parts().end(),
      [](const Rectangle& a, const Rectangle& b) { return a.size.area() < b.size.area(); });
}

LabelledShape with_labels(const Shape& shape) {
  const Rectangle bounds = shape.bounds();
  if (shape.is_rectangle()) return {&shape, bounds, {bounds}};

  std::vector<Cell> cells;
  for (const Offset offset : shape.cells()) cells.push_back(Cell{} + offset);
  LabelledShape labelled{&shape, bounds, {}};
  for (const std::vector<Cell>& component : components_of(cells)) {
    const auto [corner, size] = largest_part(Shape(component));
    labelled.label_boxes.push_back({component.front() + corner - Cell{}, size});
  }
  return labelled;
}

// The colour that a tile's name stands for, such as "R" or "red", if tray.css has one like it.
std::optional<Colour> colour_called(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, Colour>, 6> colours{{{"red", {true, 0}},
                                                                        {"blue", {true, 1}},
                                                                        {"green", {true, 2}},
                                                                        {"purple", {true, 3}},
                                                                        {"yellow", {false, 1}},
                                                                        {"white", {false, 4}}}};
  for (const auto& [word, colour] : colours) {
    if (lower_case(name) == word || lower_case(name) == word.substr(0, 1)) return colour;
  }
  return std::nullopt;
}

// Assigns the hues in rotation, after those that the names of tiles ask for. A piece that a goal
// names gets its own colour. The other pieces share one colour for each group of pieces that are
// alike in shape and rules.
class Palette {
 public:
  Palette(const Puzzle& puzzle, const std::vector<Goal>& goals)
      : puzzle_(puzzle), by_piece_(puzzle.pieces.size()) {
    for (std::size_t i = 0; i < puzzle.names.size(); ++i) {
      const Piece& piece = puzzle.pieces[i];
      const auto colour =
          piece.colour != ColourId::None ? colour_called(puzzle.names[i]) : std::nullopt;
      if (colour && reserved_.insert(*colour).second) by_likeness_[likeness_of(piece)] = colour;
    }
    for (const Goal& goal : goals) colour_of(goal);
  }

  Colour colour_of(const Goal& goal) {
    return assign(goal.piece ? by_piece_[index_of(*goal.piece)] : by_likeness_[likeness_of(goal)],
                  true);
  }

  Colour colour_of(PieceId piece) {
    if (const std::optional<Colour> own = by_piece_[index_of(piece)]) return *own;
    return assign(by_likeness_[likeness_of(puzzle_.piece(piece))], false);
  }

 private:
  Colour assign(std::optional<Colour>& colour, bool is_strong) {
    int& assigned = is_strong ? strong_assigned_ : pale_assigned_;
    while (!colour) {
      const Colour next{is_strong, static_cast<std::uint8_t>(assigned++ % Colour::hues)};
      if (!reserved_.contains(next)) colour = next;
    }
    return *colour;
  }

  const Puzzle& puzzle_;
  std::vector<std::optional<Colour>> by_piece_;
  std::map<Likeness, std::optional<Colour>> by_likeness_;
  std::set<Colour> reserved_;  // never all the strong ones, or all the pale ones
  int strong_assigned_ = 0;
  int pale_assigned_ = 0;
};

// For each shape, the name of the only piece that has it, or "" if none or several do.
std::vector<std::string> sole_owners(const Puzzle& puzzle, const std::vector<std::string>& names) {
  std::vector<std::string> owners(puzzle.shapes.size());
  std::vector<int> counts(puzzle.shapes.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t shape = index_of(puzzle.pieces[i].shape);
    owners[shape] = ++counts[shape] == 1 ? names[i] : "";
  }
  return owners;
}

// Marks the cells of the shape as taken and returns true, unless one of them is taken already.
bool take_cells(Grid<bool>& taken, const Shape& shape, Cell anchor) {
  bool is_free = true;
  shape.for_each_cell_at(anchor, [&](Cell cell) { is_free = is_free && !taken[cell]; });
  if (is_free) shape.for_each_cell_at(anchor, [&](Cell cell) { taken[cell] = true; });
  return is_free;
}

}  // namespace

Scene::Scene(const Puzzle& source) : puzzle(source), ranks(source.pieces.size()) {
  std::vector<std::optional<LabelledShapeId>> known(puzzle.shapes.size());
  const auto id_of = [&](ShapeId shape) {
    std::optional<LabelledShapeId>& labelled = known[index_of(shape)];
    if (!labelled) {
      labelled = static_cast<LabelledShapeId>(shapes.size());
      shapes.push_back(with_labels(puzzle.shape(shape)));
    }
    return *labelled;
  };
  const std::vector<std::string> names = piece_names(puzzle);
  const std::vector<Goal> wanted = in_reading_order(goals_in_lanes(puzzle), puzzle);
  Palette palette(puzzle, wanted);

  for (const PieceId id : pieces_in_reading_order(puzzle)) {
    const Piece& piece = puzzle.piece(id);
    ranks[index_of(id)] = pieces.size();
    pieces.push_back({id_of(piece.shape), piece.anchor, names[index_of(id)], palette.colour_of(id),
                      piece.mobility});
  }
  const std::vector<std::string> owners = sole_owners(puzzle, names);
  const GoalNames goal_names(puzzle);
  const auto sprite_of = [&](const Goal& goal, Cell place) {
    const std::string name = goal_names.of(goal).value_or(owners[index_of(goal.shape)]);
    return Sprite{id_of(goal.shape), place, name, palette.colour_of(goal)};
  };
  Grid<bool> taken(puzzle.size());
  for (const Goal& goal : wanted) {
    if (!goal.has_choice() && take_cells(taken, puzzle.shape(goal.shape), goal.places.front()))
      goals.push_back(sprite_of(goal, goal.places.front()));
  }
  // A choice is drawn at its first place that is still free.
  for (const Goal& goal : wanted) {
    if (!goal.has_choice()) continue;
    bool is_drawn = false;
    for (const Cell place : places_in_lane(goal.places, puzzle.piece(*goal.piece))) {
      const bool is_first = !is_drawn && take_cells(taken, puzzle.shape(goal.shape), place);
      (is_first ? goals : other_places).push_back(sprite_of(goal, place));
      is_drawn = is_drawn || is_first;
    }
  }
  longest_name = width_of_names(names);
}

std::vector<Goal> in_reading_order(std::vector<Goal> goals, const Puzzle& puzzle) {
  const auto rank = [&](const Goal& goal) {
    return std::tuple<Cell, const Shape&, Cell>(
        goal.places.front(), puzzle.shape(goal.shape),
        goal.piece ? puzzle.piece(*goal.piece).anchor : Cell{});
  };
  std::sort(goals.begin(), goals.end(),
            [&](const Goal& a, const Goal& b) { return rank(a) < rank(b); });
  return goals;
}

}  // namespace sliding_block::output
