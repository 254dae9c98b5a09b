#include "search/model/simplify.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "core/flaw.h"
#include "core/position.h"

namespace sliding_block {
namespace {

// Finds the cells that matter in one puzzle.
class LiveCells {
 public:
  explicit LiveCells(const Puzzle& puzzle) : puzzle_(puzzle), start_(puzzle), rooms_(puzzle) {}

  // The cells that some piece which matters can ever cover, or perhaps a few more.
  Grid<bool> find() && {
    const std::vector<Rooms::RoomId> unsolved = rooms_.unsolved(start_);
    const std::vector<bool> may_move = movable_pieces();
    Grid<bool> is_live(puzzle_.size());
    std::map<Likeness, std::vector<Cell>> anchors;
    for (std::size_t i = 0; i < puzzle_.pieces.size(); ++i) {
      const Piece& piece = puzzle_.pieces[i];
      if (may_move[i] &&
          std::binary_search(unsolved.begin(), unsolved.end(), rooms_.of(piece.anchor)))
        anchors[likeness_of(piece)].push_back(piece.anchor);
    }
    for (const auto& [likeness, starts] : anchors)
      mark_reach(start_.rule_of(*start_.piece_on(starts.front())), starts, may_move, is_live);
    return is_live;
  }

 private:
  bool may_come_free(Cell cell, const std::vector<bool>& may_move) const {
    const std::optional<PieceId> owner = start_.piece_on(cell);
    return !owner || may_move[index_of(*owner)];
  }

  // A piece's first step needs as many holes in its room as it enters cells, and each of those
  // cells must be a hole or belong to a piece that has moved before. So no piece moves unless
  // repeating that test, from the holes onwards, comes to it.
  std::vector<bool> movable_pieces() {
    std::vector<std::size_t> holes(puzzle_.size().area());  // by room
    for_each_cell(puzzle_.size(), [&](Cell cell) {
      if (puzzle_.is_floor(cell) && !start_.piece_on(cell)) ++holes[rooms_.of(cell)];
    });
    std::vector<bool> may_move(puzzle_.pieces.size());
    const auto is_free = [&](Cell cell) { return may_come_free(cell, may_move); };
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (std::size_t i = 0; i < may_move.size(); ++i) {
        const Cell anchor = puzzle_.pieces[i].anchor;
        const MoveRule& rule = start_.rule_of(static_cast<PieceId>(i));
        const auto may_step = [&](Direction direction) {
          return rule.edge(direction).size() <= holes[rooms_.of(anchor)] &&
                 rule.may_step(anchor, direction, is_free);
        };
        if (!may_move[i] && std::any_of(all_directions.begin(), all_directions.end(), may_step))
          may_move[i] = has_grown = true;
      }
    }
    return may_move;
  }

  // Marks what pieces with this rule could cover from these anchors, if only the walls and the
  // pieces that never move were in their way.
  void mark_reach(const MoveRule& rule, std::vector<Cell> anchors,
                  const std::vector<bool>& may_move, Grid<bool>& is_live) const {
    Grid<bool> is_reached(puzzle_.size());
    for (const Cell anchor : anchors) {
      is_reached[anchor] = true;
      rule.shape().for_each_cell_at(anchor, [&](Cell cell) { is_live[cell] = true; });
    }
    const auto is_free = [&](Cell cell) { return may_come_free(cell, may_move); };
    while (!anchors.empty()) {
      const Cell from = anchors.back();
      anchors.pop_back();
      for (const Direction direction : all_directions) {
        const Cell to = from + direction;
        if (!puzzle_.size().contains(to) || is_reached[to] ||
            !rule.may_step(from, direction, is_free))
          continue;
        is_reached[to] = true;
        anchors.push_back(to);
        for (const Offset offset : rule.edge(direction)) is_live[to + offset] = true;
      }
    }
  }

  const Puzzle& puzzle_;
  Position start_;
  Rooms rooms_;
};

// What is left of the goals may overlap, or ask for more pieces of some kind than are left.
std::optional<Cell> unfillable_goal(const Puzzle& puzzle) {
  if (const std::optional<Flaw> flaw = find_flaw(puzzle)) return flaw->cell;
  std::map<Likeness, int> spare;
  for (const Piece& piece : puzzle.pieces) ++spare[likeness_of(piece)];
  for (const Goal& goal : puzzle.goals) {
    if (!goal.piece && spare[likeness_of(goal)]-- == 0) return goal.places.front();
  }
  return std::nullopt;
}

// The puzzle with walls on all cells that are not live.
Simplified restricted_to(const Grid<bool>& is_live, const Puzzle& puzzle) {
  Puzzle rest{puzzle.tray, puzzle.shapes, {}, {}};
  for_each_cell(puzzle.size(), [&](Cell cell) {
    if (!is_live[cell]) rest.tray[cell] = Terrain::Wall;
  });
  if (rest.tray == puzzle.tray) return {};

  std::vector<PieceId> new_ids;
  for (std::size_t i = 0; i < puzzle.pieces.size(); ++i) {
    new_ids.push_back(static_cast<PieceId>(rest.pieces.size()));
    if (!is_live[puzzle.pieces[i].anchor]) continue;
    rest.pieces.push_back(puzzle.pieces[i]);
    if (!puzzle.names.empty()) rest.names.push_back(puzzle.names[i]);
  }
  const Position start(puzzle);
  for (Goal goal : puzzle.goals) {
    const bool stays = is_live[goal.piece ? puzzle.piece(*goal.piece).anchor : goal.places.front()];
    if (!stays && start.is_met(goal)) continue;
    std::vector<Cell> places;
    std::copy_if(goal.places.begin(), goal.places.end(), std::back_inserter(places),
                 [&](Cell place) {
                   bool fits = stays;
                   puzzle.shape(goal.shape).for_each_cell_at(place, [&](Cell cell) {
                     fits = fits && is_live[cell];
                   });
                   return fits;
                 });
    if (places.empty()) return {.hopeless_goal = goal.places.front()};
    goal.places = Places(std::move(places));
    if (goal.piece) goal.piece = new_ids[index_of(*goal.piece)];
    rest.goals.push_back(std::move(goal));
  }
  if (const std::optional<Cell> goal = unfillable_goal(rest)) return {.hopeless_goal = goal};
  return {std::move(rest)};
}

}  // namespace

Rooms::Rooms(const Puzzle& puzzle) : puzzle_(puzzle), parents_(puzzle.size().area()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  for_each_cell(puzzle.size(), [&](Cell cell) {
    for (const Direction back : {Direction::Up, Direction::Left}) {
      if (puzzle.is_floor(cell) && puzzle.is_floor(cell + back)) join(cell, cell + back);
    }
  });
  for (const Piece& piece : puzzle.pieces) {
    for (const Rectangle& part : puzzle.shape(piece.shape).parts())
      join(piece.anchor + part.corner, piece.anchor);
  }
}

Rooms::RoomId Rooms::of(Cell cell) {
  RoomId room = cell.row * puzzle_.size().width + cell.column;
  while (parents_[room] != room) room = parents_[room] = parents_[parents_[room]];
  return room;
}

Rooms::RoomId Rooms::of(const Goal& goal) {
  return of(goal.piece ? puzzle_.piece(*goal.piece).anchor : goal.places.front());
}

void Rooms::join(Cell a, Cell b) {
  const RoomId first = of(a);
  const RoomId second = of(b);
  parents_[std::max(first, second)] = std::min(first, second);
}

std::vector<Rooms::RoomId> Rooms::unsolved(const Position& start) {
  std::set<RoomId> rooms;
  for (const Goal& goal : puzzle_.goals) {
    if (!start.is_met(goal)) rooms.insert(of(goal));
  }
  return {rooms.begin(), rooms.end()};
}

Simplified Rooms::alone(RoomId room) {
  Puzzle with_its_goals = puzzle_;
  std::erase_if(with_its_goals.goals, [&](const Goal& goal) { return of(goal) != room; });
  Grid<bool> is_inside(puzzle_.size());
  for_each_cell(puzzle_.size(), [&](Cell cell) { is_inside[cell] = of(cell) == room; });
  return restricted_to(is_inside, with_its_goals);
}

// New walls can part a room and leave it too few holes for a large piece, so this is repeated.
Simplified simplify(const Puzzle& puzzle, const Tuning::Choice& tuning) {
  Simplified simplest;
  if (std::uint64_t{puzzle.pieces.size()} * puzzle.size().area() > tuning.most_to_simplify)
    return simplest;
  for (;;) {
    const Puzzle& latest = simplest.puzzle ? *simplest.puzzle : puzzle;
    Simplified next = restricted_to(LiveCells(latest).find(), latest);
    if (next.hopeless_goal) return next;
    if (!next.puzzle) return simplest;
    simplest = std::move(next);
  }
}

}  // namespace sliding_block
