// The searches that keep their work in a checkpoint, behind the CheckpointFolder of
// sliding_block.h. Everything here may throw CheckpointError.
#pragma once

#include <optional>

#include "search/disk/checkpoint.h"
#include "search/methods.h"

namespace sliding_block {

// A strategy, in the place of InMemory. It finds the fewest moves.
struct OnDisk {
  Outcome operator()(const Task& task, const Resources& resources) const;

  Checkpoint& checkpoint;
  Effort effort = endless;
};

// The census as a job.
Outcome find_census_on_disk(std::optional<Census>& census, const Problem& problem,
                            Checkpoint& checkpoint, ProgressLog& log, const Resources& resources);

}  // namespace sliding_block
