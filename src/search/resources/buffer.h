// A vector of plain values that draws on a MemoryBudget and leaves new elements uninitialised.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "search/resources/memory_budget.h"

namespace sliding_block {

template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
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
    larger.values_ = static_cast<T*>(budget_->allocate({capacity * sizeof(T)}));
    larger.capacity_ = capacity;
    larger.size_ = size_;
    std::copy_n(values_, size_, larger.values_);
    swap(larger);
  }

  void resize(std::size_t size) {
    if (size > capacity_) reserve(std::max(size, 2 * capacity_));
    size_ = size;
  }

  // Adds this many elements and returns the first.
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
