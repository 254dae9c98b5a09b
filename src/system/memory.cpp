#include "system/memory.h"

#include <new>

#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// What an allocation really takes from the heap: a sixteenth more for the gaps between blocks, and
// a fixed amount for the block's header and alignment.
std::size_t heap_cost(Bytes size) {
  constexpr std::size_t bytes_per_wasted_byte = 16;
  constexpr std::size_t block_overhead = 32;
  return size.count + size.count / bytes_per_wasted_byte + block_overhead;
}

Bytes in_whole_pages(Bytes size) {
  const std::size_t page = os::page_size().count;
  return {(size.count + page - 1) / page * page};
}

}  // namespace

Bytes MemoryBudget::available() const {
  const std::lock_guard lock(mutex_);
  return {limit_.count - std::min(limit_.count, charged_)};
}

void* MemoryBudget::allocate(Bytes size) {
  if (size > os::largest_on_heap) {
    if (size > limit_) give_up();  // Rounding such a size up could overflow.
    charge(in_whole_pages(size));
    return os::allocate_pages(size, page_size());
  }
  {
    const std::lock_guard lock(mutex_);
    const std::size_t heap = heap_ + heap_cost(size);
    if (heap > heap_peak_) charge_locked(heap - heap_peak_);
    heap_ = heap;
    heap_peak_ = std::max(heap_peak_, heap);
  }
  return ::operator new(size.count);
}

void MemoryBudget::release(void* memory, Bytes size) noexcept {
  if (size > os::largest_on_heap) {
    os::release_pages(memory, size);
    return refund(in_whole_pages(size));
  }
  ::operator delete(memory);
  const std::lock_guard lock(mutex_);
  heap_ -= heap_cost(size);
}

void MemoryBudget::charge(Bytes size) {
  const std::lock_guard lock(mutex_);
  charge_locked(size.count);
}

void MemoryBudget::charge_locked(std::size_t size) {
  if (std::uint64_t{charged_} + size > limit_.count) give_up_locked();
  charged_ += size;
}

void MemoryBudget::refund(Bytes size) noexcept {
  const std::lock_guard lock(mutex_);
  charged_ -= size.count;
}

void MemoryBudget::record_cause(const std::string& cause) {
  const std::lock_guard lock(mutex_);
  cause_ = ", and it " + cause;
}

void MemoryBudget::give_up() const {
  const std::lock_guard lock(mutex_);
  give_up_locked();
}

void MemoryBudget::give_up_locked() const {
  throw LimitReached("the memory limit of " + to_text(limit_) + " was reached" + cause_,
                     Shortage::Memory);
}

}  // namespace sliding_block
