// Pattern selection: chooses the strongest additive sets that can be built with a given effort, and
// builds their databases.
//
// The selector first measures which kinds get in each other's way (see interference.h). It then
// partitions the kinds into patterns that keep such kinds together, under a limit on the size of a
// table, and lowers that limit until the databases are affordable. It makes several different
// partitions if it can, since the maximum over several small additive sets is often stronger than
// one large set (Holte, Felner, Newton, Meshulam and Furcy 2006).
//
// The choice affects only the speed of the search: any additive set gives an admissible heuristic.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/heuristics/interference.h"
#include "search/heuristics/pattern_database.h"

namespace sliding_block {

// Limits on the number of views. An additive set has one view for each symmetry, and every view
// costs the search a lookup for each move.
struct ViewLimits {
  std::size_t of_new_sets;  // of newly built sets
  std::size_t in_all;       // including the older sets that are kept
};

class PatternSelector {
 public:
  using Database = std::shared_ptr<const PatternDatabase>;

  PatternSelector(const Problem& problem, const Abstraction& abstraction,
                  const Resources& resources);

  // Returns a few additive sets that are strong on positions like the samples, or none if the
  // effort or the memory is too small.
  //
  // The samples come from a search that uses the `present` sets, so they show where those sets are
  // weak, and the new sets complement them. The result therefore includes the present sets too,
  // unless their tables are much smaller than the new ones.
  std::vector<AdditiveSet> choose(EntryCount effort, ViewLimits views,
                                  std::span<const Arrangement> samples,
                                  std::span<const AdditiveSet> present = {});

  // Takes note of databases that were built elsewhere, as if it had built them itself.
  void remember(const Database& database);

  // Whether the effort and the free memory suffice to build the databases of all these patterns.
  bool can_afford(std::span<const Pattern> patterns, EntryCount effort) const;

  // Builds the databases, using all threads. A database that is still in use is not built again.
  std::vector<Database> build(std::span<const Pattern> patterns);

  // The same for whole additive sets, in one go, so that the threads can share the work.
  std::vector<AdditiveSet> build(const PatternSets& sets);

  // If a database has shown that some kinds cannot reach their goals even when they are alone on
  // the tray, returns those kinds. The set is minimal: no kind can be left out of it. The puzzle
  // then has no solution, and the additive sets must not be used.
  std::optional<Pattern> deadlocked_pattern();

 private:
  using Members = Interference::Members;

  Pattern pattern_of(Members members) const;
  void keep_strongest(std::size_t most_views, std::vector<AdditiveSet> present,
                      std::vector<AdditiveSet>& additive_sets) const;
  PatternSets plan(Interference interference, double limit, std::size_t most_views,
                   EntryCount effort) const;

  const Problem& problem_;
  const Abstraction& abstraction_;
  Resources resources_;
  Arrangement start_;
  std::size_t symmetries_;
  std::vector<double> sizes_;  // by kind: its factor in the size of a table
  std::map<Pattern, std::weak_ptr<const PatternDatabase>> built_;
  std::optional<Pattern> deadlocked_;
};

}  // namespace sliding_block
