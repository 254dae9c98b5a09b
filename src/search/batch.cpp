// Solves many puzzles side by side, within one memory limit. Each core takes a puzzle of its own,
// and one that finds no more to take joins a search that is still running.
#include <atomic>
#include <mutex>

#include "search/control/job.h"
#include "search/heuristics/database_cache.h"
#include "system/os.h"
#include "system/processor.h"
#include "system/thread_pool.h"

namespace sliding_block {
namespace {

class SideBySide final : public BatchContext {
 public:
  static void run(Limits limits, const std::function<void(const Limits&)>& job) {
    SideBySide batch(limits);
    limits.batch = &batch;
    ThreadPool workers(limits.threads, batch.budget_);
    Charge margins(batch.budget_);  // Each thread needs one, for memory that no budget sees.
    if (workers.size() > 1) margins.add({workers.size() * kibibytes(512).count});
    workers.run([&](WorkerId /*worker*/) {
      job(limits);
      ++batch.idle_cores_;
    });
  }

  Result answer(const Limits& limits, const Try& attempt) override {
    Result result = try_beside_others(limits, attempt);
    if (result.shortage != Shortage::Memory || begun_ == 1) return result;
    Limits rest = limits;
    if (rest.time) *rest.time -= result.statistics.elapsed;
    return try_alone(rest, attempt);
  }

  DatabaseCache* cache() override { return is_alone_ ? nullptr : &cache_; }

 private:
  explicit SideBySide(const Limits& limits) : budget_(budget_for(limits)) {}

  Result try_beside_others(const Limits& limits, const Try& attempt) {
    std::unique_lock entering(turnstile_);
    const std::shared_lock beside_others(memory_);
    is_alone_ = false;
    entering.unlock();
    ++begun_;
    ThreadPool threads(1, budget_, &idle_cores_);
    return attempt(limits, budget_, threads);
  }

  // The second try gets a fresh budget, since the shared one still counts all the heap that the
  // other searches have ever used.
  Result try_alone(Limits limits, const Try& attempt) {
    const std::lock_guard keeping_out(turnstile_);
    const std::lock_guard alone(memory_);
    is_alone_ = true;
    cache_.clear();
    os::trim_heap();
    if (limits.memory_in_use > Bytes{})  // The limit is then for the whole process.
      limits.memory_in_use = os::resident_memory().value_or(limits.memory_in_use);
    MemoryBudget budget = budget_for(limits);
    ThreadPool threads(limits.threads, budget);
    return attempt(limits, budget, threads);
  }

  MemoryBudget budget_;
  DatabaseCache cache_;
  IdleCores idle_cores_ = 0;

  SharedMutex memory_;    // shared by the searches, unless one needs it all
  std::mutex turnstile_;  // keeps new searches out while that one waits
  std::atomic<bool> is_alone_ = false;
  std::atomic<std::uint64_t> begun_ = 0;
};

}  // namespace

ON_ANY_PROCESSOR void run_batch(const Limits& limits,
                                const std::function<void(const Limits&)>& job) {
  require_processor();
  SideBySide::run(limits, job);
}

}  // namespace sliding_block
