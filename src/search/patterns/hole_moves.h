// The moves between the layouts of a HoleSpace.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "search/patterns/hole_space.h"
#include "search/resources/resources.h"

namespace sliding_block {

class HoleMoves {
 public:
  // Where the group is, matters to a move of the filler only in that it must not be what moves. So
  // these are listed once for each set of holes.
  struct FillerMove {
    std::uint32_t part;  // the cells that it leaves, as a place in `parts`
    std::uint32_t rank;  // of the holes after it
  };

  HoleMoves(const Problem& problem, const HoleSpace& space, const Resources& resources);

  // About the most memory that it takes.
  static Bytes footprint(const HoleSpace& space) { return {space.hole_sets() * 512}; }

  Word holes_of(std::size_t rank) const { return hole_sets_[rank]; }
  const std::vector<Word>& parts() const { return parts_; }

  std::span<const FillerMove> of_filler(std::size_t rank) const {
    const Chunk& chunk = chunks_[rank / chunk_size];
    const std::uint32_t* const starts = &chunk.starts[rank % chunk_size];
    return {chunk.moves.data() + starts[0], chunk.moves.data() + starts[1]};
  }

  // Calls `visit` with each anchor that the piece reaches in one move, if only these cells are
  // open.
  template <class Visit>
  void for_each_target(KindId kind, Spot from, Word open, Visit visit) const {
    const auto step = [&](Spot at, Direction direction) {
      const Step& next = steps_[index_of(kind)][at][index_of(direction)];
      return (next.cover & ~open) == 0 ? next.to : no_step;
    };
    if (metric_ != Metric::Path) {
      for (const Direction direction : all_directions) {
        for (Spot at = step(from, direction); at != no_step;
             at = metric_ == Metric::Slide ? step(at, direction) : no_step)
          visit(at);
      }
      return;
    }
    std::array<Spot, HoleSpace::largest_floor> reached;
    reached[0] = from;
    Spot* end = reached.data() + 1;
    for (const Spot* at = reached.data(); at != end; ++at) {
      for (const Direction direction : all_directions) {
        const Spot to = step(*at, direction);
        if (to != no_step && std::find(reached.data(), end, to) == end) visit(*end++ = to);
      }
    }
  }

 private:
  static constexpr Spot no_step = -1;
  static constexpr std::size_t chunk_size = 256;

  struct Step {
    Spot to = no_step;
    Word cover = 0;
  };

  // A step that some filler could take.
  struct Opening {
    Word enters;
    std::uint32_t part;
    KindId kind;
    Spot from;
  };

  // The moves of some consecutive sets of holes.
  struct Chunk {
    Buffer<FillerMove> moves;
    std::array<std::uint32_t, chunk_size + 1> starts{};
  };

  void add_steps(const Kind& kind, const Floor& floor);
  void list_filler_moves(Word holes, Buffer<FillerMove>& moves) const;

  const HoleSpace& space_;
  Metric metric_;
  std::vector<std::vector<std::array<Step, 4>>> steps_;   // by kind, spot and direction
  std::array<std::vector<Opening>, word_bits> openings_;  // by the first cell that they enter
  std::vector<Word> parts_;
  Buffer<Word> hole_sets_;  // by rank
  std::vector<Chunk> chunks_;
};

}  // namespace sliding_block
