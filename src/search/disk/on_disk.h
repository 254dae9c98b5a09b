// The way into the searches that keep their work in a checkpoint. Everything here may throw
// CheckpointError.
#pragma once

#include <optional>

#include "search/disk/checkpoint.h"
#include "search/methods.h"

namespace sliding_block {

// `solve` and `take_census` with a checkpoint. If a limit is reached, they commit it.
Result solve_on_disk(const Puzzle& puzzle, const Question& question, const Limits& limits,
                     Checkpoint& checkpoint, const ProgressListener& listener = {});
Finding<Census> take_census_on_disk(const Puzzle& puzzle, Metric metric, const Limits& limits,
                                    Checkpoint& checkpoint, const ProgressListener& listener = {});

// The first as a strategy, in the place of InMemory. It finds the fewest moves.
struct OnDisk {
  Outcome operator()(const Task& task, const Resources& resources) const;

  Checkpoint& checkpoint;
  Effort effort = endless;
};

// The second as a job.
Outcome find_census_on_disk(std::optional<Census>& census, const Problem& problem,
                            Checkpoint& checkpoint, ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
