// Move pruning: a generator leaves out the moves that can only lead to positions which the search
// also reaches in another way (Taylor and Korf 1993, "Pruning Duplicate Nodes in Depth-First
// Search"). Such children need not be made, nor looked up in the transposition table. This file
// gives the two rules, and applies them to bitboards; sparse_generator.cpp applies the same rules.
//
// Let A be the last move, as a position's key records it, and call the position before A the
// parent. Let B be a move that could come next.
//
// Rule 1: joined moves. If B moves the same piece as A, and one move could have done the work of
// both, then B leads to the parent or to one of the parent's children. So "A, B" is not part of any
// shortest path, and B is pruned.
//
// Rule 2: commuting moves. Suppose that A was a single step, and that B moves another piece, which
// cannot reach the cells that A vacated. Then "B, A" is legal too, and leads to the same position
// as "A, B". Only one of the two orders is needed. So every move has a rank, and B is pruned if it
// ranks below A.
//
//     parent     after A     after B
//     a . c      . a c       . a c
//     b . .      b . .       . b .
//
// Here A takes a to the right, and B takes b to the right. They commute, and only one order is
// made. But b may also go up, into the cell that a has vacated. That move needs A first, so it
// stays. Rule 1 forbids a to go back, and in the path metric also to go on downward.
//
// Rule 2 loses no position and lengthens no path. Of all the moves that end a shortest path to some
// position, let B have the highest rank. If B were pruned after A, then "B, A" would end an equally
// short path with a move of higher rank, which is a contradiction. This holds for any last move A
// that ends a shortest path. So it does not matter which of its parents gave a position its last
// move, but the position must be expanded at its true depth.
//
// The rank of a move is decided by the cells that its piece covers before the move, together with
// their images under all symmetries: the earlier the first of these cells is in reading order, the
// higher the rank. Mirror images of a move thus have the same rank, and the proof also holds for
// canonical keys.
//
// The search for the canonical solution needs the opposite order, and ignores symmetry. It prunes B
// if B's anchor precedes A's, because "B, A" is then the smaller of the two sequences.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "search/movegen/bitboard.h"

namespace sliding_block {

template <class Mask>
class MovePruning {
  using Vector = Lanes<Mask>;
  using Masks = typename BitBatch<Mask>::Masks;

 public:
  explicit MovePruning(const BitTables<Mask>& tables) : tables_(tables) {}

  // Works out, from the last move of each position in the batch, what may be pruned there.
  void read_last_moves(const BitBatch<Mask>& batch, Pruning pruning) {
    const Word code_mask = pruning != Pruning::Off ? last_move_mask : 0;
    std::array<Word, largest_batch> steps;  // by position: an index into BitTables::steps
    const KeySpan keys = batch.keys();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const auto& last = tables_.last_moves.decode(keys[i][0] & code_mask);
      moved_last_[i] = last.anchor;
      joined_[i] = last.joined;
      steps[i] = last.from;
    }
    // A code does not say which kind moved, so add the offset of the kind that has that anchor.
    for (const auto& kind : tables_.kinds) {
      const Masks& anchors = batch.anchors(kind.id);
      const Word first = tables_.step_of(kind.id, 0);
      for (std::size_t i = 0; i < keys.size() && first > 0; ++i)
        steps[i] += first & -Word{(anchors[i] & moved_last_[i]) != 0};
    }
    const auto* const table = tables_.steps.data();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      covered_before_[i] = table[steps[i]].cover;
      exempt_[i] = table[steps[i]].outranking;
    }
    keeps_later_anchors_ = pruning == Pruning::ToCanonicalOrder;
    for (std::size_t i = 0; keeps_later_anchors_ && i < keys.size(); ++i) {
      const Mask cover = covered_before_[i];
      exempt_[i] = 0;
      later_anchors_[i] = cover == 0 ? ~Mask{0} : ~((cover & -cover) - 1);
    }
    exempt_near_vacated(batch);
  }

  // Removes the anchors of the pieces whose moves are all pruned. The lanes are the positions from
  // the i-th on, and `cells` is the shape of the pieces.
  Vector not_pruned(Vector anchors, std::span<const Word> cells, std::size_t i) const {
    const Vector exempt = Vector::load(&exempt_[i]);
    Vector is_exempt = Vector::all(0);
    for (const Word cell : cells) is_exempt = is_exempt | exempt >> cell;
    if (keeps_later_anchors_) is_exempt = is_exempt | Vector::load(&later_anchors_[i]);
    // In the path metric, every move of the same piece is a joined one.
    if (tables_.metric == Metric::Path) anchors = anchors.without(Vector::load(&moved_last_[i]));
    return anchors & is_exempt;
  }

  // The anchors to which rule 1 forbids this piece to move: none, unless it made the last move.
  Mask joined_targets(std::size_t position, Mask anchor) const {
    return joined_[position] & -Mask{moved_last_[position] == anchor};
  }

 private:
  // Exempts from rule 2 the pieces that may be able to reach the vacated cells. In one step, a
  // piece can enter only holes that it touches. In a longer move it can also enter the holes that
  // are connected to those.
  [[gnu::flatten]] void exempt_near_vacated(const BitBatch<Mask>& batch) {
    const Word row = tables_.floor.size.width;
    const Vector edge = Vector::all(tables_.first_column);
    const auto around = [&](const Vector& at) {
      return at >> row | at << row | at.without(edge) >> 1 | (at << 1).without(edge);
    };
    for (std::size_t i = 0; i < batch.size(); i += Vector::count) {
      const Vector holes = Vector::load(&batch.holes()[i]);
      Vector vacated = Vector::load(&covered_before_[i]) & holes;
      if (tables_.metric != Metric::Step) vacated = flood(vacated, holes, around);
      (Vector::load(&exempt_[i]) | around(vacated)).store(&exempt_[i]);
    }
  }

  const BitTables<Mask>& tables_;
  bool keeps_later_anchors_ = false;

  // By position.
  Masks moved_last_{};      // the anchor of the piece that made the last move
  Masks joined_{};          // the anchors to which rule 1 forbids that piece to move
  Masks covered_before_{};  // the cells that it covered before the move, if that was a single step
  Masks exempt_{};          // rule 2 prunes all moves of a piece that covers none of these cells
  Masks later_anchors_{};   // in canonical order, the pieces with these anchors are exempt too
};

}  // namespace sliding_block
