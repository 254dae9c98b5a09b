// Best-first width search (Lipovetzky and Geffner 2017). It is weighted A* (Pohl 1970), which
// always expands a position with the least g + w * h, but it keeps only the positions that are
// novel.
//
// Positions are compared with those of the same partition: the same h, and the same niche if there
// is a ranking (see ranking.h). A child is novel if the atom that its move has made is new in its
// partition, or else is new together with some atom of the parent. Pairs of atoms are far fewer
// than positions. So where h stays the same for long, the search tries each way of moving two
// pieces, and not each combination of all the pieces that have room to move.
//
// It moves in single steps whatever the metric, since distances in steps guide best. It runs on one
// thread, so the same settings always give the same solution.
#pragma once

#include <memory>

#include "search/control/method.h"
#include "search/exact/engine.h"

namespace sliding_block {

class WidthSearch final : public Method {
 public:
  struct Settings {
    double weight;
    Metric metric = Metric::Step;  // in which g is counted
    bool prunes = true;            // if not, and on a huge tray, every position is kept
  };

  // The problem's metric must be steps, and it must not start solved. The heuristic must be
  // consistent. Both must outlive the search.
  WidthSearch(const Problem& problem, const Heuristic& heuristic, const Settings& settings,
              const Resources& resources);
  ~WidthSearch() override;

  // If it runs out of positions after dropping some, it starts again with more levels. So it
  // returns Unsolvable only when it has seen every position.
  Turn take_turn(Effort effort) override;

 private:
  class Attempt;

  const Problem& problem_;
  const Heuristic& heuristic_;
  Settings settings_;
  Resources resources_;
  int levels_;  // how many times a pair of atoms may make a position novel; 0 for no limit
  GeneratorFactory factory_;
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace sliding_block
