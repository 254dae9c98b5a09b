#include "search/patterns/hole_builder.h"

#include <algorithm>
#include <atomic>

#include "search/patterns/abstraction.h"

namespace sliding_block {
namespace {

constexpr int farthest_layout = 255;
constexpr Spot no_step = -1;

class LayoutMeasurer {
 public:
  LayoutMeasurer(const Problem& problem, const HoleSpace& space, std::span<const MoveCount> alone,
                 const Resources& resources)
      : problem_(problem),
        space_(space),
        alone_(alone),
        resources_(resources),
        goal_piece_(space.group().front()),
        hole_sets_(resources.budget),
        moves_(resources.budget, space.size(), farthest_layout) {
    for (const Kind& kind : problem.kinds) add_steps(kind);
    // The next larger number with as many bits, by Gosper's rule, has the next rank.
    for (Word set = (Word{1} << space.holes()) - 1; hole_sets_.size() < space.hole_sets();) {
      hole_sets_.push_back(set);
      const Word carried = set + (set & -set);
      set = carried | (set ^ carried) >> 2 >> lowest_cell(set);
    }
  }

  Buffer<std::uint8_t> measure() && {
    for_each_block([&](const Block& block) { begin(block); });
    for (int level = 0; level < farthest_layout && level <= deepest_; ++level)
      for_each_block([&](const Block& block) { spread(block, level); });
    return std::move(moves_);
  }

 private:
  // A step that some filler could take.
  struct Opening {
    Word leaves;
    Word enters;
    KindId kind;
    Spot from;
  };

  // The layouts that agree on where the group is.
  struct Block {
    std::size_t first;
    std::vector<Spot> anchors{};  // by member
    Word covered = 0;
  };

  void add_steps(const Kind& kind) {
    const bool is_filler = std::count(space_.group().begin(), space_.group().end(), kind.id) == 0;
    std::vector<std::array<Spot, 4>>& steps = steps_.emplace_back(problem_.floor.spots());
    for (Spot from = 0; from < problem_.floor.spots(); ++from) {
      const Cell anchor = problem_.floor.cell_at(from);
      for (const Direction direction : all_directions) {
        const bool may = kind.rule.may_stand(anchor) && kind.rule.may_step(anchor, direction);
        const Spot to = may ? problem_.floor.spot_of(anchor + direction) : no_step;
        steps[from][index_of(direction)] = to;
        if (!may || !is_filler) continue;
        const Word leaves = space_.cover(kind.id, from);
        const Word enters = space_.cover(kind.id, to) & ~leaves;
        openings_[lowest_cell(enters)].push_back({leaves, enters, kind.id, from});
      }
    }
  }

  template <class Visit>
  void for_each_block(Visit visit) {
    const auto visit_block = [&](std::size_t number, WorkerId /*worker*/) {
      resources_.clock.check();
      Block block{number * space_.hole_sets()};
      for (std::size_t member = 0; member < space_.group().size(); ++member) {
        const std::vector<Spot>& places = space_.places()[member];
        block.anchors.push_back(places[number % places.size()]);
        number /= places.size();
        const Word cover = space_.cover(space_.group()[member], block.anchors.back());
        if ((block.covered & cover) != 0) return;
        block.covered |= cover;
      }
      visit(block);
    };
    resources_.threads.for_each(space_.size() / space_.hole_sets(), visit_block,
                                effort_to_measure(space_) >= effort_worth_sharing);
  }

  // Calls `visit` with each anchor that the piece reaches in one move, if only these cells are
  // open.
  template <class Visit>
  void for_each_target(KindId kind, Spot from, Word open, Visit visit) const {
    const auto step = [&](Spot at, Direction direction) {
      const Spot to = steps_[index_of(kind)][at][index_of(direction)];
      return to != no_step && (space_.cover(kind, to) & ~open) == 0 ? to : no_step;
    };
    if (problem_.metric != Metric::Path) {
      for (const Direction direction : all_directions) {
        for (Spot at = step(from, direction); at != no_step;
             at = problem_.metric == Metric::Slide ? step(at, direction) : no_step)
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

  std::atomic_ref<std::uint8_t> entry(std::size_t index) { return std::atomic_ref(moves_[index]); }

  // Threads that write one entry at the same time write the same value.
  void lower(std::size_t index, MoveCount moves) {
    if (moves >= entry(index).load(std::memory_order_relaxed)) return;
    entry(index).store(static_cast<std::uint8_t>(moves), std::memory_order_relaxed);
    for (int deepest = deepest_; deepest < moves;) deepest_.compare_exchange_weak(deepest, moves);
  }

  // The layouts that are solved, and those from which the goal piece can leave the indexed ones.
  void begin(const Block& block) {
    const Spot from = block.anchors.front();
    for (std::size_t rank = 0; rank < hole_sets_.size(); ++rank) {
      if ((hole_sets_[rank] & block.covered) != 0) continue;
      if (alone_[from] == 0) lower(block.first + rank, 0);
      for_each_target(goal_piece_, from, hole_sets_[rank] | space_.cover(goal_piece_, from),
                      [&](Spot to) {
                        if (!space_.is_indexed(to)) lower(block.first + rank, alone_[to] + 1);
                      });
    }
  }

  void spread(const Block& block, int level) {
    for (std::size_t rank = 0; rank < hole_sets_.size(); ++rank) {
      if (entry(block.first + rank).load(std::memory_order_relaxed) != level) continue;
      const Word holes = hole_sets_[rank];
      const auto move = [&](KindId kind, Spot from) {
        const Word open = holes | space_.cover(kind, from);
        for_each_target(kind, from, open, [&](Spot to) {
          if (kind == goal_piece_ && !space_.is_indexed(to)) return;
          lower(block.first - space_.offset(kind, from) + space_.offset(kind, to) +
                    space_.rank_of(open ^ space_.cover(kind, to)),
                level + 1);
        });
      };
      for (std::size_t member = 0; member < block.anchors.size(); ++member)
        move(space_.group()[member], block.anchors[member]);
      const Word no_filler = holes | block.covered;
      for_each_bit(holes, [&](int hole) {
        for (const Opening& opening : openings_[hole]) {
          if (((opening.leaves & no_filler) | (opening.enters & ~holes)) == 0)
            move(opening.kind, opening.from);
        }
      });
    }
  }

  const Problem& problem_;
  const HoleSpace& space_;
  std::span<const MoveCount> alone_;
  Resources resources_;
  KindId goal_piece_;
  std::vector<std::vector<std::array<Spot, 4>>> steps_;   // by kind, spot and direction
  std::array<std::vector<Opening>, word_bits> openings_;  // by the first cell that they enter
  Buffer<Word> hole_sets_;                                // by rank
  Buffer<std::uint8_t> moves_;
  std::atomic<int> deepest_ = 0;
};

}  // namespace

BuildEffort effort_to_measure(const HoleSpace& space) {
  return space.size() * build_effort_per_state;
}

Buffer<std::uint8_t> measure_layouts(const Problem& problem, const HoleSpace& space,
                                     std::span<const MoveCount> alone, const Resources& resources) {
  resources.counters.build_effort += effort_to_measure(space);
  return LayoutMeasurer(problem, space, alone, resources).measure();
}

}  // namespace sliding_block
