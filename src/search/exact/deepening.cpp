#include "search/exact/deepening.h"

#include <algorithm>
#include <utility>

#include "system/invariant.h"

namespace sliding_block {

// A position whose heuristic is above zero cannot be solved.
bool FoundGoals::test(KeySpan positions, Cost cost) {
  if (cost.h() > 0) return false;
  Keys passed(positions.width(), budget_);
  generator_.select_solved(positions, passed);
  if (passed.empty()) return false;
  const std::lock_guard lock(mutex_);
  INVARIANT(!any() || depth_ == cost.g);
  keys_.append(passed);
  depth_ = cost.g;
  return true;
}

// A neighbour's f differs from a position's own by at most the largest delta f.
Deepening::Deepening(Keys roots, MoveCount h, MoveCount maximum, Searchers& searchers,
                     Target& target, ClosedList& closed_list, const Resources& resources)
    : bound_(h - 1),
      maximum_(maximum),
      searchers_(searchers),
      target_(target),
      closed_list_(closed_list),
      resources_(resources),
      table_(roots.width(), searchers.heuristic().largest_delta_f(), resources),
      open_list_(resources) {
  INVARIANT(searchers.heuristic().is_consistent());
  while (!table_.reserve(roots.size())) {
    if (!table_.make_room(h)) resources_.budget.give_up();
  }
  roots.forget_last_moves();  // This search has not expanded their parents.
  table_.enter(roots, h);
  open_list_.keep(roots, {h, 0});
}

Effort Deepening::deepen(Effort effort) {
  bound_ = next()->f;
  began_at_ = resources_.counters.effort();
  awaits_first_goal_ = !target_.goal_depth();
  do {
    make_room();
    run_round(effort);
  } while (!is_between_iterations() && spent() < effort &&
           !(awaits_first_goal_ && target_.goal_depth()));
  return spent();
}

// An iteration runs in rounds. In a round, the threads take blocks from the open list and search
// them. The first thread to run out of work ends the round. The others then put back what they have
// not searched, and the next round shares that out. The table can grow only between two rounds.
void Deepening::run_round(Effort effort) {
  const Tuning::Iterations& tuning = resources_.tuning.iterations;
  ThreadPool& threads = resources_.threads;
  round_is_ending_ = false;
  if (open_list_.holds_at_least(tuning.words_worth_sharing, bound_) && threads.size() > 1) {
    resources_.counters.count(Event::SharedAmongThreads);
    end_of_round_ = effort;
    searchers_.prepare(threads.size());
    threads.run([&](WorkerId worker) { search_blocks(worker); });
  } else {
    end_of_round_ = std::min(effort, spent() + tuning.longest_round_alone);
    search_blocks(WorkerId::First);
  }
}

void Deepening::search_blocks(WorkerId worker) {
  try {
    while (!round_is_ending_) {
      std::optional<OpenList::Block> block = open_list_.take(bound_);
      if (!block) break;
      table_.drop_stale(block->positions, block->cost.f);
      searchers_.of(worker).search_children(block->positions, block->cost, *this);
    }
  } catch (...) {
    round_is_ending_ = true;
    throw;
  }
  round_is_ending_ = true;
}

void Deepening::make_room() {
  if (!table_.make_room(bound_)) resources_.budget.give_up();
}

bool Deepening::goal_test(KeySpan positions, Cost cost) {
  const bool has_found = target_.test(positions, cost);
  if (has_found && awaits_first_goal_) round_is_ending_ = true;
  return has_found;
}

bool Deepening::drop_transpositions(KeySpan batch, Cost cost, Children& children) {
  const std::size_t generated = count_of(children);
  int lists = 0;  // of the children that are to be stored
  std::size_t stored = 0;
  while (lists <= max_delta_f && target_.must_store(cost.after_move(lists)))
    stored += children[lists++].size();
  if (!table_.reserve(stored)) {
    round_is_ending_ = true;
    return false;
  }
  for (int delta_f = 0; delta_f < lists; ++delta_f)
    table_.enter(children[delta_f], cost.f + delta_f);
  resources_.counters.count_expansion(batch.size(), generated);
  // The recursion follows these children at once, in the hope of reaching the goal early. It would
  // meet many more dead ends if move pruning fixed the order of their moves.
  children[0].forget_last_moves();
  closed_list_.record(batch, cost.g);
  return true;
}

void Deepening::postpone(KeySpan positions, Cost cost) {
  if (target_.must_store(cost)) open_list_.keep(positions, cost);
}

bool Deepening::must_pause(std::size_t calls) {
  resources_.clock.check();
  if (calls > resources_.tuning.iterations.most_calls || spent() >= end_of_round_)
    round_is_ending_ = true;
  // The outermost call has only one short block, which is quicker to finish than to put back.
  return round_is_ending_ && calls > 1;
}

}  // namespace sliding_block
