// The scheduler, with stand-ins for methods: shares, deadlines, and who leaves at a limit.
#include "search/any/scheduler.h"

#include "support/reading.h"
#include "support/searching.h"
#include "system/limit_reached.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

template <class TakeTurn>
std::unique_ptr<Method> method_from(TakeTurn take_turn) {
  struct StandIn final : Method {
    explicit StandIn(TakeTurn function) : call(std::move(function)) {}
    Turn take_turn(Effort effort) override { return call(effort); }
    TakeTurn call;
  };
  return std::make_unique<StandIn>(std::move(take_turn));
}

// Adds the effort of each of its turns to the total.
std::unique_ptr<Method> adding_to(Effort& total, Workshop& shop) {
  return method_from([&total, &shop](Effort size) {
    total += size;
    shop.counters.states += size;
    return Status::InProgress;
  });
}

std::unique_ptr<Method> out_of_memory(Workshop& shop) {
  return method_from([&shop](Effort /*size*/) -> Turn { shop.budget.give_up(); });
}

}  // namespace

TEST(each_method_gets_its_share_of_the_effort) {
  Workshop shop;
  Scheduler scheduler(shop.resources);
  Effort less = 0;
  Effort more = 0;
  scheduler.add(MethodId::Planner, adding_to(less, shop),
                {.share = 1, .turn = 1000, .growth = 1.1});
  scheduler.add(MethodId::Width, adding_to(more, shop), {.share = 3, .turn = 1000, .growth = 1.1});
  for (int i = 0; i < 200; ++i) scheduler.give_turn();
  CHECK(more > 26 * less / 10 && more < 34 * less / 10);
}

TEST(a_turn_is_cut_down_to_the_time_that_is_left) {
  Workshop shop;
  Scheduler scheduler(shop.resources);
  Effort latest = 0;
  const auto take_a_moment = [&](Effort size) {
    latest = size;
    shop.counters.states += size;
    return Status::InProgress;
  };
  scheduler.add(MethodId::Improvement, method_from(take_a_moment), {.turn = 1000, .growth = 2});
  scheduler.give_turn();
  scheduler.give_turn({.time = Seconds(1e9)});
  CHECK_EQUAL(latest, 2000U);
  scheduler.give_turn({.effort = 1500});
  CHECK_EQUAL(latest, 1500U);
  scheduler.give_turn({.time = Seconds(0)});
  CHECK(latest < 1000);
}

TEST(the_cap_on_effort_holds_under_a_clock_that_is_too_coarse_to_time_a_turn) {
  Workshop shop;
  shop.clock.take_time_from([] { return Seconds{}; });
  Scheduler scheduler(shop.resources);
  Effort total = 0;
  scheduler.add(MethodId::Width, adding_to(total, shop), {.turn = 1000, .growth = 2});
  scheduler.give_turn();
  scheduler.give_turn({.effort = 1500});
  CHECK_EQUAL(total, 2500U);
}

TEST(a_method_that_does_no_work_leaves_once_its_turns_cannot_grow) {
  for (const Remaining remaining : {Remaining{}, Remaining{.effort = 5000}}) {
    Workshop shop;
    Scheduler scheduler(shop.resources);
    scheduler.add(MethodId::Improvement,
                  method_from([](Effort /*size*/) { return Status::InProgress; }),
                  {.turn = 1000, .growth = 2});
    for (int turn = 0; turn < 100 && !scheduler.empty(); ++turn) scheduler.give_turn(remaining);
    CHECK(scheduler.empty());
  }
}

TEST(no_turn_is_given_after_the_time_limit) {
  Workshop shop;
  Scheduler scheduler(shop.resources);
  Effort total = 0;
  scheduler.add(MethodId::Width, adding_to(total, shop), {.turn = 10});
  shop.clock.end_within(Seconds{});
  CHECK_CONTAINS(message_of<LimitReached>([&] { scheduler.give_turn(); }), "time limit");
  CHECK_EQUAL(total, 0U);
}

TEST(when_one_method_runs_out_of_memory_the_other_goes_on_alone) {
  Workshop shop;
  Scheduler scheduler(shop.resources);
  Effort total = 0;
  scheduler.add(MethodId::Width, adding_to(total, shop), {.turn = 10});
  scheduler.add(MethodId::Beam, out_of_memory(shop), {.share = 0.125, .turn = 10});
  for (int i = 0; i < 11; ++i) scheduler.give_turn();
  CHECK_EQUAL(total, 100U);
}

TEST(a_method_that_holds_memory_makes_way_for_one_that_lacks_it) {
  Workshop shop;
  Scheduler scheduler(shop.resources);
  Effort total = 0;
  scheduler.add(MethodId::ExactSearch, adding_to(total, shop), {.turn = 10, .holds_memory = true});
  scheduler.add(MethodId::Beam, out_of_memory(shop), {.turn = 10});
  for (int i = 0; i < 3; ++i) scheduler.give_turn();
  CHECK(total == 10 && scheduler.latest() == MethodId::Beam && scheduler.empty());
}
