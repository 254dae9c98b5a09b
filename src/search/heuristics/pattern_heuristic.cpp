#include "search/heuristics/pattern_heuristic.h"

#include <algorithm>
#include <set>
#include <utility>

namespace sliding_block {
namespace {

Pattern kinds_in(const PatternViews& views) {
  std::set<KindId> kinds;
  for (const PatternViews::Lookup& lookup : views.lookups())
    kinds.insert(lookup.pattern.begin(), lookup.pattern.end());
  return {kinds.begin(), kinds.end()};
}

}  // namespace

// The arrays into which a batch's scratch space is divided.
struct PatternHeuristic::Workspace {
  std::size_t positions;
  Spot* anchors;          // by kind, position and piece
  std::int32_t* indices;  // by lookup and position
  MoveCount* sums;        // by view and position
  MoveCount* before;      // by position: the largest sum
  MoveCount* after;       // by move: the largest sum in the child
  Spot* rows;             // by move: where its piece's offsets begin, among its kind's
  Spot* wanted;           // the moves that the view in hand must look up
  Spot* entries;          // for each of those: the index of its entry
};

PatternHeuristic::PatternHeuristic(const Problem& problem, std::vector<AdditiveSet> additive_sets,
                                   const Resources& resources)
    : problem_(problem),
      views_(problem, std::move(additive_sets)),
      kinds_(kinds_in(views_)),
      others_(problem, resources, kinds_),
      first_piece_(problem.kinds.size(), in_no_pattern) {
  for (const KindId kind : kinds_)
    first_piece_[index_of(kind)] = std::exchange(pieces_, pieces_ + problem.kind(kind).pieces());
}

// The arrays start as zeros.
PatternHeuristic::Workspace PatternHeuristic::workspace_for(const Batch& batch,
                                                            std::size_t moves) const {
  const std::size_t positions = batch.positions.size();
  const std::size_t lookups = views_.lookups().size() + 1;
  batch.scratch.assign((pieces_ + lookups + views_.size() + 1) * positions + 4 * moves, 0);
  Spot* rest = batch.scratch.data();
  const auto take = [&](std::size_t count) { return std::exchange(rest, rest + count); };
  return {.positions = positions,
          .anchors = take(pieces_ * positions),
          .indices = take(lookups * positions),
          .sums = take(views_.size() * positions),
          .before = take(positions),
          .after = take(moves),
          .rows = take(moves),
          .wanted = take(moves),
          .entries = take(moves)};
}

void PatternHeuristic::look_up_positions(const Batch& batch, const Workspace& space) const {
  const std::size_t positions = space.positions;
  const Spot spots = problem_.floor.spots();
  const auto anchors_of = [&](KindId kind) {
    return space.anchors + first_piece_[index_of(kind)] * positions;
  };
  for (const KindId kind : kinds_) batch.generator.locate(kind, anchors_of(kind));

  std::int32_t* indices = space.indices;
  for (const PatternViews::Lookup& lookup : views_.lookups()) {
    for (const KindId kind : lookup.pattern) {
      const std::size_t pieces = problem_.kind(kind).pieces();
      const PatternViews::Index* offsets = views_.terms(lookup.view)[index_of(kind)].offsets;
      for (std::size_t piece = 0; piece < pieces; ++piece, offsets += spots) {
        const Spot* const anchors = anchors_of(kind) + piece;
        for (std::size_t i = 0; i < positions; ++i) indices[i] += offsets[anchors[i * pieces]];
      }
    }
    MoveCount* const sums = space.sums + lookup.view * positions;
    for (std::size_t i = 0; i < positions; ++i) sums[i] += lookup.moves[indices[i]];
    indices += positions;
  }
  for (std::size_t view = 0; view < views_.size(); ++view) {
    for (std::size_t i = 0; i < positions; ++i)
      space.before[i] = std::max(space.before[i], space.sums[view * positions + i]);
  }
}

// A move changes one offset in one lookup of each view, so a child's sums follow from its parent's.
// The first loop finds which piece of its kind each move moves, if any kind has several pieces.
void PatternHeuristic::look_up_moves(std::span<const BatchMove> moves,
                                     const Workspace& space) const {
  const std::size_t positions = space.positions;
  for (std::size_t i = 0; i < moves.size() && pieces_ > kinds_.size(); ++i) {
    const BatchMove& move = moves[i];
    const Spot* anchor = space.anchors + first_piece_[index_of(move.kind)] * positions +
                         move.parent * problem_.kind(move.kind).pieces();
    for (; *anchor != move.from; ++anchor) space.rows[i] += problem_.floor.spots();
  }
  for (std::size_t i = 0; i < moves.size(); ++i) space.after[i] = space.before[moves[i].parent] - 1;
  for (std::size_t view = 0; view < views_.size(); ++view) raise_by_view(view, moves, space);
}

// A move raises a sum by at most one, so most views cannot beat the largest so far. Each of the
// other entries is likely to be a cache miss, and they are all fetched before any is read.
void PatternHeuristic::raise_by_view(std::size_t view, std::span<const BatchMove> moves,
                                     const Workspace& space) const {
  const PatternViews::Term* const terms = views_.terms(view);
  const MoveCount* const sums = space.sums + view * space.positions;
  std::size_t wanted = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    space.wanted[wanted] = static_cast<Spot>(i);
    wanted += sums[moves[i].parent] >= space.after[i] ? 1 : 0;
  }
  const auto entry_before = [&](const BatchMove& move, const PatternViews::Term& term) {
    return space.indices[term.lookup * space.positions + move.parent];
  };
  for (std::size_t k = 0; k < wanted; ++k) {
    const BatchMove& move = moves[space.wanted[k]];
    const PatternViews::Term& term = terms[index_of(move.kind)];
    const PatternViews::Index* const offsets = term.offsets + space.rows[space.wanted[k]];
    space.entries[k] = entry_before(move, term) + offsets[move.to] - offsets[move.from];
    prefetch(term.moves + space.entries[k]);
  }
  for (std::size_t k = 0; k < wanted; ++k) {
    const BatchMove& move = moves[space.wanted[k]];
    const PatternViews::Term& term = terms[index_of(move.kind)];
    const MoveCount change = term.moves[space.entries[k]] - term.moves[entry_before(move, term)];
    MoveCount& after = space.after[space.wanted[k]];
    after = std::max(after, sums[move.parent] + change);
  }
}

void PatternHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                                  ByDeltaF<MoveList>& lists) const {
  const auto is_other = [&](const BatchMove& move) {
    return first_piece_[index_of(move.kind)] == in_no_pattern;
  };
  BatchMove* const others_end = std::partition(moves.begin(), moves.end(), is_other);
  const std::span<const BatchMove> pattern_moves(others_end, moves.end());
  const Workspace space = workspace_for(batch, pattern_moves.size());
  look_up_positions(batch, space);
  look_up_moves(pattern_moves, space);
  distribute_moves(pattern_moves, lists, [&](const BatchMove& move) {
    return 1 + space.after[&move - pattern_moves.data()] - space.before[move.parent];
  });

  moves.resize(others_end - moves.begin());
  if (!moves.empty()) others_.sort_moves(batch, moves, lists);
}

}  // namespace sliding_block
