#include "search/study/state_space.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <numeric>
#include <span>
#include <string>
#include <utility>

#include "puzzle/names.h"
#include "search/exact/deepening.h"
#include "search/movegen/move_generator.h"
#include "search/study/solution_count.h"

namespace sliding_block {
namespace {

// A sweep is a breadth-first search that visits every position that some roots can reach. It reuses
// the exact search, with h = 0 and a goal test that no position passes, so each iteration covers
// the positions at one distance. Moves are reversible, so the latest three layers suffice to detect
// duplicates, and no others are kept (frontier search: Korf, Zhang, Thayer and Hohwald 2005).
class Sweep {
 public:
  // Is called once for each position, including the roots. Several threads call it at once.
  using Visit = std::function<void(KeySpan positions)>;

  // The engine's heuristic must be zero everywhere, and no root may be given twice.
  Sweep(Engine& engine, Keys roots, Visit visit, ClosedList& closed_list,
        const Resources& resources)
      : visit_(std::move(visit)),
        budget_(resources.budget),
        tuning_(resources.tuning),
        kept_(engine.key_width(), budget_),
        found_([this](KeySpan positions, Keys& /*passed*/) { visit_all(positions); },
               engine.key_width(), budget_),
        deepening_(std::move(roots), 0, {}, engine.searchers(), found_, closed_list, resources) {
    end_iteration();
    visit_all(deepest());
  }

  // Continues the current iteration for one turn. Returns whether that iteration is now complete.
  bool advance() {
    deepening_.deepen(deepening_.next_quota());
    if (!deepening_.is_between_iterations()) return false;
    if (!is_finished()) end_iteration();
    return true;
  }

  bool is_finished() const { return !deepening_.next(); }
  PositionCount visited() const { return visited_; }

  // The number of positions in each complete layer.
  const std::vector<PositionCount>& sizes() const { return sizes_; }
  MoveCount depth() const { return static_cast<MoveCount>(sizes_.size()) - 1; }

  // Returns the positions at `depth()`, and may be called only between iterations. Once the sweep
  // has finished, the result is empty if those positions were too many to keep.
  Keys deepest() const {
    Keys positions = copy_of_open_list();
    if (is_finished()) positions.append(kept_);
    return positions;
  }

 private:
  void visit_all(KeySpan positions) {
    visited_ += positions.size();
    if (visit_) visit_(positions);
  }

  // A layer turns out to be the last only after its positions have been expanded and discarded. So
  // a copy of each layer is kept, if the layer is small.
  void end_iteration() {
    sizes_.push_back(deepening_.open_list().size());
    kept_.clear();
    if (sizes_.back() <= tuning_.study.most_kept_of_layer) kept_ = copy_of_open_list();
  }

  Keys copy_of_open_list() const {
    Keys positions(kept_.width(), budget_);
    positions.reserve(deepening_.open_list().size());
    deepening_.open_list().sample(SIZE_MAX, positions);
    return positions;
  }

  Visit visit_;
  MemoryBudget& budget_;
  const Tuning& tuning_;
  std::atomic<PositionCount> visited_ = 0;
  Keys kept_;
  FoundGoals found_;
  Deepening deepening_;
  std::vector<PositionCount> sizes_;
};

// The mixing function of the SplitMix generator (Steele, Lea and Flood 2014).
constexpr Word mixed(Word word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

constexpr Word number_of(Cell cell) { return cell.row * longest_side + cell.column + 1; }

// By piece, in the order of the kinds: a number that depends on the seed and on the piece's kind. A
// kind is identified by the cell where its first piece starts.
std::vector<Word> salts_for(const Problem& problem, Seed seed) {
  std::vector<Word> salts;
  for (const Kind& kind : problem.kinds) {
    if (kind.starts.empty()) continue;
    const Word salt = mixed(mixed(static_cast<Word>(seed)) + number_of(kind.starts.front()));
    salts.insert(salts.end(), kind.pieces(), salt);
  }
  return salts;
}

// Picks one of the positions at random, and returns the puzzle that starts from it. There must be
// at least one position. Each position gets a hash of the seed and of where its pieces lie, and the
// lowest hash is picked. So the choice depends neither on the order of the positions nor on the
// encoding of their keys.
Puzzle sample_by_hash(KeySpan positions, Seed seed, const Problem& problem,
                      MoveGenerator& generator, const Resources& resources) {
  const std::vector<Word> salts = salts_for(problem, seed);
  constexpr std::size_t anchors_per_batch = 1 << 16;  // which bounds the memory for `anchors`
  const std::size_t batch_size = 1 + anchors_per_batch / (salts.size() + 1);
  Buffer<Spot> anchors(resources.budget);
  std::vector<Spot> chosen;
  std::optional<Word> lowest;
  while (!positions.empty()) {
    resources.clock.check();
    const std::size_t count = generator.locate_all(positions.first(batch_size), anchors).size();
    positions = positions.after(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const Spot> own(anchors.data() + i * salts.size(), salts.size());
      Word hash = 0;
      for (std::size_t piece = 0; piece < own.size(); ++piece)
        hash += mixed(salts[piece] + number_of(problem.floor.cell_at(own[piece])));
      if (lowest && *lowest <= hash) continue;
      lowest = hash;
      chosen.assign(own.begin(), own.end());
    }
  }
  Arrangement position = problem.start();
  auto next = chosen.begin();
  for (std::vector<Cell>& of_kind : position) {
    for (Cell& anchor : of_kind) anchor = problem.floor.cell_at(*next++);
  }
  return problem.started_at(position);
}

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
  Reach reach{no_keys(), no_keys()};
  std::mutex mutex;
  const auto collect_solved = [&](KeySpan positions) {
    Keys solved = no_keys();
    if (!is_unsolvable_) engine_->generator().select_solved(positions, solved);
    if (solved.empty()) return;
    const std::lock_guard lock(mutex);
    reach.solved.append(solved);
  };
  ClosedList none(resources_, ClosedList::no_depth);
  Sweep sweep(*engine_, engine_->canonical_start(), collect_solved, none, resources_);
  for (bool is_complete = true;; is_complete = sweep.advance()) {
    if (factory_.has_overflowed() || sweep.visited() > most) return std::nullopt;
    if (sweep.is_finished()) break;
    if (!is_complete) continue;
    if (!reach.fewest && !reach.solved.empty()) reach.fewest = sweep.depth();
    log_.prove_at_least(reach.fewest.value_or(sweep.depth() + 1));
    log_.reach(sweep.depth());
    log_.achieve("it had counted " +
                 counted(static_cast<std::int64_t>(sweep.visited()), "position") +
                 ", all those within " + counted(sweep.depth(), "move") + " of the start");
  }
  reach.by_distance = sweep.sizes();
  reach.farthest = sweep.deepest();
  return reach;
}

// Returns the positions that need `deepest` moves or, if there are none, those that need the most.
StateSpace::Layer StateSpace::sweep_back(MoveCount deepest, ClosedList& closed_list) {
  const auto copy_of = [&](KeySpan keys) {
    Keys copy = no_keys();
    copy.append(keys);
    return copy;
  };
  // If the start is the only solved position, this sweep would repeat the forward one.
  const MoveCount farthest = static_cast<MoveCount>(reach_->by_distance.size()) - 1;
  const bool is_repeat = reach_->fewest == 0 && reach_->solved.size() == 1;
  if (is_repeat && deepest >= farthest && !reach_->farthest.empty()) {
    resources_.counters.count(Event::ReusedSweep);
    return {farthest, copy_of(reach_->farthest)};
  }

  const PositionCount positions =
      std::accumulate(reach_->by_distance.begin(), reach_->by_distance.end(), PositionCount{0});
  const std::string all_counted =
      "it had counted all " + counted(static_cast<std::int64_t>(positions), "position");
  log_.achieve(all_counted);
  std::optional<Sweep> sweep(std::in_place, *engine_, copy_of(reach_->solved), nullptr, closed_list,
                             resources_);
  while (sweep->depth() < deepest && !sweep->is_finished()) {
    if (!sweep->advance() || sweep->is_finished()) continue;
    log_.reach(sweep->depth());
    log_.achieve(all_counted + ", and found some that take " + counted(sweep->depth(), "move"));
  }
  Layer layer{sweep->depth(), sweep->deepest()};
  if (!layer.positions.empty()) return layer;
  // The last layer was too large to keep. Its depth is now known, so a second sweep can stop there.
  sweep.reset();
  ClosedList none(resources_, ClosedList::no_depth);
  return sweep_back(layer.depth, none);
}

Census StateSpace::census() {
  Census census{reach_->by_distance, reach_->solved.size(), reach_->fewest};
  if (!census.fewest) return census;
  ClosedList closed_list(resources_, *census.fewest - 1);
  census.hardest = draw_from(sweep_back(no_maximum, closed_list), Seed{});
  census.shortest_solutions = count_solutions(engine_->canonical_start(), *census.fewest,
                                              engine_->generator(), closed_list, resources_);
  return census;
}

std::optional<RatedStart> StateSpace::draw(MoveCount fewest, Seed seed) {
  if (!reach_->fewest) return std::nullopt;
  ClosedList none(resources_, ClosedList::no_depth);
  return draw_from(sweep_back(fewest, none), seed);
}

RatedStart StateSpace::draw_from(const Layer& layer, Seed seed) {
  return {std::make_shared<Puzzle>(
              sample_by_hash(layer.positions, seed, problem_, engine_->generator(), resources_)),
          layer.depth};
}

}  // namespace sliding_block
