// How promising a position looks, for a search that cannot keep them all. Unlike an estimate it
// proves nothing, so it may guess.
//
// Where many pieces have a goal, the sum of their distances is guide enough. Where few have, it
// stays the same for dozens of moves. Then one of them leads, and what counts is how clear its way
// ahead is. The best way may also begin with a retreat, so positions compete only within a stratum:
// those that have the lead in the same place.
//
// A guess has false summits. So each place wears out as the search keeps a piece there, and what
// was tried for long comes to cost more than what was not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/anytime/taste.h"
#include "search/estimates/distance_map.h"
#include "search/moves/move_generator.h"

namespace sliding_block {

struct Rank {
  std::uint32_t stratum;
  MoveCount distance;  // of all goal pieces, in steps
  Word merit;          // the lower, the better: a score, and then a hash that breaks ties
};

class Ranking {
 public:
  // No goal may be stranded.
  Ranking(const Problem& problem, const Taste& taste, const Resources& resources);

  // Threads may call this side by side.
  void rank(KeySpan positions, MoveGenerator& generator, Buffer<Rank>& ranks) const;

  // Takes a sample of what each stratum has kept at one depth.
  void wear(KeySpan sample, MoveGenerator& generator);

 private:
  using Anchors = std::span<const Spot>;  // of all pieces, in the order of their kinds
  using Score = std::uint32_t;

  // Goals of one kind: all of them, or for a lead just one.
  struct Target {
    Target(const Problem& in_steps, Kind goals, std::size_t first, const Resources& resources);

    Kind kind;
    std::size_t first_piece;  // among the anchors
    DistanceMap steps;
  };

  // Each stratum has a page of the costs.
  struct Standing {
    std::size_t page = 0;
    MoveCount distance = 0;
  };

  void fill_page(std::size_t lead, Spot anchor);
  Standing standing_of(Anchors anchors) const;
  Rank rank_of(Key position, Anchors anchors) const;

  template <class Visit>
  void for_each_located(KeySpan positions, MoveGenerator& generator, Visit visit) const;

  const Problem& problem_;
  Problem in_steps_;
  Taste taste_;
  MemoryBudget& budget_;
  std::size_t page_size_;
  bool has_leads_;
  std::vector<std::unique_ptr<Target>> targets_;  // as leads, the largest first
  std::vector<std::uint32_t> rows_;               // by piece: where its kind begins on a page
  Buffer<Score> costs_;                           // by page, kind and anchor
};

}  // namespace sliding_block
