#include "search/batch.h"

#include "search/solve.h"
#include "system/os.h"

namespace sliding_block {

BatchSolver::BatchSolver(const Limits& limits)
    : limits_(limits), budget_(budget_for(limits)), workers_(limits.threads, budget_) {}

void BatchSolver::run(const std::function<void()>& job) {
  // Each thread needs a margin for memory that no budget sees.
  Charge margins(budget_);
  if (workers_.size() > 1) margins.add({workers_.size() * kibibytes(512).count});
  workers_.run([&](WorkerId /*worker*/) {
    job();
    ++idle_cores_;
  });
}

Result BatchSolver::solve(const Puzzle& puzzle, const Question& question) {
  return answer([&](const Limits& limits, const Allowance& allowance) {
    return solve_within(puzzle, question, limits, allowance, InMemory{allowance.cache});
  });
}

void BatchSolver::try_beside_others(const Try& search) {
  std::unique_lock entering(turnstile_);
  std::shared_lock beside_others(memory_);
  entering.unlock();
  ++begun_;
  const Result& result = [&]() -> const Result& {
    ThreadPool threads(1, budget_, &idle_cores_);
    return search(limits_, {budget_, threads, &cache_});
  }();
  if (result.shortage != Shortage::Memory || begun_ == 1) return;
  beside_others.unlock();
  try_alone(search, result.statistics.elapsed);
}

// The second try gets a fresh budget, since the shared one still counts all the heap that the other
// searches have ever used.
void BatchSolver::try_alone(const Try& search, Seconds spent) {
  const std::lock_guard keeping_out(turnstile_);
  const std::lock_guard alone(memory_);
  cache_.clear();
  os::trim_heap();
  Limits limits = limits_;
  if (limits.time) *limits.time -= spent;
  limits.memory_in_use = os::resident_memory().value_or(limits.memory_in_use);
  search(limits, OwnAllowance(limits));
}

}  // namespace sliding_block
