// How a search ends early. Whoever meets a limit throws this, and `solve` turns it into a result.
#pragma once

#include <stdexcept>

namespace sliding_block {

class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sliding_block
