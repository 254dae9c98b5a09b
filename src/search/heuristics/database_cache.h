// Shares databases among the searches of a batch. A database depends on the tray, the pieces and
// the goal, but not on the start, so puzzles that differ only in their start can use the same ones.
//
// The cache also adds up the effort that those searches ask to spend. When the total would build
// much larger databases than the cache holds, the next search that asks is told to build them. Any
// number of threads may use the cache at once.
#pragma once

#include <list>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "search/heuristics/pattern_database.h"

namespace sliding_block {

class DatabaseCache {
 public:
  // Holds either cached additive sets, or else the effort and the samples with which the caller
  // should build new ones.
  struct Reply {
    std::vector<AdditiveSet> additive_sets{};
    EntryCount effort = 0;
    std::vector<Arrangement> samples{};  // from several searches
  };

  Reply ask(const Problem& problem, AbstractionId abstraction, EntryCount effort,
            std::span<const Arrangement> samples);
  void put(const Problem& problem, AbstractionId abstraction,
           std::vector<AdditiveSet> additive_sets);
  void clear();

 private:
  // Everything about a kind except where its pieces start.
  using KindKey = std::tuple<Shape, Mobility, Floor, std::size_t, std::vector<Cell>, bool>;
  using CacheKey = std::tuple<AbstractionId, Metric, Grid<Terrain>, std::vector<KindKey>>;

  struct Record {
    CacheKey key;
    std::vector<AdditiveSet> additive_sets{};
    EntryCount asked = 0;  // by all searches together
    EntryCount spent = 0;  // on the latest additive sets, whose build may not have ended
    std::vector<Arrangement> samples{};
  };

  Record& record_for(const Problem& problem, AbstractionId abstraction);

  std::mutex mutex_;
  std::list<Record> records_;  // the most recently used first
};

}  // namespace sliding_block
