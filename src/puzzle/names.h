// The words in which output and messages refer to goals and their places.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/print.h"
#include "system/text.h"

namespace sliding_block {

class GoalNames {
 public:
  // The puzzle must outlive this object.
  explicit GoalNames(const Puzzle& puzzle);

  // The name of the piece or colour that the goal asks for, or nothing if it asks only for a shape.
  std::optional<std::string> of(const Goal& goal) const;

 private:
  const Puzzle& puzzle_;
  std::map<ColourId, std::string> colours_;
};

inline constexpr ByDirection<std::string_view> edge_names{"top", "left", "right", "bottom"};

// The places of a goal, as a person would give them: whole edges of the tray, and the rest one by
// one. An edge stands for every anchor at which the piece fits and touches that edge.
struct EdgesAndAnchors {
  EdgesAndAnchors(const Puzzle& puzzle, const Goal& goal);

  std::vector<std::string_view> edges;  // "top", "left", "right" or "bottom"
  std::vector<Cell> anchors;
};

// For example, "at row 3, column 1" or "at the left edge or at row 3, column 1". A long list is cut
// short, and says how many places it leaves out.
std::string places_in_words(const Puzzle& puzzle, const Goal& goal);

}  // namespace sliding_block
