// The positions of a search on disk. A transposition table needs random access, so this uses
// delayed duplicate detection instead (Korf 2008), in the form of external A* (Edelkamp, Jabbar and
// Schroedl 2004). It is a best-first search, and does not use the recursion.
//
// The positions that have the same f and g form a layer. Children are added to their layers
// without any check, as open positions. The layers take their turns in the order of f, and then of
// g, so all parents of a layer come before it. In its turn, a layer loses its repeats, and the
// positions that were reached in fewer moves. The rest are closed, and expanded.
//
// The heuristic is consistent, so each position is closed at its true depth. Moves are reversible,
// so a child's true depth is at most two below its g. A position always has the same h. So only two
// layers can hold an earlier copy of it: those whose f and g are both lower by one, or by two.
//
// A layer is taken one range of keys at a time. The threads take different ranges, each of which
// fits in memory. After a few ranges, the search can be saved.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "search/disk/disk_set.h"
#include "search/disk/saved_state.h"

namespace sliding_block {

class DiskLayers final : public ClosedPositions {
 public:
  // A search ends with the layer of the first solved position, and keeps all closed positions for
  // the reconstruction. A census goes on, and then sweeps back from all the solved positions. It
  // keeps only those of the second sweep that are nearer to the goal than the start is.
  enum class Purpose : std::uint8_t { Search, Count, CountWithoutGoal };

  // It goes on from the checkpoint's records, if there are any, and throws CheckpointError if they
  // were made with another heuristic. It keeps the state's frontier up to date: between the calls
  // of its functions, the state may be saved.
  DiskLayers(Engine& engine, SavedState& state, MoveCount maximum, Purpose purpose,
             const Resources& resources);
  ~DiskLayers() override;

  const Frontier& frontier() const { return frontier_; }

  // The layer whose turn it is. Nothing once the search, or the sweep, has ended.
  std::optional<Cost> next() const;

  // Searches the next few ranges of that layer, or the next few layers if they are tiny.
  void advance();

  // The solved positions that the first sweep has found.
  Keys solved();
  PositionCount solved_count() const;

  // For a census whose sweep has ended.
  void turn_back();
  void for_last_layer(const std::function<void(KeySpan)>& visit);

  void keep_expanded_at(Keys& positions, MoveCount depth) override;

  // Returns about this many of the open positions, and at least one.
  std::vector<Arrangement> sample(std::size_t count);

 private:
  class Worker;
  using Sweep = Layer::Sweep;
  enum class Stage : std::uint8_t { Open, Closed };
  using Sets = std::map<Layer, DiskSet>;

  void restore();
  void check_saved_layers() const;
  void check_saved_positions();
  DiskSet& set_of(Layer layer, Stage stage = Stage::Open);
  const DiskSet* find_closed(Layer layer);
  Checkpoint::Expiry expiry_of(Layer layer, Stage stage) const;
  PositionCount search_next_ranges();  // returns the number that it has closed
  void go_to_next_layer();
  void drop_expired();
  void make_workers();

  Engine& engine_;
  Checkpoint& checkpoint_;
  Frontier& frontier_;
  MoveCount maximum_;
  Purpose purpose_;
  Resources resources_;
  BlockBuffers buffers_;
  std::size_t keys_per_list_ = 0;  // of a worker
  std::vector<std::unique_ptr<Worker>> workers_;
  std::deque<KeyRange> ranges_;  // of the present layer, that are still to be searched

  std::mutex mutex_;  // for the two maps
  Sets open_;
  Sets closed_;
};

}  // namespace sliding_block
