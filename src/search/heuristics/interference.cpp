#include "search/heuristics/interference.h"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <utility>

namespace sliding_block {
namespace {

// The effort for measuring over the entries of the largest table that is built for it, so that
// the effort suffices for several tables.
constexpr std::uint64_t measuring_over_table = 4;
// Moves by which two kinds are assumed to delay each other before any measurement: for any
// pair, and in addition for adjacent goals. The addition falls with the square of the goals'
// distance. Both are small, so that measured delays outweigh them.
constexpr float least_delay = 0.02F;
constexpr float delay_of_neighbours = 0.2F;
// A triple's measured delay is divided by this number. The triples of a large pattern overlap,
// so their delays do not add up in full.
constexpr float triple_divisor = 2;
// The delays within a chosen pattern are divided by this number, so that the next additive set
// tends to keep other kinds together.
constexpr float repeat_divisor = 2;
// Entries from which a table counts as medium or large, and the restarts of the hill climbing
// for each size. The climbing then takes a small part of the time that the tables take.
constexpr double medium_table = 1e5;
constexpr double large_pattern_table = 1e7;
constexpr int climbs_for_small = 2;
constexpr int climbs_for_medium = 8;
constexpr int climbs_for_large = 32;

using Member = Interference::Member;
using Members = Interference::Members;

// A smaller gain could be a rounding error, and accepting it could make the climb endless.
constexpr float least_score_gain = 1e-3F;

class PatternHillClimber {
 public:
  PatternHillClimber(const Interference& interference, const std::vector<double>& sizes,
                     double limit)
      : interference_(interference), sizes_(sizes), limit_(limit) {}

  // Puts each member, in this order, into the first pattern that has room for it. Then moves or
  // swaps members between patterns for as long as that raises the score.
  std::vector<Members> climb_from(const Members& order) {
    patterns_.clear();
    for (const Member member : order) {
      const auto has_room = [&](const Members& pattern) { return fits(pattern, member); };
      auto pattern = std::find_if(patterns_.begin(), patterns_.end(), has_room);
      if (pattern == patterns_.end()) pattern = patterns_.emplace(pattern);
      pattern->push_back(member);
    }
    patterns_.emplace_back();
    for (bool has_gained = true; has_gained;) {
      has_gained = false;
      for (Members& from : patterns_) {
        for (Members& to : patterns_) {
          for (std::size_t i = 0; i < from.size() && &from != &to; ++i)
            has_gained = try_move(from, i, to) || try_swap(from, i, to) || has_gained;
        }
      }
    }
    std::erase(patterns_, Members{});
    return patterns_;
  }

  float score() const {
    float sum = 0;
    for (Members pattern : patterns_) {
      for (; !pattern.empty(); pattern.pop_back())
        sum += interference_.with(pattern.back(), pattern);
    }
    return sum;
  }

 private:
  double size_of(const Members& pattern) const {
    double size = 1;
    for (const Member member : pattern) size *= sizes_[member];
    return size;
  }

  bool fits(const Members& pattern, Member added) const {
    return size_of(pattern) * sizes_[added] <= limit_;
  }

  bool try_move(Members& from, std::size_t i, Members& to) {
    if (!fits(to, from[i]) ||
        interference_.with(from[i], to) < interference_.with(from[i], from) + least_score_gain) {
      return false;
    }
    to.push_back(from[i]);
    from.erase(from.begin() + static_cast<std::ptrdiff_t>(i));
    return true;
  }

  bool try_swap(Members& from, std::size_t i, Members& to) {
    for (Member& other : to) {
      const auto held = [&] {
        return interference_.with(from[i], from) + interference_.with(other, to);
      };
      const float before = held();
      std::swap(from[i], other);
      if (std::max(size_of(from), size_of(to)) <= limit_ && held() >= before + least_score_gain)
        return true;
      std::swap(from[i], other);
    }
    return false;
  }

  const Interference& interference_;
  const std::vector<double>& sizes_;
  double limit_;
  std::vector<Members> patterns_;
};

// The interference that is assumed before anything is measured. Pieces meet near their goals, so
// kinds whose goals are close are assumed to interfere more. Every pair gets a small delay, because
// a joint database is never weaker than two separate ones.
Interference prior_interference(const Problem& problem) {
  Interference interference(problem.kinds.size());
  for (const Kind& a : problem.kinds) {
    for (const Kind& b : std::span(problem.kinds).first(index_of(a.id))) {
      float delay = least_delay;
      if (!a.goals.empty() && !b.goals.empty()) {
        const Offset gap = a.goals.front() - b.goals.front();
        const int squared = std::max(1, gap.rows * gap.rows + gap.columns * gap.columns);
        delay += delay_of_neighbours / static_cast<float>(squared);
      }
      interference.add(index_of(a.id), index_of(b.id), delay);
    }
  }
  return interference;
}

class InterferenceSampler {
 public:
  InterferenceSampler(const Problem& problem, const Abstraction& abstraction,
                      std::span<const Arrangement> samples, const Resources& resources)
      : problem_(problem),
        abstraction_(abstraction),
        samples_(samples),
        resources_(resources),
        start_(problem.start()),
        measured_{prior_interference(problem)} {}

  MeasuredInterference run(EntryCount effort) {
    for (std::size_t size = 1;
         size <= resources_.tuning.databases.largest_measured && !measured_.deadlocked; ++size) {
      const std::vector<Pattern> patterns = affordable_patterns(size, effort);
      if (patterns.empty()) break;
      const BuildCost largest = abstraction_.cost_of(patterns.back());
      const bool fits_on_all_threads =
          resources_.threads.size() * (largest.table.count + largest.scratch.count) <=
          memory_for_databases(resources_.budget).count;
      measure(patterns, size > 1 && fits_on_all_threads &&
                            effort >= resources_.tuning.databases.entries_worth_sharing);
    }
    return std::move(measured_);
  }

 private:
  // Calls `visit` for each way to extend the pattern to `size` kinds with kinds from `next` on,
  // such that the added kinds multiply the size of the table by at most `entries`.
  template <class Visit>
  void for_each_pattern(Pattern& pattern, std::size_t size, std::size_t next, double entries,
                        Visit visit) const {
    if (pattern.size() == size) return visit();
    for (const Kind& kind : std::span(problem_.kinds).subspan(next)) {
      const double left = entries / abstraction_.entries_for(kind);
      if (left < 1) continue;
      pattern.push_back(kind.id);
      for_each_pattern(pattern, size, index_of(kind.id) + 1, left, visit);
      pattern.pop_back();
    }
  }

  // The patterns of this many kinds, without the most expensive ones if the effort does not suffice
  // for all. Patterns of equal cost are taken or left together, so that no kind is favoured.
  std::vector<Pattern> affordable_patterns(std::size_t size, EntryCount effort) const {
    const std::size_t room = std::min(memory_for_databases(resources_.budget).count, most_entries);
    std::map<EntryCount, std::vector<Pattern>> by_effort;
    Pattern pattern;
    const EntryCount largest = std::min<EntryCount>(effort / measuring_over_table, room);
    for_each_pattern(pattern, size, 0, static_cast<double>(largest), [&] {
      const BuildCost cost = abstraction_.cost_of(pattern);
      if (has_goal(problem_, pattern) && cost.table.count + cost.scratch.count <= room &&
          !cost.takes_all_threads)
        by_effort[cost.effort].push_back(pattern);
    });
    std::vector<Pattern> patterns;
    for (const auto& [cost, alike] : by_effort) {
      if (cost * alike.size() > effort) break;
      effort -= cost * alike.size();
      patterns.insert(patterns.end(), alike.begin(), alike.end());
    }
    return patterns;
  }

  void measure(const std::vector<Pattern>& patterns, bool is_worth_sharing) {
    struct Measurement {
      float mean = 0;
      bool is_deadlocked = false;
    };
    std::vector<Measurement> measurements(patterns.size());
    const auto measure_one = [&](std::size_t i, WorkerId /*worker*/) {
      const PatternDatabase database = abstraction_.build(patterns[i]);
      const MoveCount sum = database.sum_over(problem_, samples_);
      measurements[i] = {static_cast<float>(sum) / static_cast<float>(samples_.size()),
                         database.is_deadlocked(problem_, start_)};
      resources_.counters.entries_built += abstraction_.cost_of(patterns[i]).effort;
    };
    resources_.threads.for_each(patterns.size(), measure_one, is_worth_sharing);
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      if (measurements[i].is_deadlocked && !measured_.deadlocked)
        measured_.deadlocked = patterns[i];
      record(patterns[i], measurements[i].mean);
    }
  }

  // A pattern's own delay is its mean entry minus the delays of all its proper subsets.
  void record(const Pattern& pattern, float mean) {
    float delay = mean;
    for (std::size_t k = 0; k < pattern.size() && pattern.size() > 1; ++k) {
      delay -= delays_[{pattern[k]}];
      for (std::size_t j = 0; j < k && pattern.size() > 2; ++j)
        delay -= delays_[{pattern[j], pattern[k]}];
    }
    delays_[pattern] = delay;
    const auto member = [&](std::size_t i) { return index_of(pattern[i]); };
    if (pattern.size() == 2) measured_.interference.add(member(0), member(1), delay);
    if (pattern.size() == 3)
      measured_.interference.set(member(0), member(1), member(2), delay / triple_divisor);
  }

  const Problem& problem_;
  const Abstraction& abstraction_;
  std::span<const Arrangement> samples_;
  Resources resources_;
  Arrangement start_;
  MeasuredInterference measured_;
  std::map<Pattern, float> delays_;
};

}  // namespace

void Interference::add(Member a, Member b, float delay) {
  pairs_[a * members_ + b] = pairs_[b * members_ + a] += delay;
}

void Interference::set(Member a, Member b, Member c, float delay) {
  triples_.resize(members_ * members_ * members_);
  std::array order{a, b, c};
  std::sort(order.begin(), order.end());
  do {
    triples_[triple(order[0], order[1], order[2])] = delay;
  } while (std::next_permutation(order.begin(), order.end()));
}

float Interference::with(Member member, const Members& pattern) const {
  float sum = 0;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == member) continue;
    sum += of(member, pattern[i]);
    for (std::size_t j = 0; j < i && !triples_.empty(); ++j)
      sum += triples_[triple(member, pattern[i], pattern[j])];
  }
  return sum;
}

void Interference::discount(const Members& pattern) {
  for (const Member a : pattern) {
    for (const Member b : pattern) {
      pairs_[a * members_ + b] /= repeat_divisor;
      if (triples_.empty()) continue;
      for (const Member c : pattern) triples_[triple(a, b, c)] /= repeat_divisor;
    }
  }
}

std::vector<Members> choose_patterns(const Interference& interference,
                                     const std::vector<double>& sizes, double limit) {
  Members order;
  for (Member member = 0; member < sizes.size(); ++member) {
    if (sizes[member] <= limit) order.push_back(member);
  }
  const int climbs = limit < medium_table          ? climbs_for_small
                     : limit < large_pattern_table ? climbs_for_medium
                                                   : climbs_for_large;
  std::minstd_rand random;
  PatternHillClimber climber(interference, sizes, limit);
  std::vector<Members> best;
  float best_score = 0;
  for (int climb = 0; climb < climbs; ++climb) {
    for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random() % (i + 1)]);
    std::vector<Members> patterns = climber.climb_from(order);
    if (climb > 0 && climber.score() < best_score + least_score_gain) continue;
    best = std::move(patterns);
    best_score = climber.score();
  }
  return best;
}

MeasuredInterference measure_interference(const Problem& problem, const Abstraction& abstraction,
                                          EntryCount effort, std::span<const Arrangement> samples,
                                          const Resources& resources) {
  return InterferenceSampler(problem, abstraction, samples, resources).run(effort);
}

}  // namespace sliding_block
