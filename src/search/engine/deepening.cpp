#include "search/engine/deepening.h"

#include "search/analysis/endings.h"
#include "search/engine/frontier.h"
#include "search/engine/trace.h"

namespace sliding_block {
namespace {

// What both searches have.
class StoringDeepening : public Deepening {
 protected:
  StoringDeepening(const Problem& problem, std::unique_ptr<StoringBoard> own_board,
                   const Resources& shared)
      : resources(shared),
        board(std::move(own_board)),
        descents(*board, shared.budget),
        start(board->key_width(), shared.budget),
        archive(shared) {
    board->append_key(problem.start(), start);
  }

  Keys folded(KeySpan keys) const {
    Keys copy(keys.width(), resources.budget);
    copy.append(keys);
    board->fold(copy);
    return copy;
  }

  Resources resources;
  std::unique_ptr<StoringBoard> board;
  Descents descents;
  Keys start;
  Archive archive;
  std::optional<Frontier> forward;
};

class FromStart final : public StoringDeepening {
 public:
  FromStart(const Problem& problem, const Distances& distances, Frontier::Policy policy,
            const BoardMaker& make_board, const Resources& shared)
      : StoringDeepening(problem, make_board(&distances), shared),
        aim_(policy.aim),
        estimate_(distances.estimate_of_start()),
        lower_bound_(estimate_) {
    forward.emplace(folded(start), estimate_, policy, descents, archive, resources);
  }

  bool iterate() override {
    const std::optional<Level> level = forward->next();
    if (!level) return false;
    forward->deepen();
    const bool goes_on = forward->finds().empty();
    lower_bound_ = goes_on ? level->bound + 1 : level->bound;
    return goes_on;
  }

  MoveCount lower_bound() const override { return lower_bound_; }

  Answer answer() override {
    if (forward->finds().empty()) return std::nullopt;
    const Keys finds = folded(forward->finds());
    const MoveCount length = forward->depth_of_finds();
    const bool finds_suffice = !forward->broke_off() || aim_ == Aim::Any;
    forward.reset();  // The tracing may need its memory.
    Trace trace(*board, length, resources);
    if (finds_suffice) trace.mark(finds, length, Trace::Toward::Start, archive);
    return trace.walk(start[0], estimate_);
  }

 private:
  Aim aim_;
  MoveCount estimate_;
  MoveCount lower_bound_;
};

// Each iteration takes the end with the smaller fringe one move further. While the two have not
// met, every solution is longer than their depths together; so those found at the first meeting are
// the shortest, and each of them passes through a shared position.
class FromBothEnds final : public StoringDeepening {
 public:
  FromBothEnds(const Problem& problem, std::optional<MoveCount> maximum,
               const BoardMaker& make_board, const Resources& shared)
      : StoringDeepening(problem, make_board(nullptr), shared),
        maximum_(maximum),
        endings_(board->key_width(), shared.budget),
        backward_archive_(shared) {
    for_each_ending(problem, SIZE_MAX, [&](const Arrangement& ending) {
      if (endings_.size() % 1024 == 0) resources.watch.check();
      board->append_key(ending, endings_);
    });
    board->fold(endings_);
    // An estimate that stays at 1 takes each iteration one move deeper and calls nothing solved.
    const Frontier::Policy policy{Aim::Fewest, 1};
    forward.emplace(folded(start), 1, policy, descents, archive, resources);
    backward_.emplace(folded(endings_), 1, policy, descents, backward_archive_, resources);
  }

  bool iterate() override {
    if (!forward->next() || !backward_->next() || length_ == maximum_) return false;
    if (forward->waiting() <= backward_->waiting()) {
      forward->deepen(&*backward_);
      ++forward_depth_;
    } else {
      backward_->deepen(&*forward);
    }
    ++length_;
    return meetings().empty();
  }

  MoveCount lower_bound() const override { return meetings().empty() ? length_ + 1 : length_; }

  Answer answer() override {
    if (meetings().empty()) return std::nullopt;
    const Keys shared = folded(meetings());
    forward.reset();
    backward_.reset();
    Trace trace(*board, length_, resources);
    trace.mark(shared, forward_depth_, Trace::Toward::Start, archive);
    trace.mark(shared, forward_depth_, Trace::Toward::Goal, backward_archive_);
    trace.mark_exactly(endings_, length_);
    return trace.walk(start[0], std::nullopt);
  }

 private:
  const Keys& meetings() const { return (forward->finds().empty() ? backward_ : forward)->finds(); }

  std::optional<MoveCount> maximum_;
  Keys endings_;
  Archive backward_archive_;
  std::optional<Frontier> backward_;
  MoveCount length_ = 0;  // the two depths together
  MoveCount forward_depth_ = 0;
};

}  // namespace

std::unique_ptr<Deepening> from_start(const Problem& problem, const Distances& distances, Aim aim,
                                      std::optional<MoveCount> maximum,
                                      const BoardMaker& make_board, const Resources& resources) {
  const Frontier::Policy policy{aim, distances.is_flat() ? 1 : Children::most_excess,
                                aim == Aim::Fewest ? maximum : std::nullopt};
  return std::make_unique<FromStart>(problem, distances, policy, make_board, resources);
}

std::unique_ptr<Deepening> from_both_ends(const Problem& problem, std::optional<MoveCount> maximum,
                                          const BoardMaker& make_board,
                                          const Resources& resources) {
  return std::make_unique<FromBothEnds>(problem, maximum, make_board, resources);
}

}  // namespace sliding_block
