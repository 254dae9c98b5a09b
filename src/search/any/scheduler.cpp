#include "search/any/scheduler.h"

#include <algorithm>
#include <utility>

#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// The part of the remaining time that a turn may plan to use. A turn that is cut off is wasted,
// and its duration is known only roughly in advance.
constexpr double safe_part = 0.6;
// The effort below which a turn could achieve nothing.
constexpr double smallest_turn = 128;

}  // namespace

void Scheduler::add(MethodId id, std::unique_ptr<Method> method, const Terms& terms) {
  if (terms.share > 0) entries_.push_back({id, std::move(method), terms});
}

void Scheduler::drop(MethodId id) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.id == id; });
}

void Scheduler::set_share(MethodId id, double share) {
  for (Entry& entry : entries_) {
    if (entry.id == id) entry.terms.share = share;
  }
}

Turn Scheduler::give_turn(const Remaining& remaining) {
  resources_.clock.check();
  const auto is_due_first = [](const Entry& a, const Entry& b) { return a.due() < b.due(); };
  Entry& entry = *std::min_element(entries_.begin(), entries_.end(), is_due_first);
  latest_ = entry.id;
  effort_per_share_ = static_cast<double>(entry.terms.spent) / entry.terms.share;
  try {
    Turn turn = run(entry, effort_for(entry, remaining));
    if (turn.status == Status::GaveUp) drop(latest_);
    return turn;
  } catch (const LimitReached& limit) {
    resources_.clock.check();
    drop(who_must_leave(limit.shortage()));
    return Status::GaveUp;
  }
}

// Only a limit on time makes the effort depend on how long the last turn took.
Effort Scheduler::effort_for(const Entry& entry, const Remaining& remaining) {
  double effort = entry.terms.turn;
  if (entry.terms.growth > 1 && entry.has_had_turn) {
    double largest = remaining.effort / entry.terms.overrun;
    if (remaining.time && entry.time_per_effort > Seconds{})
      largest = std::min(largest, safe_part * (*remaining.time / entry.time_per_effort));
    if (largest < effort) effort = std::max(largest, smallest_turn);
  }
  return static_cast<Effort>(effort);
}

// A turn is charged at least what it was given, so that a method that ends early cannot hog them.
Turn Scheduler::run(Entry& entry, Effort effort) {
  const Effort effort_before = resources_.counters.effort();
  const Seconds time_before = resources_.clock.elapsed();
  resources_.counters.method = entry.id;
  resources_.threads.borrow_idle_cores();
  entry.has_had_turn = true;
  Turn turn = entry.method->take_turn(effort);

  Terms& terms = entry.terms;
  const Effort work = resources_.counters.effort() - effort_before;
  const bool was_cut_down = effort < static_cast<Effort>(terms.turn);
  entry.time_per_effort = (resources_.clock.elapsed() - time_before) / effort;
  terms.spent += std::max(effort, work);
  terms.overrun = static_cast<double>(std::max(effort, work)) / static_cast<double>(effort);
  terms.turn = static_cast<double>(effort) * terms.growth;
  // A method may find a turn too small to begin anything. If its turns can grow no further, it
  // would take empty ones for ever.
  constexpr double largest_turn = 1e15;  // It would take years.
  const bool is_stuck = work == 0 && (terms.growth <= 1 || was_cut_down);
  if (!turn.is_decided() && (is_stuck || terms.turn > largest_turn)) return Status::GaveUp;
  return turn;
}

MethodId Scheduler::who_must_leave(Shortage shortage) const {
  for (const Entry& entry : entries_) {
    if (shortage == Shortage::Memory && entry.terms.holds_memory && entry.has_had_turn)
      return entry.id;
  }
  return latest_;
}

}  // namespace sliding_block
