// The interface of every search algorithm. A method works a little at a time, so that several can
// take turns, and so that its caller can stop it or hand it a better heuristic in between.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "search/control/resources.h"

namespace sliding_block {

inline constexpr MoveCount no_maximum = std::numeric_limits<MoveCount>::max();

enum class Status : std::uint8_t {
  InProgress,  // it can use another turn
  Solved,
  Unsolvable,  // it has proved that there is no solution, or none within the maximum
  GaveUp,      // it can do no more, and has proved nothing
};

// What has come of a turn.
struct Turn {
  Turn(Status after) : status(after) {}

  static Turn solved(std::vector<Move> solution) {
    Turn turn(Status::Solved);
    turn.moves = std::move(solution);
    return turn;
  }

  static Turn unsolvable(std::string why) {
    Turn turn(Status::Unsolvable);
    turn.reason = std::move(why);
    return turn;
  }

  bool is_decided() const { return status == Status::Solved || status == Status::Unsolvable; }

  Outcome outcome() && {
    if (!is_decided()) return {Verdict::Undecided};
    return {status == Status::Solved ? Verdict::Solved : Verdict::Unsolvable, std::move(moves),
            std::move(reason)};
  }

  Status status;
  std::vector<Move> moves;
  std::string reason;
};

// The start of a method's problem must not be solved.
class Method {
 public:
  virtual ~Method() = default;

  // Works for about this effort. An exact method also stops at the end of an iteration, and one
  // that cannot pause takes as long as its next step does. Throws LimitReached.
  virtual Turn take_turn(Effort effort) = 0;

  // The method has proved that no solution has fewer moves.
  virtual MoveCount lower_bound() const { return 0; }
};

// The turns of an exact search grow with it, so that they stay few.
inline Effort next_turn(const Resources& resources) {
  return std::max(resources.counters.effort() / 4, resources.tuning.iterations.shortest_turn);
}

// The effort that a search has spent, and how much it had spent when it proved each lower bound.
class EffortHistory {
 public:
  EffortHistory(MoveCount lower_bound, MemoryBudget& budget)
      : proofs_(budget, 1, {lower_bound, 0}) {}

  void add(Effort effort, MoveCount bound) {
    effort_ += effort;
    if (bound > lower_bound()) proofs_.push_back({bound, effort_});
  }

  Effort effort() const { return effort_; }
  MoveCount lower_bound() const { return proofs_[proofs_.size() - 1].lower_bound; }

  // The bound must have been proved.
  Effort effort_to_prove(MoveCount bound) const {
    const auto falls_short = [&](const Proof& proof) { return proof.lower_bound < bound; };
    return std::partition_point(proofs_.begin(), proofs_.end(), falls_short)->effort;
  }

 private:
  struct Proof {
    MoveCount lower_bound;
    Effort effort;
  };

  Effort effort_ = 0;
  Buffer<Proof> proofs_;
};

}  // namespace sliding_block
