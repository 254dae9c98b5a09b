// Which of the ranked positions of one depth a beam keeps: the best of each stratum, up to its
// quota. A stratum's share falls with its distance from the goal, and what it cannot use goes to
// the others.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "search/anytime/ranking.h"

namespace sliding_block {

class Strata {
 public:
  explicit Strata(const Resources& resources) : resources_(resources) {}

  // To keep about `width` of them, of which there is at least one. `retreat` is the share of a
  // stratum against one that is a step nearer.
  void choose(std::span<const Buffer<Rank>> ranks, std::size_t width, double retreat);

  MoveCount least_distance() const { return least_distance_; }

  bool keeps(const Rank& rank) const {
    const Stratum& stratum = strata_[rank.stratum];
    return stratum.quota > 0 && rank.merit <= stratum.cutoff;
  }

  // True of about `count` of those that a stratum keeps, by their hash.
  bool is_in_sample(const Rank& rank, std::size_t count) const {
    constexpr Word lots = 1 << 16;
    return rank.merit % lots * strata_[rank.stratum].quota < count * lots;
  }

 private:
  struct Stratum {
    Buffer<Word> merits;
    MoveCount distance = 0;  // the least
    double share = 0;
    std::size_t quota = 0;
    Word cutoff = 0;
  };

  std::vector<Stratum*> fill(std::span<const Buffer<Rank>> ranks);
  void set_quotas(std::vector<Stratum*> filled, std::size_t width, double retreat);

  Resources resources_;
  std::vector<Stratum> strata_;
  MoveCount least_distance_ = 0;
};

}  // namespace sliding_block
