#include "puzzle/names.h"

#include <algorithm>
#include <set>

#include "puzzle/goal_places.h"

namespace sliding_block {

GoalNames::GoalNames(const Puzzle& puzzle) : puzzle_(puzzle) {
  for (std::size_t i = 0; i < puzzle.names.size(); ++i) {
    const ColourId colour = puzzle.pieces[i].colour;
    if (colour != ColourId::None) colours_.try_emplace(colour, puzzle.names[i]);
  }
}

std::optional<std::string> GoalNames::of(const Goal& goal) const {
  if (goal.piece) return puzzle_.names[index_of(*goal.piece)];
  const auto colour = colours_.find(goal.colour);
  return colour == colours_.end() ? std::nullopt : std::optional(colour->second);
}

// An edge is named if all of its anchors are places, and that saves listing at least two.
EdgesAndAnchors::EdgesAndAnchors(const Puzzle& puzzle, const Goal& goal) {
  std::set<Cell> rest(goal.places.begin(), goal.places.end());
  for (const Direction edge : all_directions) {
    if (rest.size() < 2) break;
    const MoveRule rule(puzzle, goal.shape, puzzle.piece(*goal.piece).mobility);
    const std::vector<Cell> along = anchors_along(edge, rule, puzzle.size());
    const auto is_unlisted = [&](Cell anchor) { return rest.contains(anchor); };
    if (!std::includes(goal.places.begin(), goal.places.end(), along.begin(), along.end()) ||
        std::count_if(along.begin(), along.end(), is_unlisted) < 2)
      continue;
    edges.push_back(edge_names[index_of(edge)]);
    for (const Cell anchor : along) rest.erase(anchor);
  }
  anchors.assign(rest.begin(), rest.end());
}

std::string places_in_words(const Puzzle& puzzle, const Goal& goal) {
  constexpr std::size_t most_anchors = 4;
  const auto [edges, anchors] = EdgesAndAnchors(puzzle, goal);
  const std::size_t listed = anchors.size() <= most_anchors ? anchors.size() : most_anchors - 1;
  std::string words;
  const auto add = [&](const std::string& place) {
    words += (words.empty() ? "at " : " or at ") + place;
  };
  for (const std::string_view edge : edges) add("the " + std::string(edge) + " edge");
  for (const Cell anchor : std::span(anchors).first(listed)) add(row_and_column(anchor));
  if (listed < anchors.size())
    add("one of " + std::to_string(anchors.size() - listed) + " other places");
  return words;
}

}  // namespace sliding_block
