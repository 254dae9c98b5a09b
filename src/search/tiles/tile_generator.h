// The move generator and the heuristic of IDA*. Its keys are never stored in a table, so they can
// carry whatever makes the next move cheap:
//
//     | the parent's index in its batch, and the automaton's state | the kind on each cell | memo |
//
// The memo belongs to the heuristic, and a child starts with a copy of its parent's. Moves come in
// canonical order, less those that the MoveAutomaton rules out. Symmetry is not used to merge keys.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "search/heuristics/heuristic.h"
#include "search/heuristics/pattern_database.h"
#include "search/movegen/keys.h"
#include "search/movegen/masked_goal.h"
#include "search/movegen/move_generator.h"
#include "search/tiles/move_automaton.h"

namespace sliding_block {

class TileGenerator final : public MoveGenerator {
 public:
  // A batch is made so small that its keys fit in `batch_room`, but has at least one.
  TileGenerator(const Problem& problem, const TileTray& tray, const MoveAutomaton& paths,
                std::size_t memo_width, Bytes batch_room);

  std::unique_ptr<MoveGenerator> clone() const override {
    return std::make_unique<TileGenerator>(*this);
  }
  std::size_t key_width() const override { return key_width_; }
  void append_key(const Arrangement& position, KeyForm form, Keys& keys) override;
  void select_solved(KeySpan positions, Keys& solved) const override;
  KeySpan list_moves(KeySpan positions, Pruning pruning, MoveList& moves) override;
  void locate(KindId kind, Spot* anchors) override;
  KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) override;
  void make_children(std::span<const BatchMove> moves, KeyForm form, Keys& children) override;

  // A hash of where the tiles are, and of nothing else in the key.
  Word hash_of(Key key) const {
    return sliding_block::hash_of(&key[1], tile_words_) ^ (key[1] & last_move_mask);
  }

  // Returns the moves from the first of these batches to the child. Each batch holds children of
  // the one before.
  std::vector<Move> moves_to(Key child, std::span<const KeySpan> line) const;

 private:
  const TileTray& tray_;
  const MoveAutomaton& paths_;
  std::size_t tile_words_;
  std::size_t key_width_;
  MaskedGoal goal_;
  std::size_t batch_size_;
  KeySpan batch_;
};

// The largest sum of some pattern views, updated incrementally. Each key's memo has its index in
// every database and its sum in every view. A move therefore costs one lookup for each view, and
// none once a view has shown that it exceeds the bound.
class TileHeuristic final : public Heuristic {
 public:
  // Each kind in a pattern must be a single tile.
  TileHeuristic(const Problem& problem, std::vector<AdditiveSet> additive_sets)
      : views_(problem, std::move(additive_sets)) {}

  std::size_t memo_width() const override;
  void write_memo(const Arrangement& position, std::span<Word> key) const override;

  HeuristicId id() const override { return HeuristicId::Tiles; }
  MoveCount of(const Arrangement& position) const override { return views_.largest_sum(position); }
  bool respects(const Symmetry& /*symmetry*/) const override { return true; }

  // See tile_databases.h.
  bool is_consistent() const override { return false; }

  // Lists only the moves that stay within the bound, all under a delta f of 0.
  void sort_moves(const Batch& batch, MoveList& moves, ByDeltaF<MoveList>& lists) const override;
  void update_memos(std::span<const BatchMove> moves, Keys& children) const override;

 private:
  std::size_t field_of_sum(std::size_t view) const { return views_.lookups().size() + 1 + view; }

  PatternViews views_;
};

}  // namespace sliding_block
