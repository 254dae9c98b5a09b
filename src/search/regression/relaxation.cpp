#include "search/regression/relaxation.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "system/limit_reached.h"

namespace sliding_block {

bool Relaxation::consider(const PartialState& state, MoveCount moves) {
  constexpr EntryCount entries_per_piece = 8;
  work_on_state_ = 0;
  add_work(entries_per_piece * stands_.pieces());
  state_ = state;
  movers_ = leader_ = routes_.leader() ? only(*routes_.leader()) : 0;
  least_moves_ = 0;
  for (int piece = 0; piece < stands_.pieces(); ++piece) {
    const Anchor anchor = state.anchors[piece];
    need_[piece] =
        piece == routes_.leader() ? routes_.steps_to(state.route, anchor) : need_of(piece, anchor);
    least_moves_ += need_[piece];
    if (need_[piece] > 0) movers_ |= only(piece);
  }
  spare_ = moves - least_moves_;
  if (spare_ < 0) return false;
  for (int piece = 0; piece < stands_.pieces(); ++piece) {
    if (piece != routes_.leader())
      list_options(piece, state.anchors[piece], movers_, need_[piece] + spare_, options_[piece]);
  }
  return true;
}

// The anchor is nowhere for a piece that is unplaced. One that cannot move has no way at all.
MoveCount Relaxation::need_of(int piece, Anchor anchor) const {
  constexpr MoveCount impossible = 1 << 16;
  const WayLists& lists = routes_.lists();
  const WayListId list = routes_.list_of(state_.route, piece);
  const auto is_admitted = [&](Anchor end) {
    return anchor == nowhere ? state_.admits(piece, end, stands_) : end == anchor;
  };
  if (lists.may_stay(list) && is_admitted(stands_.start_of(piece))) return 0;
  MoveCount least = lists.too_long(list).empty() ? impossible : lists.too_long(list)[0].moves;
  if (anchor != nowhere) {
    const std::span<const Way> ways = lists.to(list, anchor);
    return ways.empty() ? std::max(least, stands_.at(piece, anchor).distance) : ways[0].moves;
  }
  for (const Anchor end : stands_.reach_of(piece)) {
    if (stands_.at(piece, end).distance >= least) break;
    const std::span<const Way> ways = lists.to(list, end);
    if (!ways.empty() && is_admitted(end)) least = std::min(least, ways[0].moves);
  }
  return least;
}

// Lists the ways that cost at most so much, if each blocker that is not yet a mover costs one move.
void Relaxation::list_options(int piece, Anchor anchor, PieceSet movers, MoveCount most,
                              std::vector<Option>& options) {
  options.clear();
  if (most == 0) return;
  const WayLists& lists = routes_.lists();
  const WayListId list = routes_.list_of(state_.route, piece);
  const auto add = [&](std::span<const Way> ways, const CellSet& end_cells, MoveCount distance) {
    work_ += 1 + ways.size();
    for (Way way : ways) {
      way.moves = std::max(way.moves, distance);
      way.blockers &= ~movers;
      if (way.moves + count_pieces(way.blockers) > most) continue;
      const auto is_no_worse = [&](const Option& other) {
        return other.way.end == way.end && other.way.is_no_worse_than(way);
      };
      if (std::none_of(options.end() - std::min(options.size(), ways.size()), options.end(),
                       is_no_worse))
        options.push_back({end_cells, way});
    }
  };
  if (anchor != nowhere) {
    add(lists.to(list, anchor), {}, 0);
    return add(lists.too_long(list), {}, stands_.at(piece, anchor).distance);
  }
  for (const Anchor end : stands_.reach_of(piece)) {
    const Stand& stand = stands_.at(piece, end);
    if (stand.distance > most) break;
    if (!meet(stand.cells, state_.used)) add(lists.to(list, end), stand.cells, 0);
  }
  add(lists.too_long(list), {}, 0);
}

void Relaxation::report_work() {
  constexpr EntryCount always_allowed = 1 << 20;
  Counters& counters = resources_.counters;
  counters.other_work += work_;
  work_on_state_ += std::exchange(work_, 0);
  resources_.clock.check();
  if (work_on_state_ > std::max(always_allowed, counters.effort() * entries_per_effort / 4))
    throw LimitReached("a position has too many moves");
}

bool Relaxation::is_feasible() {
  return choose_ways(movers_ & ~leader_, movers_, state_.used, spare_);
}

// The other pieces go the same ways to both states, so their options need not be listed again.
bool Relaxation::is_feasible_before(const Undoing& move) {
  constexpr EntryCount entries_per_test = 4;
  work_ += entries_per_test;
  const int piece = move.piece;
  const bool is_leader = piece == routes_.leader();
  MoveCount need = is_leader ? routes_.steps_to(move.route, move.from) : need_of(piece, move.from);
  const MoveCount spare = spare_ + need_[piece] - 1 - need - count_pieces(move.blockers & ~movers_);
  if (spare < 0) return false;
  const PieceSet others = (movers_ | move.blockers) & ~only(piece);
  if (is_leader) return choose_ways(others, others | leader_, move.used, spare);

  const PieceSet movers = others | (need > 0 ? only(piece) : 0);
  list_options(piece, move.from, others, need + spare, options_before_);
  if (need > 0 && options_before_.empty()) return false;
  const auto exchange = [&] {
    std::swap(need, need_[piece]);
    std::swap(options_before_, options_[piece]);
  };
  exchange();
  const bool is_feasible = choose_ways(movers & ~leader_, movers, move.used, spare);
  exchange();
  return is_feasible;
}

// Each mover has been charged its need, or one move if it had none. Before a piece chooses, the
// least further costs of all the undecided ones are added up. A blocker counts there only for the
// first piece whose cheapest ways may need it.
bool Relaxation::choose_ways(PieceSet undecided, PieceSet movers, const CellSet& taken,
                             MoveCount spare) {
  if (undecided == 0) return true;
  const auto detour = [&](int piece, const Way& way) {
    return way.moves - std::max(need_[piece], 1);
  };
  int chooser = 0;
  int fewest_options = INT32_MAX;
  MoveCount further = 0;
  PieceSet counted = movers;
  for (PieceSet rest = undecided; rest != 0; rest &= rest - 1) {
    const int piece = lowest_cell(rest);
    int open = 0;
    MoveCount least = spare + 1;
    PieceSet blockers = 0;
    add_work(2 + options_[piece].size());
    for (const auto& [end_cells, way] : options_[piece]) {
      const MoveCount extra = detour(piece, way);
      if (extra + count_pieces(way.blockers & ~movers) > spare || meet(end_cells, taken)) continue;
      ++open;
      if (extra < least) blockers |= way.blockers;
      least = std::min(least, extra + count_pieces(way.blockers & ~counted));
    }
    further += least;
    if (further > spare) return false;
    if (least > 0) counted |= blockers;
    if (open < fewest_options) std::tie(fewest_options, chooser) = std::pair(open, piece);
  }
  for (const auto& [end_cells, way] : options_[chooser]) {
    const PieceSet fresh = way.blockers & ~movers;
    const MoveCount cost = detour(chooser, way) + count_pieces(fresh);
    if (cost <= spare && !meet(end_cells, taken) &&
        choose_ways((undecided | fresh) & ~only(chooser) & ~leader_steps_aside, movers | fresh,
                    taken | end_cells, spare - cost))
      return true;
  }
  return false;
}

}  // namespace sliding_block
