// What every search that stores positions runs on: a move generator, a heuristic and the searchers.
// Canonical keys use only those symmetries under which the heuristic stays the same.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "search/exact/recursion.h"
#include "search/movegen/generator_factory.h"

namespace sliding_block {

class Engine {
 public:
  // The problem and the heuristic must outlive the engine.
  Engine(const Problem& problem, const Heuristic& heuristic, const GeneratorFactory& factory,
         const Resources& resources, KeyForm form = KeyForm::Canonical);

  const Problem& problem() const { return problem_; }
  const Heuristic& heuristic() const { return searchers_.heuristic(); }
  MoveGenerator& generator() { return *generator_; }
  Searchers& searchers() { return searchers_; }
  std::size_t key_width() const { return generator_->key_width(); }
  std::size_t key_capacity() const { return key_capacity_; }  // see GeneratorFactory
  MoveCount start_h() const { return start_h_; }

  Keys no_keys() const { return {key_width(), budget_}; }
  Keys start(KeyForm form = KeyForm::Canonical);

  // Unpacks the keys. This replaces the generator's current batch.
  std::vector<Arrangement> decode(KeySpan keys) {
    return arrangements_of(keys, *generator_, problem_, budget_);
  }

 private:
  const Problem& problem_;
  MemoryBudget& budget_;
  std::size_t key_capacity_;
  MoveCount start_h_;
  std::vector<Symmetry> symmetries_;
  std::unique_ptr<MoveGenerator> generator_;
  Searchers searchers_;
};

}  // namespace sliding_block
