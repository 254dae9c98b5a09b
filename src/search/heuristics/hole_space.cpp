#include "search/heuristics/hole_space.h"

#include <utility>

namespace sliding_block {
namespace {

constexpr int outside_region = -1;

template <class Visit>
void for_each_place(const Kind& kind, Visit visit) {
  for (Spot place = 0; place < kind.range.spots(); ++place) {
    if (kind.rule.may_stand(kind.range.cell_at(place))) visit(kind.range.cell_at(place));
  }
}

int area_of_pieces(const Problem& problem) { return problem.floor_cells - problem.holes; }

}  // namespace

std::optional<HoleSpace> HoleSpace::of(const Problem& problem, Pattern pattern) {
  if (problem.floor.spots() > largest_floor) return std::nullopt;
  std::vector<int> numbers(problem.floor.spots(), outside_region);
  int cells = 0;
  for (const Kind& kind : problem.kinds) {
    if (kind.id == pattern.front()) continue;
    for_each_place(kind, [&](Cell anchor) {
      kind.shape().for_each_cell_at(anchor, [&](Cell cell) {
        int& number = numbers[problem.floor.spot_of(cell)];
        if (number == outside_region) number = cells++;
      });
    });
  }
  const int holes = cells - area_of_pieces(problem);
  if (cells > word_bits || holes < 1 || holes > most_holes) return std::nullopt;
  HoleSpace space(problem, std::move(pattern), numbers, cells);
  return space.size_ <= SIZE_MAX ? std::optional(std::move(space)) : std::nullopt;
}

HoleSpace::HoleSpace(const Problem& problem, Pattern pattern, const std::vector<int>& numbers,
                     int cells)
    : pattern_(std::move(pattern)),
      spots_(problem.floor.spots()),
      region_(~Word{0} >> (word_bits - cells)),
      holes_(cells - area_of_pieces(problem)),
      covers_(problem.kinds.size() * spots_),
      offsets_(covers_.size()),
      is_indexed_(spots_) {
  for (const Kind& kind : problem.kinds) {
    for_each_place(kind, [&](Cell anchor) {
      Word& mask = covers_[index_of(kind.id) * spots_ + problem.floor.spot_of(anchor)];
      kind.shape().for_each_cell_at(anchor, [&](Cell cell) {
        const int number = numbers[problem.floor.spot_of(cell)];
        if (number != outside_region) mask |= Word{1} << number;
      });
    });
  }
  // Pascal's triangle.
  for (int hole = 0; hole < holes_; ++hole) {
    for (int n = 1; n <= cells; ++n)
      binomials_[hole][n] = binomials_[hole][n - 1] + (hole == 0 ? 1 : binomials_[hole - 1][n - 1]);
  }
  size_ = hole_sets_ = binomials_[holes_ - 1][cells];
  for (const KindId id : pattern_) {
    std::vector<Spot>& places = places_.emplace_back();
    for (Spot spot = 0; std::cmp_less(spot, spots_); ++spot) {
      if (count_cells(cover(id, spot)) < problem.kind(id).shape().area()) continue;
      offsets_[index_of(id) * spots_ + spot] = places.size() * size_;
      places.push_back(spot);
    }
    size_ *= places.size();
  }
  for (const Spot spot : places_.front()) is_indexed_[spot] = 1;
}

}  // namespace sliding_block
