#include "search/any/planner.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <tuple>

#include "core/position.h"
#include "system/memory.h"

namespace sliding_block {
namespace {

// The planner counts its effort in expansions of the route search. This many take as long as
// one state.
constexpr std::uint64_t expansions_per_state = 2;
// Cells of a piece's area, and cells that are updated between rounds, which take as long as one
// more expansion.
constexpr int area_per_expansion = 64;
constexpr std::size_t cells_per_expansion = 8;
// Expansions for each cell that are added to the budget, so that a few routes can cross even a
// very large tray.
constexpr std::int64_t extra_expansions_per_cell = 4;

// The planner's costs are whole numbers of steps.
using RouteCost = std::int32_t;
using Expansions = std::int64_t;  // of the route search: the unit of the planner's effort

constexpr RouteCost highest_cost = 1 << 30;
constexpr EntryCount entries_per_expansion = entries_per_effort / expansions_per_state;
constexpr Expansions expansions_per_clock_check = 64;

struct CellState {
  std::uint8_t on_routes = 0;  // how many routes of waiting pieces cross the cell
  std::uint8_t needed = 0;     // how many of those pieces need it now
  std::uint8_t failures = 0;   // how often it could not be cleared
  // For the route search: the last step and the cost of the cheapest route to this anchor.
  Direction arrival{};
  RouteCost cost = highest_cost;
};

struct RouteNode {
  RouteCost priority;  // the cost so far, plus an estimate of the rest
  RouteCost cost;
  bool goes_on;  // false if the route ends here
  Cell at;

  friend auto operator<=>(const RouteNode&, const RouteNode&) = default;
};

class Planner {
 public:
  Planner(const Puzzle& puzzle, Expansions effort, const Resources& resources)
      : puzzle_(puzzle),
        position_(puzzle),
        clock_(resources.clock),
        cells_(resources.budget, puzzle.size().area(), CellState{}),
        queue_(resources.budget),
        reached_(resources.budget),
        steps_(resources.budget),
        is_waiting_(puzzle.pieces.size()),
        is_finished_(puzzle.pieces.size()),
        effort_(effort) {}

  Expansions effort_left() const { return effort_; }

  std::optional<std::vector<Move>> run() {
    // The outermost goals come first, since pieces that lie there are least in the way. Goals
    // with a choice of places come last, and take what is left.
    std::vector<Goal> goals = puzzle_.goals;
    const Cell twice_centre{puzzle_.size().height - 1, puzzle_.size().width - 1};
    const auto remoteness = [&](const Goal& goal) {
      const Cell twice_place = Cell{} + (goal.places.front() - Cell{}) * 2;
      return goal.has_choice() ? -1 : steps_in(twice_place - twice_centre);
    };
    std::stable_sort(goals.begin(), goals.end(),
                     [&](const Goal& a, const Goal& b) { return remoteness(a) > remoteness(b); });

    while (effort_ > 0) {
      for (const Goal& goal : goals) mark_if_met(goal);
      for (const Goal& goal : goals) {
        if (effort_ > 0 && !position_.is_met(goal)) fill(goal);
        mark_if_met(goal);
      }
      if (position_.is_solved()) return std::vector(steps_.begin(), steps_.end());
      perturb(goals);
    }
    return std::nullopt;
  }

 private:
  // Costs are in steps, and apply for each cell that a piece enters unless they say otherwise.

  // A cell under another piece costs this much, plus that piece's area divided by the second
  // number, since a large piece is harder to move aside.
  static constexpr int cost_of_blocker = 2;
  static constexpr int blocker_area_divisor = 4;
  // The additional cost if that piece already fills a goal, since it would have to be put back.
  static constexpr int cost_of_finished_piece = 12;
  // The cost of each earlier failure to clear the cell, so that the next route avoids it.
  static constexpr int cost_of_failure = 2;
  // The cost of each cell of a waiting piece's route on which a blocker is left, since the
  // blocker will have to move again.
  static constexpr int cost_of_blocking_route = 3;
  // The cost of a change of direction, since straight routes make fewer slides.
  static constexpr int cost_of_turn = 2;
  // The route search adds to the Manhattan distance that distance divided by this number. Without
  // the addition, a single detour would make it explore all of an open floor.
  static constexpr int overestimate_divisor = 2;
  // Pieces that may wait for one another in a chain, which bounds the depth of the recursion.
  static constexpr int longest_chain = 12;
  // Between rounds, each cell's failures are divided by the first number, and one cell in so many
  // gets a failure at random. The next round then takes other routes.
  static constexpr int failure_decay = 2;
  static constexpr unsigned cells_per_random_failure = 4;

  CellState& at(Cell cell) { return cells_[cell.row * puzzle_.size().width + cell.column]; }

  // Two pieces can undo each other's work for ever. To prevent that, this changes the order of the
  // goals and the costs of the cells a little after each round.
  void perturb(std::vector<Goal>& goals) {
    std::swap(goals[random_() % goals.size()], goals[random_() % goals.size()]);
    for (CellState& cell : cells_)
      cell.failures = cell.failures / failure_decay +
                      static_cast<int>(random_() % cells_per_random_failure == 0);
    effort_ -= static_cast<Expansions>(goals.size() + cells_.size() / cells_per_expansion);
  }

  void mark_if_met(const Goal& goal) {
    if (const std::optional<PieceId> piece = position_.piece_that_meets(goal))
      is_finished_[index_of(*piece)] = true;
  }

  PieceId piece_for(const Goal& goal) {
    if (goal.piece) return *goal.piece;
    const auto mismatch = [&](PieceId piece) {
      return std::tuple(likeness_of(puzzle_.piece(piece)) != likeness_of(goal),
                        bool{is_finished_[index_of(piece)]},
                        steps_in(position_.anchor_of(piece) - goal.places.front()));
    };
    PieceId best{};
    for (std::size_t i = 1; i < puzzle_.pieces.size(); ++i, --effort_) {
      if (mismatch(static_cast<PieceId>(i)) < mismatch(best)) best = static_cast<PieceId>(i);
    }
    return best;
  }

  // Of a choice of places, the one with the cheapest route. Places under pieces that fill their own
  // goals are left out, unless there are no others. Without a route, any place is tried.
  Cell place_for(const Goal& goal) {
    if (!goal.has_choice()) return goal.places.front();
    const Shape& shape = puzzle_.shape(goal.shape);
    std::vector<Cell> places;
    for (const Cell place : goal.places) {
      bool is_vacant = true;
      shape.for_each_cell_at(place, [&](Cell cell) {
        const std::optional<PieceId> owner = position_.piece_on(cell);
        is_vacant = is_vacant && !(owner && is_finished_[index_of(*owner)]);
      });
      if (is_vacant) places.push_back(place);
      effort_ -= 1 + shape.area() / area_per_expansion;
    }
    std::vector<Direction> route;
    if (!places.empty()) route = cheapest_route(*goal.piece, places);
    if (route.empty()) return goal.places.begin()[random_() % goal.places.size()];
    Cell end = position_.anchor_of(*goal.piece);
    for (const Direction direction : route) end = end + direction;
    return end;
  }

  // The goal's cells are cleared first. Otherwise the arriving piece could trap the pieces on them.
  void fill(const Goal& goal) {
    const PieceId piece = piece_for(goal);
    const Shape& shape = puzzle_.shape(goal.shape);
    const Cell place = place_for(goal);
    shape.for_each_cell_at(place, [&](Cell cell) { ++at(cell).needed; });
    shape.for_each_cell_at(place, [&](Cell cell) {
      const PieceId owner = position_.piece_on(cell).value_or(piece);
      if (owner != piece) move_piece(owner, {}, 0);
    });
    move_piece(piece, {&place, 1}, 0);
    shape.for_each_cell_at(place, [&](Cell cell) { --at(cell).needed; });
  }

  // Moves the piece to one of the destinations or, if there are none, off the cells that are
  // needed. Returns whether the piece moved and arrived; if not, it may have stopped halfway.
  // `chain` counts the pieces that are waiting for this one.
  bool move_piece(PieceId piece, std::span<const Cell> destinations, int chain) {
    const std::vector<Direction> route = cheapest_route(piece, destinations);
    const Cell start = position_.anchor_of(piece);
    const auto count_route = [&](int change) {
      Cell from = start;
      for (const Direction direction : route) {
        for_each_ahead(piece, from, direction, [&](Cell cell) { at(cell).on_routes += change; });
        from = from + direction;
      }
    };
    is_waiting_[index_of(piece)] = true;
    count_route(1);
    const bool arrived = std::all_of(route.begin(), route.end(), [&](Direction direction) {
      return force_step(piece, direction, chain);
    });
    count_route(-1);
    is_waiting_[index_of(piece)] = false;
    return arrived && !route.empty();
  }

  // Moves the blocking pieces aside, and then takes the step if it has become possible.
  bool force_step(PieceId piece, Direction direction, int chain) {
    const Cell from = position_.anchor_of(piece);
    for_each_ahead(piece, from, direction, [&](Cell cell) { ++at(cell).needed; });
    bool is_stuck = false;
    for_each_ahead(piece, from, direction, [&](Cell cell) {
      const std::optional<PieceId> blocker = position_.piece_on(cell);
      if (!blocker || is_stuck) return;
      is_stuck = chain == longest_chain || !move_piece(*blocker, {}, chain + 1);
      at(cell).failures += is_stuck && at(cell).failures < UINT8_MAX ? 1 : 0;
    });
    for_each_ahead(piece, from, direction, [&](Cell cell) { --at(cell).needed; });
    if (!position_.can_step(piece, from, direction)) return false;

    position_.place(piece, from + direction);
    is_finished_[index_of(piece)] = false;
    steps_.push_back({from, from + direction});
    return true;
  }

  template <class Visit>
  void for_each_ahead(PieceId piece, Cell from, Direction direction, Visit visit) const {
    for (const Offset offset : position_.rule_of(piece).edge(direction))
      visit(from + offset + direction);
  }

  // Weighted A* over the anchors of one piece. The destinations must be in reading order. The
  // result is empty if there is no route.
  std::vector<Direction> cheapest_route(PieceId piece, std::span<const Cell> destinations) {
    const Floor target =
        destinations.empty() ? Floor{{}, puzzle_.size()} : Floor::round(destinations);
    const Cell start = position_.anchor_of(piece);
    for (const Cell cell : reached_) at(cell).cost = highest_cost;
    reached_.clear();
    queue_.clear();
    reach(start, 0, Direction{}, target);
    const Expansions effort_each = 1 + puzzle_.shape_of(piece).area() / area_per_expansion;
    for (; !queue_.empty() && effort_ > 0; effort_ -= effort_each) {
      if (effort_ % expansions_per_clock_check < effort_each) clock_.check();
      std::pop_heap(queue_.begin(), queue_.end(), std::greater());
      const RouteNode best = queue_.back();
      queue_.pop_back();
      if (!best.goes_on || std::binary_search(destinations.begin(), destinations.end(), best.at))
        return route_between(start, best.at);
      if (best.cost > at(best.at).cost) continue;
      if (const auto cost = destinations.empty() ? cost_of_staying(piece, best.at) : std::nullopt)
        push({best.cost + *cost, best.cost + *cost, false, best.at});
      for (const Direction direction : all_directions) {
        const RouteCost turn =
            best.at != start && at(best.at).arrival != direction ? cost_of_turn : 0;
        if (const std::optional<RouteCost> cost = cost_of_step(piece, best.at, direction))
          reach(best.at + direction, best.cost + *cost + turn, direction, target);
      }
    }
    return {};
  }

  // Records a route to the anchor `cell`, unless one that is as cheap is known. The rest of the
  // route is estimated by the distance to `target`, a rectangle that holds all its possible ends.
  void reach(Cell cell, RouteCost cost, Direction arrival, const Floor& target) {
    CellState& state = at(cell);
    if (state.cost <= cost) return;
    if (state.cost == highest_cost) reached_.push_back(cell);
    state.cost = cost;
    state.arrival = arrival;
    const RouteCost gap = steps_in(target.nearest_to(cell) - cell);
    push({cost + gap + gap / overestimate_divisor, cost, true, cell});
  }

  void push(RouteNode candidate) {
    queue_.push_back(candidate);
    std::push_heap(queue_.begin(), queue_.end(), std::greater());
  }

  std::vector<Direction> route_between(Cell start, Cell end) {
    std::vector<Direction> route;
    for (; end != start; end = end + opposite(route.back())) route.push_back(at(end).arrival);
    std::reverse(route.begin(), route.end());
    return route;
  }

  // Returns nothing if the piece's rule forbids the step, or if a waiting piece is in the way.
  std::optional<RouteCost> cost_of_step(PieceId piece, Cell from, Direction direction) {
    if (!position_.rule_of(piece).may_step(from, direction)) return std::nullopt;
    std::int64_t cost = 1;
    for (const Offset offset : position_.rule_of(piece).edge(direction)) {
      const Cell cell = from + offset + direction;
      cost += cost_of_failure * at(cell).failures;
      const PieceId owner = position_.piece_on(cell).value_or(piece);
      if (owner == piece) continue;
      if (is_waiting_[index_of(owner)]) return std::nullopt;
      cost += cost_of_blocker + puzzle_.shape_of(owner).area() / blocker_area_divisor;
      cost += is_finished_[index_of(owner)] ? cost_of_finished_piece : 0;
    }
    return static_cast<RouteCost>(std::min<std::int64_t>(cost, highest_cost / 4));
  }

  // The cost of leaving the piece at this anchor. Returns nothing if it would cover a needed cell.
  std::optional<RouteCost> cost_of_staying(PieceId piece, Cell anchor) {
    RouteCost cost = 0;
    bool is_in_the_way = false;
    puzzle_.shape_of(piece).for_each_cell_at(anchor, [&](Cell cell) {
      cost += at(cell).on_routes > 0 ? cost_of_blocking_route : 0;
      is_in_the_way = is_in_the_way || at(cell).needed > 0;
    });
    return is_in_the_way ? std::nullopt : std::optional(cost);
  }

  const Puzzle& puzzle_;
  Position position_;
  Clock& clock_;
  Buffer<CellState> cells_;
  Buffer<RouteNode> queue_;
  Buffer<Cell> reached_;
  Buffer<Move> steps_;
  std::vector<bool> is_waiting_;   // by piece: whether it is partway along a route
  std::vector<bool> is_finished_;  // by piece: whether it fills a goal
  Expansions effort_;              // what is left
  std::minstd_rand random_;        // gives the same numbers on every run and with every library
};

}  // namespace

bool has_room_to_plan(const Problem& problem, const Tuning::Any& tuning) {
  constexpr int most_cells_per_hole = 8;
  return problem.holes >=
         std::max(tuning.least_holes_to_plan, problem.floor_cells / most_cells_per_hole);
}

std::optional<std::vector<Move>> plan(const Puzzle& puzzle, Effort effort,
                                      const Resources& resources) {
  Charge for_position(resources.budget);
  for_position.add({sizeof(PieceId) * puzzle.size().area()});
  const Expansions allowed = static_cast<Expansions>(effort * expansions_per_state) +
                             extra_expansions_per_cell * puzzle.size().area();
  Planner planner(puzzle, allowed, resources);
  std::optional<std::vector<Move>> steps = planner.run();
  resources.counters.other_work += (allowed - planner.effort_left()) * entries_per_expansion;
  return steps;
}

Turn Planning::take_turn(Effort effort) {
  constexpr Effort last_turn = 1 << 22;  // The planner seldom solves a puzzle with more.
  if (const auto steps = plan(incumbent_.problem().puzzle, effort, resources_))
    incumbent_.offer_steps(*steps, Event::SolvedByPlanner);
  return effort < last_turn ? Status::InProgress : Status::GaveUp;
}

}  // namespace sliding_block
