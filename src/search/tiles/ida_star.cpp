#include "search/tiles/ida_star.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "search/control/checkpoint.h"

namespace sliding_block {

IdaStar::IdaStar(const Problem& problem, const TileTray& tray, const Resources& resources)
    : problem_(problem),
      tray_(tray),
      resources_(resources),
      own_moves_(problem, tray, Counted::PatternMoves, resources),
      all_moves_(problem, tray, Counted::AllMoves, resources),
      selector_(problem, own_moves_, resources),
      samples_{problem.start()} {}

Outcome IdaStar::take_turn(Effort /*size*/) {
  resources_.counters.heuristic = HeuristicId::Tiles;
  if (resources_.checkpoint != nullptr) catch_up_with(*resources_.checkpoint);
  strengthen_heuristic();
  strengthen_pruning();
  if (const MoveCount least = heuristic_->of(problem_.start()); least > bound_) {
    raise_bound_to(least);
    return {};
  }

  const StateCount before = resources_.counters.states;
  const TileGenerator generator(problem_, tray_, *automaton_, heuristic_->memo_width(),
                                room_for_a_batch());
  const std::optional<Bookmark> bookmark = bookmark_in(resources_.checkpoint);
  DepthFirstResult result =
      search_depth_first(problem_, generator, *heuristic_, bound_, expected_states_, resources_,
                         bookmark ? &*bookmark : nullptr);
  if (result.solution) return {Verdict::Solved, std::move(*result.solution)};

  expect_after(resources_.counters.states - before);
  if (!result.samples.empty()) samples_ = std::move(result.samples);
  raise_bound_to(bound_ + 1);
  return {};
}

// The note "iteration" has the bound and the expected states of the latest iteration. A later run
// repeats the first few iterations, for the samples by which it chooses its databases.
void IdaStar::catch_up_with(const Checkpoint& checkpoint) {
  const Checkpoint::Numbers saved = checkpoint.note("iteration");
  if (saved.empty() || std::cmp_greater(bound_, saved[0])) return;
  if (std::cmp_less(bound_, saved[0]) && expected_states_ < resources_.tuning.disk.states_to_repeat)
    return;
  bound_ = static_cast<MoveCount>(saved[0]);
  expected_states_ = saved[1];
  last_states_ = 0;
}

// The note "branch" has the spots from and to which each move of the bookmark goes.
std::optional<Bookmark> IdaStar::bookmark_in(Checkpoint* checkpoint) const {
  if (checkpoint == nullptr) return std::nullopt;
  const Checkpoint::Numbers saved = checkpoint->note("iteration");
  if (!saved.empty() && std::cmp_less(bound_, saved[0])) return std::nullopt;
  if (saved.empty() || std::cmp_greater(bound_, saved[0])) {
    checkpoint->set_note("iteration", {Word(bound_), expected_states_});
    checkpoint->set_note("branch", {});
    checkpoint->reach_safe_point();
  }
  const Floor floor = problem_.floor;
  Bookmark bookmark{
      {}, [checkpoint, floor](const std::vector<Move>& moves) {
        Checkpoint::Numbers spots;
        for (const Move& move : moves)
          spots.insert(spots.end(), {Word(floor.spot_of(move.from)), Word(floor.spot_of(move.to))});
        checkpoint->set_note("branch", std::move(spots));
        checkpoint->reach_safe_point();
      }};
  const Checkpoint::Numbers spots = checkpoint->note("branch");
  for (std::size_t i = 0; i + 1 < spots.size(); i += 2)
    bookmark.moves.push_back({floor.cell_at(Spot(spots[i])), floor.cell_at(Spot(spots[i + 1]))});
  return bookmark;
}

// Each call of each thread holds the children of one batch, at most four for each position.
Bytes IdaStar::room_for_a_batch() const {
  constexpr std::size_t memory_over_batches = 8;
  const std::size_t calls = std::size_t{resources_.threads.size()} * (bound_ + 1);
  return {resources_.budget.limit().count / memory_over_batches / all_directions.size() / calls};
}

// The next iteration is expected to grow as this one has.
void IdaStar::expect_after(StateCount states) {
  const double usual = resources_.tuning.tiles.usual_growth;
  const auto latest = static_cast<double>(states);
  const double growth = last_states_ > 0 ? std::min(usual, latest / last_states_) : usual;
  expected_states_ = static_cast<StateCount>(growth * latest);
  last_states_ = latest;
}

void IdaStar::strengthen_heuristic() {
  const Tuning::Tiles& tuning = resources_.tuning.tiles;
  const EntryCount for_pairs = tuning.first_entries * problem_.kinds.size() * tray_.cells();
  EntryCount entries = std::max(for_pairs, tuning.entries_per_state * expected_states_);
  if (entries >= tuning.entries_in_cache) entries *= tuning.factor_beyond_cache;
  if (entries < least_entries_) return;
  least_entries_ = resources_.tuning.databases.growth * entries;

  const ViewLimits views{
      entries < tuning.entries_in_cache ? tuning.new_sums_in_cache : tuning.new_sums,
      tuning.most_sums};
  const Puzzle& puzzle = problem_.puzzle;
  const bool has_few_goals = 100 * puzzle.goals.size() <= tuning.few_goals * puzzle.pieces.size();
  // The additive databases then get half of the effort, and those that count all moves double.
  std::vector<AdditiveSet> chosen = selector_.choose(
      has_few_goals && heuristic_ ? entries / 2 : entries, views, samples_, additive_);
  if (chosen.empty() && !heuristic_) resources_.budget.give_up();
  if (chosen.empty()) return;
  if (heuristic_) resources_.counters.count(Event::StrengthenedHeuristic);
  additive_ = std::move(chosen);

  if (has_few_goals) count_all_moves(2 * entries);
  if (!of_all_moves_.empty()) resources_.counters.count(Event::CountedAllMoves);
  // Of two sets with the same patterns only the first is used, so the stronger ones go first.
  std::vector<AdditiveSet> sets;
  for (const PatternSelector::Database& database : of_all_moves_) sets.push_back({database});
  sets.insert(sets.end(), additive_.begin(), additive_.end());
  heuristic_.emplace(problem_, std::move(sets));
  last_states_ = 0;
}

// Where many tiles have no goal, their moves are a large part of a solution. So the largest pattern
// of each additive set also gets a database that counts all moves, as far as the effort allows.
// Some patterns are far better for that than others, and the best few so far are kept.
void IdaStar::count_all_moves(EntryCount entries) {
  PatternSelector selector(problem_, all_moves_, resources_);
  const auto is_smaller = [](const auto& a, const auto& b) {
    return a->pattern.size() < b->pattern.size();
  };
  std::vector<Pattern> patterns;
  for (const AdditiveSet& set : additive_) {
    patterns.push_back((*std::max_element(set.begin(), set.end(), is_smaller))->pattern);
    if (!selector.can_afford(patterns, entries)) patterns.pop_back();
  }
  std::multimap<MoveCount, PatternSelector::Database, std::greater<>> by_sum;
  for (PatternSelector::Database& database : selector.build(patterns))
    of_all_moves_.push_back(std::move(database));
  for (const PatternSelector::Database& database : of_all_moves_)
    by_sum.emplace(database->sum_over(problem_, samples_), database);
  of_all_moves_.clear();
  for (const auto& [sum, database] : by_sum) {
    if (of_all_moves_.size() < resources_.tuning.tiles.databases_of_all_moves)
      of_all_moves_.push_back(database);
  }
}

// The smallest automaton forbids only undoing the last move. Each longer one saves about an eighth
// of the states, and one for more than 12 steps would not fit in the cache.
void IdaStar::strengthen_pruning() {
  const Tuning::Tiles& tuning = resources_.tuning.tiles;
  constexpr int step_and_back = 2;
  constexpr std::array longer_paths{6, 8, 10, 12};
  int steps = step_and_back;
  for (const int more : longer_paths) {
    const std::size_t paths = MoveAutomaton::paths_of(tray_, more);
    const StateCount states_per_path =
        more == longer_paths.front() ? tuning.states_per_short_path : tuning.states_per_long_path;
    if (paths * states_per_path <= expected_states_ &&
        paths * MoveAutomaton::memory_per_path.count <= resources_.budget.available().count) {
      steps = more;
    }
  }
  if (automaton_ && steps <= automaton_->steps()) return;
  if (steps > step_and_back) resources_.counters.count(Event::StrengthenedPruning);
  automaton_.emplace(tray_, steps, resources_);
}

// Colour the cells like a chessboard. Each move takes the hole to the other colour, so a solution's
// length has a fixed parity if all cells where the hole may end have one colour. It may end
// only on a cell that no fixed goal needs.
void IdaStar::raise_bound_to(MoveCount least) {
  const Cell hole = tray_.cell_at(lowest_cell(tray_.left_open_by(problem_.start())));
  bool can_end = false;
  for_each_bit(tray_.left_open_by(problem_.fixed_goals()), [&](Spot open) {
    const Offset gap = tray_.cell_at(open) - hole;
    can_end = can_end || (gap.rows + gap.columns + least) % 2 == 0;
  });
  bound_ = can_end ? least : least + 1;
}

}  // namespace sliding_block
