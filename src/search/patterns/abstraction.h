// An abstraction says what becomes of the pieces outside a group, and builds the group's database.
#pragma once

#include "search/patterns/pattern_database.h"

namespace sliding_block {

struct BuildCost {
  BuildEffort effort = 0;
  Bytes table;
  Bytes scratch;  // held only while it is built
};

// Threads share one.
class Abstraction {
 public:
  virtual ~Abstraction() = default;

  // The kind's factor in the size of a table. Infinite if it can be in none.
  virtual double entries_for(const Kind& kind) const = 0;

  virtual BuildCost cost_of(const Group& group) const = 0;
  virtual PatternDatabase build(const Group& group) const = 0;
};

}  // namespace sliding_block
