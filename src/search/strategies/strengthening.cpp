#include "search/strategies/strengthening.h"

#include <cmath>
#include <utility>

#include "search/model/reasons.h"

namespace sliding_block {
namespace {

constexpr StateCount first_try = 3 << 13;
constexpr StateCount growth_between_tries = 4;
constexpr std::size_t sample_size = 128;

}  // namespace

Strengthening::Strengthening(const Problem& problem, const Distances& distances, MoveCount maximum,
                             GeneratorFactory& factory, const Resources& resources)
    : problem_(problem),
      distances_(distances),
      maximum_(maximum),
      factory_(factory),
      resources_(resources),
      abstraction_(problem, resources),
      next_try_(PiecesAlone::suits(problem) ? first_try : UINT64_MAX) {
  start_with(distances);
}

Outcome Strengthening::advance() {
  if (states_ >= next_try_) {
    next_try_ = growth_between_tries * states_;
    strengthen();
    if (const std::optional<Group> stuck = library_->stuck_group())
      return {Verdict::Unsolvable, {}, stuck_together(problem_, *stuck)};
    return {};
  }
  const StateCount before = guided_->effort();
  Outcome outcome = guided_->advance();
  states_ += guided_->effort() - before;
  return outcome;
}

void Strengthening::start_with(const Estimate& estimate) {
  guided_.emplace(std::make_unique<Guided>(problem_, estimate, maximum_, factory_, resources_), 0,
                  resources_);
}

// Until databases have paid once it spends little on them, and less the fewer pieces have a goal.
void Strengthening::strengthen() {
  constexpr ViewLimits views{.fresh = 3, .in_all = 6};
  const Puzzle& puzzle = problem_.puzzle;
  const BuildEffort as_much = states_ * build_effort_per_state;
  const BuildEffort effort =
      patterns_ ? 3 * as_much : as_much / 2 * puzzle.goals.size() / puzzle.pieces.size();
  const std::vector<Arrangement> samples = guided_->search().sample(sample_size);
  if (!library_) library_.emplace(problem_, abstraction_, resources_);
  std::vector<Partition> partitions = library_->choose(
      effort, views, samples, patterns_ ? patterns_->partitions() : std::span<const Partition>());
  if (partitions.empty() || library_->stuck_group()) return;

  auto stronger = std::make_unique<Patterns>(problem_, std::move(partitions), resources_);
  if (!would_pay(*stronger, samples)) return;
  resources_.counters.count(Event::StrengthenedEstimate);
  proved_ = lower_bound();
  guided_.reset();
  patterns_ = std::move(stronger);
  start_with(*patterns_);
}

// An estimate that is larger by some moves proves a bound with the effort that this search took for
// a bound so much lower.
bool Strengthening::would_pay(const Estimate& stronger,
                              std::span<const Arrangement> samples) const {
  const Estimate& present = patterns_ ? static_cast<const Estimate&>(*patterns_) : distances_;
  double gain = 0;
  for (const Arrangement& sample : samples) gain += stronger.of(sample) - present.of(sample);
  const auto moves = static_cast<MoveCount>(std::ceil(gain / std::ssize(samples) - 0.25));
  return moves > 0 &&
         4 * guided_->effort_to_prove(guided_->lower_bound() - moves) <= guided_->effort();
}

}  // namespace sliding_block
