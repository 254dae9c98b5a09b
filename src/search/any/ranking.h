// Ranks the positions of a puzzle with few goals, for beam search and width search. The sum of the
// distances to the goals stays the same there for dozens of moves, while the other pieces make way.
// So one goal piece is taken as the lead piece, and a position's cost says how much the others
// obstruct it. Unlike a heuristic, the cost is not a lower bound and proves nothing.
//
// The best solution may first move the lead piece away from its goal. So positions are put in
// niches by the place of the lead piece, and compete only with the positions in their own niche.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "search/heuristics/distances.h"
#include "search/movegen/move_generator.h"

namespace sliding_block {

// The anchors of all pieces of a position, in the order of their kinds.
using Anchors = std::span<const Spot>;

// An atom is the fact that some piece of a kind is at an anchor. A position is a set of atoms.
class Atoms {
 public:
  explicit Atoms(const Problem& problem);

  std::size_t size() const { return size_; }
  std::size_t pieces() const { return first_.size(); }
  Anchors start() const { return start_; }
  std::size_t of(KindId kind, Spot anchor) const { return index_of(kind) * spots_ + anchor; }
  std::size_t of(Anchors position, std::size_t piece) const {
    return first_[piece] + position[piece];
  }

  // One of several positions whose anchors follow each other.
  Anchors position_in(Anchors positions, std::size_t index) const {
    return positions.subspan(index * pieces(), pieces());
  }

 private:
  std::size_t spots_;
  std::size_t size_;
  std::vector<std::size_t> first_;  // by piece: the first atom of its kind
  std::vector<Spot> start_;
};

class Ranking {
 public:
  struct Rank {
    std::uint32_t niche = 0;
    MoveCount distance = 0;  // of all goals from their nearest pieces, in steps
    double cost = 0;         // the sum over the position's atoms
  };

  // Whether the goals are few, and the table of costs is small.
  static bool suits(const Problem& problem);

  Ranking(const Problem& problem, const Resources& resources);

  const Atoms& atoms() const { return atoms_; }
  std::size_t niches() const { return leads_.size() * problem_.floor.spots(); }
  Rank rank_of(Anchors position) const;

  // The rank of a child, from its parent's. Only a piece with a goal can change the niche.
  Rank rank_after(const BatchMove& move, Anchors parent, Rank rank) {
    if (problem_.kind(move.kind).goals.empty()) {
      const double* const costs = &costs_[rank.niche * atoms_.size()];
      rank.cost += costs[atoms_.of(move.kind, move.to)] - costs[atoms_.of(move.kind, move.from)];
      return rank;
    }
    std::replace_copy(parent.begin(), parent.end(), child_.begin(), move.from, move.to);
    return rank_of(child_);
  }

  // Raises the costs of the atoms of some positions of one niche. Each cell of a piece pays the
  // penalty if all of the positions have the piece there, and a part of it if some have.
  void penalise(std::size_t niche, Anchors positions, double penalty);

 private:
  // One goal, and the pieces that could fill it.
  struct Lead {
    const Kind* kind;
    std::size_t first_piece;
    std::vector<MoveCount> steps;  // by anchor
  };

  void fill_niche(std::size_t niche);

  const Problem& problem_;
  Atoms atoms_;
  std::vector<Lead> leads_;  // the first whose goal is empty leads; the largest come first
  Buffer<double> costs_;     // by niche and atom
  std::vector<Spot> child_;  // room for one position
};

}  // namespace sliding_block
