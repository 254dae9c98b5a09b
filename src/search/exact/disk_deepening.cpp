#include "search/exact/disk_deepening.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace sliding_block {

// What one thread does with a range of keys, and what it supplies to the recursion. Every child
// counts as beyond the bound, since its bucket has not had its turn.
class DiskDeepening::Worker final : private Iteration {
 public:
  Worker(DiskDeepening& owner, WorkerId id)
      : owner_(owner),
        id_(id),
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
  Keys no_keys() const { return {owner_.engine_.key_width(), resources_.budget}; }

  // If the positions do not fit, this narrows the range.
  void read_open(KeyRange& range) {
    const std::size_t most = owner_.keys_per_list_;
    positions_.clear();
    owner_.set_of(owner_.at_).for_each_block(range, buffers_, [&](KeySpan keys) {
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
      if (const DiskSet* const closed = owner_.find_closed(owner_.at_.moved_by(-fewer, -fewer)))
        closed->flag_members(positions_, is_known_, buffers_);
    }
    positions_.keep_if(
        [&, i = std::size_t{0}](Key /*position*/) mutable { return !is_known_[i++]; });
  }

  // A position whose heuristic is above zero cannot be solved.
  void close_and_expand() {
    if (positions_.empty()) return;
    const Bucket at = owner_.at_;
    const std::size_t block = resources_.tuning.disk.words_per_closed_block;
    resources_.counters.states += positions_.size();
    owner_.set_of(at, Stage::Closed).add(positions_, block, buffers_);
    if (at.f == at.g && at.sweep == Sweep::Out && owner_.purpose_ != Purpose::CountWithoutGoal) {
      scratch_.clear();
      owner_.engine_.generator().select_solved(positions_, scratch_);
      scratch_.forget_last_moves();  // The second sweep will not have expanded their parents.
      if (!scratch_.empty()) owner_.set_of({Sweep::Back}).add(scratch_, block, buffers_);
    }
    if (owner_.purpose_ == Purpose::Search && owner_.fewest_) return;
    owner_.engine_.searchers().of(id_).search_children(positions_, {at.f, at.g}, *this);
  }

  void write_children(int delta_f) {
    Keys& children = children_[delta_f];
    if (children.empty()) return;
    sort_without_repeats(children, scratch_);
    owner_.set_of(owner_.at_.moved_by(delta_f, 1))
        .add(children, resources_.tuning.disk.words_per_open_block, buffers_);
    children.clear();
  }

  // The goal test and the check for transpositions wait for the bucket's turn.
  bool goal_test(KeySpan /*positions*/, Cost /*cost*/) override { return false; }
  bool drop_transpositions(KeySpan batch, Cost /*cost*/, Children& children) override {
    resources_.counters.count_expansion(batch.size(), count_of(children));
    return true;
  }

  bool is_beyond_bound(Cost /*cost*/) const override { return true; }
  void postpone(KeySpan positions, Cost cost) override {
    const int delta_f = cost.f - owner_.at_.f;
    if (children_[delta_f].size() + positions.size() > owner_.keys_per_list_)
      write_children(delta_f);
    children_[delta_f].append(positions);
  }

  MoveCount highest_bound() const override { return owner_.maximum_; }
  Pruning pruning() const override { return Pruning::On; }
  bool must_pause(std::size_t /*calls*/) override {
    resources_.clock.check();
    return false;
  }

  DiskDeepening& owner_;
  WorkerId id_;
  const Resources& resources_;
  BlockBuffers buffers_;
  Keys positions_;
  Keys scratch_;
  Buffer<bool> is_known_;  // by position
  Children children_;
};

DiskDeepening::DiskDeepening(Engine& engine, MoveCount start_h, MoveCount maximum, Purpose purpose,
                             const Resources& resources)
    : engine_(engine),
      start_h_(start_h),
      maximum_(maximum),
      purpose_(purpose),
      resources_(resources),
      checkpoint_(*resources.checkpoint),
      buffers_(engine.key_width(), resources.budget),
      at_{Sweep::Out, start_h, 0} {
  resources.counters.count(Event::SearchedOnDisk);
  const Keys start = engine.canonical_start();
  Checkpoint::Numbers key_and_h(start[0].begin(), start[0].end());
  key_and_h.push_back(start_h);
  if (checkpoint_.has_records()) {
    checkpoint_.require(checkpoint_.note("start") == key_and_h, "start");
    restore();
    check_saved_buckets();
    check_saved_positions();
    return;
  }
  checkpoint_.set_note("start", std::move(key_and_h));
  set_of(at_).add(start, 1, buffers_);
  save();
}

DiskDeepening::~DiskDeepening() = default;

// Saving and restoring

void DiskDeepening::save() {
  checkpoint_.set_note("bucket", {index_of(at_.sweep), Word(at_.f), Word(at_.g)});
  checkpoint_.set_note("first_key", first_key_);
  checkpoint_.set_note("sizes", sizes_);
  checkpoint_.set_note("fewest",
                       fewest_ ? Checkpoint::Numbers{Word(*fewest_)} : Checkpoint::Numbers());
}

// A file of open positions may also have those of buckets that have had their turn.
void DiskDeepening::restore() {
  resources_.counters.count(Event::Resumed);
  const auto bucket_in = [](Word sweep, std::span<const Word> cost) {
    return Bucket{static_cast<Sweep>(sweep), static_cast<MoveCount>(cost[0]),
                  static_cast<MoveCount>(cost[1])};
  };
  const Checkpoint::Numbers at = checkpoint_.note("bucket");
  checkpoint_.require(!at.empty(), "bucket");
  at_ = bucket_in(at[0], std::span(at).subspan(1));
  first_key_ = checkpoint_.note("first_key");
  checkpoint_.require(first_key_.empty() || first_key_.size() == engine_.key_width(), "first_key");
  sizes_ = checkpoint_.note("sizes");
  for (const Word fewest : checkpoint_.note("fewest")) fewest_ = static_cast<MoveCount>(fewest);
  checkpoint_.for_each_record(DiskSet::words_in_head(engine_.key_width()),
                              [&](Checkpoint::Place place, std::span<const Word> head) {
                                const Bucket bucket = bucket_in(head[0] / 2, head.subspan(1));
                                const auto stage = static_cast<Stage>(head[0] % 2);
                                if (stage == Stage::Closed || bucket >= at_)
                                  set_of(bucket, stage).add_record(place, head);
                              });
}

// The notes must agree with the buckets that are in the files.
void DiskDeepening::check_saved_buckets() const {
  const bool is_search = purpose_ == Purpose::Search;
  const auto is_in_turn = [&](const auto& set) { return set.first.sweep == at_.sweep; };
  const bool has_ended = std::none_of(open_.begin(), open_.end(), is_in_turn);
  checkpoint_.require((open_.contains(at_) || has_ended) && !(is_search && has_turned_back()) &&
                          (closed_.empty() ? !has_ended : closed_.rbegin()->first <= at_),
                      "bucket");
  checkpoint_.require(
      has_turned_back() ? fewest_.has_value()
                        : fewest_.has_value() == open_.contains({Sweep::Back}) && fewest_ <= at_.f,
      "fewest");

  // Only a search keeps the closed positions of all its iterations, but none has expired of the
  // last.
  std::vector<PositionCount> sizes;
  for (const auto& [bucket, set] : closed_) {
    if (bucket.sweep != at_.sweep) continue;
    checkpoint_.require(bucket.f >= start_h_, "start");
    sizes.resize(bucket.f - start_h_ + 1);
    sizes.back() += set.size();
  }
  checkpoint_.require(is_search ? sizes == sizes_ : sizes.size() == sizes_.size(), "sizes");
}

// A child's h is worked out from that of its parent's bucket. So under another heuristic than the
// one that filed them, the saved positions would lead to a wrong answer. To evaluate them all would
// take longer than the search did, so of many this takes an even sample.
void DiskDeepening::check_saved_positions() {
  constexpr PositionCount most_checked = 1 << 18;
  PositionCount all = 0;
  for (const Sets* sets : {&open_, &closed_}) {
    for (const auto& [bucket, set] : *sets) all += set.size();
  }
  Keys keys(engine_.key_width(), resources_.budget);
  for (const Sets* sets : {&open_, &closed_}) {
    for (const auto& [bucket, set] : *sets) {
      keys.clear();
      PositionCount skip = 0;
      set.sample(1 + all / most_checked, skip, buffers_, keys);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        resources_.clock.check();
        if (engine_.h_of(keys[i]) != bucket.f - bucket.g)
          checkpoint_.refuse("the saved positions were filed under another heuristic");
      }
    }
  }
}

DiskSet& DiskDeepening::set_of(Bucket bucket, Stage stage) {
  const DiskSet::Label label{2 * index_of(bucket.sweep) + index_of(stage), Word(bucket.f),
                             Word(bucket.g)};
  const std::lock_guard lock(mutex_);
  return (stage == Stage::Open ? open_ : closed_)
      .try_emplace(bucket, label, expiry_of(bucket, stage), engine_.key_width(), checkpoint_,
                   resources_.budget)
      .first->second;
}

const DiskSet* DiskDeepening::find_closed(Bucket bucket) {
  const std::lock_guard lock(mutex_);
  const auto found = closed_.find(bucket);
  return found != closed_.end() ? &found->second : nullptr;
}

// The sweep and the f of the last iteration that needs the set, as one number.
Checkpoint::Expiry DiskDeepening::expiry_of(Bucket bucket, Stage stage) const {
  const bool is_kept =
      purpose_ == Purpose::Search || (bucket.sweep == Sweep::Back && bucket.g < fewest_);
  if (stage == Stage::Closed && is_kept) return Checkpoint::Expiry::Never;
  const Word last = bucket.f + (stage == Stage::Closed ? max_delta_f : 0);
  return Checkpoint::Expiry{Word{index_of(bucket.sweep)} << 32 | last};
}

// Searching

std::optional<Cost> DiskDeepening::next() const {
  const bool has_all_nearest =
      purpose_ == Purpose::Search && fewest_ && at_ != Bucket{Sweep::Out, *fewest_, *fewest_};
  if (has_all_nearest || !open_.contains(at_)) return std::nullopt;
  return Cost{at_.f, at_.g};
}

// A worker's lists take up to about ten times the room of `keys_per_list_`.
void DiskDeepening::make_workers() {
  constexpr std::size_t lists_per_worker = 10;
  const Tuning::Disk& tuning = resources_.tuning.disk;
  const unsigned threads = resources_.threads.size();
  const std::size_t room = resources_.budget.available().count / tuning.memory_over_lists /
                           (threads * lists_per_worker * sizeof(Word));
  keys_per_list_ = 1 + std::min(room, tuning.most_words_per_list) / engine_.key_width();
  engine_.searchers().prepare(threads);
  for (unsigned worker = 0; worker < threads; ++worker)
    workers_.push_back(std::make_unique<Worker>(*this, static_cast<WorkerId>(worker)));
}

// Saving takes time in proportion to the depth, for `sizes_`. So a search that is deep and narrow
// is saved only after work in proportion to that too.
void DiskDeepening::deepen() {
  constexpr std::size_t sizes_per_position = 256;
  PositionCount closed = 0;
  do {
    closed += search_next_ranges();
  } while (closed < sizes_.size() / sizes_per_position && next());
  save();
}

PositionCount DiskDeepening::search_next_ranges() {
  const Tuning::Disk& tuning = resources_.tuning.disk;
  if (workers_.empty()) make_workers();
  const std::size_t per_round = workers_.size() * tuning.ranges_per_thread;
  if (ranges_.empty()) {
    const DiskSet& open = set_of(at_);
    const PositionCount share =
        std::max<PositionCount>(open.size() / per_round, tuning.least_keys_per_range);
    const std::vector<KeyRange> ranges =
        open.divide(first_key_, std::min<PositionCount>(share, keys_per_list_));
    ranges_.assign(ranges.begin(), ranges.end());
  }

  const std::size_t count = std::min(ranges_.size(), per_round);
  std::atomic<PositionCount> closed = 0;
  const auto search = [&](std::size_t range, WorkerId worker) {
    closed += workers_[index_of(worker)]->search(ranges_[range]);
  };
  resources_.threads.for_each(count, search, count > 1);

  const std::size_t iteration = at_.f - start_h_;
  if (closed > 0) sizes_.resize(iteration + 1);
  if (closed > 0) sizes_.back() += closed;
  if (!fewest_ && open_.contains({Sweep::Back})) fewest_ = at_.g;
  first_key_ = ranges_[count - 1].end;
  ranges_.erase(ranges_.begin(), ranges_.begin() + count);
  if (ranges_.empty()) go_to_next_bucket();
  return closed;
}

// When no bucket is left, `at_` is one that does not exist.
void DiskDeepening::go_to_next_bucket() {
  open_.erase(at_);
  const bool has_next = !open_.empty() && open_.begin()->first.sweep == at_.sweep;
  at_ = has_next ? open_.begin()->first : at_.moved_by(0, 1);
  drop_expired();
}

void DiskDeepening::drop_expired() {
  const Checkpoint::Expiry now = expiry_of(at_, Stage::Open);
  checkpoint_.drop_records_before(now);
  // Buckets expire in their order, but for those that a census keeps at the start of its second
  // sweep.
  for (const Bucket first : {Bucket{}, Bucket{Sweep::Back, fewest_.value_or(0)}}) {
    auto set = closed_.lower_bound(first);
    while (set != closed_.end() && expiry_of(set->first, Stage::Closed) < now)
      set = closed_.erase(set);
  }
}

void DiskDeepening::turn_back() {
  at_ = {Sweep::Back};
  sizes_.clear();
  drop_expired();
  save();
}

// Reading the results

PositionCount DiskDeepening::solved_count() const {
  const auto solved = open_.find({Sweep::Back});
  return solved != open_.end() ? solved->second.size() : 0;
}

Keys DiskDeepening::solved() {
  Keys keys(engine_.key_width(), resources_.budget);
  set_of({Sweep::Back}).for_each_block({}, buffers_, [&](KeySpan block) { keys.append(block); });
  return keys;
}

void DiskDeepening::for_last_layer(const std::function<void(KeySpan)>& visit) {
  closed_.rbegin()->second.for_each_block({}, buffers_, visit);
}

// The workers are no longer needed, and the reconstruction may need their memory.
void DiskDeepening::keep_expanded_at(Keys& positions, MoveCount depth) {
  workers_.clear();
  Keys scratch(positions.width(), resources_.budget);
  sort_without_repeats(positions, scratch);
  Buffer<bool> is_closed(resources_.budget, positions.size(), false);
  const MoveCount last = start_h_ == 0 ? depth : at_.f;  // Without a heuristic, f is g.
  for (MoveCount f = std::max(depth, start_h_); f <= last; ++f) {
    const DiskSet* const closed = find_closed({at_.sweep, f, depth});
    if (closed != nullptr) closed->flag_members(positions, is_closed, buffers_);
    resources_.clock.check();
  }
  positions.keep_if([&, i = std::size_t{0}](Key /*position*/) mutable { return is_closed[i++]; });
}

void DiskDeepening::sample(std::size_t count, Keys& samples) {
  PositionCount all = 0;
  for (const auto& [bucket, set] : open_) all += set.size();
  PositionCount skip = 0;
  for (const auto& [bucket, set] : open_) set.sample(1 + all / count, skip, buffers_, samples);
}

}  // namespace sliding_block
