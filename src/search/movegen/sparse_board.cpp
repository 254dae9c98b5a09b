#include "search/movegen/sparse_board.h"

#include <utility>

namespace sliding_block {
namespace {

// A sentinel that is larger than any real change. Its top bit is clear, so the top bit of the
// difference between two changes tells which is the smaller.
constexpr Change end_of_changes{~Word{0} >> 1};

}  // namespace

SparseTables::SparseTables(const Problem& source, std::size_t moved_pieces,
                           const Resources& resources)
    : problem(source),
      layout(source, moved_pieces),
      is_crowded(std::cmp_less(source.holes, source.puzzle.pieces.size())),
      start_kinds(resources.budget, source.floor.spots(), no_kind) {
  const Floor& floor = problem.floor;
  for (const Direction direction : all_directions)
    steps[index_of(direction)] = floor.step_of(offset_of(direction));
  for (const Kind& kind : problem.kinds) {
    kinds.push_back(tables_of(kind));
    const auto& [up, left, right, down] = kinds.back().enters;
    first_entered.push_back({up.front(), left.front(), right.front(), down.front()});
    for (const Cell anchor : kind.starts) start_kinds[floor.spot_of(anchor)] = kind.id;
    goals_empty_at_start += static_cast<std::ptrdiff_t>(kind.goal_count());
    for (const Cell anchor : kind.goals) {
      goals.push_back(layout.change(kind.id, floor.spot_of(anchor)));
      goals_empty_at_start -= is_departure(goals.back()) ? 1 : 0;
    }
  }
  if (!std::is_sorted(goals.begin(), goals.end())) std::sort(goals.begin(), goals.end());
}

SparseTables::KindTables SparseTables::tables_of(const Kind& kind) const {
  const Floor& floor = problem.floor;
  KindTables tables;
  for (const Direction direction : all_directions) {
    for (const Offset offset : kind.rule.edge(direction)) {
      tables.enters[index_of(direction)].push_back(floor.step_of(offset) +
                                                   steps[index_of(direction)]);
      if (!is_crowded) tables.drawn.push_back(floor.step_of(offset));
    }
  }
  std::vector<Spot>& drawn = tables.drawn;
  std::sort(drawn.begin(), drawn.end());
  drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
  if (is_crowded) {
    for (const Offset offset : kind.shape().cells()) drawn.push_back(floor.step_of(offset));
  }
  return tables;
}

DirectionSet SparseTables::allowed(KindId kind, Spot anchor, DirectionSet wanted) const {
  const Cell cell = problem.floor.cell_at(anchor);
  for_each_bit(Word{wanted}, [&](int bit) {
    if (!problem.kind(kind).rule.may_step(cell, all_directions[bit])) wanted ^= 1 << bit;
  });
  return wanted;
}

SparseBoard::SparseBoard(const SparseTables& tables, MemoryBudget& budget)
    : tables_(tables),
      margin_(tables.problem.floor.size.width),
      wall_(tables.problem.floor.spots()),
      owners_(budget, wall_ + 2 * margin_, nobody),
      kinds_(budget, tables.problem.floor.spots(), no_kind),
      holes_(budget),
      is_listed_(budget),
      starts_(budget),
      candidates_(budget),
      changes_(budget, tables.layout.most_changes() + 1, end_of_changes),
      next_(budget, changes_.size(), end_of_changes),
      differing_(budget, 2 * changes_.size(), end_of_changes) {
  const Problem& problem = tables.problem;
  for (const Kind& kind : problem.kinds) {
    for (const Cell start : kind.starts) {
      const Spot anchor = problem.floor.spot_of(start);
      kinds_[anchor] = kind.id;
      for (const Spot cell : tables.kinds[index_of(kind.id)].drawn)
        set_owner(anchor + cell) = anchor;
    }
  }
  std::fill_n(owners_.begin(), margin_, wall_);
  std::fill_n(owners_.end() - margin_, margin_, wall_);
  if (tables.is_crowded) {
    // Holes and walls count as listed already, so that they never become candidates.
    is_listed_.assign(wall_ + 2, false);
    is_listed_[0] = is_listed_.back() = true;
  } else {
    for (const Piece& piece : problem.puzzle.pieces)
      starts_.push_back(problem.floor.spot_of(piece.anchor));
  }
  if (!tables.is_crowded && problem.floor_cells == problem.floor.spots()) return;
  for_each_cell(problem.floor.size, [&, spot = 0](Cell cell) mutable {
    if (!problem.puzzle.is_floor(problem.floor.corner + (cell - Cell{}))) {
      set_owner(spot) = wall_;
    } else if (tables.is_crowded && owner(spot) == nobody) {
      set_owner(spot) = hole_at(holes_.size());
      holes_.push_back(spot);
    }
    ++spot;
  });
}

void SparseBoard::lay_out(Key position) {
  const SparseLayout layout = tables_.layout;
  *layout.unpack(position, next_.data()) = end_of_changes;
  // Merge the two sorted lists, keeping the changes that are in only one of them. The merge uses
  // arithmetic instead of branches, because the processor cannot predict which list comes next.
  Change* end = differing_.data();
  for (const Change *old = changes_.data(), *next = next_.data();
       (Word(*old) & Word(*next)) != Word(end_of_changes);) {
    const Word gap = Word(*old) - Word(*next);
    const Word is_old_first = gap >> (word_bits - 1);
    const Word is_next_first = -gap >> (word_bits - 1);
    *end = Change{Word(*next) + (gap & -is_old_first)};
    end += is_old_first | is_next_first;
    old += 1 - is_next_first;
    next += 1 - is_old_first;
  }
  std::swap(changes_, next_);

  // Each of these changes is a piece to remove or a piece to add. All removals come first, so that
  // every added piece finds its cells free.
  Change* removed = next_.data();
  Change* added = differing_.data();
  for (const Change change : std::span(differing_.data(), end)) {
    const bool is_there = kinds_[layout.anchor_of(change)] == layout.kind_of(change);
    *removed = *added = change;
    removed += is_there;
    added += !is_there;
  }
  for (const Change change : std::span(next_.data(), removed)) lift(layout.anchor_of(change));
  for (const Change change : std::span(differing_.data(), added))
    drop(layout.kind_of(change), layout.anchor_of(change));
}

inline void SparseBoard::lift(Spot anchor) {
  const std::vector<Spot>& drawn = tables_.kinds[index_of(kinds_[anchor])].drawn;
  kinds_[anchor] = no_kind;
  Spot* const owners = &set_owner(anchor);
  if (!tables_.is_crowded) {
    for (const Spot cell : drawn) owners[cell] = nobody;
    return;
  }
  Spot hole_owner = hole_at(holes_.size());
  Spot* hole = holes_.extend(drawn.size());
  for (const Spot cell : drawn) {
    owners[cell] = hole_owner--;
    *hole++ = anchor + cell;
  }
}

inline void SparseBoard::drop(KindId kind, Spot anchor) {
  const std::vector<Spot>& drawn = tables_.kinds[index_of(kind)].drawn;
  kinds_[anchor] = kind;
  Spot* const owners = &set_owner(0);
  if (!tables_.is_crowded) {
    for (const Spot cell : drawn) owners[anchor + cell] = anchor;
    return;
  }
  Spot* const holes = holes_.data();
  std::size_t count = holes_.size();
  // To remove a hole from the list, move the list's last hole into its place.
  for (const Spot cell : drawn) {
    const Spot hole_owner = owners[anchor + cell];
    const Spot last_hole = holes[--count];
    holes[~hole_owner] = last_hole;
    owners[last_hole] = hole_owner;
    owners[anchor + cell] = anchor;
  }
  holes_.resize(count);
}

std::span<Spot> SparseBoard::candidates() {
  if (tables_.is_crowded) {
    list_beside_holes();
  } else {
    list_all();
  }
  return candidates_;
}

inline void SparseBoard::list_beside_holes() {
  candidates_.resize(all_directions.size() * holes_.size());
  Spot* end = candidates_.data();
  bool* const is_listed = &is_listed_[1];
  const Spot* const owners = &owner(0);
  const ByDirection<Spot> steps = tables_.steps;
  for (const Spot hole : holes_) {
    for (const Spot step : steps) {
      const Spot owner = owners[hole + step];
      const Spot piece = *end = owner | -Spot{owner < 0};  // `nobody` if the cell is a hole
      end += !std::exchange(is_listed[piece], true);
    }
  }
  candidates_.resize(end - candidates_.data());
  for (const Spot piece : candidates_) is_listed[piece] = false;
}

// Tries every piece: first those at an anchor where some piece started, and then the others.
inline void SparseBoard::list_all() {
  candidates_.resize(starts_.size() + 1);
  Spot* end = candidates_.data();
  const auto try_piece = [&end, first_entered = tables_.first_entered.data(), kinds = kinds_.data(),
                          all_owners = &owner(0)](Spot anchor) {
    if (kinds[anchor] == no_kind) return;
    const Spot* const owners = all_owners + anchor;
    const auto& [up, left, right, down] = first_entered[index_of(kinds[anchor])];
    const bool may_have_a_step = (owners[up] | owners[left] | owners[right] | owners[down]) < 0;
    *end = anchor;
    end += may_have_a_step;
  };
  for (const Spot start : starts_) try_piece(start);
  for (const Change* change = changes_.data(); *change != end_of_changes; ++change) {
    const Spot anchor = tables_.layout.anchor_of(*change);
    if (tables_.start_kinds[anchor] == no_kind) try_piece(anchor);
  }
  candidates_.resize(end - candidates_.data());
}

}  // namespace sliding_block
