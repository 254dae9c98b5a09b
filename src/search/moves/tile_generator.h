// The generator for tile puzzles that are searched without a table. Its keys are never stored, so
// they can carry what makes the next move cheap:
//
//     | the parent's place, and how the hole came | the kind on each cell ... | memo ... |
//
// The memo is the estimate's, and a child starts with a copy of its parent's. Moves come in
// canonical order, less those that HolePaths rules out. Nothing is folded.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "search/moves/hole_paths.h"
#include "search/moves/key_pattern.h"
#include "search/moves/move_generator.h"

namespace sliding_block {

class TileGenerator final : public MoveGenerator {
 public:
  // A batch's keys take no more than `batch_room`, but there is at least one.
  TileGenerator(const Problem& problem, const TileTray& tray, const HolePaths& paths,
                std::size_t memo_width, Bytes batch_room);

  std::unique_ptr<MoveGenerator> clone() const override {
    return std::make_unique<TileGenerator>(*this);
  }
  std::size_t key_width() const override { return key_width_; }
  void append_key(const Arrangement& position, Folding folding, Keys& keys) override;
  void select_solved(KeySpan positions, Keys& solved) const override;
  KeySpan list_moves(KeySpan positions, MoveList& moves) override;
  void locate(KindId kind, Spot* anchors) override;
  KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) override;
  void make_children(std::span<const BatchMove> moves, Folding folding, Keys& children) override;

  // The moves from the first of these batches to the child. Each batch holds children of the one
  // before.
  std::vector<Move> moves_to(Key child, std::span<const KeySpan> line) const;

 private:
  const TileTray& tray_;
  const HolePaths& paths_;
  KeyPattern goal_;
  std::size_t key_width_;
  std::size_t batch_size_;
  KeySpan batch_;
};

}  // namespace sliding_block
