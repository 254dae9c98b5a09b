// A database depends on the tray, the pieces and the goal, but not on the start. So the searches of
// a batch keep theirs on one shelf, and pool their effort: when all that they have asked for would
// buy much larger databases than the shelf holds, the next to ask builds those.
#pragma once

#include <list>
#include <mutex>
#include <span>
#include <tuple>
#include <vector>

#include "search/patterns/abstraction.h"

namespace sliding_block {

// Any number of threads may use it at once.
class PatternShelf {
 public:
  // Either some partitions, or else what to build some with.
  struct Offer {
    std::vector<Partition> partitions{};
    BuildEffort effort = 0;
    std::vector<Arrangement> samples{};  // from several searches
  };

  Offer ask(const Problem& problem, AbstractionId abstraction, BuildEffort effort,
            std::span<const Arrangement> samples);
  void put(const Problem& problem, AbstractionId abstraction, std::vector<Partition> partitions);
  void clear();

 private:
  // By kind, all of it but where its pieces start.
  using KindLabel = std::tuple<Shape, Mobility, Floor, std::size_t, std::vector<Cell>>;
  using Label = std::tuple<AbstractionId, Metric, Grid<Terrain>, std::vector<KindLabel>>;

  struct Stock {
    Label label;
    std::vector<Partition> partitions{};
    BuildEffort asked = 0;  // by all searches together
    BuildEffort spent = 0;  // on the latest partitions, which may still be in the making
    std::vector<Arrangement> samples{};
  };

  Stock& stock_for(const Problem& problem, AbstractionId abstraction);

  std::mutex mutex_;
  std::list<Stock> stocks_;  // the latest to be used first
};

}  // namespace sliding_block
