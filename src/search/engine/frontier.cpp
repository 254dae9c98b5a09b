#include "search/engine/frontier.h"

#include <limits>

namespace sliding_block {
namespace {

// Deeper positions go back to the fringe, so that no solution is too long for the stack.
constexpr std::size_t deepest_recursion = 64;

// Less work than this is done before a second thread has woken.
constexpr std::size_t words_worth_sharing = 2048;

// A thread that works alone looks this often whether there is now enough to share.
constexpr std::uint64_t children_between_regrouping = 1 << 16;

}  // namespace

Frontier::Frontier(Keys roots, MoveCount estimate, Policy policy, Descents& descents,
                   Archive& archive, const Resources& resources)
    : policy_(policy),
      descents_(descents),
      archive_(archive),
      resources_(resources),
      table_(roots.width(), policy.steepest_rise, resources),
      fringe_(policy.aim, resources.budget),
      finds_(roots.width(), resources.budget) {
  do {
    table_.make_room(table_bound(estimate));
  } while (!table_.reserve(roots.size()));
  table_.enter(roots, table_bound(estimate));
  keep(roots, {estimate, 0});
}

// An iteration runs in rounds. Between two, one thread has the table to itself.
//
// Tracing is quickest when the last iteration is complete. But on a roomy tray, where moves can be
// made in any order, that iteration may dwarf all others: once it does, it is broken off.
void Frontier::deepen(const Frontier* opposite) {
  const Level iteration = *next();
  opposite_ = opposite;
  break_off_at_ = is_greedy() ? 0 : 3 * work_done_ + (1 << 12);

  const auto is_unfinished = [&] { return fringe_.holds_at_least(1, iteration) && !broke_off_; };
  do {
    table_.make_room(table_bound(iteration.bound));
    is_pausing_ = false;
    // With one thread a greedy search finds the same solution every time.
    if (!is_greedy() && fringe_.holds_at_least(words_worth_sharing, iteration)) {
      regroup_at_ = std::numeric_limits<std::uint64_t>::max();
      descents_.prepare(resources_.team.size());
      resources_.team.run([&](WorkerId worker) { work(worker, iteration); });
    } else {
      regroup_at_ = work_done_ + children_between_regrouping;
      work(WorkerId::First, iteration);
    }
  } while (!is_greedy() && is_unfinished());
}

// The first thread to run out of work, or to fail, ends the round. The others then hand back what
// they have, and the next round shares it out.
void Frontier::work(WorkerId worker, Level iteration) {
  const auto pause = [](Frontier* self) { self->is_pausing_ = true; };
  const std::unique_ptr<Frontier, decltype(pause)> at_exit(this, pause);
  while (!is_pausing_) {
    std::optional<Fringe::Block> block = fringe_.take(iteration);
    if (!block) return;
    table_.drop_overtaken(block->positions, table_bound(block->level.bound));
    descents_.of(worker).descend(block->positions, block->level, *this);
  }
}

bool Frontier::must_pause(std::size_t recursion) {
  resources_.watch.check();
  if (is_solved_ && work_done_ >= break_off_at_) broke_off_ = true;
  if (broke_off_ || recursion == deepest_recursion || work_done_ >= regroup_at_) is_pausing_ = true;
  // A greedy search sends each better position to the head of the fringe, and all else must wait.
  if (is_greedy() && recursion > 0) is_pausing_ = true;
  // Otherwise a block from the fringe, being short, is better finished than handed back.
  return is_pausing_ && (recursion > 0 || is_greedy());
}

bool Frontier::admit(KeySpan batch, Level level, Children& children) {
  work_done_ += children.size();
  for (int excess = 1; excess <= Children::most_excess; ++excess) {
    // Once the length is known, nothing beyond it matters.
    if (is_solved_ || is_beyond_reach(level.bound + excess)) children.with_excess(excess).clear();
  }
  while (!table_.reserve(children.size())) {
    if (!is_greedy()) {
      is_pausing_ = true;
      return false;
    }
    // A pause would reorder a greedy search, and its solution would depend on the memory at hand.
    table_.make_room(table_bound(level.bound));
  }
  for (int excess = 0; excess <= Children::most_excess; ++excess) {
    table_.enter(children.with_excess(excess), table_bound(level.bound + excess));
  }
  archive_.record(batch, level.depth);
  if (opposite_ != nullptr) {
    Keys shared(batch.width(), resources_.budget);
    opposite_->table_.select_known(children.with_excess(1), shared);
    if (!shared.empty()) add_finds(shared, level.depth + 1);
  }
  return true;
}

void Frontier::keep(KeySpan positions, Level level) {
  if (!positions.empty()) fringe_.keep(positions, level);
}

void Frontier::found(std::span<const KeySpan> line, Level level) {
  if (!is_greedy() || !is_solved_) add_finds(line.back(), level.depth);
  is_solved_ = true;
}

void Frontier::add_finds(KeySpan positions, MoveCount depth) {
  const std::lock_guard lock(finds_mutex_);
  finds_.append(positions);
  depth_of_finds_ = depth;
}

}  // namespace sliding_block
