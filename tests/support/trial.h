// A trial draws one puzzle from a family and puts several questions about it to the real search,
// each with other threads, memory and thresholds. The naive search knows every answer.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "search/control/resources.h"
#include "support/check.h"
#include "support/families.h"

namespace sliding_block::test {

// The thread sanitizer makes a search some twenty times slower. So under it the tests run fewer
// trials, with several threads in every search, and assert only that the threads were used.
inline constexpr bool tries_only_threads = has_thread_sanitizer;

enum class Scale : std::uint8_t {
  Shrunk,     // up to two thousand positions, and thresholds that are shrunk to match
  AsShipped,  // tens of thousands of positions, and the thresholds that users get
};

// What the trials so far have exercised.
struct Coverage {
  std::map<Family, int> solvable;
  int unsolvable = 0;
  int too_large = 0;  // for the naive search
  int searches = 0;
  int out_of_memory = 0;
  int on_threads = 0;

  std::string summary() const;
};

class Trial {
 public:
  // The seed decides the family too: consecutive seeds go through them all.
  Trial(std::uint32_t seed, Scale scale, Goals goals = Goals::Fixed);

  // The seed, the metric and the puzzle's files.
  std::string description() const;

  // Throws if an answer is wrong. A trial with choices adds to the coverage only if a choice is
  // left once the search has dropped the useless places.
  void run(Coverage& total);

 private:
  std::uint32_t seed_;
  Scale scale_;
  Goals goals_;
  Family family_;
  Random random_;
  Metric metric_;
  std::size_t positions_;
  PuzzleFiles files_;
};

// Runs the trials of so many seeds, which go up from 0 by the stride. A failure shows its puzzle.
Coverage run_trials(std::uint32_t count, Scale scale, std::uint32_t stride = 1,
                    Goals goals = Goals::Fixed);

}  // namespace sliding_block::test
