// The parts from which -generate builds puzzles like a model: its tray, its goal pieces with their
// goals, and any number of other pieces in its shapes. If every piece of the model has a goal, none
// is kept, and each new piece gets a goal of its own. For -same_pieces, the other pieces are
// just those of the model, each perhaps turned.
//
// A draft is a puzzle made of those parts. Its pieces have no names yet, and the kept ones come
// first.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "search/model/problem.h"

namespace sliding_block {

// The C++ standard fixes the output of this generator, though not that of its distributions. So the
// code below uses only remainders, and a seed gives the same drafts on every machine.
using RandomBits = std::mt19937_64;

class PieceSupply {
 public:
  // The supply that the request asks for. The model must outlive it, and must have a goal.
  static std::unique_ptr<PieceSupply> of(const Problem& model, const SetRequest& request);

  explicit PieceSupply(const Problem& model);
  virtual ~PieceSupply() = default;

  virtual bool has_same_pieces() const { return false; }
  bool draws_goals() const { return kept_.empty(); }
  bool has_few_goals() const { return !draws_goals() && 2 * kept_.size() <= model_.pieces.size(); }
  std::size_t kept_pieces() const { return kept_.size(); }
  std::size_t samples() const { return samples_.size(); }

  // Returns a solved draft that is filled until about so many holes are left, or nothing if the
  // goal pieces were in each other's way.
  std::optional<Puzzle> draw(int holes, RandomBits& random) const;

  // Adds pieces for as long as they fit and leave so many holes, and at least one.
  virtual std::optional<Puzzle> filled(Puzzle draft, int holes, RandomBits& random) const;

  // Replaces a few of the draft's pieces by others of about the same area, or adds one.
  std::optional<Puzzle> changed(Puzzle draft, std::size_t most_replaced, RandomBits& random) const;

  // Gives the pieces names in the style of the model's.
  Puzzle named(Puzzle draft) const;

 protected:
  virtual std::size_t least_replaced() const { return 0; }  // by `changed`

  // The ways in which a piece of the model may lie in a draft.
  virtual std::vector<Piece> turnings_of(const Piece& piece) const { return {piece}; }

  void set_goals(Puzzle& draft) const;

  std::vector<Shape> shapes_;  // the model's, and then those that turning adds

 private:
  // A goal of the model, the piece that is kept for it, and the places that this piece can reach.
  struct Kept {
    Goal goal;
    Piece piece;
    std::vector<Cell> places;
  };

  std::vector<std::string> spare_names(std::size_t count) const;

  const Puzzle& model_;
  Floor floor_;
  std::vector<Kept> kept_;
  std::vector<Piece> samples_;  // of the model's pieces; no two are alike
};

}  // namespace sliding_block
