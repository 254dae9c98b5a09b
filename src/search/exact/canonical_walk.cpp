#include "search/exact/canonical_walk.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

namespace sliding_block {
namespace {

// The walk holds the children of one batch for each move of the solution. Those of one position
// seldom take a quarter of the memory that is allowed for them.
std::size_t largest_batch_for(MoveCount length, const Resources& resources) {
  constexpr Bytes memory_per_position = kibibytes(2);
  constexpr std::size_t most = 1 << 14;
  const std::size_t fitting =
      resources.budget.available().count / memory_per_position.count / length;
  return std::clamp<std::size_t>(fitting, resources.tuning.reconstruction.first_batch, most);
}

}  // namespace

ReachedDepths::ReachedDepths(std::size_t key_width, const Resources& resources)
    : stride_(key_width + 1), resources_(resources), slots_(resources.budget) {}

// The table is kept at most half full.
void ReachedDepths::make_room(std::size_t keys) {
  if (2 * (size_ + keys) < capacity_) return;
  const auto slots_for = [](std::size_t count) { return std::bit_ceil(2 * count + 1); };
  const std::size_t room = resources_.budget.available().count /
                           resources_.tuning.reconstruction.free_memory_over_reached;
  const bool may_keep = slots_for(size_ + keys) * stride_ * sizeof(Word) <= room;
  const std::size_t slots = std::max(slots_for(may_keep ? size_ + keys : keys), capacity_);
  Buffer<Word> old(resources_.budget);
  if (may_keep) {
    std::swap(old, slots_);
  } else {
    repeats_ += size_;
  }
  slots_.assign(slots * stride_, 0);
  capacity_ = slots;
  size_ = 0;
  for (std::size_t at = 0; at < old.size(); at += stride_) {
    if (old[at] != 0) record({&old[at + 1], stride_ - 1}, static_cast<MoveCount>(old[at]));
  }
}

bool ReachedDepths::record(Key key, MoveCount depth) {
  for (std::size_t place = home_of(key);; place = (place + 1) & (capacity_ - 1)) {
    Word* const slot = &slots_[place * stride_];
    if (slot[0] == 0) {
      std::copy(key.begin(), key.end(), slot + 1);
      ++size_;
    } else if ((slot[1] ^ key[0]) > last_move_mask ||
               !std::equal(key.begin() + 1, key.end(), slot + 2)) {
      continue;
    } else if (std::cmp_less_equal(slot[0], depth)) {
      return false;
    } else {
      ++repeats_;
    }
    slot[0] = depth;
    return true;
  }
}

void ReachedDepths::sample(std::size_t count, Keys& samples) const {
  for (std::size_t at = 0; at < slots_.size() && samples.size() < count; at += stride_) {
    if (slots_[at] != 0) samples.push_back({&slots_[at + 1], stride_ - 1});
  }
}

CanonicalWalk::CanonicalWalk(Engine& engine, MoveCount length, const Marks* marks,
                             const Resources& resources)
    : engine_(engine),
      length_(length),
      marks_(marks),
      resources_(resources),
      largest_batch_(largest_batch_for(length, resources)),
      tried_marks_(engine.key_width(), resources.budget),
      reached_(engine.key_width(), resources),
      path_(resources.budget),
      pending_(resources.budget, 1, {{}, {engine.start_h(), 0}, 0}),
      pending_keys_(engine.start(KeyForm::Literal)),
      batch_(engine.no_keys()),
      steps_(resources.budget),
      canonical_(engine.no_keys()),
      literal_(engine.no_keys()),
      order_(resources.budget),
      moves_(resources.budget),
      worth_trying_(resources.budget) {}

std::optional<std::vector<Move>> CanonicalWalk::go_on(Effort effort) {
  const Effort began_at = resources_.counters.effort();
  while (resources_.counters.effort() - began_at < effort) {
    if (pending_.empty()) throw std::logic_error("no solution has the length that was proved");
    resources_.clock.check();
    take_batch();
    list_steps();
    if (const MoveCount depth = path_.back().cost.g + 1; depth < length_) {
      push_steps(depth);
    } else if (const std::optional<Step> last = first_solved()) {
      return moves_to(*last);
    }
  }
  return std::nullopt;
}

// Moves the topmost pending steps to the path. They are all of one depth, but their heuristics may
// differ. At each depth, all of a batch but one position may turn out to be wasted. So batches
// start small, and grow by one position after a few expansions for each move of the solution.
void CanonicalWalk::take_batch() {
  constexpr std::size_t expansions_per_growth = 4;
  const std::size_t most = std::min(
      resources_.tuning.reconstruction.first_batch + expanded_ / expansions_per_growth / length_,
      largest_batch_);
  const Cost first = pending_.back().cost;
  while (!path_.empty() && path_.back().cost.g >= first.g) path_.pop_back();
  batch_.clear();
  for (; !pending_.empty() && pending_.back().cost.g == first.g && batch_.size() < most;
       pending_.pop_back()) {
    if (pending_.back().cost.f != first.f) resources_.counters.count(Event::WalkedWithMixedBatch);
    batch_.push_back(pending_keys_[pending_.size() - 1]);
    path_.push_back(pending_.back());
  }
  pending_keys_.resize(pending_.size());
  expanded_ += batch_.size();
}

// Lists the steps from the batch that stay within the length.
void CanonicalWalk::list_steps() {
  constexpr int spot_bits = 20;
  static_assert(longest_side * longest_side <= 1 << spot_bits);
  // Marks may lead along only one of the orders in which some moves can be made.
  const bool prunes = marks_ == nullptr && resources_.tuning.uses.move_pruning;
  const Floor& floor = engine_.problem().floor;
  Expander& expander = engine_.searchers().of(WorkerId::First).expander();
  steps_.clear();
  canonical_.clear();
  literal_.clear();
  for (KeySpan rest = batch_; !rest.empty();) {
    const std::size_t parents = path_.size() - rest.size();
    std::array<MoveCount, largest_batch> h;
    const KeySpan offered = rest.first(h.size());
    for (std::size_t i = 0; i < offered.size(); ++i) h[i] = path_[parents + i].cost.h();
    const KeySpan taken = expander.sort_moves(offered, std::span(h).first(offered.size()),
                                              prunes ? Pruning::ToCanonicalOrder : Pruning::Off);
    rest = rest.after(taken.size());

    order_.clear();
    for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f) {
      for (const BatchMove& move : expander.moves()[delta_f]) {
        if (path_[parents + move.parent].cost.f + delta_f > length_) continue;
        order_.push_back(
            {(std::uint64_t{move.parent} << spot_bits | move.from) << spot_bits | move.to, move,
             delta_f});
      }
    }
    std::sort(order_.begin(), order_.end(),
              [](const auto& a, const auto& b) { return a.rank < b.rank; });
    moves_.clear();
    for (const auto& [rank, move, delta_f] : order_) {
      const std::size_t parent = parents + move.parent;
      steps_.push_back({{floor.cell_at(move.from), floor.cell_at(move.to)},
                        path_[parent].cost.after_move(delta_f),
                        parent});
      moves_.push_back(move);
    }
    expander.generator().make_children(moves_, KeyForm::Canonical, canonical_);
    expander.generator().make_children(moves_, KeyForm::Literal, literal_);
  }
}

std::optional<CanonicalWalk::Step> CanonicalWalk::first_solved() const {
  Keys solved = engine_.no_keys();
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    engine_.generator().select_solved(KeySpan(literal_[i]), solved);
    if (!solved.empty()) return steps_[i];
  }
  return std::nullopt;
}

// If a position or a mirror image of it was reached in as few moves before, that was by smaller
// moves, or by fewer. Either way, the canonical solution does not reach it by this step. But marks
// may lead along a solution that is not shortest, and that visits a position twice.
bool CanonicalWalk::is_worth_trying(Key canonical, MoveCount depth) {
  if (marks_ == nullptr) return reached_.record(canonical, depth);
  return marks_->contains(canonical, depth) && tried_marks_.insert(canonical, depth);
}

// The steps are judged in canonical order, and pushed in the opposite one.
void CanonicalWalk::push_steps(MoveCount depth) {
  constexpr std::size_t look_ahead = 16;
  const std::size_t looked_up = marks_ == nullptr ? steps_.size() : 0;
  reached_.make_room(looked_up);
  worth_trying_.clear();
  for (std::size_t step = 0, fetched = 0; step < steps_.size(); ++step) {
    while (fetched < std::min(step + look_ahead, looked_up))
      reached_.prefetch(canonical_[fetched++]);
    if (is_worth_trying(canonical_[step], depth)) worth_trying_.push_back(step);
  }
  for (std::size_t i = worth_trying_.size(); i-- > 0;) {
    pending_.push_back(steps_[worth_trying_[i]]);
    pending_keys_.push_back(literal_[worth_trying_[i]]);
  }
  if (marks_ != nullptr) return;
  constexpr EntryCount entries_per_position = 48;  // which take as long, apart from its states
  Counters& counters = resources_.counters;
  counters.states += worth_trying_.size();
  counters.count_expansion(batch_.size(), steps_.size());
  counters.other_work += batch_.size() * entries_per_position;
}

std::vector<Move> CanonicalWalk::moves_to(Step last) const {
  std::vector<Move> moves(length_);
  for (Step step = last; step.cost.g > 0; step = path_[step.parent])
    moves[step.cost.g - 1] = step.move;
  return moves;
}

std::optional<std::vector<Move>> dive(Engine& engine, const Resources& resources) {
  const Floor& floor = engine.problem().floor;
  Expander& expander = engine.searchers().of(WorkerId::First).expander();
  Keys position = engine.start(KeyForm::Literal);
  Keys next = engine.no_keys();
  std::vector<Move> solution;
  for (MoveCount h = engine.start_h(); h > 0; --h) {
    resources.clock.check();
    expander.sort_moves(position, {&h, 1}, Pruning::Off);
    const MoveList& moves = expander.moves()[0];
    if (moves.empty()) return std::nullopt;
    const BatchMove* const smallest = std::min_element(
        moves.begin(), moves.end(),
        [](auto a, auto b) { return std::pair(a.from, a.to) < std::pair(b.from, b.to); });
    solution.push_back({floor.cell_at(smallest->from), floor.cell_at(smallest->to)});
    next.clear();
    expander.generator().make_children({smallest, 1}, KeyForm::Literal, next);
    std::swap(position, next);
  }
  if (solution.empty()) return std::nullopt;
  resources.counters.states += solution.size();
  resources.counters.count_expansion(solution.size(), solution.size());
  resources.counters.count(Event::Dived);
  return solution;
}

std::vector<Move> walk_along(const Marks& marks, MarkedPositions* copy) {
  std::vector<Move> solution =
      *CanonicalWalk(marks.engine, marks.length, &marks, marks.resources).go_on();
  marks.resources.counters.count(Event::WalkedWithMarks);
  if (copy != nullptr) copy->copy_from(marks);
  return solution;
}

}  // namespace sliding_block
