// Searches whose heuristics grow stronger with the effort. Pattern databases can save nearly all of
// a long search, but would take longer to build than the whole of a short one. So each time a
// search has grown severalfold, it builds databases for about what it has cost so far, and tries
// them on a sample of its open list. If they would have saved most of the work, it starts again
// with them. The databases thus never cost more than a few times the search itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "search/exact/bidirectional.h"
#include "search/exact/fringe_search.h"
#include "search/exact/saved_notes.h"
#include "search/heuristics/balanced_heuristic.h"
#include "search/heuristics/hole_database.h"
#include "search/heuristics/pattern_builder.h"
#include "search/heuristics/pattern_selection.h"

namespace sliding_block {

// Builds ever larger additive sets for one problem. Two searches that race share one supply. The
// one that is behind could otherwise afford only smaller databases, and might stay behind for that
// reason.
class PatternSupply {
 public:
  PatternSupply(const Problem& problem, const Resources& resources)
      : problem_(problem), resources_(resources), projection_(problem, resources) {}

  // Returns what a search that has cost so much can afford, which may be nothing. It returns the
  // sets in use if they are as good as that.
  std::vector<AdditiveSet> propose(Effort so_far, std::span<const Arrangement> samples);

  // Tells it which sets a search has adopted. The next ones will complement them.
  void use(std::vector<AdditiveSet> sets) {
    if (sets != in_use_) ++version_;
    in_use_ = std::move(sets);
  }

  // Builds the sets that have these patterns, and returns them as the sets in use.
  std::vector<AdditiveSet> rebuild(const PatternSets& patterns, Effort built_for);

  // Changes whenever the sets in use do.
  int version() const { return version_; }

  // Unsolvable if one of the proposed databases has shown a deadlock.
  Outcome verdict();

 private:
  PatternSelector& selector();

  const Problem& problem_;
  Resources resources_;
  Projection projection_;
  std::optional<PatternSelector> selector_;
  std::vector<AdditiveSet> in_use_;
  int version_ = 0;
  Effort built_for_ = 0;
};

// A search that is started again with each stronger heuristic, and what it has cost and proved.
template <class Search>
class Restarted {
 public:
  explicit Restarted(const Resources& resources, Effort spent = 0)
      : resources_(resources), effort_(spent) {}

  template <class... Arguments>
  void start(Arguments&&... arguments) {
    search_.emplace(std::forward<Arguments>(arguments)..., resources_);
    history_.emplace(search_->lower_bound(), 0, resources_.budget);
  }

  // For a search that has just taken over the work of an earlier run.
  void recall(EffortHistory history, Effort spent) {
    history_ = std::move(history);
    effort_ = spent;
  }

  // Frees the search, which must be done before its heuristic is freed.
  void stop() {
    resources_.counters.count(Event::StrengthenedHeuristic);
    proved_ = lower_bound();
    search_.reset();
  }

  Outcome take_turn(Effort size) {
    const Effort before = resources_.counters.effort();
    Outcome outcome = search_->take_turn(size);
    const Effort spent = resources_.counters.effort() - before;
    history_->add(spent, search_->lower_bound());
    effort_ += spent;
    return outcome;
  }

  // The latest search, and its history.
  Search* operator->() { return &*search_; }
  const EffortHistory& history() const { return *history_; }

  // Of all the searches together.
  Effort effort() const { return effort_; }
  MoveCount lower_bound() const { return std::max(proved_, search_->lower_bound()); }

 private:
  Resources resources_;
  std::optional<Search> search_;
  std::optional<EffortHistory> history_;
  MoveCount proved_ = 0;  // by the earlier searches
  Effort effort_;
};

// Which databases a search may build.
enum class Databases : std::uint8_t {
  Never,
  OfHolesOnly,
  WhenTheyPay,
  // Small ones before the first iteration, whether they pay or not; then as above. This is for
  // comparing heuristics, so the search stays in all else the one that has no databases.
  AtOnce,
};

class GrowingFringeSearch final : public Method {
 public:
  GrowingFringeSearch(const Problem& problem, const Heuristic& first, Databases databases,
                      MoveCount maximum, PatternSupply& patterns, GeneratorFactory& factory,
                      const Resources& resources);

  Outcome take_turn(Effort size) override;
  MoveCount lower_bound() const override { return search_.lower_bound(); }

 private:
  Outcome search_or_strengthen(Effort size);
  Outcome try_patterns();
  void try_holes();
  MoveCount gain_of(const Heuristic& stronger, std::span<const Arrangement> samples) const;
  bool would_pay(MoveCount gain) const;
  void adopt(std::unique_ptr<Heuristic> stronger, const PatternSets& patterns);
  void rebuild_saved_heuristic(Checkpoint& checkpoint);
  void restore_schedule(const Checkpoint& checkpoint);
  void save_schedule(Checkpoint& checkpoint) const;

  const Problem& problem_;
  FringeSearch::Terms terms_;
  GeneratorFactory& factory_;
  Resources resources_;
  const Tuning::Databases& tuning_;
  PatternSupply& patterns_;
  bool may_expand_in_parts_;
  int tried_version_ = 0;                              // of that supply
  std::optional<std::vector<HoleSpace>> hole_spaces_;  // those that are still to be tried
  std::optional<MoveCount> gain_of_holes_;             // of the one that was tried last
  std::unique_ptr<Heuristic> built_;
  const Heuristic* heuristic_;
  Restarted<FringeSearch> search_;

  // Of all the searches together.
  StateCount states_ = 0;
  StateCount expanded_ = 0;

  // The efforts at which to try each sort of database next.
  Effort next_patterns_;
  Effort next_holes_;
};

// It begins breadth first. Databases toward the start need a single goal state to begin from, so it
// builds them only if every piece has a goal.
class GrowingBidirectionalSearch final : public Method {
 public:
  GrowingBidirectionalSearch(const Problem& problem, PatternSupply& toward_goal,
                             GeneratorFactory& factory, const Resources& resources);

  Outcome take_turn(Effort size) override;
  MoveCount lower_bound() const override { return search_.lower_bound(); }

 private:
  struct Heuristics;

  Outcome try_patterns();

  const Problem& problem_;
  Problem reversed_;  // from the goals to the start
  GeneratorFactory& factory_;
  Resources resources_;
  PatternSupply& toward_goal_;
  PatternSupply toward_start_;
  ZeroHeuristic zero_;
  std::shared_ptr<const Heuristics> built_;
  const Heuristic* forward_ = &zero_;
  const Heuristic* backward_ = &zero_;
  Restarted<BidirectionalSearch> search_;
  Effort next_patterns_;
};

// For a search that builds no pattern databases of its own. This builds some with so much effort,
// only to see whether a few pieces cannot reach their goals even when they are alone on the tray.
Outcome look_for_deadlock(const Problem& problem, Effort effort, const Resources& resources);

}  // namespace sliding_block
