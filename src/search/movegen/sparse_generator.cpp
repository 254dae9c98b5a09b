#include "search/movegen/sparse_generator.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "search/movegen/sparse_board.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// Moves at which a batch ends. With small batches the recursion goes deep sooner, which a roomy
// tray needs.
constexpr std::size_t moves_in_crowded_batch = 384;
constexpr std::size_t moves_in_roomy_batch = 48;
// Floor cells for each hole, up to which a tray counts as roomy for that purpose.
constexpr int roomy_cells_per_hole = 2;

// The most memory for the children of one batch. The clock is not checked while they are handled,
// so a longer list would delay a time limit or an interrupt for too long.
constexpr Bytes most_for_children = mebibytes(256);

// One position of a large floor can have so many moves that the clock must be checked while they
// are listed. That is done whenever the pieces of the listed moves add up to this many cells.
constexpr std::size_t cells_between_checks = 1 << 16;

// The one-byte code by which a sparse key records its last move. A byte cannot hold an anchor, so
// the code has only the anchor's remainder after a division, and the manner in which the piece
// arrived. There are six manners: a single step in each of the four directions, and a longer move
// whose last step was horizontal, or vertical.
struct SparseLastMove {
  static constexpr unsigned manners = 6;
  static constexpr unsigned remainders = last_move_mask / manners;

  static unsigned remainder_of(Spot anchor) { return static_cast<unsigned>(anchor) % remainders; }

  static std::uint16_t code_of(Spot anchor, Direction direction, bool is_step) {
    const auto manner =
        is_step ? index_of(direction) : all_directions.size() + is_vertical(direction);
    return static_cast<std::uint16_t>(1 + remainder_of(anchor) * manners + manner);
  }

  explicit SparseLastMove(Word code)
      : remainder((code - 1) / manners), manner((code - 1) % manners) {}

  bool is_step() const { return manner < all_directions.size(); }
  Direction back() const { return opposite(all_directions[manner]); }

  // The two directions along the line of the last step.
  DirectionSet line() const {
    const bool was_vertical = is_step() ? is_vertical(back()) : manner == manners - 1;
    const DirectionSet vertical = set_of(Direction::Up) | set_of(Direction::Down);
    return was_vertical ? vertical : every_direction ^ vertical;
  }

  // The piece can certainly step back in at least one of these directions.
  DirectionSet directions_back() const { return is_step() ? set_of(back()) : line(); }

  unsigned remainder;
  unsigned manner;
};

// Lists the moves of one position at a time, on a SparseBoard. It prunes by the two rules of
// move_pruning.h. Here the rank of a move is decided by its piece's anchor before the move: the
// earlier in reading order, the higher.
class SparseMoves {
 public:
  // The tables must outlive this object.
  SparseMoves(const SparseTables& tables, const Resources& resources)
      : tables_(tables),
        clock_(resources.clock),
        most_linked_holes_(resources.tuning.iterations.most_linked_holes),
        board_(tables, resources.budget),
        is_seen_(resources.budget, tables.problem.floor.spots() + 1, false),
        seen_(resources.budget) {}

  // Appends the position's moves, each with the last-move code for its child.
  void list(Key position, std::uint16_t parent, Pruning pruning, MoveList& moves) {
    board_.lay_out(position);
    const bool is_path = tables_.problem.metric == Metric::Path;
    const Movers movers = not_pruned(board_.candidates(), position[0] & last_move_mask, pruning);
    for (const Spot anchor : movers.anchors) {
      const DirectionSet wanted =
          anchor == movers.last ? movers.directions_of_last : every_direction;
      const DirectionSet directions = board_.open_directions(anchor, anchor, wanted);
      if (directions == 0) continue;
      const BatchMove move{anchor, 0, board_.kind_at(anchor), parent, 0};
      if (is_path) {
        list_winding(move, directions, moves);
      } else {
        list_straight(move, directions, moves);
      }
      if (moves.size() * position.size() > most_for_children.count / sizeof(Word))
        throw LimitReached("one position has too many moves to list");
    }
  }

 private:
  // What is left to try after pruning.
  struct Movers {
    std::span<Spot> anchors;  // of the pieces
    Spot last = -1;           // the anchor of the piece that moved last, if that is known
    DirectionSet directions_of_last = 0;  // the directions in which that piece may begin a move
  };

  // The code does not name the piece that moved last. But that piece has an anchor with the code's
  // remainder, and it can step back. If only one piece fits this description, it is the one. If
  // several fit, nothing is pruned.
  Movers not_pruned(std::span<Spot> anchors, Word code, Pruning pruning) {
    if (code == 0 || pruning == Pruning::Off) return {anchors};
    const SparseLastMove last_move(code);
    const auto can_go_back = [&](Spot anchor) {
      return board_.open_directions(anchor, anchor, last_move.directions_back()) != 0;
    };
    std::optional<Spot> found;
    for (const Spot anchor : anchors) {
      if (SparseLastMove::remainder_of(anchor) != last_move.remainder) continue;
      if (found && can_go_back(*found) && can_go_back(anchor)) return {anchors};
      if (!found || can_go_back(anchor)) found = anchor;
    }
    const Spot last = found.value();

    if (last_move.is_step() && see_near_vacated(last, last_move.back())) {
      const Spot from = last + tables_.steps[index_of(last_move.back())];
      std::size_t kept = 0;
      for (const Spot anchor : anchors) {
        anchors[kept] = anchor;
        kept += (pruning == Pruning::On ? anchor <= from : anchor >= from) | is_seen_[anchor];
      }
      anchors = anchors.first(kept);
    }
    forget_seen();
    const Metric metric = tables_.problem.metric;
    const DirectionSet joined = metric == Metric::Path    ? every_direction
                                : metric == Metric::Slide ? last_move.line()
                                                          : last_move.directions_back();
    return {anchors, last, static_cast<DirectionSet>(every_direction ^ joined)};
  }

  // Records as seen the pieces that may be able to reach the cells which the piece at `anchor`
  // vacated in its last step. The holes on the way are seen too. Returns false, with that record
  // incomplete, if there are so many such holes that little could be pruned.
  bool see_near_vacated(Spot anchor, Direction back) {
    const auto& vacated = tables_.kinds[index_of(board_.kind_at(anchor))].enters[index_of(back)];
    if (vacated.size() > most_linked_holes_) return false;
    for (const Spot cell : vacated) see(anchor + cell);
    const bool is_long = tables_.problem.metric != Metric::Step;
    for (std::size_t i = 0; i < (is_long ? seen_.size() : vacated.size()); ++i) {
      const Spot hole = seen_[i];
      if (board_.owner(hole) >= 0) continue;
      if (i > most_linked_holes_) return false;
      for (const Spot step : tables_.steps) {
        const Spot owner = board_.owner(hole + step);
        see(owner < 0 ? hole + step : owner);
      }
    }
    return true;
  }

  // Lists one piece's moves in the step or slide metric, given its legal first steps.
  void list_straight(BatchMove move, DirectionSet directions, MoveList& moves) {
    const bool is_slide = tables_.problem.metric == Metric::Slide;
    for_each_bit(Word{directions}, [&](int bit) {
      const Direction direction = all_directions[bit];
      Spot at = step(move, move.from, direction, moves);
      while (is_slide && board_.open_directions(move.from, at, set_of(direction)) != 0)
        at = step(move, at, direction, moves);
    });
  }

  // The same for the path metric, by a breadth-first search whose queue is `seen_`.
  void list_winding(BatchMove move, DirectionSet directions, MoveList& moves) {
    see(move.from);
    for (std::size_t next = 0;;) {
      const Spot at = seen_[next];
      for_each_bit(Word{directions}, [&](int bit) {
        if (see(at + tables_.steps[bit])) step(move, at, all_directions[bit], moves);
      });
      if (++next == seen_.size()) break;
      directions = board_.open_directions(move.from, seen_[next], every_direction);
    }
    forget_seen();
  }

  // Lists the move that ends with this step, and returns the anchor at which it ends.
  Spot step(BatchMove move, Spot from, Direction direction, MoveList& moves) {
    cells_since_check_ += tables_.kinds[index_of(move.kind)].drawn.size();
    if (cells_since_check_ >= cells_between_checks) {
      cells_since_check_ = 0;
      clock_.check();
    }
    move.to = from + tables_.steps[index_of(direction)];
    move.generator_data = SparseLastMove::code_of(move.to, direction, from == move.from);
    moves.push_back(move);
    return move.to;
  }

  // Returns whether the spot was not seen before.
  bool see(Spot spot) {
    const bool is_new = !std::exchange(is_seen_[spot], true);
    seen_.push_back(spot);
    seen_.resize(seen_.size() - !is_new);
    return is_new;
  }

  void forget_seen() {
    for (const Spot spot : seen_) is_seen_[spot] = false;
    seen_.clear();
  }

  const SparseTables& tables_;
  Clock& clock_;
  std::size_t most_linked_holes_;
  SparseBoard board_;
  std::size_t cells_since_check_ = 0;
  Buffer<bool> is_seen_;  // by owner or by cell; all false between uses
  Buffer<Spot> seen_;     // the spots that are seen, in order
};

class SparseGenerator final : public MoveGenerator {
 public:
  SparseGenerator(std::shared_ptr<const SparseTables> tables, const Resources& resources)
      : tables_(std::move(tables)),
        problem_(tables_->problem),
        floor_(problem_.floor),
        layout_(tables_->layout),
        resources_(resources),
        has_left_(resources.budget),
        parent_(key_width() + 1),
        lifted_(key_width() + 1) {}

  std::unique_ptr<MoveGenerator> clone() const override {
    return std::make_unique<SparseGenerator>(tables_, resources_);
  }

  std::size_t key_width() const override { return layout_.width(); }

  void append_key(const Arrangement& position, KeyForm /*form*/, Keys& keys) override {
    Changes changes;
    std::vector<Cell> differing;
    for (const Kind& kind : problem_.kinds) {
      std::vector<Cell> anchors = position[index_of(kind.id)];
      if (!std::is_sorted(anchors.begin(), anchors.end()))
        std::sort(anchors.begin(), anchors.end());
      differing.clear();
      std::set_symmetric_difference(anchors.begin(), anchors.end(), kind.starts.begin(),
                                    kind.starts.end(), std::back_inserter(differing));
      for (const Cell cell : differing)
        changes.push_back(layout_.change(kind.id, floor_.spot_of(cell)));
    }
    std::sort(changes.begin(), changes.end());
    if (!layout_.pack(changes, keys)) throw KeyOverflow();
  }

  void select_solved(KeySpan positions, Keys& solved) const override {
    const Changes& goals = tables_->goals;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      std::ptrdiff_t empty_goals = tables_->goals_empty_at_start;
      layout_.for_each_change(positions[i], [&](Change change) {
        if (!std::binary_search(goals.begin(), goals.end(), change)) return;
        empty_goals += tables_->is_departure(change) ? 1 : -1;
      });
      if (empty_goals == 0) solved.push_back(positions[i]);
    }
  }

  KeySpan list_moves(KeySpan positions, Pruning pruning, MoveList& moves) override {
    const std::size_t enough_moves = roomy_cells_per_hole * problem_.holes < problem_.floor_cells
                                         ? moves_in_crowded_batch
                                         : moves_in_roomy_batch;
    if (!moves_) moves_.emplace(*tables_, resources_);
    moves.clear();
    positions = positions.first(largest_batch);
    std::uint16_t parent = 0;
    for (; parent < positions.size() && moves.size() < enough_moves; ++parent)
      moves_->list(positions[parent], parent, pruning, moves);
    return batch_ = positions.first(parent);
  }

  void locate(KindId kind, Spot* anchors) override {
    if (has_left_.empty()) has_left_.assign(floor_.spots(), false);
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      layout_.for_each_change(batch_[i], [&](Change change) {
        if (layout_.kind_of(change) != kind) return;
        const Spot anchor = layout_.anchor_of(change);
        if (tables_->is_departure(change)) {
          has_left_[anchor] = true;
        } else {
          *anchors++ = anchor;
        }
      });
      for (const Cell cell : problem_.kind(kind).starts) {
        const Spot start = floor_.spot_of(cell);
        if (!std::exchange(has_left_[start], false)) *anchors++ = start;
      }
    }
  }

  KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) override {
    if (has_left_.empty()) has_left_.assign(floor_.spots(), false);
    batch_ = positions.first(largest_batch);
    anchors.resize(batch_.size() * problem_.puzzle.pieces.size());
    std::vector<Spot*> ends(problem_.kinds.size());  // by kind: where its next anchor goes
    Spot* next = anchors.data();
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      for (const Kind& kind : problem_.kinds)
        ends[index_of(kind.id)] = std::exchange(next, next + kind.pieces());
      layout_.for_each_change(batch_[i], [&](Change change) {
        const Spot anchor = layout_.anchor_of(change);
        if (tables_->is_departure(change)) {
          has_left_[anchor] = true;
        } else {
          *ends[index_of(layout_.kind_of(change))]++ = anchor;
        }
      });
      for (const Piece& piece : problem_.puzzle.pieces) {
        const Spot start = floor_.spot_of(piece.anchor);
        const bool has_left = std::exchange(has_left_[start], false);
        if (!has_left) *ends[index_of(tables_->start_kinds[start])]++ = start;
      }
    }
    return batch_;
  }

  void make_children(std::span<const BatchMove> moves, KeyForm /*form*/, Keys& children) override {
    // The compiler can keep a local copy in registers, since the stores below cannot change it.
    const SparseLayout layout = layout_;
    const std::size_t width = layout.width();
    // Each child overflows into the first word of the next, so one more key is needed at the end.
    Word* out = children.extend(moves.size() + 1);
    // `lifted_` is this move's parent without the moving piece. That piece's other moves reuse it.
    const BatchMove* lifted = nullptr;
    for (const BatchMove& move : moves) {
      if (lifted == nullptr || lifted->parent != move.parent || lifted->from != move.from) {
        copy_key(batch_[move.parent].data(), parent_.data(), width);
        parent_[0] &= ~last_move_mask;
        layout.toggle(parent_.data(), layout.change(move.kind, move.from), lifted_.data());
        lifted = &move;
      }
      layout.toggle(lifted_.data(), layout.change(move.kind, move.to), out);
      out[0] |= move.generator_data;
      out += width;
      if (out[0] != 0) throw KeyOverflow();
    }
    children.resize(children.size() - 1);
  }

 private:
  std::shared_ptr<const SparseTables> tables_;
  const Problem& problem_;
  Floor floor_;
  const SparseLayout& layout_;
  Resources resources_;
  KeySpan batch_;
  std::optional<SparseMoves> moves_;  // made at first use, since its board is as large as the floor
  Buffer<bool> has_left_;             // by anchor; all false between uses

  // Working keys for make_children, each with the extra word that SparseLayout::toggle needs.
  std::vector<Word> parent_;
  std::vector<Word> lifted_;
};

}  // namespace

std::unique_ptr<MoveGenerator> make_sparse_generator(const Problem& problem,
                                                     std::size_t moved_pieces,
                                                     const Resources& resources) {
  auto tables = std::make_shared<SparseTables>(problem, moved_pieces, resources);
  return std::make_unique<SparseGenerator>(std::move(tables), resources);
}

}  // namespace sliding_block
