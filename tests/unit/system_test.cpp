// What the program asks of its platform. CI runs this under wine too.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "support/check.h"
#include "system/control_groups.h"
#include "system/invariant.h"
#include "system/os.h"
#include "system/thread_pool.h"

using namespace sliding_block;

namespace {

using Files = std::map<std::string, std::string>;  // by path, from /sys/fs/cgroup on

os::FileReader container(const std::string& groups, const Files& files) {
  return [=](const std::string& path) -> std::string {
    if (path == "/proc/self/cgroup") return groups;
    for (const auto& [name, text] : files) {
      if (path == "/sys/fs/cgroup/" + name) return text;
    }
    return {};
  };
}

std::size_t cores_of(const std::string& groups, const Files& files) {
  return os::container_cores(container(groups, files)).value_or(0);
}

std::size_t memory_of(const std::string& groups, const Files& files) {
  return os::container_memory(container(groups, files)).value_or(Bytes{}).count;
}

Files quota_under(const std::string& mount) {
  return {{mount + "/job/cpu.cfs_quota_us", "250000\n"},
          {mount + "/job/cpu.cfs_period_us", "100000\n"}};
}

}  // namespace

TEST(a_quota_of_version_1_is_found_under_each_name_of_its_controller) {
  for (const std::string names : {"cpu", "cpu,cpuacct", "cpuacct,cpu"}) {
    const std::string groups = "5:cpuset:/other\n4:" + names + ":/job/step\n0::/elsewhere\n";
    CHECK_EQUAL(cores_of(groups, quota_under(names)), 3U);
    CHECK_EQUAL(cores_of(groups, quota_under("cpu")), 3U);
  }
  CHECK_EQUAL(cores_of("4:cpuacct:/job\n", quota_under("cpuacct")), 0U);
  CHECK_EQUAL(cores_of("4:cpu:/\n", {{"cpu//cpu.cfs_quota_us", "-1\n"}}), 0U);
}

TEST(the_least_quota_of_version_2_counts) {
  const Files files{{"a/b/cpu.max", "max 100000\n"}, {"a/cpu.max", "150000 100000\n"}};
  CHECK_EQUAL(cores_of("0::/a/b\n", files), 2U);
  CHECK_EQUAL(cores_of("0::/c\n", files), 0U);
  CHECK_EQUAL(cores_of("", {{"cpu.max", "50000 100000\n"}}), 1U);
}

TEST(memory_is_held_to_the_least_hard_or_soft_limit) {
  const Files files{{"a/memory.max", "9000\n"},
                    {"a/b/memory.max", "max\n"},
                    {"a/b/memory.high", "7000\n"},
                    {"memory/a/memory.limit_in_bytes", "5000\n"}};
  CHECK_EQUAL(memory_of("0::/a/b\n", files), 7000U);
  CHECK_EQUAL(memory_of("0::/a/c\n", files), 9000U);
  CHECK_EQUAL(memory_of("0::/a/b\n3:memory:/a/b\n", files), 5000U);
  CHECK_EQUAL(memory_of("0::/\n", files), 0U);
}

TEST(usable_memory_is_at_least_what_the_process_holds) {
  const Bytes size = mebibytes(32);
  auto* const block = static_cast<char*>(os::allocate_pages(size, os::PageSize::Small));
  std::fill_n(block, size.count, 1);
  const Bytes resident = os::resident_memory().value_or(os::peak_memory());
  CHECK(resident > size && os::usable_memory() > resident);
  os::release_pages(block, size);
  std::printf("usable memory: %zu MiB\n", os::usable_memory().count >> 20);
}

TEST(a_temporary_file_goes_past_four_gibibytes) {
  constexpr std::uint64_t far_on = std::uint64_t{1} << 32;
  os::File file;
  file.write(5, std::array{std::byte{1}});
  file.write(far_on + 5, std::array{std::byte{2}});
  std::array<std::byte, 1> read{};
  file.read(5, read);
  CHECK(read[0] == std::byte{1});
  file.read(far_on + 5, read);
  CHECK(read[0] == std::byte{2});
}

// Where only the peak can be seen, discarding shows in that it does not rise.
TEST(discarded_pages_leave_the_process) {
  const Bytes size = mebibytes(64);
  const Bytes before = os::peak_memory();
  std::array<char*, 4> blocks{};
  for (char*& block : blocks) {
    block = static_cast<char*>(os::allocate_pages(size, os::PageSize::Small));
    std::fill_n(block, size.count, 1);
    os::discard_pages(block, size);
  }
  const std::size_t growth = os::peak_memory().count - before.count;
  for (char* const block : blocks) os::release_pages(block, size);
  CHECK(growth > size.count / 4);
  // The sanitizers keep pages of their own.
  CHECK(growth < 2 * size.count || checks_invariants || test::has_thread_sanitizer);
}

TEST(threads_that_have_gone_to_sleep_wake_for_every_job) {
  MemoryBudget budget(mebibytes(64));
  ThreadPool threads(3, budget);
  std::atomic<int> done = 0;
  constexpr int jobs = 300;
  for (int job = 0; job < jobs; ++job) {
    threads.run([&](WorkerId worker) {
      if (static_cast<int>(worker) == job % 3)
        std::this_thread::sleep_for(std::chrono::microseconds(job * 10));
      ++done;
    });
  }
  CHECK_EQUAL(done.load(), 3 * jobs);
}

TEST(two_threads_that_meet_at_a_new_shared_mutex_both_hold_it) {
  std::deque<SharedMutex> mutexes(500);
  std::atomic<std::size_t> arrivals = 0;
  std::atomic<int> lost = 0;
  const auto meet = [&](std::size_t& meetings) {
    ++arrivals;
    for (++meetings; arrivals < 2 * meetings;) std::this_thread::yield();
  };
  const auto visit = [&](bool stays) {
    std::size_t meetings = 0;
    for (SharedMutex& mutex : mutexes) {
      meet(meetings);
      std::shared_lock lock(mutex);
      meet(meetings);
      if (!stays) {
        lock.unlock();
        if (const std::unique_lock alone(mutex, std::try_to_lock); alone) ++lost;
      }
      meet(meetings);
    }
  };
  std::thread other(visit, true);
  visit(false);
  other.join();
  CHECK_EQUAL(lost.load(), 0);
}
