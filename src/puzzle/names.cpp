#include "puzzle/names.h"

#include <algorithm>
#include <string_view>

namespace sliding_block {

std::vector<PieceId> pieces_in_reading_order(const Puzzle& puzzle) {
  std::vector<PieceId> order(puzzle.pieces.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<PieceId>(i);
  std::sort(order.begin(), order.end(),
            [&](PieceId a, PieceId b) { return puzzle.piece(a).anchor < puzzle.piece(b).anchor; });
  return order;
}

std::vector<std::string> piece_names(const Puzzle& puzzle) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  const std::vector<PieceId> order = pieces_in_reading_order(puzzle);
  std::vector<std::string> names(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    std::string& name = names[index_of(order[rank])];
    if (const std::optional<char> letter = puzzle.piece(order[rank]).letter) {
      name.push_back(*letter);
    } else if (order.size() <= letters.size()) {
      name.push_back(letters[rank]);
    } else {
      name = std::to_string(rank + 1);
    }
  }
  return names;
}

}  // namespace sliding_block
