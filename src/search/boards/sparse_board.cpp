// It keeps one position laid out on a grid, and goes to the next by lifting and dropping only the
// pieces in which the two differ. Only a piece's outline is drawn, since nothing can reach its
// inside without crossing that. The pieces to try are those beside a hole, where holes are the
// fewer.
#include "search/boards/sparse_board.h"

#include <algorithm>
#include <iterator>

#include "search/boards/sparse_tables.h"
#include "search/resources/limit_reached.h"

namespace sliding_block {
namespace {

constexpr std::size_t sparse_batch_size = 32;
constexpr std::size_t cells_between_checks = 1 << 16;

// Either ends a batch early. With few children within the bound, the recursion dives sooner.
constexpr std::size_t enough_children = 2048;
constexpr std::size_t enough_within_bound = 8;

// A list of children is handled in one piece, and a longer one could not be interrupted in time.
constexpr Bytes most_for_children = mebibytes(256);

// What a cell of the grid holds, if not the anchor of the piece whose outline covers it.
constexpr Spot nothing = 0;
constexpr Spot wall = -1;

class SparseBoard final : public StoringBoard {
 public:
  SparseBoard(std::shared_ptr<const SparseTables> tables, Budget& budget, Watch& watch)
      : tables_(std::move(tables)),
        problem_(tables_->problem),
        layout_(tables_->layout),
        budget_(budget),
        watch_(watch),
        grid_(budget, layout_.spots(), wall),
        kinds_(budget, layout_.spots(), no_kind),
        is_reached_(budget, layout_.spots(), false),
        movers_(budget),
        targets_(budget) {
    for_each_cell(problem_.puzzle.size(), [&](Cell cell) {
      if (!problem_.puzzle.walls[cell]) grid_[layout_.spot_of(cell)] = nothing;
    });
    for (Spot spot = 0; spot < static_cast<Spot>(layout_.spots()); ++spot) {
      if (tables_->start_kinds[spot] != no_kind) drop(tables_->start_kinds[spot], spot);
    }
  }

  std::unique_ptr<Board> clone() const override {
    return std::make_unique<SparseBoard>(tables_, budget_, watch_);
  }

  std::size_t key_width() const override { return layout_.width(); }

  KeySpan expand(KeySpan positions, MoveCount /*estimate*/, Children& children) override {
    children.clear();
    std::size_t done = 0;
    while (done < std::min(positions.size(), sparse_batch_size) &&
           children.size() < enough_children &&
           children.within_bound().size() < enough_within_bound) {
      const Key position = positions[done++];
      lay_out(position);
      find_movers();
      for (const Spot from : movers_) {
        add_children(from, position[0] & note_mask, children);
        if (children.size() * key_width() * sizeof(Word) > most_for_children.count) {
          throw LimitReached("one position has too many moves to list");
        }
      }
    }
    return positions.first(done);
  }

  void expand_unfolded(Key position, Children& children) override {
    expand(KeySpan(position), 0, children);
  }

  // A tray this large seldom meets the mirror image of a position, so nothing is folded.
  void fold(Keys& /*keys*/) override {}

  void append_key(const Arrangement& arrangement, Keys& keys) override {
    Changes changes;
    for (std::size_t kind = 0; kind < arrangement.size(); ++kind) {
      std::vector<Cell> anchors = arrangement[kind];
      if (!std::is_sorted(anchors.begin(), anchors.end()))
        std::sort(anchors.begin(), anchors.end());
      for (const Cell anchor : difference(anchors, problem_.kinds[kind].starts)) {
        changes.push_back(layout_.change(static_cast<KindId>(kind), layout_.spot_of(anchor)));
      }
    }
    std::sort(changes.begin(), changes.end());
    layout_.pack(changes, 0, keys);
  }

  Move move_between(Key parent, Key unfolded_child) override {
    lay_out(parent);
    layout_.unpack(unfolded_child, next_);
    const Changes ends = difference(changes_, next_);
    const Move move{layout_.cell_of(layout_.anchor_of(ends[0])),
                    layout_.cell_of(layout_.anchor_of(ends[1]))};
    return is_present(ends[0]) ? move : Move{move.to, move.from};
  }

 private:
  template <class T>
  static std::vector<T> difference(const std::vector<T>& a, const std::vector<T>& b) {
    std::vector<T> in_one;
    std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(),
                                  std::back_inserter(in_one));
    return in_one;
  }

  bool is_present(Change change) const {
    return kinds_[layout_.anchor_of(change)] == layout_.kind_of(change);
  }

  void lay_out(Key position) {
    layout_.unpack(position, next_);
    differing_.clear();
    std::set_symmetric_difference(changes_.begin(), changes_.end(), next_.begin(), next_.end(),
                                  std::back_inserter(differing_));
    const auto to_drop = std::partition(differing_.begin(), differing_.end(),
                                        [&](Change change) { return is_present(change); });
    std::for_each(differing_.begin(), to_drop, [&](Change gone) { lift(layout_.anchor_of(gone)); });
    std::for_each(to_drop, differing_.end(),
                  [&](Change come) { drop(layout_.kind_of(come), layout_.anchor_of(come)); });
    changes_.swap(next_);
  }

  void drop(KindId kind, Spot anchor) {
    kinds_[anchor] = kind;
    for (const Spot step : tables_->kinds[index_of(kind)].outline) grid_[anchor + step] = anchor;
  }

  void lift(Spot anchor) {
    for (const Spot step : tables_->kinds[index_of(kinds_[anchor])].outline) {
      grid_[anchor + step] = nothing;
    }
    kinds_[anchor] = no_kind;
  }

  // Lists the anchors of all pieces that can move, and perhaps of others.
  void find_movers() {
    movers_.clear();
    if (tables_->tries_beside_holes) {
      // Every hole was one at the start, or lay under a piece that has left.
      for (const Spot hole : tables_->start_holes) list_neighbours(hole);
      for (const Change change : changes_) {
        if (is_present(change)) continue;
        const Shape& shape = problem_.shape_of(problem_.kinds[index_of(layout_.kind_of(change))]);
        shape.for_each_cell_at(layout_.cell_of(layout_.anchor_of(change)),
                               [&](Cell cell) { list_neighbours(layout_.spot_of(cell)); });
      }
    } else {
      for (const Piece& piece : problem_.puzzle.pieces) list_piece(layout_.spot_of(piece.anchor));
      for (const Change change : changes_) list_piece(layout_.anchor_of(change));
    }
    for (const Spot anchor : movers_) is_reached_[anchor] = false;
  }

  void list_neighbours(Spot hole) {
    if (grid_[hole] != nothing) return;
    for (const Spot step : tables_->steps) list_piece(std::max(grid_[hole + step], nothing));
  }

  void list_piece(Spot anchor) {
    if (kinds_[anchor] == no_kind || is_reached_[anchor]) return;
    is_reached_[anchor] = true;
    movers_.push_back(anchor);
  }

  // Whether the piece whose anchor is `piece`, if it stood at `at`, could take this step.
  bool can_step(Spot piece, Spot at, Direction direction) {
    const auto& ahead = tables_->kinds[index_of(kinds_[piece])].ahead[index_of(direction)];
    if ((cells_since_check_ += ahead.size()) >= cells_between_checks) {
      cells_since_check_ = 0;
      watch_.check();
    }
    return std::all_of(ahead.begin(), ahead.end(), [&](Spot step) {
      return grid_[at + step] == nothing || grid_[at + step] == piece;
    });
  }

  void find_straight_targets(Spot from, std::optional<bool> banned_is_vertical) {
    for (const Direction direction : all_directions) {
      if (banned_is_vertical == (offset_of(direction).rows != 0)) continue;
      for (Spot at = from; can_step(from, at, direction);) {
        targets_.push_back(at += tables_->steps[index_of(direction)]);
        if (problem_.metric == Metric::Step) break;
      }
    }
  }

  void find_winding_targets(Spot from) {
    is_reached_[from] = true;
    Spot at = from;
    for (std::size_t next = 0;; at = targets_[next++]) {
      for (const Direction direction : all_directions) {
        const Spot to = at + tables_->steps[index_of(direction)];
        if (is_reached_[to] || !can_step(from, at, direction)) continue;
        is_reached_[to] = true;
        targets_.push_back(to);
      }
      if (next == targets_.size()) break;
    }
    is_reached_[from] = false;
    for (const Spot target : targets_) is_reached_[target] = false;
  }

  // A note is twice the place, from 1, of the change that the last move ended with, plus 1 if that
  // move was vertical. To move that piece again (along that line, for a slide) leads only to
  // positions that the parent reached in one move.
  void add_children(Spot from, Word note, Children& children) {
    const KindId kind = kinds_[from];
    const bool moved_last = note != 0 && changes_[note / 2 - 1] == layout_.change(kind, from);
    targets_.clear();
    if (problem_.metric != Metric::Path) {
      find_straight_targets(from, moved_last ? std::optional(note % 2 == 1) : std::nullopt);
    } else if (!moved_last) {
      find_winding_targets(from);
    }
    if (targets_.empty()) return;

    next_ = changes_;
    toggle(next_, layout_.change(kind, from));
    for (const Spot to : targets_) {
      const std::size_t place = toggle(next_, layout_.change(kind, to)) + 1;
      const bool has_note = problem_.metric != Metric::Step && tables_->start_kinds[to] != kind &&
                            2 * place < note_mask;
      const bool is_vertical = layout_.cell_of(from).row != layout_.cell_of(to).row;
      layout_.pack(next_, has_note ? 2 * place + Word{is_vertical} : 0,
                   children.with_excess(1 + estimate_change(kind, from, to)));
      toggle(next_, layout_.change(kind, to));
    }
  }

  int estimate_change(KindId kind, Spot from, Spot to) const {
    const std::size_t goals = problem_.kinds[index_of(kind)].goals.size();
    if (tables_->distances == nullptr || goals == 0) return 0;
    const auto distance_at = [&](Spot at) {
      return tables_->distances->of(kind, layout_.cell_of(at));
    };
    const MoveCount before = distance_at(from);
    const MoveCount after = distance_at(to);
    const std::vector<MoveCount>& start = tables_->kinds[index_of(kind)].start_distances;
    if (start.empty() || before == after) return after - before;

    const MoveCount lesser = std::min(before, after);
    std::size_t nearer = std::upper_bound(start.begin(), start.end(), lesser) - start.begin();
    for (const Change change : changes_) {
      if (layout_.kind_of(change) != kind || distance_at(layout_.anchor_of(change)) > lesser)
        continue;
      is_present(change) ? ++nearer : --nearer;
    }
    return change_of_estimate(before, after, nearer, goals);
  }

  std::shared_ptr<const SparseTables> tables_;
  const Problem& problem_;
  const SparseLayout& layout_;
  Budget& budget_;
  Watch& watch_;
  std::size_t cells_since_check_ = 0;

  // The position that is laid out.
  Changes changes_;
  Buffer<Spot> grid_;
  Buffer<KindId> kinds_;  // by anchor

  Buffer<bool> is_reached_;  // all false between uses
  Buffer<Spot> movers_;
  Buffer<Spot> targets_;
  Changes next_;
  Changes differing_;
};

}  // namespace

std::unique_ptr<StoringBoard> make_sparse_board(const Problem& problem, const Distances* distances,
                                                std::size_t moved_pieces,
                                                const Resources& resources) {
  auto tables = std::make_shared<SparseTables>(problem, distances, moved_pieces, resources.budget);
  return std::make_unique<SparseBoard>(std::move(tables), resources.budget, resources.watch);
}

}  // namespace sliding_block
