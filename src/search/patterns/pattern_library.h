// Chooses and builds the strongest databases that some effort can buy.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "search/patterns/abstraction.h"
#include "search/patterns/grouping.h"
#include "search/resources/resources.h"

namespace sliding_block {

// Each symmetry gives one more view of every partition, and each view costs the search time.
struct ViewLimits {
  std::size_t fresh;
  std::size_t in_all;
};

class PatternLibrary {
 public:
  using Database = std::shared_ptr<const PatternDatabase>;

  PatternLibrary(const Problem& problem, const Abstraction& abstraction,
                 const Resources& resources);

  // A few partitions for positions like the samples; none if the effort or the memory is too small.
  // The samples show where the present partitions are weak. So those are kept beside the new ones,
  // unless their tables are much smaller. In a batch they may come from the shelf instead.
  std::vector<Partition> choose(BuildEffort effort, ViewLimits views,
                                std::span<const Arrangement> samples,
                                std::span<const Partition> present = {});

  // Whether the effort and the free memory are enough for all these.
  bool can_afford(std::span<const Group> groups, BuildEffort effort) const;

  // On all threads. A database that is still held somewhere is not built again.
  std::vector<Database> build(std::span<const Group> groups);

  // Kinds that cannot reach their goals even when they are alone, if a database has shown that.
  // None of them can be spared. The puzzle then has no solution, and the partitions are of no use.
  std::optional<Group> stuck_group();

 private:
  using Members = Interference::Members;

  std::vector<Partition> choose_anew(BuildEffort effort, ViewLimits views,
                                     std::span<const Arrangement> samples,
                                     std::span<const Partition> present);
  void admit(const Database& database);
  Group group_of(Members members) const;
  void keep_strongest(std::size_t most_views, std::vector<Partition> present,
                      std::vector<Partition>& partitions) const;
  std::vector<std::vector<Group>> plan(Interference interference, double limit,
                                       std::size_t most_views, BuildEffort effort) const;

  const Problem& problem_;
  const Abstraction& abstraction_;
  Resources resources_;
  Arrangement start_;
  std::size_t symmetries_;
  std::vector<double> sizes_;  // by kind: its factor in the size of a table
  std::map<Group, std::weak_ptr<const PatternDatabase>> built_;
  std::optional<Group> stuck_;
};

}  // namespace sliding_block
