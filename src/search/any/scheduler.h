// No one method is best on every puzzle, and which is best often cannot be seen in advance. So
// several take turns (an algorithm portfolio), and each gets a share of the effort. The next turn
// goes to the method that would have had least for its share when that turn is over, as in weighted
// fair queueing.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "search/control/method.h"

namespace sliding_block {

// The terms on which a method takes part.
struct Terms {
  double share = 1;
  double turn = 0;    // the effort that it is given next
  double growth = 1;  // of that, from one turn to the next

  // The effort that it spent in its last turn, over what it was given. A method that begins with 0
  // goes before all that have had a turn.
  double overrun = 0;

  Effort spent = 0;           // which may include some that is counted against it from the start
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

  // Methods that are equally due go in the order in which they were added. One whose share is 0 is
  // left out. `drop` and `set_share` do nothing for a method that is absent.
  void add(MethodId id, std::unique_ptr<Method> method, const Terms& terms);
  void drop(MethodId id);
  void set_share(MethodId id, double share);

  bool empty() const { return entries_.empty(); }
  MethodId latest() const { return latest_; }  // to have a turn

  // The effort that a method with this share would have had, had it been there from the beginning.
  Effort fair_effort(double share) const { return static_cast<Effort>(share * effort_per_share_); }

  // Gives one turn, which is made to fit in what remains. A method leaves if it gives up, reaches a
  // limit, or can do no work in the largest turn that it can get, and the others go on. Only the
  // time limit and cancellation end them all.
  Turn give_turn(const Remaining& remaining = {});

 private:
  struct Entry {
    MethodId id;
    std::unique_ptr<Method> method;
    Terms terms;
    bool has_had_turn = false;
    Seconds time_per_effort{};  // that it was given

    double due() const { return (terms.spent + terms.turn * terms.overrun) / terms.share; }
  };

  static Effort effort_for(const Entry& entry, const Remaining& remaining);
  Turn run(Entry& entry, Effort effort);
  MethodId who_must_leave(Shortage shortage) const;

  Resources resources_;
  std::vector<Entry> entries_;
  MethodId latest_{};
  double effort_per_share_ = 0;  // of that method, before its turn
};

}  // namespace sliding_block
