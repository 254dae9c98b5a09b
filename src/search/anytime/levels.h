// For the searches that prove nothing: all positions at one depth, and the step to the next. The
// caller says which children to keep. What is kept depends on no order, so neither does the
// solution, however many threads there are.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "search/engine/archive.h"
#include "search/engine/engine.h"

namespace sliding_block {

class Levels {
 public:
  // Threads call these side by side. Each has a generator of its own.
  using Filter = std::function<void(Keys& children)>;
  using Visit = std::function<void(std::size_t block, Keys& positions, MoveGenerator&)>;

  // Keys have room for every piece to move, which is too much on a tray that has very many.
  static constexpr std::size_t most_pieces = 256;
  static bool suits(const Problem& problem);

  Levels(const Problem& problem, const Resources& resources);

  MoveGenerator& generator() { return engine_.generator(); }
  Keys no_keys() const { return {engine_.key_width(), resources_.budget}; }

  MoveCount depth() const { return depth_; }
  std::size_t size() const;
  std::size_t blocks() const { return blocks_.size(); }

  // Only a search from the start alone keeps an archive, and can have a solution.
  void begin_at_start(const Filter& filter);
  void begin_at(Keys roots, const Filter& filter);

  void deepen(const Filter& filter);
  void for_each_block(const Visit& visit);

  // If any position at this depth is solved, the moves to one.
  std::optional<std::vector<Move>> solution();

 private:
  struct Bench {
    std::unique_ptr<MoveGenerator> generator;
    MoveList moves;
    Keys children;
    Keys kept;
  };

  void expand(Keys positions, const Filter& filter, Bench& bench);
  void share_out(std::size_t blocks, const std::function<void(std::size_t, Bench&)>& visit);
  void hand_in(Keys& kept);

  const Problem& problem_;
  Resources resources_;
  NoEstimate no_estimate_;
  GeneratorFactory factory_;
  Engine engine_;
  std::optional<Archive> archive_;
  std::vector<std::optional<Bench>> benches_;  // by worker
  std::mutex mutex_;
  std::vector<Keys> blocks_;
  MoveCount depth_ = 0;
};

}  // namespace sliding_block
