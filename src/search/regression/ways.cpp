#include "search/regression/ways.h"

#include <algorithm>

namespace sliding_block {

WayLists::WayLists(const Stands& stands, const Resources& resources)
    : stands_(stands), resources_(resources), lists_(resources.budget), ways_(resources.budget) {}

WayListId WayLists::add(int piece, Detail detail) { return complete({piece, detail, true}); }

WayListId WayLists::with_leader_on(WayListId id, const CellSet& cells, Anchor anchor) {
  const auto [known, is_new] = sequels_.try_emplace({id, anchor}, id);
  if (!is_new) return known->second;
  const List old = lists_[index_of(id)];
  const auto is_clear = [&](Anchor end) { return !meet(stands_.at(old.piece, end).cells, cells); };
  const std::vector<Anchor>& reach = stands_.reach_of(old.piece);
  const bool may_stay = old.may_stay && is_clear(reach.front());
  const auto loses_nothing = [&](Anchor end) { return to(id, end).empty() || is_clear(end); };
  if (!old.meets_leader && may_stay == old.may_stay &&
      std::all_of(reach.begin(), reach.end(), loses_nothing))
    return id;
  for (const Anchor end : reach) {
    if (!is_clear(end)) continue;
    for (const Way& way : to(id, end)) offer(way, old.detail);
  }
  return known->second = complete({old.piece, old.detail, may_stay, cells});
}

void WayLists::offer(Way way, const Detail& detail) {
  std::vector<Way>& rivals = best_[way.end];
  const auto is_no_worse = [&](const Way& rival) { return rival.is_no_worse_than(way); };
  if (way.moves > detail.longest || std::any_of(rivals.begin(), rivals.end(), is_no_worse)) return;
  const auto is_no_better = [&](const Way& rival) { return way.is_no_worse_than(rival); };
  std::erase_if(rivals, is_no_better);
  if (rivals.size() == detail.per_anchor) {
    const auto merged = [&](const Way& rival) {
      return Way{way.blockers & rival.blockers, std::min(way.moves, rival.moves), way.end};
    };
    const auto cost = [](const Way& one) { return one.moves + count_pieces(one.blockers); };
    const auto keeps_less = [&](const Way& a, const Way& b) {
      return cost(merged(a)) < cost(merged(b));
    };
    way = merged(*std::max_element(rivals.begin(), rivals.end(), keeps_less));
    std::erase_if(rivals, is_no_better);
  }
  rivals.push_back(way);
  queue_.push_back(way);
}

// By paths, a way goes on at no cost, but it takes two moves to come back to the start.
void WayLists::extend(const Way& way, List& list) {
  const Metric metric = stands_.metric();
  for (std::size_t direction = 0; direction < all_directions.size(); ++direction) {
    Way longer{way.blockers, way.moves + 1, way.end};
    do {
      longer.end = stands_.at(list.piece, longer.end).after_step[direction];
      if (longer.end == nowhere) break;
      const Stand& stand = stands_.at(list.piece, longer.end);
      if (count_pieces(longer.blockers) < list.detail.blockers) longer.blockers |= stand.blockers;
      if (meet(stand.cells, list.leader) && longer.moves <= list.detail.longest) {
        longer.blockers |= leader_steps_aside;
        list.meets_leader = true;
      }
      if (metric == Metric::Path) longer.moves = longer.end == stands_.start_of(list.piece) ? 2 : 1;
      offer(longer, list.detail);
    } while (metric == Metric::Slide);
  }
}

// Extends the ways that have been offered until nothing changes, and stores the result.
WayListId WayLists::complete(List list) {
  constexpr EntryCount entries_per_way = 40;
  const Anchor start = stands_.start_of(list.piece);
  if (list.may_stay) extend({0, 0, start}, list);
  for (std::size_t next = 0; next < queue_.size();) {
    const Way way = queue_[next++];
    const auto is_it = [&](const Way& kept) { return way.is_no_worse_than(kept); };
    if (std::any_of(best_[way.end].begin(), best_[way.end].end(), is_it)) extend(way, list);
  }
  resources_.counters.other_work += entries_per_way * queue_.size();
  queue_.clear();

  list.first = ways_.size();
  for (std::size_t end = 0; end < best_.size(); ++end) {
    std::sort(best_[end].begin(), best_[end].end(), [](const Way& a, const Way& b) {
      return std::pair(a.moves, a.blockers) < std::pair(b.moves, b.blockers);
    });
    ways_.append(best_[end]);
    best_[end].clear();
    list.starts[end + 1] = ways_.size() - list.first;
  }
  // Of a way that is too long, only the first step is known.
  for (const Anchor next : stands_.at(list.piece, start).after_step) {
    if (next != nowhere)
      ways_.push_back({stands_.at(list.piece, next).blockers, list.detail.longest + 1, nowhere});
  }
  list.starts.back() = ways_.size() - list.first;
  lists_.push_back(list);
  return static_cast<WayListId>(lists_.size() - 1);
}

}  // namespace sliding_block
