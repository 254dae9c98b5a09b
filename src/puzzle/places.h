// The anchors at which a goal counts as met. Nearly every goal has one. A goal such as "X touches
// the right edge" has several, and any one of them will do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "puzzle/geometry.h"

namespace sliding_block {

// A set of anchors, in reading order and never empty. A puzzle may have a million goals, so a set
// of one anchor takes no memory from the heap.
class Places {
 public:
  Places(Cell only = {}) : first_(only) {}

  // There must be at least one anchor. They may come in any order, and may be repeated.
  explicit Places(std::vector<Cell> anchors) {
    std::sort(anchors.begin(), anchors.end());
    anchors.erase(std::unique(anchors.begin(), anchors.end()), anchors.end());
    first_ = anchors.at(0);
    if (anchors.size() > 1) all_ = std::make_unique<std::vector<Cell>>(std::move(anchors));
  }

  Places(const Places& other)
      : first_(other.first_),
        all_(other.all_ ? std::make_unique<std::vector<Cell>>(*other.all_) : nullptr) {}
  Places(Places&&) noexcept = default;
  Places& operator=(const Places& other) { return *this = Places(other); }
  Places& operator=(Places&&) noexcept = default;

  const Cell* data() const { return begin(); }
  const Cell* begin() const { return all_ ? all_->data() : &first_; }
  const Cell* end() const { return begin() + size(); }
  std::size_t size() const { return all_ ? all_->size() : 1; }
  Cell front() const { return first_; }
  bool contains(Cell anchor) const { return std::binary_search(begin(), end(), anchor); }

  friend bool operator==(const Places& a, const Places& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  Cell first_;
  std::unique_ptr<const std::vector<Cell>> all_;  // null if there is only the first
};

}  // namespace sliding_block
