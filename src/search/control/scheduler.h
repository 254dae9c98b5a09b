// No one method is best on every puzzle, and which is best often cannot be seen in advance. So
// several take turns (an algorithm portfolio), and each gets a share of the effort. The next turn
// goes to the method that would have had least for its share when that turn is over, as in weighted
// fair queueing.
#pragma once

#include <exception>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "search/control/resources.h"

namespace sliding_block {

// A way to solve a puzzle that works a little at a time. The start must not be solved.
class Method {
 public:
  virtual ~Method() = default;

  // Does one turn's work, and is not called again once it has decided. The size is an effort, or
  // for a beam search a breadth. An exact method ignores it, and does one iteration or a part of
  // one.
  virtual Outcome take_turn(Effort size) = 0;

  // The method has proved that no solution has fewer moves.
  virtual MoveCount lower_bound() const { return 0; }
};

// Makes a method of a function from a turn's size to its outcome.
template <class Turn>
std::unique_ptr<Method> method_from(Turn turn) {
  struct FromFunction final : Method {
    explicit FromFunction(Turn function) : call(std::move(function)) {}
    Outcome take_turn(Effort size) override { return call(size); }
    Turn call;
  };
  return std::make_unique<FromFunction>(std::move(turn));
}

// The effort that a method has spent, and how much it had spent when it proved each lower bound.
class EffortHistory {
 public:
  EffortHistory(MoveCount lower_bound, Effort spent, MemoryBudget& budget)
      : effort_(spent), proofs_(budget, 1, {lower_bound, spent}) {}

  void add(Effort effort, MoveCount lower_bound);

  Effort effort() const { return effort_; }
  MoveCount lower_bound() const { return proofs_[proofs_.size() - 1].lower_bound; }

  // The bound must have been proved.
  Effort effort_to_prove(MoveCount bound) const;

 private:
  struct Proof {
    MoveCount lower_bound;
    Effort effort;
  };

  Effort effort_;
  Buffer<Proof> proofs_;
};

// The terms on which a method takes part.
struct Terms {
  double share = 1;
  double size = 0;          // of its next turn
  double growth = 1;        // of the size, from one turn to the next
  double last_size = 1e15;  // beyond which the method leaves; the default would take years

  // The effort for each unit of size, as in its last turn. A method that begins with 0 goes before
  // all that have had a turn.
  double effort_per_size = 0;

  Effort spent = 0;  // counted against it before its first turn

  bool is_auxiliary = false;  // it is not worth running once all other methods have left
  bool holds_memory = false;  // between its turns, so it leaves when another runs out of memory
};

// What all methods together may still spend.
struct Remaining {
  std::optional<Seconds> time{};
  double effort = std::numeric_limits<double>::infinity();
};

class Scheduler {
 public:
  explicit Scheduler(const Resources& resources) : resources_(resources) {}

  // Methods that are equally due go in the order in which they were added. These functions may be
  // called during a turn, and all but `add` do nothing for a method that is absent.
  void add(MethodId id, std::unique_ptr<Method> method, const Terms& terms);
  void drop(MethodId id);
  void set_share(MethodId id, double share);

  // Null if the method is absent.
  const EffortHistory* history_of(MethodId id) const;

  // The effort that a method with this share would have had, had it been there from the beginning.
  Effort fair_effort(double share) const { return static_cast<Effort>(share * effort_per_share_); }

  // The best bound of any method, also of those that have left.
  MoveCount lower_bound() const { return lower_bound_; }

  bool can_go_on() const;

  // Gives one turn, which is made to fit in what remains. A method leaves if it reaches a limit, or
  // can do no work in the largest turn that it can get, and the others go on. Only the time limit
  // and cancellation end them all.
  Outcome give_turn(const Remaining& remaining = {});

  // Throws the LimitReached that made the last exact method leave.
  [[noreturn]] void give_up() const { std::rethrow_exception(last_limit_); }

 private:
  struct Entry {
    MethodId id;
    std::unique_ptr<Method> method;
    Terms terms;
    EffortHistory history;
    bool has_had_turn = false;
    Seconds time_per_size{};

    double due() const {
      return (history.effort() + terms.size * terms.effort_per_size) / terms.share;
    }
  };

  Entry* find(MethodId id) const;
  Effort size_of_turn(const Entry& entry, const Remaining& remaining) const;
  Outcome run(Entry& entry, Effort size);
  MethodId who_must_leave(const Entry& failed, Shortage shortage) const;

  Resources resources_;
  std::vector<std::shared_ptr<Entry>> entries_;  // shared, so that one can leave during its turn
  double effort_per_share_ = 0;                  // of the method whose turn came last, before it
  MoveCount lower_bound_ = 0;
  std::exception_ptr last_limit_;
};

}  // namespace sliding_block
