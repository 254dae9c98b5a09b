#include "search/control/scheduler.h"

#include <algorithm>

#include "system/limit_reached.h"

namespace sliding_block {

void EffortHistory::add(Effort effort, MoveCount bound) {
  effort_ += effort;
  if (bound > lower_bound()) proofs_.push_back({bound, effort_});
}

Effort EffortHistory::effort_to_prove(MoveCount bound) const {
  const auto falls_short = [&](const Proof& proof) { return proof.lower_bound < bound; };
  return std::partition_point(proofs_.begin(), proofs_.end(), falls_short)->effort;
}

void Scheduler::add(MethodId id, std::unique_ptr<Method> method, const Terms& terms) {
  EffortHistory history(method->lower_bound(), terms.spent, resources_.budget);
  entries_.push_back(
      std::make_shared<Entry>(Entry{id, std::move(method), terms, std::move(history)}));
}

void Scheduler::drop(MethodId id) {
  std::erase_if(entries_, [&](const auto& entry) { return entry->id == id; });
}

void Scheduler::set_share(MethodId id, double share) {
  if (Entry* const entry = find(id)) entry->terms.share = share;
}

const EffortHistory* Scheduler::history_of(MethodId id) const {
  const Entry* const entry = find(id);
  return entry != nullptr ? &entry->history : nullptr;
}

Scheduler::Entry* Scheduler::find(MethodId id) const {
  for (const auto& entry : entries_) {
    if (entry->id == id) return entry.get();
  }
  return nullptr;
}

bool Scheduler::can_go_on() const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [](const auto& entry) { return !entry->terms.is_auxiliary; });
}

Outcome Scheduler::give_turn(const Remaining& remaining) {
  resources_.clock.check();
  const auto is_due_first = [](const auto& a, const auto& b) { return a->due() < b->due(); };
  const std::shared_ptr<Entry> entry =
      *std::min_element(entries_.begin(), entries_.end(), is_due_first);
  effort_per_share_ = static_cast<double>(entry->history.effort()) / entry->terms.share;
  try {
    return run(*entry, size_of_turn(*entry, remaining));
  } catch (const LimitReached& limit) {
    resources_.clock.check();
    last_limit_ = std::current_exception();
    drop(who_must_leave(*entry, limit.shortage()));
    return {};
  }
}

// Only a limit on time makes the size depend on how long the last turn took.
Effort Scheduler::size_of_turn(const Entry& entry, const Remaining& remaining) const {
  const Tuning::Deadline& tuning = resources_.tuning.deadline;
  double size = entry.terms.size;
  if (entry.terms.growth > 1 && entry.has_had_turn) {
    double largest = remaining.effort / entry.terms.effort_per_size;
    if (remaining.time && entry.time_per_size > Seconds{})
      largest = std::min(largest, tuning.safe_part * (*remaining.time / entry.time_per_size));
    if (largest < size) size = std::max(largest, tuning.smallest_turn);
  }
  return static_cast<Effort>(size);
}

// A turn is charged at least its size, so that a method that ends early cannot hog the turns.
Outcome Scheduler::run(Entry& entry, Effort size) {
  const Effort effort_before = resources_.counters.effort();
  const Seconds time_before = resources_.clock.elapsed();
  resources_.counters.method = entry.id;
  resources_.threads.borrow_idle_cores();
  entry.has_had_turn = true;
  Outcome outcome = entry.method->take_turn(size);

  const Effort work = resources_.counters.effort() - effort_before;
  const Effort effort = std::max(size, work);
  entry.history.add(effort, entry.method->lower_bound());
  lower_bound_ = std::max(lower_bound_, entry.history.lower_bound());
  // A method may find a turn too small to begin anything. If its turns can grow no further, it
  // would take empty ones for ever.
  const bool can_grow = entry.terms.growth > 1 && size == static_cast<Effort>(entry.terms.size);
  if (size > 0 && work == 0 && !can_grow) drop(entry.id);
  if (size > 0) {
    entry.time_per_size = (resources_.clock.elapsed() - time_before) / size;
    entry.terms.effort_per_size = static_cast<double>(effort) / static_cast<double>(size);
    entry.terms.size = static_cast<double>(size) * entry.terms.growth;
  }
  if (entry.terms.size > entry.terms.last_size) drop(entry.id);
  return outcome;
}

MethodId Scheduler::who_must_leave(const Entry& failed, Shortage shortage) const {
  for (const auto& entry : entries_) {
    if (shortage == Shortage::Memory && entry->terms.holds_memory && entry->has_had_turn)
      return entry->id;
  }
  return failed.id;
}

}  // namespace sliding_block
