#include "search/disk/disk_layers.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace sliding_block {

namespace {

// The records are of no use with keys of another length.
Frontier& frontier_for(Engine& engine, SavedState& state) {
  if (std::exchange(state.key_capacity, engine.key_capacity()) != engine.key_capacity())
    state.checkpoint.start_again("their keys have become too short");
  const Keys start = engine.start();
  const std::vector<Word> key(start[0].begin(), start[0].end());
  if (!state.checkpoint.has_records())
    state.frontier = {key, engine.start_h(), {.f = engine.start_h()}};
  Frontier& frontier = *state.frontier;
  state.checkpoint.require(frontier.start_key == key && frontier.start_h == engine.start_h(),
                           "start");
  state.checkpoint.require(frontier.first_key.empty() || frontier.first_key.size() == key.size(),
                           "first_key");
  return frontier;
}

}  // namespace

// What one thread does with a range of keys.
class DiskLayers::Worker {
 public:
  explicit Worker(DiskLayers& owner)
      : owner_(owner),
        expander_(owner.engine_.searchers().make_expander()),
        resources_(owner.resources_),
        buffers_(owner.engine_.key_width(), resources_.budget),
        positions_(no_keys()),
        scratch_(no_keys()),
        is_known_(resources_.budget),
        children_{no_keys(), no_keys(), no_keys()} {}

  // Returns the number of positions that it has closed.
  PositionCount search(KeyRange range) {
    PositionCount closed = 0;
    for (const std::vector<Word> end = range.end;; range = {range.end, end}) {
      read_open(range);
      drop_known();
      closed += positions_.size();
      close_and_expand();
      if (range.end == end) break;
    }
    for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f) write_children(delta_f);
    return closed;
  }

 private:
  Keys no_keys() const { return owner_.engine_.no_keys(); }

  // If the positions do not fit, this narrows the range.
  void read_open(KeyRange& range) {
    const std::size_t most = owner_.keys_per_list_;
    positions_.clear();
    owner_.set_of(owner_.frontier_.at).for_each_block(range, buffers_, [&](KeySpan keys) {
      resources_.clock.check();
      positions_.append(keys);
      if (positions_.size() < most + most / 2) return;
      sort_without_repeats(positions_, scratch_);
      if (positions_.size() <= most) return;
      resources_.counters.count(Event::NarrowedRange);
      range.end.assign(positions_[most].begin(), positions_[most].end());
      positions_.resize(most);
    });
    sort_without_repeats(positions_, scratch_);
  }

  void drop_known() {
    is_known_.assign(positions_.size(), false);
    for (const int fewer : {1, 2}) {
      if (const DiskSet* const closed =
              owner_.find_closed(owner_.frontier_.at.moved_by(-fewer, -fewer)))
        closed->flag_members(positions_, is_known_, buffers_);
    }
    positions_.keep_if(
        [&, i = std::size_t{0}](Key /*position*/) mutable { return !is_known_[i++]; });
  }

  // A position whose heuristic is above zero cannot be solved.
  void close_and_expand() {
    if (positions_.empty()) return;
    const Layer at = owner_.frontier_.at;
    const std::size_t block = resources_.tuning.disk.words_per_closed_block;
    resources_.counters.states += positions_.size();
    owner_.set_of(at, Stage::Closed).add(positions_, block, buffers_);
    if (at.f == at.g && at.sweep == Sweep::Out && owner_.purpose_ != Purpose::CountWithoutGoal) {
      scratch_.clear();
      owner_.engine_.generator().select_solved(positions_, scratch_);
      scratch_.forget_last_moves();  // The second sweep will not have expanded their parents.
      if (!scratch_.empty()) owner_.set_of({Sweep::Back}).add(scratch_, block, buffers_);
    }
    if (owner_.purpose_ != Purpose::Search || !owner_.frontier_.fewest) expand({at.f, at.g});
  }

  // The goal test and the check for duplicates wait for the turn of each child's layer.
  void expand(Cost cost) {
    for (KeySpan rest = positions_; !rest.empty();) {
      resources_.clock.check();
      const KeySpan batch = expander_.expand(rest, cost, owner_.maximum_, Pruning::On);
      rest = rest.after(batch.size());
      resources_.counters.count_expansion(batch.size(), count_of(expander_.children()));
      for (int delta_f = 0; delta_f <= max_delta_f; ++delta_f) {
        const Keys& more = expander_.children()[delta_f];
        if (children_[delta_f].size() + more.size() > owner_.keys_per_list_)
          write_children(delta_f);
        children_[delta_f].append(more);
      }
    }
  }

  void write_children(int delta_f) {
    Keys& children = children_[delta_f];
    if (children.empty()) return;
    sort_without_repeats(children, scratch_);
    owner_.set_of(owner_.frontier_.at.moved_by(delta_f, 1))
        .add(children, resources_.tuning.disk.words_per_open_block, buffers_);
    children.clear();
  }

  DiskLayers& owner_;
  Expander expander_;
  const Resources& resources_;
  BlockBuffers buffers_;
  Keys positions_;
  Keys scratch_;
  Buffer<bool> is_known_;  // by position
  Children children_;
};

DiskLayers::DiskLayers(Engine& engine, SavedState& state, MoveCount maximum, Purpose purpose,
                       const Resources& resources)
    : engine_(engine),
      checkpoint_(state.checkpoint),
      frontier_(frontier_for(engine, state)),
      maximum_(maximum),
      purpose_(purpose),
      resources_(resources),
      buffers_(engine.key_width(), resources.budget) {
  resources.counters.count(Event::SearchedOnDisk);
  if (checkpoint_.has_records()) {
    restore();
    check_saved_layers();
    check_saved_positions();
  } else {
    set_of(frontier_.at).add(engine.start(), 1, buffers_);
  }
}

DiskLayers::~DiskLayers() = default;

// Restoring

// A file of open positions may also have those of layers that have had their turn.
void DiskLayers::restore() {
  resources_.counters.count(Event::Resumed);
  const auto add = [&](Checkpoint::Place place, std::span<const Word> head) {
    const Layer layer{static_cast<Sweep>(head[0] / 2), static_cast<MoveCount>(head[1]),
                      static_cast<MoveCount>(head[2])};
    const auto stage = static_cast<Stage>(head[0] % 2);
    if (stage == Stage::Closed || layer >= frontier_.at)
      set_of(layer, stage).add_record(place, head);
  };
  checkpoint_.for_each_record(DiskSet::words_in_head(engine_.key_width()), add);
}

// The frontier must agree with the layers that are in the files.
void DiskLayers::check_saved_layers() const {
  const bool is_search = purpose_ == Purpose::Search;
  const bool has_turned_back = frontier_.at.sweep == Sweep::Back;
  const auto is_in_turn = [&](const auto& set) { return set.first.sweep == frontier_.at.sweep; };
  const bool has_ended = std::none_of(open_.begin(), open_.end(), is_in_turn);
  checkpoint_.require((open_.contains(frontier_.at) || has_ended) &&
                          !(is_search && has_turned_back) &&
                          (closed_.empty() ? !has_ended : closed_.rbegin()->first <= frontier_.at),
                      "bucket");
  checkpoint_.require(has_turned_back
                          ? frontier_.fewest.has_value()
                          : frontier_.fewest.has_value() == open_.contains({Sweep::Back}) &&
                                frontier_.fewest <= frontier_.at.f,
                      "fewest");

  // Only a search keeps the closed positions of all its iterations, but none has expired of the
  // last.
  std::vector<PositionCount> sizes;
  for (const auto& [layer, set] : closed_) {
    if (layer.sweep != frontier_.at.sweep) continue;
    checkpoint_.require(layer.f >= frontier_.start_h, "start");
    sizes.resize(layer.f - frontier_.start_h + 1);
    sizes.back() += set.size();
  }
  checkpoint_.require(is_search ? sizes == frontier_.sizes : sizes.size() == frontier_.sizes.size(),
                      "sizes");
}

// A child's h is worked out from that of its parent's layer. So under another heuristic than the
// one that filed them, the saved positions would lead to a wrong answer. To evaluate them all would
// take longer than the search did, so of many this takes an even sample.
void DiskLayers::check_saved_positions() {
  constexpr PositionCount most_checked = 1 << 18;
  PositionCount all = 0;
  for (const Sets* sets : {&open_, &closed_}) {
    for (const auto& [layer, set] : *sets) all += set.size();
  }
  Keys keys(engine_.key_width(), resources_.budget);
  for (const Sets* sets : {&open_, &closed_}) {
    for (const auto& [layer, set] : *sets) {
      keys.clear();
      PositionCount skip = 0;
      set.sample(1 + all / most_checked, skip, buffers_, keys);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        resources_.clock.check();
        if (engine_.heuristic().of(engine_.decode(KeySpan(keys[i])).front()) != layer.f - layer.g)
          checkpoint_.refuse("the saved positions were filed under another heuristic");
      }
    }
  }
}

DiskSet& DiskLayers::set_of(Layer layer, Stage stage) {
  const DiskSet::Label label{2 * index_of(layer.sweep) + index_of(stage), Word(layer.f),
                             Word(layer.g)};
  const std::lock_guard lock(mutex_);
  return (stage == Stage::Open ? open_ : closed_)
      .try_emplace(layer, label, expiry_of(layer, stage), engine_.key_width(), checkpoint_,
                   resources_.budget)
      .first->second;
}

const DiskSet* DiskLayers::find_closed(Layer layer) {
  const std::lock_guard lock(mutex_);
  const auto found = closed_.find(layer);
  return found != closed_.end() ? &found->second : nullptr;
}

// The sweep and the f of the last iteration that needs the set, as one number.
Checkpoint::Expiry DiskLayers::expiry_of(Layer layer, Stage stage) const {
  const bool is_kept =
      purpose_ == Purpose::Search || (layer.sweep == Sweep::Back && layer.g < frontier_.fewest);
  if (stage == Stage::Closed && is_kept) return Checkpoint::Expiry::Never;
  const Word last = layer.f + (stage == Stage::Closed ? max_delta_f : 0);
  return Checkpoint::Expiry{Word{index_of(layer.sweep)} << 32 | last};
}

// Searching

std::optional<Cost> DiskLayers::next() const {
  const bool has_all_nearest =
      purpose_ == Purpose::Search && frontier_.fewest &&
      frontier_.at != Layer{Sweep::Out, *frontier_.fewest, *frontier_.fewest};
  if (has_all_nearest || !open_.contains(frontier_.at)) return std::nullopt;
  return Cost{frontier_.at.f, frontier_.at.g};
}

// A worker's lists take up to about ten times the room of `keys_per_list_`, and all workers
// together may have half of the free memory.
void DiskLayers::make_workers() {
  constexpr std::size_t lists_per_worker = 10;
  const Tuning::Disk& tuning = resources_.tuning.disk;
  const unsigned threads = resources_.threads.size();
  const std::size_t room =
      resources_.budget.available().count / 2 / (threads * lists_per_worker * sizeof(Word));
  keys_per_list_ = 1 + std::min(room, tuning.most_words_per_list) / engine_.key_width();
  for (unsigned worker = 0; worker < threads; ++worker)
    workers_.push_back(std::make_unique<Worker>(*this));
}

// Saving takes time in proportion to the depth, for the sizes. So a search that is deep and narrow
// is saved only after work in proportion to that too.
void DiskLayers::advance() {
  constexpr std::size_t sizes_per_position = 256;
  PositionCount closed = 0;
  do {
    closed += search_next_ranges();
  } while (closed < frontier_.sizes.size() / sizes_per_position && next());
}

PositionCount DiskLayers::search_next_ranges() {
  const Tuning::Disk& tuning = resources_.tuning.disk;
  if (workers_.empty()) make_workers();
  const std::size_t per_round = workers_.size() * tuning.ranges_per_thread;
  if (ranges_.empty()) {
    const DiskSet& open = set_of(frontier_.at);
    const PositionCount share =
        std::max<PositionCount>(open.size() / per_round, tuning.least_keys_per_range);
    const std::vector<KeyRange> ranges =
        open.divide(frontier_.first_key, std::min<PositionCount>(share, keys_per_list_));
    ranges_.assign(ranges.begin(), ranges.end());
  }

  const std::size_t count = std::min(ranges_.size(), per_round);
  std::atomic<PositionCount> closed = 0;
  const auto search = [&](std::size_t range, WorkerId worker) {
    closed += workers_[index_of(worker)]->search(ranges_[range]);
  };
  resources_.threads.for_each(count, search, count > 1);

  const std::size_t iteration = frontier_.at.f - frontier_.start_h;
  if (closed > 0) frontier_.sizes.resize(iteration + 1);
  if (closed > 0) frontier_.sizes.back() += closed;
  if (!frontier_.fewest && open_.contains({Sweep::Back})) frontier_.fewest = frontier_.at.g;
  frontier_.first_key = ranges_[count - 1].end;
  ranges_.erase(ranges_.begin(), ranges_.begin() + count);
  if (ranges_.empty()) go_to_next_layer();
  return closed;
}

// When no layer is left, the frontier is one that does not exist.
void DiskLayers::go_to_next_layer() {
  open_.erase(frontier_.at);
  const bool has_next = !open_.empty() && open_.begin()->first.sweep == frontier_.at.sweep;
  frontier_.at = has_next ? open_.begin()->first : frontier_.at.moved_by(0, 1);
  drop_expired();
}

void DiskLayers::drop_expired() {
  const Checkpoint::Expiry now = expiry_of(frontier_.at, Stage::Open);
  checkpoint_.drop_records_before(now);
  // Layers expire in their order, but for those that a census keeps at the start of its second
  // sweep.
  for (const Layer first : {Layer{}, Layer{Sweep::Back, frontier_.fewest.value_or(0)}}) {
    auto set = closed_.lower_bound(first);
    while (set != closed_.end() && expiry_of(set->first, Stage::Closed) < now)
      set = closed_.erase(set);
  }
}

void DiskLayers::turn_back() {
  frontier_.at = {Sweep::Back};
  frontier_.sizes.clear();
  drop_expired();
}

// Reading the results

PositionCount DiskLayers::solved_count() const {
  const auto solved = open_.find({Sweep::Back});
  return solved != open_.end() ? solved->second.size() : 0;
}

Keys DiskLayers::solved() {
  Keys keys(engine_.key_width(), resources_.budget);
  set_of({Sweep::Back}).for_each_block({}, buffers_, [&](KeySpan block) { keys.append(block); });
  return keys;
}

void DiskLayers::for_last_layer(const std::function<void(KeySpan)>& visit) {
  closed_.rbegin()->second.for_each_block({}, buffers_, visit);
}

// The workers are no longer needed, and the reconstruction may need their memory.
void DiskLayers::keep_expanded_at(Keys& positions, MoveCount depth) {
  workers_.clear();
  Keys scratch(positions.width(), resources_.budget);
  sort_without_repeats(positions, scratch);
  Buffer<bool> is_closed(resources_.budget, positions.size(), false);
  const MoveCount last =
      frontier_.start_h == 0 ? depth : frontier_.at.f;  // Without a heuristic, f is g.
  for (MoveCount f = std::max(depth, frontier_.start_h); f <= last; ++f) {
    const DiskSet* const closed = find_closed({frontier_.at.sweep, f, depth});
    if (closed != nullptr) closed->flag_members(positions, is_closed, buffers_);
    resources_.clock.check();
  }
  positions.keep_if([&, i = std::size_t{0}](Key /*position*/) mutable { return is_closed[i++]; });
}

std::vector<Arrangement> DiskLayers::sample(std::size_t count) {
  Keys samples = engine_.no_keys();
  PositionCount all = 0;
  for (const auto& [layer, set] : open_) all += set.size();
  PositionCount skip = 0;
  for (const auto& [layer, set] : open_) set.sample(1 + all / count, skip, buffers_, samples);
  return engine_.decode(samples.empty() ? engine_.start() : std::move(samples));
}

}  // namespace sliding_block
