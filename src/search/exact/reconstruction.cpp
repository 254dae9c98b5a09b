#include "search/exact/reconstruction.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "search/exact/marked_positions.h"

namespace sliding_block {

namespace {

// The walk holds the children of one batch for each move of the solution.
std::size_t largest_batch_for(MoveCount length, const Resources& resources) {
  const Tuning::Reconstruction& tuning = resources.tuning.reconstruction;
  const std::size_t fitting =
      resources.budget.available().count / tuning.memory_per_position.count / length;
  return std::clamp<std::size_t>(fitting, tuning.first_batch, tuning.largest_batch);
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

Reconstruction::Reconstruction(const Problem& problem, Searchers& searchers, MoveCount start_h,
                               MoveCount length, const Resources& resources)
    : problem_(problem),
      searchers_(searchers),
      key_width_(searchers.key_width()),
      length_(length),
      resources_(resources),
      largest_batch_(largest_batch_for(length, resources)),
      marks_{KeySet(key_width_, resources.budget), KeySet(key_width_, resources.budget)},
      tried_marks_(key_width_, resources.budget),
      reached_(key_width_, resources),
      path_(resources.budget),
      pending_(resources.budget),
      pending_keys_(key_width_, resources.budget),
      batch_(key_width_, resources.budget) {
  searchers.of(WorkerId::First)
      .expander()
      .generator()
      .append_key(problem.start(), KeyForm::Literal, pending_keys_);
  pending_.push_back({{}, {start_h, 0}, 0});
}

void Reconstruction::mark(const KeysByDepth& positions, Toward end, ClosedPositions& closed_list) {
  has_marks_ = true;
  KeySet& marks = marks_[index_of(end)];
  MoveGenerator& generator = searchers_.of(WorkerId::First).expander().generator();
  LayerExpander expander(generator, KeyForm::Canonical, resources_);
  Keys layer(key_width_, resources_.budget);
  Keys neighbours(key_width_, resources_.budget);
  const MoveCount farthest =
      end == Toward::Start ? positions.rbegin()->first : length_ - positions.begin()->first;
  for (MoveCount from_end = farthest; from_end > 0; --from_end) {
    const MoveCount depth = end == Toward::Start ? from_end : length_ - from_end;
    neighbours.clear();
    expander.expand(layer,
                    [&](KeySpan, const MoveList&, Keys& children) { neighbours.append(children); });
    closed_list.keep_expanded_at(neighbours, from_end);
    if (const auto given = positions.find(depth); given != positions.end())
      neighbours.append(given->second);
    neighbours.keep_if([&](Key key) { return marks.insert(key, depth); });
    if (resources_.marks != nullptr) resources_.marks->add(neighbours, depth, generator, problem_);
    std::swap(layer, neighbours);
  }
}

// If a position or a mirror image of it was reached in as few moves before, that was by smaller
// moves, or by fewer. Either way, the canonical solution does not reach it by this step. But marks
// may lead along a solution that is not shortest, and that visits a position twice.
bool Reconstruction::is_worth_trying(Key key, MoveCount depth) {
  if (!has_marks_) return reached_.record(key, depth);
  const auto has_it = [&](const KeySet& marks) { return marks.contains(key, depth); };
  return std::any_of(marks_.begin(), marks_.end(), has_it) && tried_marks_.insert(key, depth);
}

std::optional<std::vector<Move>> Reconstruction::walk(ChildCount quota) {
  while (!pending_.empty()) {
    if (children_made_ >= quota) return std::nullopt;
    resources_.clock.check();
    take_batch();
    const MoveCount depth = path_.back().cost.g + 1;
    const std::span<const Part> parts = expand_batch();
    for (const Part& part : parts) {
      if (part.has_lost_a_key()) return std::vector<Move>();
      children_made_ += part.steps.size();
      if (depth < length_) continue;
      if (const std::optional<Step> last = first_solved(part)) return moves_to(*last);
    }
    if (depth < length_) push_steps(parts, depth);
  }
  return std::vector<Move>();
}

// Moves the topmost pending steps to the path. They are all of one depth, but their heuristics may
// differ. At each depth, all of a batch but one position may turn out to be wasted. So batches
// start small, and grow with the work that has been done.
void Reconstruction::take_batch() {
  const Tuning::Reconstruction& tuning = resources_.tuning.reconstruction;
  const std::size_t most = std::min(
      tuning.first_batch + expanded_ / tuning.expansions_per_growth / length_, largest_batch_);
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

std::span<const Reconstruction::Part> Reconstruction::expand_batch() {
  const std::size_t size = batch_.size();
  const std::size_t parts = (size - 1) / resources_.tuning.reconstruction.part_of_batch + 1;
  while (parts_.size() < parts) parts_.emplace_back(key_width_, resources_.budget);
  if (parts > 1) {
    resources_.counters.count(Event::WalkedInParts);
    searchers_.prepare(resources_.threads.size());
  }
  const auto expand_part = [&](std::size_t part, WorkerId worker) {
    const std::size_t first = part * size / parts;
    expand(first, (part + 1) * size / parts - first, searchers_.of(worker).expander(),
           parts_[part]);
  };
  resources_.threads.for_each(parts, expand_part, parts > 1);
  return std::span(parts_).first(parts);
}

std::optional<Reconstruction::Step> Reconstruction::first_solved(const Part& part) const {
  const MoveGenerator& generator = searchers_.of(WorkerId::First).expander().generator();
  Keys solved(key_width_, resources_.budget);
  for (std::size_t i = 0; i < part.steps.size(); ++i) {
    generator.select_solved(KeySpan(part.literal[i]), solved);
    if (!solved.empty()) return part.steps[i];
  }
  return std::nullopt;
}

// Fills the part with the steps from these positions of the batch that stay within the length.
void Reconstruction::expand(std::size_t first, std::size_t count, Expander& expander,
                            Part& part) const {
  constexpr int spot_bits = 20;
  static_assert(longest_side * longest_side <= 1 << spot_bits);
  // Marks may lead along only one of the orders in which some moves can be made.
  const Pruning pruning = has_marks_ ? Pruning::Off : Pruning::ToCanonicalOrder;
  part.steps.clear();
  part.canonical.clear();
  part.literal.clear();
  for (KeySpan rest = KeySpan(batch_).after(first).first(count); !rest.empty();) {
    const std::size_t parents = path_.size() - batch_.size() + first + count - rest.size();
    std::array<MoveCount, largest_batch> h;
    const KeySpan offered = rest.first(h.size());
    for (std::size_t i = 0; i < offered.size(); ++i) h[i] = path_[parents + i].cost.h();
    rest = rest.after(
        expander.sort_moves(offered, std::span(h).first(offered.size()), pruning).size());

    part.order.clear();
    for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f) {
      for (const BatchMove& move : expander.moves()[delta_f]) {
        if (path_[parents + move.parent].cost.f + delta_f > length_) continue;
        part.order.push_back(
            {(std::uint64_t{move.parent} << spot_bits | move.from) << spot_bits | move.to, move,
             delta_f});
      }
    }
    std::sort(part.order.begin(), part.order.end(),
              [](const auto& a, const auto& b) { return a.rank < b.rank; });
    part.moves.clear();
    for (const auto& [rank, move, delta_f] : part.order) {
      const Move cells{problem_.floor.cell_at(move.from), problem_.floor.cell_at(move.to)};
      part.steps.push_back(
          {cells, path_[parents + move.parent].cost.after_move(delta_f), parents + move.parent});
      part.moves.push_back(move);
    }
    expander.generator().make_children(part.moves, KeyForm::Canonical, part.canonical);
    expander.generator().make_children(part.moves, KeyForm::Literal, part.literal);
  }
}

void Reconstruction::push_steps(std::span<const Part> parts, MoveCount depth) {
  constexpr std::size_t look_ahead = 16;
  const std::size_t bottom = pending_.size();
  std::size_t generated = 0;
  for (const Part& part : parts) {
    const std::size_t count = part.steps.size();
    const std::size_t looked_up = has_marks_ ? 0 : count;
    generated += count;
    reached_.make_room(looked_up);
    for (std::size_t step = 0, fetched = 0; step < count; ++step) {
      while (fetched < std::min(step + look_ahead, looked_up))
        reached_.prefetch(part.canonical[fetched++]);
      if (!is_worth_trying(part.canonical[step], depth)) continue;
      pending_.push_back(part.steps[step]);
      pending_keys_.push_back(part.literal[step]);
    }
  }
  reverse_pending_from(bottom);
  if (has_marks_) return;
  Counters& counters = resources_.counters;
  counters.states += pending_.size() - bottom;
  counters.count_expansion(batch_.size(), generated);
  counters.other_work += batch_.size() * resources_.tuning.iterations.entries_per_part;
}

// Steps are pushed in canonical order, but the smallest must be on top.
void Reconstruction::reverse_pending_from(std::size_t bottom) {
  std::reverse(pending_.begin() + bottom, pending_.end());
  const auto key_at = [&](std::size_t i) { return pending_keys_.words() + i * key_width_; };
  for (std::size_t low = bottom, high = pending_.size(); low + 1 < high; ++low, --high)
    std::swap_ranges(key_at(low), key_at(low + 1), key_at(high - 1));
}

std::vector<Move> Reconstruction::moves_to(Step last) const {
  std::vector<Move> moves(length_);
  for (Step step = last; step.cost.g > 0; step = path_[step.parent])
    moves[step.cost.g - 1] = step.move;
  return moves;
}

}  // namespace sliding_block
