#include "search/exact/engine.h"

namespace sliding_block {
namespace {

// The first symmetry is the identity.
std::vector<Symmetry> symmetries_to_use(const Problem& problem, const Heuristic& heuristic,
                                        bool wants_all) {
  std::vector<Symmetry> symmetries = symmetries_respected_by(heuristic, problem);
  if (!wants_all) symmetries.erase(symmetries.begin() + 1, symmetries.end());
  return symmetries;
}

}  // namespace

Engine::Engine(const Problem& problem, const Heuristic& heuristic, const GeneratorFactory& factory,
               const Resources& resources, KeyForm form)
    : problem_(problem),
      budget_(resources.budget),
      key_capacity_(factory.key_capacity()),
      start_h_(heuristic.of(problem.start())),
      symmetries_(symmetries_to_use(problem, heuristic,
                                    form == KeyForm::Canonical && resources.tuning.uses.symmetry)),
      generator_(factory.make(symmetries_)),
      searchers_(problem, *generator_, heuristic, budget_) {
  Counters& counters = resources.counters;
  counters.heuristic = heuristic.id();
  if (!fits_bit_generator(problem)) {
    counters.count(Event::UsedSparseKeys);
    return;
  }
  if (problem.floor.spots() > word_bits) counters.count(Event::UsedDoubleWords);
  if (symmetries_.size() > 1) counters.count(Event::UsedSymmetry);
}

Keys Engine::start(KeyForm form) {
  Keys key = no_keys();
  generator_->append_key(problem_.start(), form, key);
  return key;
}

}  // namespace sliding_block
