#include "search/study/sweep.h"

#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {
namespace {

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

}  // namespace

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

// Each position gets a hash of the seed and of where its pieces lie, and the lowest hash is picked.
// So the choice depends neither on the order of the positions nor on the encoding of their keys.
RatedStart draw_from(const LastLayer& layer, Seed seed, const Problem& problem,
                     MoveGenerator& generator, const Resources& resources) {
  const std::vector<Word> salts = salts_for(problem, seed);
  constexpr std::size_t anchors_per_batch = 1 << 16;  // which bounds the memory for `anchors`
  const std::size_t batch_size = 1 + anchors_per_batch / (salts.size() + 1);
  Buffer<Spot> anchors(resources.budget);
  std::vector<Spot> chosen;
  std::optional<Word> lowest;
  for (KeySpan positions = layer.positions; !positions.empty();) {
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
  return {std::make_shared<Puzzle>(problem.started_at(position)), layer.depth()};
}

}  // namespace sliding_block
