#include "search/room_by_room.h"

#include <algorithm>
#include <deque>
#include <queue>
#include <utility>
#include <vector>

#include "search/model/reasons.h"
#include "search/model/simplify.h"
#include "search/solve.h"

namespace sliding_block {
namespace {

class RoomByRoom final : public Method {
 public:
  RoomByRoom(const Task& task, Rooms rooms, const std::vector<Rooms::RoomId>& unsolved,
             ChooseMethod choose, const Resources& resources)
      : task_(task), rooms_(std::move(rooms)), choose_(std::move(choose)), resources_(resources) {
    for (const Rooms::RoomId id : unsolved) waiting_.push_back({id});
  }

  // A room keeps its turn long enough for most to be solved in it, and so to free their memory.
  Turn take_turn(Effort effort) override {
    constexpr Effort turns_in_a_row = 16;
    Room& room = waiting_.front();
    const Effort before = resources_.counters.effort();
    Turn turn = room.search ? room.search->method->take_turn(effort) : begin(room);
    if (turn.status == Status::Unsolvable) return turn;
    const MoveCount bound = std::max(room.bound, room.search->method->lower_bound());
    lower_bound_ += bound - std::exchange(room.bound, bound);
    in_this_room_ += resources_.counters.effort() - before;
    if (turn.status == Status::Solved) {
      solutions_.push_back(std::move(turn.moves));
    } else if (in_this_room_ < turns_in_a_row * resources_.tuning.iterations.shortest_turn) {
      return Status::InProgress;
    } else {
      waiting_.push_back(std::move(room));
    }
    waiting_.pop_front();
    in_this_room_ = 0;
    return waiting_.empty() ? Turn::solved(interleaved()) : Status::InProgress;
  }

  MoveCount lower_bound() const override { return lower_bound_; }

 private:
  struct Search {
    Search(Puzzle room, Metric metric, const Resources& resources)
        : puzzle(std::move(room)), problem(puzzle, metric), inspection(problem, resources) {}

    Puzzle puzzle;
    Problem problem;
    Inspection inspection;
    std::unique_ptr<Method> method;
  };

  struct Room {
    Rooms::RoomId id;
    std::unique_ptr<Search> search{};
    MoveCount bound = 0;
  };

  Turn begin(Room& room) {
    auto [alone, hopeless_goal] = rooms_.alone(room.id);
    if (hopeless_goal) return Turn::unsolvable(kept_by_walls(*hopeless_goal));
    room.search =
        std::make_unique<Search>(std::move(alone.value()), task_.problem.metric, resources_);
    const Inspection& inspection = room.search->inspection;
    if (inspection.obstacle) return Turn::unsolvable(*inspection.obstacle);
    room.search->method = choose_({room.search->problem, task_.question, inspection.distances,
                                   inspection.solvable_tiles, task_.log});
    return Status::InProgress;
  }

  std::vector<Move> interleaved() const {
    resources_.counters.count(Event::SolvedByRooms);
    using Rest = std::span<const Move>;
    const auto comes_later = [](Rest a, Rest b) { return b.front() < a.front(); };
    std::priority_queue<Rest, std::vector<Rest>, decltype(comes_later)> rests(solutions_.begin(),
                                                                              solutions_.end());
    std::vector<Move> moves;
    while (!rests.empty()) {
      const Rest rest = rests.top();
      rests.pop();
      moves.push_back(rest.front());
      if (rest.size() > 1) rests.push(rest.subspan(1));
    }
    return moves;
  }

  Task task_;
  Rooms rooms_;
  ChooseMethod choose_;
  Resources resources_;
  std::deque<Room> waiting_;  // It is the turn of the first.
  Effort in_this_room_ = 0;
  std::vector<std::vector<Move>> solutions_;
  MoveCount lower_bound_ = 0;  // the sum of the rooms' bounds
};

}  // namespace

std::unique_ptr<Method> room_by_room(const Task& task, ChooseMethod choose,
                                     const Resources& resources) {
  const Problem& problem = task.problem;
  if (problem.floor_cells == problem.floor.spots() || problem.puzzle.goals.size() < 2)
    return nullptr;
  Rooms rooms(problem.puzzle);
  const std::vector<Rooms::RoomId> unsolved = rooms.unsolved(Position(problem.puzzle));
  if (unsolved.size() < 2) return nullptr;
  return std::make_unique<RoomByRoom>(task, std::move(rooms), unsolved, std::move(choose),
                                      resources);
}

}  // namespace sliding_block
