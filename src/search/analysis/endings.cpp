#include "search/analysis/endings.h"

namespace sliding_block {
namespace {

// Bounds the recursion. More loose pieces than this seldom leave few endings.
constexpr std::size_t most_loose_pieces = 64;

// The first open cell in reading order is either a hole or the anchor of a loose piece. Trying each
// in turn lists every ending once.
class Packer {
 public:
  Packer(const Problem& problem, std::size_t effort,
         const std::function<void(const Arrangement&)>& visit)
      : problem_(problem), effort_(effort), visit_(visit), taken_(problem.puzzle.walls) {
    for (const Kind& kind : problem.kinds) {
      if (kind.starts.size() > kind.goals.size()) loose_kinds_.push_back(ending_.size());
      ending_.push_back(kind.goals);
      loose_ += kind.starts.size() - kind.goals.size();
      for (const Cell goal : kind.goals) paint(problem.shape_of(kind), goal, true);
    }
    for_each_cell(taken_.size(), [&](Cell cell) {
      if (!taken_[cell]) open_.push_back(cell);
    });
  }

  bool pack() { return loose_ <= most_loose_pieces && pack_from(0, problem_.holes); }

 private:
  bool pack_from(std::size_t next, int holes) {
    if (loose_ == 0) {
      visit_(ending_);
      return true;
    }
    for (; next < open_.size() && holes >= 0; ++next) {
      if (taken_[open_[next]]) continue;
      for (const std::size_t kind : loose_kinds_) {
        if (!try_kind(kind, next, holes)) return false;
      }
      --holes;
    }
    return true;
  }

  bool try_kind(std::size_t kind, std::size_t next, int holes) {
    if (ending_[kind].size() == problem_.kinds[kind].starts.size()) return true;
    if (effort_-- == 0) return false;
    const Shape& shape = problem_.shape_of(problem_.kinds[kind]);
    const Cell anchor = open_[next];
    bool fits = true;
    shape.for_each_cell_at(
        anchor, [&](Cell cell) { fits = fits && taken_.size().contains(cell) && !taken_[cell]; });
    if (!fits) return true;

    paint(shape, anchor, true);
    ending_[kind].push_back(anchor);
    --loose_;
    const bool finished = pack_from(next + 1, holes);
    ++loose_;
    ending_[kind].pop_back();
    paint(shape, anchor, false);
    return finished;
  }

  void paint(const Shape& shape, Cell anchor, bool taken) {
    shape.for_each_cell_at(anchor, [&](Cell cell) { taken_[cell] = taken; });
  }

  const Problem& problem_;
  std::size_t effort_;
  const std::function<void(const Arrangement&)>& visit_;
  Grid<bool> taken_;
  std::vector<Cell> open_;  // the floor that the goals leave, in reading order
  std::vector<std::size_t> loose_kinds_;
  std::size_t loose_ = 0;
  Arrangement ending_;
};

}  // namespace

bool for_each_ending(const Problem& problem, std::size_t effort,
                     const std::function<void(const Arrangement&)>& visit) {
  return Packer(problem, effort, visit).pack();
}

}  // namespace sliding_block
