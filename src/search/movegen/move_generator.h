// The interface between the searches and the rules. A move generator lists the legal moves of some
// positions, and makes the keys of the positions that those moves lead to, the children. The
// searches need to know nothing else about pieces or trays.
//
// A generator works on a batch: several positions that it handles together. Its loops can then use
// vector instructions, and the cost of a virtual call is shared by the whole batch. Listing the
// moves and making the children are separate calls, so that a search can first discard moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "search/control/resources.h"
#include "search/model/problem.h"
#include "search/movegen/keys.h"

namespace sliding_block {

// The most positions in a batch. This many fill the vector loops, and a generator's working arrays
// for them still fit in the processor's cache.
inline constexpr std::size_t largest_batch = 256;

// A move from one of a batch's positions.
struct BatchMove {
  Spot from;
  Spot to;
  KindId kind;
  std::uint16_t parent;  // the index of that position in the batch
  // Passed from list_moves to make_children, with the generator's own meaning.
  std::uint16_t generator_data;
};

using MoveList = Buffer<BatchMove>;

// Which key a position gets. Its literal key describes the position itself. Its canonical key is
// the one key that it shares with all its mirror images and rotations. Those are all equally far
// from the goal (see model/symmetry.h), so a search with canonical keys visits only one of them.
enum class KeyForm : std::uint8_t { Canonical, Literal };

// Whether a generator may leave out the moves that a key's last move shows to be redundant (see
// move_pruning.h). `On` is sound only in a search that expands every position at its true depth.
// `ToCanonicalOrder` needs literal keys, and never leaves out a move of the canonical solution.
enum class Pruning : std::uint8_t { Off, On, ToCanonicalOrder };

// A generator remembers its current batch between calls, so each thread needs its own clone.
class MoveGenerator {
 public:
  virtual ~MoveGenerator() = default;
  virtual std::unique_ptr<MoveGenerator> clone() const = 0;
  virtual std::size_t key_width() const = 0;  // in words

  virtual void append_key(const Arrangement& position, KeyForm form, Keys& keys) = 0;

  // The goal test: appends to `solved` each position in which every goal is filled. Several threads
  // may call this on one generator at once.
  virtual void select_solved(KeySpan positions, Keys& solved) const = 0;

  // Makes the first few positions the current batch, replaces `moves` by the moves of that batch,
  // and returns the batch.
  virtual KeySpan list_moves(KeySpan positions, Pruning pruning, MoveList& moves) = 0;

  // Writes the anchors of the kind's pieces: first for the batch's first position, then for its
  // second, and so on.
  virtual void locate(KindId kind, Spot* anchors) = 0;

  // Makes the first few positions the current batch, without listing moves, and returns the batch.
  // Fills `anchors` with the anchors of all pieces, ordered by position and then by kind.
  virtual KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) = 0;

  // Appends the key of the child that each move leads to. The moves must be of the current batch.
  virtual void make_children(std::span<const BatchMove> moves, KeyForm form, Keys& children) = 0;
};

// Decodes the generator's current batch, which has `size` positions.
inline std::vector<Arrangement> positions_of_batch(MoveGenerator& generator, std::size_t size,
                                                   const Problem& problem) {
  std::vector<Arrangement> positions(size, Arrangement(problem.kinds.size()));
  for (const Kind& kind : problem.kinds) {
    std::vector<Spot> anchors(size * kind.pieces());
    generator.locate(kind.id, anchors.data());
    for (std::size_t i = 0; i < anchors.size(); ++i)
      positions[i / kind.pieces()][index_of(kind.id)].push_back(problem.floor.cell_at(anchors[i]));
  }
  return positions;
}

// Decodes the keys. This replaces the generator's current batch.
inline std::vector<Arrangement> arrangements_of(KeySpan keys, MoveGenerator& generator,
                                                const Problem& problem, MemoryBudget& budget) {
  MoveList moves(budget);
  std::vector<Arrangement> positions;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    generator.list_moves(KeySpan(keys[i]), Pruning::Off, moves);
    positions.push_back(positions_of_batch(generator, 1, problem).front());
  }
  return positions;
}

// Makes all the children of a list of positions, for the searches that go a whole layer at a time
// and use no heuristic. Each thread needs its own.
class LayerExpander {
 public:
  LayerExpander(MoveGenerator& generator, KeyForm form, const Resources& resources)
      : generator_(&generator),
        form_(form),
        clock_(&resources.clock),
        moves_(resources.budget),
        children_(generator.key_width(), resources.budget) {}

  // Calls `visit(batch, moves, children)` for one batch of the positions after another. `visit` may
  // change the children.
  template <class Visit>
  void expand(KeySpan positions, Visit visit) {
    while (!positions.empty()) {
      clock_->check();
      const KeySpan batch = generator_->list_moves(positions, Pruning::Off, moves_);
      children_.clear();
      generator_->make_children(moves_, form_, children_);
      visit(batch, std::as_const(moves_), children_);
      positions = positions.after(batch.size());
    }
  }

 private:
  MoveGenerator* generator_;
  KeyForm form_;
  Clock* clock_;
  MoveList moves_;
  Keys children_;
};

}  // namespace sliding_block
