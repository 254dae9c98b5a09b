// The memory limit. Everything that grows with the search is allocated through a MemoryBudget. So a
// search that needs too much ends with an exception, and is never killed by the operating system.
#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "system/os.h"

namespace sliding_block {

// Counts the memory in use against a limit. Threads may share a budget.
class MemoryBudget {
 public:
  // `spent` is the memory that the process already holds, or may allocate outside the budget.
  explicit MemoryBudget(Bytes limit, Bytes spent = {}) : limit_(limit), charged_(spent.count) {}

  Bytes limit() const { return limit_; }
  Bytes available() const;

  // Whether so little is left that the search should free whatever it can do without.
  bool is_low() const { return available().count < limit_.count / limit_over_reserve; }

  os::PageSize page_size() const {
    return limit_ >= least_limit_for_huge_pages ? os::PageSize::Huge : os::PageSize::Small;
  }

  // Throws LimitReached if the limit would be exceeded.
  void* allocate(Bytes size);
  void release(void* memory, Bytes size) noexcept;

  // These two account for memory that is allocated elsewhere. `charge` throws as `allocate` does.
  void charge(Bytes size);
  void refund(Bytes size) noexcept;

  // Throws the LimitReached that says that memory has run out.
  [[noreturn]] void give_up() const;

  // Records why some memory could not be freed. The cause is added to that exception's message.
  void record_cause(const std::string& cause);

 private:
  // Memory is short once less than a quarter of the limit is left.
  static constexpr std::size_t limit_over_reserve = 4;
  // A huge page takes its full size even if little of it is used. A small limit cannot afford that.
  static constexpr Bytes least_limit_for_huge_pages = mebibytes(256);

  void charge_locked(std::size_t size);
  [[noreturn]] void give_up_locked() const;

  Bytes limit_;
  mutable std::mutex mutex_;
  std::size_t charged_;
  // The heap does not return freed memory to the system, so the budget is charged for its peak.
  std::size_t heap_ = 0;
  std::size_t heap_peak_ = 0;
  std::string cause_;
};

// Charges a budget for memory that is allocated elsewhere, and refunds it all on destruction.
class Charge {
 public:
  explicit Charge(MemoryBudget& budget) : budget_(budget) {}
  ~Charge() { budget_.refund(total_); }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

  // Throws LimitReached.
  void add(Bytes size) {
    budget_.charge(size);
    total_.count += size.count;
  }

 private:
  MemoryBudget& budget_;
  Bytes total_;
};

// A vector of plain values that draws on a MemoryBudget and leaves new elements uninitialised.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type =
      T;  // NOLINT(readability-identifier-naming): an old libc++'s std::span needs it

  explicit Buffer(MemoryBudget& budget) : budget_(&budget) {}
  Buffer(MemoryBudget& budget, std::size_t size, T value) : budget_(&budget) {
    assign(size, value);
  }
  Buffer(Buffer&& other) noexcept : budget_(other.budget_) { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (values_ != nullptr) budget_->release(values_, {capacity_ * sizeof(T)});
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return values_; }
  const T* data() const { return values_; }
  T* begin() { return values_; }
  T* end() { return values_ + size_; }
  const T* begin() const { return values_; }
  const T* end() const { return values_ + size_; }
  T& operator[](std::size_t i) { return values_[i]; }
  const T& operator[](std::size_t i) const { return values_[i]; }
  T& back() { return values_[size_ - 1]; }

  void reserve(std::size_t capacity) {
    if (capacity <= capacity_) return;
    Buffer larger(*budget_);
    larger.values_ =
        static_cast<T*>(budget_->allocate(saturated(std::uint64_t{capacity} * sizeof(T))));
    larger.capacity_ = capacity;
    larger.size_ = size_;
    std::copy_n(values_, size_, larger.values_);
    swap(larger);
  }

  void resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, 2 * capacity_));
    size_ = size;
  }

  // Adds this many uninitialised elements, and returns a pointer to the first of them.
  T* extend(std::size_t count) {
    resize(size_ + count);
    return end() - count;
  }

  void assign(std::size_t size, T value) {
    clear();
    std::fill_n(extend(size), size, value);
  }

  void clear() { size_ = 0; }
  void push_back(T value) { *extend(1) = value; }
  void pop_back() { --size_; }
  void append(std::span<const T> more) { std::copy(more.begin(), more.end(), extend(more.size())); }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(values_, other.values_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  MemoryBudget* budget_;
  T* values_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace sliding_block
