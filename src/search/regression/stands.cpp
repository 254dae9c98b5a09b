#include "search/regression/stands.h"

#include "core/position.h"

namespace sliding_block {

Stands::Stands(const Problem& problem, MemoryBudget& budget)
    : metric_(problem.metric),
      spots_(problem.floor.spots()),
      stands_(budget, problem.puzzle.pieces.size() * spots_, Stand{}) {
  const Floor& floor = problem.floor;
  const Position start(problem.puzzle);
  for (int piece = 0; piece < std::ssize(problem.puzzle.pieces); ++piece) {
    const auto id = static_cast<PieceId>(piece);
    const MoveRule& rule = start.rule_of(id);
    Stand* const stands = &stands_[static_cast<std::size_t>(piece) * spots_];
    const auto first = static_cast<Anchor>(floor.spot_of(start.anchor_of(id)));
    for (std::vector<Anchor> to_visit{first}; !to_visit.empty();) {
      const Cell anchor = floor.cell_at(to_visit.back());
      Stand& stand = stands[to_visit.back()];
      to_visit.pop_back();
      if (stand.cells.any()) continue;
      rule.shape().for_each_cell_at(anchor, [&](Cell cell) {
        stand.cells.set(floor.spot_of(cell));
        if (const PieceId owner = start.piece_on(cell).value_or(id); owner != id)
          stand.blockers |= only(static_cast<int>(owner));
      });
      for (const Direction direction : all_directions) {
        if (!rule.may_step(anchor, direction)) continue;
        to_visit.push_back(floor.spot_of(anchor + direction));
        stand.after_step[index_of(direction)] = to_visit.back();
      }
    }
    const std::vector<MoveCount> moves = distances(piece, reach_.emplace_back(1, first));
    for (const Anchor anchor : reach_.back()) stands[anchor].distance = moves[anchor];
  }
}

std::vector<MoveCount> Stands::distances(int piece, std::vector<Anchor>& anchors) const {
  constexpr MoveCount unreached = -1;
  std::vector<MoveCount> moves(spots_, unreached);
  for (const Anchor anchor : anchors) moves[anchor] = 0;
  for (std::size_t next = 0; next < anchors.size(); ++next) {
    const Anchor from = anchors[next];
    for (std::size_t way = 0; way < all_directions.size(); ++way) {
      for (Anchor to = at(piece, from).after_step[way]; to != nowhere;
           to = metric_ == Metric::Slide ? at(piece, to).after_step[way] : nowhere) {
        if (moves[to] != unreached) continue;
        moves[to] = metric_ == Metric::Path ? 1 : moves[from] + 1;
        anchors.push_back(to);
      }
    }
  }
  return moves;
}

}  // namespace sliding_block
