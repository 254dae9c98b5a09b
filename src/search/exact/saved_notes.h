// The notes that the searches keep in a checkpoint's manifest. saved_notes.cpp lists them all, with
// the range of each number. The manifest's checksum finds damage, but not a number that means
// nothing to this release, so a search checks the notes before it reads any.
#pragma once

#include <string>
#include <vector>

#include "search/control/checkpoint.h"
#include "search/heuristics/pattern_database.h"

namespace sliding_block {

// Throws CheckpointError if a note is unknown, or has a number outside its range, or lacks another
// note that it needs.
void check_saved_notes(const Checkpoint& checkpoint, const Problem& problem);

// The patterns of some additive sets.
using PatternSets = std::vector<std::vector<Pattern>>;

// A checkpoint does not store databases, but only their patterns. For each pattern, its note has
// the number of its additive set, the number of its kinds, and then those.
Checkpoint::Numbers note_of(const PatternSets& sets);

// Throws CheckpointError if the note does not have that form.
PatternSets patterns_in(const Checkpoint& checkpoint, const std::string& name);

}  // namespace sliding_block
