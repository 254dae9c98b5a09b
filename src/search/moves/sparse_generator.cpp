// It keeps one position laid out on a grid, and goes to the next by lifting and dropping only the
// pieces in which the two differ. Only a piece's outline is drawn, since nothing can reach its
// inside without crossing that. The pieces to try are those beside a hole, where holes are the
// fewer.
#include "search/moves/sparse_generator.h"

#include <algorithm>
#include <iterator>

#include "search/moves/sparse_tables.h"
#include "search/resources/limit_reached.h"

namespace sliding_block {
namespace {

// This many end a batch. With short batches the recursion dives soon, as a roomy tray needs.
constexpr std::size_t enough_moves = 48;

// A list of children is handled in one piece, and a longer one could not be interrupted in time.
constexpr Bytes most_for_children = mebibytes(256);

constexpr std::size_t cells_between_checks = 1 << 16;
constexpr Spot nobody = -1;

// A note is twice the place, from 1, of the change that the last move ended with, plus 1 if that
// move was vertical. To move that piece again (along that line, for a slide) leads only to
// positions that the parent reached in one move.
struct LastMove {
  static Word note_of(std::size_t place, bool was_vertical) {
    return 2 * (place + 1) < note_mask ? 2 * (place + 1) + Word{was_vertical} : 0;
  }

  bool ended_with(Change change, const Changes& all) const {
    return note != 0 && all[note / 2 - 1] == change;
  }
  bool was_vertical() const { return note % 2 == 1; }

  Word note;
};

template <class T>
void symmetric_difference(const std::vector<T>& a, const std::vector<T>& b, std::vector<T>& out) {
  out.clear();
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(out));
}

class SparseGenerator final : public MoveGenerator {
 public:
  SparseGenerator(std::shared_ptr<const SparseTables> tables, KeyRoom& room,
                  const Resources& resources)
      : tables_(std::move(tables)),
        problem_(tables_->problem),
        floor_(problem_.floor),
        layout_(tables_->layout),
        room_(room),
        resources_(resources),
        owners_(resources.budget),
        kinds_(resources.budget),
        is_reached_(resources.budget),
        movers_(resources.budget),
        targets_(resources.budget) {}

  std::unique_ptr<MoveGenerator> clone() const override {
    return std::make_unique<SparseGenerator>(tables_, room_, resources_);
  }

  std::size_t key_width() const override { return layout_.width(); }

  void append_key(const Arrangement& position, Folding /*folding*/, Keys& keys) override {
    Changes changes;
    std::vector<Cell> differing;
    for (const Kind& kind : problem_.kinds) {
      std::vector<Cell> anchors = position[index_of(kind.id)];
      if (!std::is_sorted(anchors.begin(), anchors.end()))
        std::sort(anchors.begin(), anchors.end());
      symmetric_difference(anchors, kind.starts, differing);
      for (const Cell cell : differing)
        changes.push_back(layout_.change(kind.id, floor_.spot_of(cell)));
    }
    std::sort(changes.begin(), changes.end());
    pack(changes, 0, keys);
  }

  void select_solved(KeySpan positions, Keys& solved) const override {
    const Changes& goals = tables_->goals;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      std::size_t empty_goals = tables_->goals_empty_at_start;
      layout_.for_each_change(positions[i], [&](Change change) {
        if (!std::binary_search(goals.begin(), goals.end(), change)) return;
        tables_->is_departure(change) ? ++empty_goals : --empty_goals;
      });
      if (empty_goals == 0) solved.push_back(positions[i]);
    }
  }

  KeySpan list_moves(KeySpan positions, MoveList& moves) override {
    if (owners_.empty()) lay_out_start();
    moves.clear();
    const std::size_t most_moves = most_for_children.count / sizeof(Word) / key_width();
    std::uint16_t parent = 0;
    for (; parent < std::min(positions.size(), largest_batch) && moves.size() < enough_moves;
         ++parent) {
      lay_out(positions[parent]);
      find_movers();
      for (const Spot from : movers_) {
        find_targets(from, LastMove{positions[parent][0] & note_mask});
        const int row = targets_.empty() ? 0 : floor_.cell_at(from).row;
        for (const Cell to : targets_) {
          moves.push_back({from, floor_.spot_of(to), kinds_[from], parent, to.row != row});
        }
        if (moves.size() > most_moves)
          throw LimitReached("one position has too many moves to list");
      }
    }
    return batch_ = positions.first(parent);
  }

  void locate(KindId kind, Spot* anchors) override {
    const std::vector<Cell>& starts = problem_.kind(kind).starts;
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      layout_.unpack(batch_[i], next_);
      for (const Cell start : starts) {
        const Change departure = layout_.change(kind, floor_.spot_of(start));
        if (!std::binary_search(next_.begin(), next_.end(), departure))
          *anchors++ = floor_.spot_of(start);
      }
      for (const Change change : next_) {
        if (layout_.kind_of(change) == kind && !tables_->is_departure(change)) {
          *anchors++ = layout_.anchor_of(change);
        }
      }
    }
  }

  KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) override {
    if (owners_.empty()) lay_out_start();
    batch_ = positions.first(largest_batch);
    anchors.resize(batch_.size() * problem_.puzzle.pieces.size());
    std::vector<Spot*> ends(problem_.kinds.size());  // of what has been written of each kind
    Spot* next = anchors.data();
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      for (const Kind& kind : problem_.kinds)
        ends[index_of(kind.id)] = std::exchange(next, next + kind.pieces());
      layout_.for_each_change(batch_[i], [&](Change change) {
        const Spot anchor = layout_.anchor_of(change);
        tables_->is_departure(change) ? void(is_reached_[anchor] = true)
                                      : void(*ends[index_of(layout_.kind_of(change))]++ = anchor);
      });
      for (const Piece& piece : problem_.puzzle.pieces) {
        const Spot start = floor_.spot_of(piece.anchor);
        const bool has_left = std::exchange(is_reached_[start], false);
        if (!has_left) *ends[index_of(tables_->start_kinds[start])]++ = start;
      }
    }
    return batch_;
  }

  void make_children(std::span<const BatchMove> moves, Folding /*folding*/,
                     Keys& children) override {
    const BatchMove* lifted = nullptr;  // `next_` is its parent without its piece
    for (const BatchMove& move : moves) {
      if (lifted == nullptr || lifted->parent != move.parent || lifted->from != move.from) {
        layout_.unpack(batch_[move.parent], next_);
        toggle(next_, layout_.change(move.kind, move.from));
        lifted = &move;
      }
      const Change arrival = layout_.change(move.kind, move.to);
      const std::size_t place = toggle(next_, arrival);
      const bool has_note = problem_.metric != Metric::Step && !tables_->is_departure(arrival);
      pack(next_, has_note ? LastMove::note_of(place, move.note != 0) : 0, children);
      toggle(next_, arrival);
    }
  }

 private:
  void pack(const Changes& changes, Word note, Keys& keys) {
    if (!layout_.pack(changes, note, keys)) room_.has_overflowed = true;
  }

  void lay_out_start() {
    owners_.assign(floor_.spots(), nobody);
    kinds_.assign(floor_.spots(), no_kind);
    is_reached_.assign(floor_.spots(), false);
    for (const Kind& kind : problem_.kinds) {
      for (const Cell anchor : kind.starts) drop(kind.id, floor_.spot_of(anchor));
    }
  }

  void lay_out(Key position) {
    layout_.unpack(position, next_);
    symmetric_difference(changes_, next_, differing_);
    const auto to_drop = std::partition(differing_.begin(), differing_.end(), [&](Change change) {
      return kinds_[layout_.anchor_of(change)] == layout_.kind_of(change);
    });
    std::for_each(differing_.begin(), to_drop, [&](Change gone) { lift(layout_.anchor_of(gone)); });
    std::for_each(to_drop, differing_.end(),
                  [&](Change come) { drop(layout_.kind_of(come), layout_.anchor_of(come)); });
    changes_.swap(next_);
  }

  void drop(KindId kind, Spot anchor) {
    kinds_[anchor] = kind;
    for (const Spot step : tables_->outlines[index_of(kind)]) owners_[anchor + step] = anchor;
  }

  void lift(Spot anchor) {
    for (const Spot step : tables_->outlines[index_of(kinds_[anchor])])
      owners_[anchor + step] = nobody;
    kinds_[anchor] = no_kind;
  }

  // Lists the anchors of all pieces that can move, and perhaps of others.
  void find_movers() {
    movers_.clear();
    if (tables_->tries_beside_holes) {
      // Every hole was one at the start, or lay under a piece that has left.
      for (const Cell hole : tables_->start_holes) list_neighbours(hole);
      for (const Change change : changes_) {
        if (!tables_->is_departure(change)) continue;
        const Shape& shape = problem_.kind(layout_.kind_of(change)).shape();
        shape.for_each_cell_at(floor_.cell_at(layout_.anchor_of(change)),
                               [&](Cell cell) { list_neighbours(cell); });
      }
    } else {
      for (const Piece& piece : problem_.puzzle.pieces) list_piece(floor_.spot_of(piece.anchor));
      for (const Change change : changes_) list_piece(layout_.anchor_of(change));
    }
    for (const Spot anchor : movers_) is_reached_[anchor] = false;
  }

  void list_neighbours(Cell hole) {
    if (owners_[floor_.spot_of(hole)] != nobody) return;
    for (const Direction direction : all_directions) {
      if (floor_.contains(hole + direction)) list_piece(owners_[floor_.spot_of(hole + direction)]);
    }
  }

  void list_piece(Spot anchor) {
    if (anchor == nobody || kinds_[anchor] == no_kind || is_reached_[anchor]) return;
    is_reached_[anchor] = true;
    movers_.push_back(anchor);
  }

  // Whether the piece whose anchor is `piece`, if it stood at `at`, could take this step.
  bool can_step(const MoveRule& rule, Spot piece, Cell at, Direction direction) {
    if ((cells_since_check_ += rule.edge(direction).size()) >= cells_between_checks) {
      cells_since_check_ = 0;
      resources_.clock.check();
    }
    return rule.may_step(at, direction, [&](Cell cell) {
      const Spot owner = owners_[floor_.spot_of(cell)];
      return owner == nobody || owner == piece;
    });
  }

  void find_targets(Spot from, LastMove last) {
    const MoveRule& rule = problem_.kind(kinds_[from]).rule;
    const bool moved_last = last.ended_with(layout_.change(kinds_[from], from), changes_);
    targets_.clear();
    if (problem_.metric == Metric::Path) {
      if (!moved_last) find_winding_targets(rule, from);
      return;
    }
    const Cell anchor = floor_.cell_at(from);
    for (const Direction direction : all_directions) {
      if (moved_last && last.was_vertical() == is_vertical(direction)) continue;
      for (Cell at = anchor; can_step(rule, from, at, direction);) {
        targets_.push_back(at = at + direction);
        if (problem_.metric == Metric::Step) break;
      }
    }
  }

  void find_winding_targets(const MoveRule& rule, Spot from) {
    is_reached_[from] = true;
    Cell at = floor_.cell_at(from);
    for (std::size_t next = 0;; at = targets_[next++]) {
      for (const Direction direction : all_directions) {
        const Cell to = at + direction;
        if (!floor_.contains(to) || is_reached_[floor_.spot_of(to)]) continue;
        if (!can_step(rule, from, at, direction)) continue;
        is_reached_[floor_.spot_of(to)] = true;
        targets_.push_back(to);
      }
      if (next == targets_.size()) break;
    }
    is_reached_[from] = false;
    for (const Cell target : targets_) is_reached_[floor_.spot_of(target)] = false;
  }

  std::shared_ptr<const SparseTables> tables_;
  const Problem& problem_;
  Floor floor_;
  const SparseLayout& layout_;
  KeyRoom& room_;
  Resources resources_;
  std::size_t cells_since_check_ = 0;
  KeySpan batch_;

  // The position that is laid out, once there is one.
  Changes changes_;
  Buffer<Spot> owners_;   // by spot: the anchor of the piece whose outline covers it
  Buffer<KindId> kinds_;  // by anchor

  Buffer<bool> is_reached_;  // all false between uses
  Buffer<Spot> movers_;
  Buffer<Cell> targets_;
  Changes next_;
  Changes differing_;
};

}  // namespace

std::unique_ptr<MoveGenerator> make_sparse_generator(const Problem& problem, KeyRoom& room,
                                                     const Resources& resources) {
  auto tables = std::make_shared<SparseTables>(problem, room.moved_pieces, resources.budget);
  return std::make_unique<SparseGenerator>(std::move(tables), room, resources);
}

}  // namespace sliding_block
