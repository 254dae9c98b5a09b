// The recursion takes a batch of positions at a time, so that the generator can use vector
// instructions and the table can fetch many entries from memory at once.
#include "search/exact/recursion.h"

#include <array>

#include "system/invariant.h"

namespace sliding_block {

void Searcher::search(KeySpan positions, Cost cost, Iteration& iteration) {
  if (positions.empty()) return;

  // The goal test.
  if (iteration.goal_test(positions, cost)) return;

  // The depth limit. A later iteration resumes from here, rather than from the start.
  if (iteration.is_beyond_bound(cost)) return iteration.postpone(positions, cost);

  search_children(positions, cost, iteration);
}

void Searcher::search_children(KeySpan positions, Cost cost, Iteration& iteration) {
  const int least = cost.next_delta_f;
  const bool is_partial = iteration.expansion() == Expansion::Partial;
  line_.emplace_back();
  while (!positions.empty() && !iteration.must_pause(line_.size())) {
    // The moves.
    const int most = iteration.highest_bound() - cost.f;
    const KeySpan batch = line_.back() =
        expander_.expand(positions, cost.h(), {least, is_partial ? std::min(least, most) : most},
                         iteration.pruning());
    Children& children = expander_.children();

    // The transposition table.
    if (!iteration.drop_transpositions(batch, cost, children)) break;
    positions = positions.after(batch.size());
    if (const std::optional<int> later = expander_.next_delta_f(); later && *later <= most)
      iteration.postpone(batch, {cost.f, cost.g, *later});

    // The recursion. Children with a larger delta f are beyond the bound, so those calls return at
    // once.
    for (int delta_f = max_delta_f; delta_f > least; --delta_f)
      search(children[delta_f], cost.after_move(delta_f), iteration);
    search(set_aside(children[least]), cost.after_move(least), iteration);
  }
  line_.pop_back();
  if (!positions.empty()) iteration.postpone(positions, cost);  // what a pause has left undone
}

// Moves the children to where the deeper calls will not overwrite them.
KeySpan Searcher::set_aside(Keys& children) {
  if (frames_.size() < line_.size()) frames_.emplace_back(children.width(), budget_);
  Keys& frame = frames_[line_.size() - 1];
  std::swap(frame, children);
  return frame;
}

Searcher& Searchers::of(WorkerId worker) {
  std::unique_ptr<Searcher>& searcher = searchers_[index_of(worker)];
  if (!searcher) searcher = std::make_unique<Searcher>(make_expander(), budget_);
  return *searcher;
}

Expander::Expander(const Problem& problem, const MoveGenerator& generator,
                   const Heuristic& heuristic, MemoryBudget& budget)
    : problem_(problem),
      generator_(generator.clone()),
      heuristic_(heuristic),
      unsorted_(budget),
      scratch_(budget),
      moves_{MoveList(budget), MoveList(budget), MoveList(budget)},
      children_{Keys(generator.key_width(), budget), Keys(generator.key_width(), budget),
                Keys(generator.key_width(), budget)} {}

KeySpan Expander::sort_moves(KeySpan positions, std::span<const MoveCount> h, Pruning pruning) {
  const KeySpan batch = generator_->list_moves(positions, pruning, unsorted_);
  INVARIANT(have_heuristic(batch, h));
  for (MoveList& list : moves_) list.clear();
  heuristic_.sort_moves({batch, h, *generator_, scratch_}, unsorted_, moves_);
  return batch;
}

KeySpan Expander::expand(KeySpan positions, MoveCount h, DeltaFRange wanted, Pruning pruning) {
  std::array<MoveCount, largest_batch> all;
  positions = positions.first(largest_batch);
  std::fill_n(all.begin(), positions.size(), h);
  const KeySpan batch = sort_moves(positions, std::span(all).first(positions.size()), pruning);
  next_delta_f_.reset();
  for (int delta_f = max_delta_f; delta_f >= 0; --delta_f) {
    children_[delta_f].clear();
    if (delta_f > wanted.most && !moves_[delta_f].empty()) next_delta_f_ = delta_f;
    if (delta_f < wanted.least || delta_f > wanted.most) moves_[delta_f].clear();
    if (moves_[delta_f].empty()) continue;
    generator_->make_children(moves_[delta_f], KeyForm::Canonical, children_[delta_f]);
    heuristic_.update_memos(moves_[delta_f], children_[delta_f]);
  }
  return batch;
}

// The search only adds up changes in the heuristic. This check works out each position's from
// scratch, unless the pieces are so many that the search would do little else.
bool Expander::have_heuristic(KeySpan batch, std::span<const MoveCount> h) {
  constexpr std::size_t most_pieces = 256;
  if (problem_.puzzle.pieces.size() > most_pieces) return true;
  const std::vector<Arrangement> positions =
      positions_of_batch(*generator_, batch.size(), problem_);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const MoveCount actual = heuristic_.of(positions[i]);
    if (heuristic_.is_consistent() ? actual != h[i] : actual > h[i]) return false;
  }
  return true;
}

// A position whose heuristic is above zero cannot be solved.
bool FoundGoals::test(KeySpan positions, Cost cost) {
  if (cost.h() > 0) return false;
  Keys passed(positions.width(), budget_);
  test_(positions, passed);
  if (passed.empty()) return false;
  const std::lock_guard lock(mutex_);
  INVARIANT(!any() || depth_ == cost.g);
  keys_.append(passed);
  depth_ = cost.g;
  return true;
}

KeysByDepth FoundGoals::take() {
  KeysByDepth goals;
  goals.emplace(depth(), std::move(keys_));
  return goals;
}

Engine::Engine(const Problem& problem, const Heuristic& heuristic, GeneratorFactory& factory,
               const Resources& resources, KeyForm form)
    : problem_(problem),
      budget_(resources.budget),
      symmetries_(symmetries_respected_by(heuristic, problem)),
      // The first symmetry is the identity.
      generator_(factory.make(
          std::span(symmetries_).first(form == KeyForm::Canonical ? symmetries_.size() : 1))),
      searchers_(problem, *generator_, heuristic, budget_) {
  Counters& counters = resources.counters;
  counters.heuristic = heuristic.id();
  if (!fits_bit_generator(problem)) {
    counters.count(Event::UsedSparseKeys);
    return;
  }
  if (problem.floor.spots() > word_bits) counters.count(Event::UsedDoubleWords);
  if (form == KeyForm::Canonical && symmetries_.size() > 1) counters.count(Event::UsedSymmetry);
}

MoveCount Engine::h_of(Key position) {
  return searchers_.heuristic().of(
      arrangements_of(KeySpan(position), *generator_, problem_, budget_).front());
}

Keys Engine::canonical_start() {
  Keys start(key_width(), budget_);
  generator_->append_key(problem_.start(), KeyForm::Canonical, start);
  return start;
}

}  // namespace sliding_block
