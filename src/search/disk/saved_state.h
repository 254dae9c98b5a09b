// All that a search keeps in a checkpoint besides its positions, and how that is written in the
// lines of the manifest. The manifest's checksum finds damage, but not a number that means nothing
// to this release, so each is checked against its range when it is read.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "search/census/sweep.h"
#include "search/disk/checkpoint.h"
#include "search/heuristics/ladder.h"
#include "search/tiles/depth_first.h"

namespace sliding_block {

// The positions that have the same f and g. Only a census has a second sweep, whose first layer is
// the solved positions of the first.
struct Layer {
  enum class Sweep : std::uint8_t { Out, Back };

  Sweep sweep{};
  MoveCount f = 0;
  MoveCount g = 0;

  friend auto operator<=>(const Layer&, const Layer&) = default;
  Layer moved_by(int delta_f, int delta_g) const { return {sweep, f + delta_f, g + delta_g}; }
};

// How far the search of disk_layers.h has come.
struct Frontier {
  std::vector<Word> start_key{};
  MoveCount start_h = 0;
  Layer at{};                          // whose turn it is
  std::vector<Word> first_key{};       // of the rest of that layer
  std::vector<PositionCount> sizes{};  // by iteration: the positions that this sweep has closed
  std::optional<MoveCount> fewest{};   // once a solved position has been found
};

// Changes to it take effect in the folder when it is saved.
class SavedState {
 public:
  // A new checkpoint gets the state of a search that has not begun. Throws CheckpointError if a
  // line is unknown, or does not fit the problem, or lacks another that it needs.
  SavedState(Checkpoint& folder, const Problem& problem, const Resources& resources);

  // Makes a safe point, so the state must agree with the checkpoint's records.
  void save() const;

  Checkpoint& checkpoint;

  // The records depend on these two, so they stay as the first run chose them.
  Bytes distance_room;
  std::size_t key_capacity;

  std::optional<MoveCount> bound;  // no solution has fewer moves
  std::optional<Frontier> frontier;

  // For external A*. The databases are not stored, but only their patterns.
  Effort effort = 0;
  std::optional<Ladder::State> ladder;

  std::optional<FirstSweep> first_sweep;  // of a census that has turned back
  std::optional<Bookmark> bookmark;       // of IDA*

 private:
  Floor floor_;
};

}  // namespace sliding_block
