// Iterative deepening whose positions are on disk, in a checkpoint. It takes the place of
// deepening.h, under the same recursion. A transposition table needs random access, so this uses
// delayed duplicate detection instead (Korf 2008), in the form of external A* (Edelkamp, Jabbar and
// Schroedl 2004).
//
// The positions that have the same f and g form a bucket. Children are added to their buckets
// without any check, as open positions. The buckets take their turns in the order of f, and then of
// g, so all parents of a bucket come before it. In its turn, a bucket loses its repeats, and the
// positions that were reached in fewer moves. The rest are closed, and expanded.
//
// The heuristic is consistent, so each position is closed at its true depth. Moves are reversible,
// so a child's true depth is at most two below its g. A position always has the same h. So only two
// buckets can hold an earlier copy of it: those whose f and g are both lower by one, or by two.
//
// A bucket is taken one range of keys at a time. The threads take different ranges, each of which
// fits in memory. After a few ranges, the search can be saved.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "search/exact/closed_list.h"
#include "search/exact/disk_set.h"
#include "search/exact/recursion.h"

namespace sliding_block {

class DiskDeepening final : public ClosedPositions {
 public:
  // A search ends with the bucket of the first solved position, and keeps all closed positions for
  // the reconstruction. A census goes on, and then sweeps back from all the solved positions. It
  // keeps only those of the second sweep that are nearer to the goal than the start is.
  enum class Purpose : std::uint8_t { Search, Count, CountWithoutGoal };

  // It goes on from the checkpoint's records, if there are any, and throws CheckpointError if they
  // were made with another heuristic or other keys. Between the calls of its functions, the
  // checkpoint is at a safe point.
  DiskDeepening(Engine& engine, MoveCount start_h, MoveCount maximum, Purpose purpose,
                const Resources& resources);
  ~DiskDeepening() override;

  // The bucket whose turn it is. Nothing once the search, or the sweep, has ended.
  std::optional<Cost> next() const;

  // Searches the next few ranges of that bucket, or the next few buckets if they are tiny.
  void deepen();

  // By iteration: the positions that this sweep has closed.
  const std::vector<PositionCount>& sizes() const { return sizes_; }

  // Of the solved positions that the first sweep has found.
  std::optional<MoveCount> fewest() const { return fewest_; }
  Keys solved();
  PositionCount solved_count() const;

  // For a census whose first sweep has ended.
  bool has_turned_back() const { return at_.sweep == Sweep::Back; }
  void turn_back();

  // For a census whose sweep has ended: visits its deepest positions, a part at a time.
  void for_last_layer(const std::function<void(KeySpan)>& visit);

  void keep_expanded_at(Keys& positions, MoveCount depth) override;

  // Appends about this many of the open positions.
  void sample(std::size_t count, Keys& samples);

 private:
  class Worker;
  enum class Sweep : std::uint8_t { Out, Back };
  enum class Stage : std::uint8_t { Open, Closed };

  // The solved positions of the first sweep are the first bucket of the second.
  struct Bucket {
    Sweep sweep{};
    MoveCount f = 0;
    MoveCount g = 0;

    friend auto operator<=>(const Bucket&, const Bucket&) = default;
    Bucket moved_by(int delta_f, int delta_g) const { return {sweep, f + delta_f, g + delta_g}; }
  };

  using Sets = std::map<Bucket, DiskSet>;

  void restore();
  void check_saved_buckets() const;
  void check_saved_positions();
  void save();
  DiskSet& set_of(Bucket bucket, Stage stage = Stage::Open);
  const DiskSet* find_closed(Bucket bucket);
  Checkpoint::Expiry expiry_of(Bucket bucket, Stage stage) const;
  PositionCount search_next_ranges();  // returns the number that it has closed
  void go_to_next_bucket();
  void drop_expired();
  void make_workers();

  Engine& engine_;
  MoveCount start_h_;
  MoveCount maximum_;
  Purpose purpose_;
  Resources resources_;
  Checkpoint& checkpoint_;
  BlockBuffers buffers_;
  std::size_t keys_per_list_ = 0;  // of a worker
  std::vector<std::unique_ptr<Worker>> workers_;

  std::mutex mutex_;  // for the two maps
  Sets open_;
  Sets closed_;
  Bucket at_;
  std::vector<Word> first_key_;  // of those in that bucket that are still to be searched
  std::deque<KeyRange> ranges_;  // into which they have been divided
  std::vector<PositionCount> sizes_;
  std::optional<MoveCount> fewest_;
};

}  // namespace sliding_block
