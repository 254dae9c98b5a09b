#include "search/resources/thread_pool.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "search/resources/limit_reached.h"
#include "system/os.h"

namespace sliding_block {
namespace {

constexpr Bytes stack_in_use = kibibytes(64);
constexpr Bytes least_memory_per_thread = mebibytes(2);
// Enough that a thread's whole stack fits in the half of the address space that is not ours.
constexpr Bytes default_memory_per_thread = mebibytes(12);

// Iterations often last under a millisecond, and waking a thread costs a tenth of that: so look
// again a number of times before going to sleep.
void await_change(const std::atomic<unsigned>& value, unsigned old) {
  constexpr int patience = 1000;
  for (int look = 0; look < patience && value == old; ++look) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

ThreadPool::~ThreadPool() {
  job_ = nullptr;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  if (recruits_ > 0) *idle_ += recruits_;
}

void ThreadPool::recruit() {
  if (idle_ != nullptr && *idle_ > 0) recruits_ += idle_->exchange(0);
}

unsigned ThreadPool::size() {
  if (size_ == 0) {
    const Bytes each = wish_ ? least_memory_per_thread : default_memory_per_thread;
    const std::size_t affordable = std::max<std::size_t>(1, budget_.limit().count / each.count);
    size_ = static_cast<unsigned>(
        std::min<std::size_t>(wish_ ? *wish_ : os::usable_cores(), affordable));
  }
  return size_ + recruits_;
}

void ThreadPool::start() {
  os::share_one_heap();
  while (threads_.size() + 1 < size()) {
    stacks_.add(stack_in_use);
    const auto worker = static_cast<WorkerId>(threads_.size() + 1);
    try {
      threads_.emplace_back(&ThreadPool::serve, this, worker, round_.load());
    } catch (const std::system_error& error) {
      throw LimitReached("cannot start a thread: " + error.code().message());
    }
  }
}

void ThreadPool::run(const Job& job) {
  if (threads_.size() + 1 < size()) start();
  job_ = &job;
  busy_ = size() - 1;
  ++round_;
  round_.notify_all();
  attempt(WorkerId::First);
  for (unsigned busy = busy_; busy != 0; busy = busy_) await_change(busy_, busy);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t, WorkerId)>& task,
                          bool is_worth_sharing) {
  std::atomic<std::size_t> next = 0;
  const Job job = [&](WorkerId worker) {
    for (std::size_t i = next++; i < count; i = next++) task(i, worker);
  };
  count > 1 && is_worth_sharing ? run(job) : job(WorkerId::First);
}

void ThreadPool::serve(WorkerId worker, unsigned last_round) {
  for (;; ++last_round) {
    await_change(round_, last_round);
    if (job_ == nullptr) return;
    attempt(worker);
    if (--busy_ == 0) busy_.notify_all();
  }
}

void ThreadPool::attempt(WorkerId worker) {
  try {
    (*job_)(worker);
  } catch (...) {
    const std::lock_guard lock(failure_mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace sliding_block
