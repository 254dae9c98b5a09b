#include "search/anytime/beam.h"

#include <array>
#include <mutex>

#include "search/anytime/fingerprint_set.h"
#include "search/anytime/levels.h"
#include "search/anytime/strata.h"

namespace sliding_block {
namespace {

// Positions are remembered for one to two generations of so many moves.
constexpr MoveCount generation = 32;
constexpr std::size_t sample_of_stratum = 64;

class Beam {
 public:
  Beam(const Problem& problem, const BeamSettings& settings, const Resources& resources)
      : settings_(settings),
        budget_(resources.budget),
        levels_(problem, resources),
        ranking_(problem, settings.taste, resources),
        strata_(resources),
        children_(budget_),
        kept_{FingerprintSet(budget_), FingerprintSet(budget_)} {}

  std::optional<std::vector<Move>> run() {
    levels_.begin_at_start([&](Keys& start) { kept_.front().add(start); });
    while (levels_.depth() < settings_.most_moves && !has_lost_patience()) {
      const std::size_t parents = levels_.size();
      deepen();
      if (levels_.size() == 0) break;
      if (std::optional<std::vector<Move>> moves = levels_.solution()) return moves;
      choose(2 + settings_.breadth * parents / levels_.size());
      keep_the_chosen();
    }
    return std::nullopt;
  }

 private:
  bool has_lost_patience() const {
    return levels_.depth() - last_advance_ >= settings_.taste.patience + last_advance_ / 2.0;
  }

  void deepen() {
    children_.clear();
    levels_.deepen([&](Keys& children) {
      children_.add(children);
      for (const FingerprintSet& kept : kept_) kept.drop_members(children);
    });
  }

  void choose(std::size_t width) {
    while (ranks_.size() < levels_.blocks()) ranks_.emplace_back(budget_);
    levels_.for_each_block([&](std::size_t block, Keys& positions, MoveGenerator& generator) {
      ranking_.rank(positions, generator, ranks_[block]);
    });
    strata_.choose(std::span(ranks_).first(levels_.blocks()), width, settings_.taste.retreat);
    if (strata_.least_distance() >= nearest_) return;
    nearest_ = strata_.least_distance();
    last_advance_ = levels_.depth();
  }

  void keep_the_chosen() {
    FingerprintSet& kept = kept_[levels_.depth() / generation % kept_.size()];
    if (levels_.depth() % generation == 0) kept.clear();
    Keys sample = levels_.no_keys();
    std::mutex sample_mutex;
    levels_.for_each_block([&](std::size_t block, Keys& positions, MoveGenerator& /*generator*/) {
      const Rank* next = ranks_[block].data();
      positions.keep_if([&](Key position) {
        const Rank& rank = *next++;
        if (!strata_.keeps(rank)) return false;
        if (strata_.is_in_sample(rank, sample_of_stratum)) {
          const std::lock_guard lock(sample_mutex);
          sample.push_back(position);
        }
        return true;
      });
      kept.add(positions);
    });
    ranking_.wear(sample, levels_.generator());
  }

  BeamSettings settings_;
  MemoryBudget& budget_;
  Levels levels_;
  Ranking ranking_;
  Strata strata_;
  FingerprintSet children_;  // of this depth
  std::array<FingerprintSet, 2> kept_;
  std::vector<Buffer<Rank>> ranks_;  // by block
  MoveCount nearest_ = DistanceMap::unreachable;
  MoveCount last_advance_ = 0;  // the depth at which it came that near
};

}  // namespace

std::optional<std::vector<Move>> beam_search(const Problem& problem, const BeamSettings& settings,
                                             const Resources& resources) {
  return Beam(problem, settings, resources).run();
}

}  // namespace sliding_block
