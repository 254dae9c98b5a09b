#include "search/methods.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>

#include "search/control/scheduler.h"
#include "search/exact/growing_heuristic.h"
#include "search/exact/marked_positions.h"
#include "search/exact/saved_notes.h"
#include "search/model/arrangements.h"
#include "search/solve.h"
#include "search/suboptimal/planner.h"
#include "search/suboptimal/portfolio.h"
#include "search/suboptimal/ranking.h"
#include "search/suboptimal/search_tree.h"
#include "search/tiles/ida_star.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

// The exact methods

// Whether the heuristic will be strong enough, and repeats rare enough, to do without a table.
bool suits_ida_star(const Problem& problem, const TileTray& tray, const Tuning::Choice& tuning) {
  const auto is_one_tile = [](const Kind& kind) {
    return kind.goals.empty() || kind.pieces() == 1;
  };
  const int cycles = tray.edges_among(tray.floor()) - count_cells(tray.floor()) + 1;
  return std::all_of(problem.kinds.begin(), problem.kinds.end(), is_one_tile) &&
         tuning.most_tiles_per_goal * problem.puzzle.goals.size() >= problem.puzzle.pieces.size() &&
         cycles >= tuning.least_cycles_for_ida;
}

// For one goal piece on a crowded tray, the distance heuristic saves few states. It also makes the
// table keep five iterations, where it would keep three with no heuristic.
bool has_one_goal_in_a_crowd(const Problem& problem, const Tuning::Choice& tuning) {
  return problem.puzzle.goals.size() == 1 && fits_bit_generator(problem) &&
         tuning.crowded_cells_per_hole * problem.holes <= problem.floor_cells;
}

// Whether one search is ahead of another: it took less effort to prove the highest bound that both
// have proved. But a search is behind if it has already spent more than the other took for the
// bound after that.
bool is_ahead(const EffortHistory& a, const EffortHistory& b) {
  const MoveCount bound = std::min(a.lower_bound(), b.lower_bound());
  if (b.lower_bound() > bound && a.effort() > b.effort_to_prove(bound + 1)) return false;
  if (a.lower_bound() > bound && b.effort() > a.effort_to_prove(bound + 1)) return true;
  return a.effort_to_prove(bound) < b.effort_to_prove(bound);
}

// Chooses the exact methods for a task and gives them turns, until one of them decides.
class ExactSearch final : public Method {
 public:
  ExactSearch(const Task& task, const Resources& resources)
      : task_(task), problem_(task.problem), resources_(resources), factory_(problem_, resources) {}

  // Goes on until it has spent this much, or has proved that the best solution so far is shortest.
  Outcome take_turn(Effort size) override {
    ProgressLog& log = task_.log;
    const Effort enough = resources_.counters.effort() + size;
    do {
      Outcome outcome = give_one_turn();
      const MoveCount proved = scheduler_ ? scheduler_->lower_bound() : 0;
      if (outcome.is_decided() || proved > log.lower_bound()) log.end_iteration();
      log.prove_at_least(proved);
      // One turn can take the bound beyond the maximum, and also find the solution there.
      const bool is_too_long = !task_.question.allows(log.lower_bound());
      if (is_too_long && outcome.verdict != Verdict::Unsolvable) return {Verdict::Unsolvable};
      if (outcome.is_decided()) return outcome;
      if (Checkpoint* const checkpoint = resources_.checkpoint) {
        checkpoint->set_note("bound", {Word(log.lower_bound())});
        checkpoint->reach_safe_point();
      }
    } while (resources_.counters.effort() < enough && log.lower_bound() != log.best());
    return {};
  }

 private:
  void choose_methods() {
    const Tuning& tuning = resources_.tuning;
    const HeuristicChoice choice = task_.question.heuristic;
    const std::optional<TileTray>& tiles = task_.solvable_tiles;
    Scheduler& scheduler = scheduler_.emplace(resources_);
    next_try_.reset();
    patterns_.emplace(problem_, resources_);

    const bool resumes_ida_star =
        resources_.checkpoint != nullptr && !resources_.checkpoint->note("iteration").empty();
    if (tiles && (resumes_ida_star || (choice == HeuristicChoice::Auto &&
                                       suits_ida_star(problem_, *tiles, tuning.choice)))) {
      scheduler.add(MethodId::IdaStar, std::make_unique<IdaStar>(problem_, *tiles, resources_), {});
      return;
    }
    if (choice == HeuristicChoice::None) return add_fringe_search(zero_, Databases::Never);
    if (choice == HeuristicChoice::Distance)
      return add_fringe_search(task_.distances, Databases::Never);
    if (choice == HeuristicChoice::Patterns)
      return add_fringe_search(task_.distances, Databases::AtOnce);

    if (has_one_goal_in_a_crowd(problem_, tuning.choice)) {
      add_fringe_search(zero_, Databases::OfHolesOnly);
      add_deadlock_check();
    } else {
      add_fringe_search(task_.distances, Databases::WhenTheyPay);
    }
    if (resources_.checkpoint != nullptr) return;
    next_try_ = std::max<Effort>(tuning.bidirectional.first_try,
                                 problem_.floor.spots() / tuning.bidirectional.cells_per_state);
  }

  void add_fringe_search(const Heuristic& first, Databases databases) {
    const MoveCount maximum = task_.question.maximum_moves.value_or(no_maximum);
    scheduler_->add(MethodId::FringeSearch,
                    std::make_unique<GrowingFringeSearch>(problem_, first, databases, maximum,
                                                          *patterns_, factory_, resources_),
                    {});
  }

  void add_deadlock_check() {
    if (!Projection::suits(problem_)) return;
    const Tuning& tuning = resources_.tuning;
    const Effort first = (tuning.databases.first_look_for_deadlock - 1) / entries_per_effort + 1;
    const auto check = [this](Effort size) {
      return look_for_deadlock(problem_, size, resources_);
    };
    scheduler_->add(MethodId::DeadlockCheck, method_from(check),
                    {.share = tuning.shares.deadlock_check,
                     .size = static_cast<double>(first),
                     .growth = static_cast<double>(tuning.databases.growth),
                     .effort_per_size = 1,
                     .is_auxiliary = true});
  }

  // The fewer pieces have a goal, the less likely the goal states are to be few, and so the less is
  // spent on trying to list them.
  void try_to_add_bidirectional_search(Effort so_far) {
    const Tuning::Bidirectional& tuning = resources_.tuning.bidirectional;
    const Puzzle& puzzle = problem_.puzzle;
    const Effort effort =
        tuning.listed_per_state * so_far * puzzle.goals.size() / puzzle.pieces.size();
    next_try_ = tuning.growth * so_far;
    Effort listed = 0;
    const auto count = [&](const Arrangement& /*goal_state*/) { ++listed; };
    if (effort > tuning.most_to_list || !for_each_goal_state(problem_, effort, count)) return;
    next_try_.reset();
    try {
      scheduler_->add(
          MethodId::Bidirectional,
          std::make_unique<GrowingBidirectionalSearch>(problem_, *patterns_, factory_, resources_),
          {.spent = listed});
    } catch (const LimitReached&) {
      resources_.clock.check();  // Otherwise memory is short, and the fringe search goes on alone.
    }
  }

  // Of the two searches, the one that is behind gets a small share, and none once memory is short.
  void favour_the_leader() {
    const EffortHistory* const fringe = scheduler_->history_of(MethodId::FringeSearch);
    if (next_try_ && fringe->effort() >= *next_try_)
      try_to_add_bidirectional_search(fringe->effort());
    const EffortHistory* const both = scheduler_->history_of(MethodId::Bidirectional);
    if (fringe == nullptr || both == nullptr) return;

    const bool fringe_leads = !is_ahead(*both, *fringe);
    const MethodId leader = fringe_leads ? MethodId::FringeSearch : MethodId::Bidirectional;
    const MethodId other = fringe_leads ? MethodId::Bidirectional : MethodId::FringeSearch;
    const bool is_low = resources_.budget.is_low();
    resources_.counters.count(is_low ? Event::WentOnAlone : Event::Raced);
    scheduler_->set_share(leader, 1);
    scheduler_->set_share(other, 1 / static_cast<double>(resources_.tuning.bidirectional.lead));
    if (is_low) scheduler_->drop(other);
  }

  // On a large floor the keys start short. If one overflows, its position has been lost, so what
  // that turn concluded is thrown away, and all methods start again with longer keys.
  Outcome give_one_turn() {
    if (!scheduler_) choose_methods();
    favour_the_leader();
    Outcome outcome = scheduler_->give_turn();
    const bool has_overflowed = factory_.widen_if_overflowed();
    if (resources_.marks != nullptr && (has_overflowed || !outcome.is_decided()))
      resources_.marks->clear();  // They may be incomplete.
    if (has_overflowed) {
      scheduler_.reset();
      return {};
    }
    if (!scheduler_->can_go_on()) scheduler_->give_up();
    return outcome;
  }

  Task task_;
  const Problem& problem_;
  Resources resources_;
  ZeroHeuristic zero_;
  GeneratorFactory factory_;
  std::optional<PatternSupply> patterns_;
  std::optional<Scheduler> scheduler_;
  std::optional<Effort> next_try_;  // at listing the goal states, as the fringe search's effort
};

// The search on disk has neither a bidirectional search nor a way to cut its last iteration short.
// So the usual search goes first, for no more work than a kill may lose.
Outcome search_briefly_in_memory(const Task& task, Resources resources) {
  resources.checkpoint = nullptr;
  try {
    return ExactSearch(task, resources).take_turn(resources.tuning.disk.effort_in_memory);
  } catch (const LimitReached& limit) {
    if (limit.shortage() != Shortage::Memory) throw;
    return {};
  }
}

// The methods of -any

// Gives turns to the methods that find a solution, and then to those that shorten it.
class AnySearch {
 public:
  AnySearch(const Task& task, const Resources& resources)
      : task_(task),
        resources_(resources),
        tuning_(resources.tuning),
        one_thread_(1, resources.budget),
        portfolio_(
            task.problem, std::bind_front(&AnySearch::solve_window, this),
            task.question.improve_for ? resources.threads.size() : tuning_.suboptimal.beams_at_once,
            resources),
        scheduler_(resources) {}

  Outcome run() {
    choose_methods_that_find();
    ProgressLog& log = task_.log;
    while (scheduler_.can_go_on() && log.lower_bound() != log.best() &&
           remaining().effort >= tuning_.suboptimal.first_exact_turn) {
      const bool had_solution = portfolio_.best().has_value();
      Outcome proof = scheduler_.give_turn(remaining());
      if (proof.is_decided()) return proof;
      if (!had_solution && portfolio_.best()) choose_methods_that_shorten();
      if (has_answer()) take_note_of_answer();
    }
    return answer();
  }

  bool has_answer() const {
    return portfolio_.best() && task_.question.allows(portfolio_.best()->length());
  }

  Outcome answer() const {
    return has_answer() ? Outcome{Verdict::Solved, portfolio_.best()->solution()} : Outcome{};
  }

 private:
  // The longer the solution is beside the lower bound, the longer -any tries to shorten it.
  Remaining remaining() const {
    if (!task_.log.best()) return {};
    if (task_.question.improve_for) return {.time = resources_.clock.time_left()};
    if (portfolio_.is_confirmed()) return {.effort = 0};
    const Tuning::Suboptimal& tuning = tuning_.suboptimal;
    const double ratio = static_cast<double>(*task_.log.best()) / task_.log.lower_bound();
    const double scale = std::min(1.0, tuning.cells_for_full_patience / task_.problem.floor_cells);
    const double patience =
        scale * (Ranking::suits(task_.problem) ? tuning.patience_with_ranking : tuning.patience);
    double effort = std::max(patience - answered_at_, tuning.least_part_to_finish * patience);
    if (ratio <= tuning.acceptable_ratio)
      effort = std::min(effort, scale * tuning.finishing_effort * ratio * (ratio - 1));
    return {.effort = effort - (resources_.counters.effort() - answered_at_)};
  }

  // The exact search goes first, except on a huge tray, where even one position can have millions
  // of moves. Only the exact search can show that a maximum is too low. With few goals on a crowded
  // tray, its heuristics give it little guidance.
  void choose_methods_that_find() {
    const Problem& problem = task_.problem;
    const Tuning::Shares& shares = tuning_.shares;
    const Tuning::Growth& growth = tuning_.growth;
    const Tuning::Suboptimal& sizes = tuning_.suboptimal;
    const bool is_huge = !Successors::suits(problem);
    const bool is_roomy = has_room_to_plan(problem, sizes);
    const bool has_ranking = Ranking::suits(problem);

    const Terms planner{shares.planner, sizes.first_planner_turn, growth.planner,
                        sizes.last_planner_turn};
    if (is_roomy && is_huge) add(MethodId::Planner, &Portfolio::run_planner, planner);
    add_exact_search(task_.question.maximum_moves ? shares.exact_with_maximum
                     : has_ranking && !is_roomy   ? shares.exact_with_ranking
                                                  : shares.exact);
    if (is_roomy && !is_huge) add(MethodId::Planner, &Portfolio::run_planner, planner);
    if (Subgoals::suits(problem, sizes)) {
      add(MethodId::Subgoals, &Portfolio::solve_by_subgoals,
          {shares.subgoals, sizes.first_subgoal_turn, growth.subgoals});
    }
    add(MethodId::Width, &Portfolio::search_by_width,
        {shares.width, sizes.first_width_turn, has_ranking ? growth.resumed : growth.width});
    if (!has_ranking) return;
    add(MethodId::Beam, &Portfolio::run_beams,
        {.share = shares.beam,
         .size = sizes.first_beam,
         .growth = growth.beam,
         .effort_per_size = sizes.beam_effort_per_breadth});
  }

  void choose_methods_that_shorten() {
    const Tuning::Shares& shares = tuning_.shares;
    for (const MethodId id : {MethodId::Planner, MethodId::Subgoals}) scheduler_.drop(id);
    if (Ranking::suits(task_.problem)) scheduler_.set_share(MethodId::Width, shares.unpromising);
    const auto terms = [&](double share) {
      return Terms{.share = share,
                   .size = tuning_.suboptimal.first_improving_turn,
                   .growth = tuning_.growth.improvement,
                   .spent = scheduler_.fair_effort(share)};
    };
    if (Successors::suits(task_.problem))
      add(MethodId::Improvement, &Portfolio::improve, terms(shares.improvement));
    scheduler_.add(MethodId::Windows,
                   method_from(std::bind_front(&AnySearch::shorten_windows, this)),
                   terms(shares.windows));
  }

  // Windows gain either very much or nothing, so their share depends on their last turn.
  Outcome shorten_windows(Effort effort) {
    const MoveCount before = portfolio_.best()->length();
    portfolio_.shorten_windows(effort);
    const bool has_gained = portfolio_.best()->length() < before;
    scheduler_.set_share(MethodId::Windows,
                         has_gained ? tuning_.shares.windows_that_gain : tuning_.shares.windows);
    return {};
  }

  // A window's search has counters of its own, so that it does not appear among the iterations.
  Outcome solve_window(const Puzzle& puzzle, MoveCount most, Effort effort) {
    const Problem problem(puzzle, task_.problem.metric);
    resources_.counters.other_work +=
        Tuning::Improvement::states_per_window * entries_per_effort +
        Tuning::Improvement::entries_per_window_cell * problem.kinds.size() * problem.floor.spots();
    if (problem.starts_solved()) return {Verdict::Solved};
    Counters counters;
    ProgressLog log(resources_.clock, counters);
    const Resources own{resources_.budget, resources_.clock, one_thread_, counters, tuning_};
    const Inspection inspection(problem, own);
    if (inspection.distances->of(problem.start()) > most) return {Verdict::Unsolvable};
    const Question question{problem.metric, most};
    const Task window{problem, question, *inspection.distances, inspection.solvable_tiles, log};
    Outcome outcome = ExactSearch(window, own).take_turn(effort);
    resources_.counters.other_work += counters.effort() * entries_per_effort;
    return outcome;
  }

  void add(MethodId id, Outcome (Portfolio::*turn)(Effort), const Terms& terms) {
    const auto take_turn = [this, turn](Effort size) { return (portfolio_.*turn)(size); };
    scheduler_.add(id, method_from(take_turn), terms);
  }

  // On several threads, how far the exact search came in a turn would vary from run to run, and so
  // would the method that answers first. Only -improve may allow that.
  void add_exact_search(double share) {
    ThreadPool& threads = task_.question.improve_for ? resources_.threads : one_thread_;
    const Resources own{resources_.budget, resources_.clock, threads, resources_.counters, tuning_};
    scheduler_.add(MethodId::ExactSearch, std::make_unique<ExactSearch>(task_, own),
                   {.share = share,
                    .size = tuning_.suboptimal.first_exact_turn,
                    .growth = tuning_.growth.resumed,
                    .holds_memory = true});
  }

  // The time for improving runs from the first answer. The nearer the lower bound has come to the
  // best solution, the more the exact search is worth.
  void take_note_of_answer() {
    ProgressLog& log = task_.log;
    const Tuning::Shares& shares = tuning_.shares;
    if (!log.best()) answered_at_ = resources_.counters.effort();
    if (!log.best() && task_.question.improve_for)
      resources_.clock.end_within(*task_.question.improve_for);
    log.found(portfolio_.best()->length());
    const double nearness = static_cast<double>(log.lower_bound()) / *log.best();
    scheduler_.set_share(
        MethodId::ExactSearch,
        shares.unpromising + shares.exact_near_proof * std::pow(nearness, shares.nearness_power));
  }

  Task task_;
  Resources resources_;
  const Tuning& tuning_;
  ThreadPool one_thread_;
  Portfolio portfolio_;
  Scheduler scheduler_;
  Effort answered_at_ = 0;
};

}  // namespace

Outcome search_for_fewest(const Task& task, const Resources& resources) {
  if (resources.checkpoint != nullptr) {
    check_saved_notes(*resources.checkpoint, task.problem);
    const Checkpoint::Numbers bound = resources.checkpoint->note("bound");
    if (!bound.empty()) {
      task.log.prove_at_least(static_cast<MoveCount>(bound[0]));
    } else if (Outcome soon = search_briefly_in_memory(task, resources); soon.is_decided()) {
      return soon;
    }
  }
  ExactSearch search(task, resources);
  Outcome outcome = search.take_turn(task.effort.value_or(0));
  while (!outcome.is_decided() && !task.effort) outcome = search.take_turn(0);
  return outcome;
}

Outcome search_for_any(const Task& task, const Resources& resources) {
  // Cached databases would make the solution depend on which puzzles of a batch came before.
  AnySearch search(task, resources.without_cache());
  try {
    return search.run();
  } catch (const std::logic_error&) {
    throw;
  } catch (const std::exception&) {
    if (!search.has_answer()) throw;
    return search.answer();
  }
}

}  // namespace sliding_block
