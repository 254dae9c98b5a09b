#include "search/disk/disk_set.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace sliding_block {

void DiskSet::add(KeySpan sorted, std::size_t words_per_block, BlockBuffers& buffers) {
  Buffer<Word>& record = buffers.record;
  while (!sorted.empty()) {
    const KeySpan keys = sorted.first(1 + words_per_block / sorted.width());
    sorted = sorted.after(keys.size());
    record.resize(Checkpoint::framing);
    record.append(label_);
    record.push_back(keys.size());
    record.append(keys[0]);
    record.append(keys[keys.size() - 1]);
    pack_keys(keys, record);
    add_record(checkpoint_.append(expiry_, record), std::span(record).subspan(Checkpoint::framing));
  }
}

void DiskSet::add_record(Checkpoint::Place place, std::span<const Word> head) {
  const std::size_t keys = head[label_.size()];
  const std::lock_guard lock(mutex_);
  blocks_.push_back({place, keys});
  ends_.append({&head[label_.size() + 1], 2, ends_.width()});
  size_ += keys;
}

bool DiskSet::overlaps(std::size_t block, const KeyRange& range) const {
  return (range.first.empty() || !comes_before(last_of(block), range.first)) &&
         (range.end.empty() || comes_before(first_of(block), range.end));
}

KeySpan DiskSet::within(const KeyRange& range, KeySpan sorted) {
  if (!range.end.empty()) sorted = sorted.first(count_before(sorted, range.end));
  return range.first.empty() ? sorted : sorted.after(count_before(sorted, range.first));
}

KeySpan DiskSet::read(std::size_t block, BlockBuffers& buffers) const {
  const auto [place, keys] = blocks_[block];
  buffers.record.resize(Checkpoint::framing + place.size);
  checkpoint_.read(place, buffers.record);
  unpack_keys(&buffers.record[Checkpoint::framing + words_in_head(ends_.width())], keys,
              buffers.keys);
  return buffers.keys;
}

void DiskSet::flag_members(KeySpan sorted, std::span<bool> flags, BlockBuffers& buffers) const {
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    const std::size_t first = count_before(sorted, first_of(block));
    if (first < sorted.size() && !comes_before(last_of(block), sorted[first]))
      flag_common(sorted, read(block, buffers), flags);
  }
}

std::vector<KeyRange> DiskSet::divide(std::vector<Word> first, std::size_t keys) const {
  Buffer<std::size_t> order(budget_, blocks_.size(), 0);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return comes_before(first_of(a), first_of(b)); });
  std::vector<KeyRange> ranges{{std::move(first)}};
  std::size_t begun = 0;
  for (const std::size_t block : order) {
    const Key key = first_of(block);
    if (!ranges.back().first.empty() && !comes_before(ranges.back().first, key)) continue;
    if (begun >= keys) {
      ranges.back().end.assign(key.begin(), key.end());
      ranges.push_back({ranges.back().end});
      begun = 0;
    }
    begun += blocks_[block].keys;
  }
  return ranges;
}

void DiskSet::sample(PositionCount spacing, PositionCount& skip, BlockBuffers& buffers,
                     Keys& samples) const {
  for (std::size_t block = 0; block < blocks_.size(); skip -= blocks_[block++].keys) {
    if (skip >= blocks_[block].keys) continue;
    for (const KeySpan keys = read(block, buffers); skip < keys.size(); skip += spacing)
      samples.push_back(keys[skip]);
  }
}

}  // namespace sliding_block
