#include "search/study/sweep.h"

#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {

Sweep::Sweep(Engine& engine, KeySpan roots, Visit visit, ClosedList& closed_list,
             const Resources& resources)
    : visit_(std::move(visit)),
      budget_(resources.budget),
      tuning_(resources.tuning),
      kept_(engine.key_width(), budget_),
      found_([this](KeySpan positions, Keys& /*passed*/) { visit_all(positions); },
             engine.key_width(), budget_),
      deepening_(Keys(roots, budget_), 0, {}, engine.searchers(), found_, closed_list, resources) {
  end_iteration();
  visit_all(roots);
}

bool Sweep::advance() {
  deepening_.deepen(deepening_.next_quota());
  if (!deepening_.is_between_iterations()) return false;
  if (!is_finished()) end_iteration();
  return true;
}

Keys Sweep::deepest() const { return is_finished() ? Keys(kept_, budget_) : copy_of_open_list(); }

void Sweep::visit_all(KeySpan positions) {
  visited_ += positions.size();
  if (visit_) visit_(positions);
}

// A layer turns out to be the last only after its positions have been expanded and discarded. So a
// copy of each layer is kept, if the layer is small.
void Sweep::end_iteration() {
  sizes_.push_back(deepening_.open_list().size());
  kept_.clear();
  if (sizes_.back() <= tuning_.study.most_kept_of_layer) kept_ = copy_of_open_list();
}

Keys Sweep::copy_of_open_list() const {
  Keys positions(kept_.width(), budget_);
  positions.reserve(deepening_.open_list().size());
  deepening_.open_list().sample(SIZE_MAX, positions);
  return positions;
}

LastLayer sweep_back(Engine& engine, KeySpan solved, MoveCount deepest, ClosedList& closed_list,
                     ProgressLog& log, const Resources& resources) {
  const std::string achieved = log.achievement();
  std::optional<Sweep> sweep(std::in_place, engine, solved, nullptr, closed_list, resources);
  while (sweep->depth() < deepest && !sweep->is_finished()) {
    if (!sweep->advance() || sweep->is_finished()) continue;
    log.reach(sweep->depth());
    log.achieve(achieved + ", and found some that take " + counted(sweep->depth(), "move"));
  }
  LastLayer layer{sweep->deepest(), sweep->sizes()};
  if (!layer.positions.empty()) return layer;
  // The last layer was too large to keep. Its depth is now known, so a second sweep can stop there.
  sweep.reset();
  log.achieve(achieved);
  ClosedList none(resources, ClosedList::no_depth);
  return sweep_back(engine, solved, layer.depth(), none, log, resources);
}

// A piece's salt depends on the seed and on its kind. A kind is identified by the cell where its
// first piece starts.
RandomPick::RandomPick(const Problem& problem, Seed seed, MoveGenerator& generator,
                       const Resources& resources)
    : problem_(problem), generator_(generator), resources_(resources) {
  for (const Kind& kind : problem.kinds) {
    if (kind.starts.empty()) continue;
    const Word salt = mixed(mixed(static_cast<Word>(seed)) + number_of(kind.starts.front()));
    salts_.insert(salts_.end(), kind.pieces(), salt);
  }
}

void RandomPick::offer(KeySpan positions) {
  constexpr std::size_t anchors_per_batch = 1 << 16;  // which bounds the memory for `anchors`
  const std::size_t batch_size = 1 + anchors_per_batch / (salts_.size() + 1);
  Buffer<Spot> anchors(resources_.budget);
  while (!positions.empty()) {
    resources_.clock.check();
    const std::size_t count = generator_.locate_all(positions.first(batch_size), anchors).size();
    positions = positions.after(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const Spot> own(anchors.data() + i * salts_.size(), salts_.size());
      Word hash = 0;
      for (std::size_t piece = 0; piece < own.size(); ++piece)
        hash += mixed(salts_[piece] + number_of(problem_.floor.cell_at(own[piece])));
      if (lowest_ && *lowest_ <= hash) continue;
      lowest_ = hash;
      picked_.assign(own.begin(), own.end());
    }
  }
}

SharedPuzzle RandomPick::as_start() const {
  Arrangement position = problem_.start();
  auto next = picked_.begin();
  for (std::vector<Cell>& of_kind : position) {
    for (Cell& anchor : of_kind) anchor = problem_.floor.cell_at(*next++);
  }
  return std::make_shared<Puzzle>(problem_.started_at(position));
}

RatedStart draw_from(const LastLayer& layer, Seed seed, const Problem& problem,
                     MoveGenerator& generator, const Resources& resources) {
  RandomPick pick(problem, seed, generator, resources);
  pick.offer(layer.positions);
  return {pick.as_start(), layer.depth()};
}

}  // namespace sliding_block
