#include "search/study/state_space.h"

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/movegen/move_generator.h"
#include "search/study/solution_count.h"

namespace sliding_block {
namespace {

// A depth-first search with bitstate hashing (Holzmann 1998). Its only record of a position is one
// bit, chosen by a hash. Two positions may share a bit, and the stack forgets its older half when
// it is full, so positions can be missed. But none is counted twice, so the count is a lower bound.
// The search stops once that exceeds `most`.
PositionCount count_by_bitstate(const Problem& problem, MoveGenerator& generator,
                                PositionCount most, const Resources& resources) {
  const Tuning::Study& tuning = resources.tuning.study;
  const std::size_t width = generator.key_width();
  const std::size_t deepest = std::max<std::size_t>(2, tuning.bitstate_stack_words / width);
  Buffer<Word> seen = zeros<Word>(1 + most * tuning.bits_per_position / word_bits, resources);
  const auto is_new = [&](Key position) {
    const std::size_t bit = (hash_of(position.data(), width) >> 32) % (seen.size() * word_bits);
    const Word before = seen[bit / word_bits];
    seen[bit / word_bits] |= Word{1} << bit % word_bits;
    return seen[bit / word_bits] != before;
  };
  Keys stack(width, resources.budget);
  Keys parents(width, resources.budget);
  generator.append_key(problem.start(), KeyForm::Literal, stack);
  stack.keep_if(is_new);
  LayerExpander expander(generator, KeyForm::Literal, resources);
  PositionCount count = stack.size();
  while (count <= most && !stack.empty()) {
    const std::size_t below = stack.size() - std::min(stack.size(), tuning.bitstate_batch);
    parents.clear();
    parents.append(KeySpan(stack).after(below));
    stack.resize(below);
    expander.expand(parents, [&](KeySpan /*batch*/, const MoveList& /*moves*/, Keys& children) {
      children.keep_if(is_new);
      count += children.size();
      stack.append(children);
      if (stack.size() <= deepest) return;
      const KeySpan newer = KeySpan(stack).after(stack.size() - deepest / 2);
      std::copy_n(newer.words(), newer.size() * width, stack.words());
      stack.resize(newer.size());
    });
  }
  return count;
}

}  // namespace

bool surely_has_more_positions(const Problem& problem, PositionCount most,
                               const Resources& resources) {
  GeneratorFactory factory(problem, resources);
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  do {
    const std::unique_ptr<MoveGenerator> generator = factory.make(std::span(symmetries).first(1));
    if (count_by_bitstate(problem, *generator, most, resources) > most) return true;
  } while (factory.widen_if_overflowed());
  return false;
}

// If the keys turn out to be too short, the sweep starts again with longer ones. The backward sweep
// meets no new position, so its keys cannot overflow.
bool StateSpace::explore(PositionCount most) {
  resources_.counters.method = MethodId::BreadthFirst;
  do {
    engine_.emplace(problem_, zero_heuristic_, factory_, resources_, KeyForm::Literal);
    reach_ = sweep_out(most);
  } while (factory_.widen_if_overflowed());
  return reach_.has_value();
}

std::optional<StateSpace::Reach> StateSpace::sweep_out(PositionCount most) {
  Keys solved = no_keys();
  std::optional<MoveCount> fewest;
  std::mutex mutex;
  const auto collect_solved = [&](KeySpan positions) {
    Keys found = no_keys();
    if (!is_unsolvable_) engine_->generator().select_solved(positions, found);
    if (found.empty()) return;
    const std::lock_guard lock(mutex);
    solved.append(found);
  };
  ClosedList none(resources_, ClosedList::no_depth);
  Sweep sweep(*engine_, engine_->canonical_start(), collect_solved, none, resources_);
  const auto all_visited = [&] {
    return counted(static_cast<std::int64_t>(sweep.visited()), "position");
  };
  for (bool is_complete = true;; is_complete = sweep.advance()) {
    if (factory_.has_overflowed() || sweep.visited() > most) return std::nullopt;
    if (sweep.is_finished()) break;
    if (!is_complete) continue;
    if (!fewest && !solved.empty()) fewest = sweep.depth();
    log_.prove_at_least(fewest.value_or(sweep.depth() + 1));
    log_.reach(sweep.depth());
    log_.achieve("it had counted " + all_visited() + ", all those within " +
                 counted(sweep.depth(), "move") + " of the start");
  }
  log_.achieve("it had counted all " + all_visited());
  return Reach{std::move(solved), {sweep.deepest(), sweep.sizes()}, sweep.visited(), fewest};
}

// If the start is the only solved position, the backward sweep would repeat the forward one.
RatedStart StateSpace::draw(MoveCount fewest, Seed seed, ClosedList& closed_list) {
  const LastLayer& farthest = reach_->farthest;
  if (reach_->fewest == 0 && reach_->solved.size() == 1 && fewest >= farthest.depth() &&
      !farthest.positions.empty()) {
    resources_.counters.count(Event::ReusedSweep);
    return draw_from(farthest, seed, problem_, engine_->generator(), resources_);
  }
  return draw_from(sweep_back(*engine_, reach_->solved, fewest, closed_list, log_, resources_),
                   seed, problem_, engine_->generator(), resources_);
}

std::optional<RatedStart> StateSpace::draw(MoveCount fewest, Seed seed) {
  if (!is_solvable()) return std::nullopt;
  ClosedList none(resources_, ClosedList::no_depth);
  return draw(fewest, seed, none);
}

Census StateSpace::census() {
  Census census{reach_->farthest.sizes, reach_->solved.size(), reach_->fewest};
  if (!census.fewest) return census;
  ClosedList closed_list(resources_, *census.fewest - 1);
  census.hardest = draw(no_maximum, Seed{}, closed_list);
  census.shortest_solutions = count_solutions(engine_->canonical_start(), *census.fewest,
                                              engine_->generator(), closed_list, resources_);
  return census;
}

}  // namespace sliding_block
