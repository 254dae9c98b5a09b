#include "puzzle/replay.h"

#include <stdexcept>
#include <string>
#include <utility>

#include "puzzle/position.h"

namespace sliding_block {

std::vector<PlayedMove> replay(const Puzzle& puzzle, Metric metric, std::span<const Move> moves) {
  Position position(puzzle);
  std::vector<PlayedMove> played;
  played.reserve(moves.size());
  for (const Move& move : moves) {
    const std::optional<PieceId> piece = position.piece_anchored_at(move.from);
    std::optional<Route> route = piece ? position.route(*piece, move.to, metric) : std::nullopt;
    if (!route) {
      throw std::logic_error("move " + std::to_string(played.size() + 1) + " breaks the rules");
    }
    position.place(*piece, move.to);
    played.push_back({*piece, move, std::move(*route)});
  }
  if (!position.is_solved()) throw std::logic_error("the moves do not reach the goal");
  return played;
}

}  // namespace sliding_block
