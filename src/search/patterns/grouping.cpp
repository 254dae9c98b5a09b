#include "search/patterns/grouping.h"

#include <algorithm>
#include <array>
#include <random>
#include <utility>

namespace sliding_block {
namespace {

using Member = Interference::Member;
using Members = Interference::Members;

constexpr float least_gain = 1e-3F;  // so that rounding cannot keep the climb going

class GroupClimber {
 public:
  GroupClimber(const Interference& interference, const std::vector<double>& sizes, double limit)
      : interference_(interference), sizes_(sizes), limit_(limit) {}

  // Packs the members in this order, then moves or swaps them for as long as that gains.
  std::vector<Members> climb_from(const Members& order) {
    groups_.clear();
    for (const Member member : order) {
      const auto has_room = [&](const Members& group) { return fits(group, member); };
      auto group = std::find_if(groups_.begin(), groups_.end(), has_room);
      if (group == groups_.end()) group = groups_.emplace(group);
      group->push_back(member);
    }
    groups_.emplace_back();
    for (bool has_gained = true; has_gained;) {
      has_gained = false;
      for (Members& from : groups_) {
        for (Members& to : groups_) {
          for (std::size_t i = 0; i < from.size() && &from != &to; ++i)
            has_gained = try_move(from, i, to) || try_swap(from, i, to) || has_gained;
        }
      }
    }
    std::erase(groups_, Members{});
    return groups_;
  }

  float score() const {
    float sum = 0;
    for (Members group : groups_) {
      for (; !group.empty(); group.pop_back()) sum += interference_.with(group.back(), group);
    }
    return sum;
  }

 private:
  double size_of(const Members& group) const {
    double size = 1;
    for (const Member member : group) size *= sizes_[member];
    return size;
  }

  bool fits(const Members& group, Member added) const {
    return size_of(group) * sizes_[added] <= limit_;
  }

  bool try_move(Members& from, std::size_t i, Members& to) {
    if (!fits(to, from[i]) ||
        interference_.with(from[i], to) < interference_.with(from[i], from) + least_gain) {
      return false;
    }
    to.push_back(from[i]);
    from.erase(from.begin() + static_cast<std::ptrdiff_t>(i));
    return true;
  }

  bool try_swap(Members& from, std::size_t i, Members& to) {
    for (Member& other : to) {
      const auto held = [&] {
        return interference_.with(from[i], from) + interference_.with(other, to);
      };
      const float before = held();
      std::swap(from[i], other);
      if (std::max(size_of(from), size_of(to)) <= limit_ && held() >= before + least_gain)
        return true;
      std::swap(from[i], other);
    }
    return false;
  }

  const Interference& interference_;
  const std::vector<double>& sizes_;
  double limit_;
  std::vector<Members> groups_;
};

}  // namespace

void Interference::add(Member a, Member b, float delay) {
  pairs_[a * members_ + b] = pairs_[b * members_ + a] += delay;
}

void Interference::set(Member a, Member b, Member c, float delay) {
  triples_.resize(members_ * members_ * members_);
  std::array order{a, b, c};
  std::sort(order.begin(), order.end());
  do {
    triples_[triple(order[0], order[1], order[2])] = delay;
  } while (std::next_permutation(order.begin(), order.end()));
}

float Interference::with(Member member, const Members& group) const {
  float sum = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (group[i] == member) continue;
    sum += of(member, group[i]);
    for (std::size_t j = 0; j < i && !triples_.empty(); ++j)
      sum += triples_[triple(member, group[i], group[j])];
  }
  return sum;
}

void Interference::discount(const Members& group) {
  for (const Member a : group) {
    for (const Member b : group) {
      pairs_[a * members_ + b] /= 2;
      if (triples_.empty()) continue;
      for (const Member c : group) triples_[triple(a, b, c)] /= 2;
    }
  }
}

std::vector<Members> choose_groups(const Interference& interference,
                                   const std::vector<double>& sizes, double limit) {
  Members order;
  for (Member member = 0; member < sizes.size(); ++member) {
    if (sizes[member] <= limit) order.push_back(member);
  }
  const int climbs = limit < 1e5 ? 2 : limit < 1e7 ? 8 : 32;  // a small part of the tables' cost
  std::minstd_rand dice;
  GroupClimber climber(interference, sizes, limit);
  std::vector<Members> best;
  float best_score = 0;
  for (int climb = 0; climb < climbs; ++climb) {
    for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[dice() % (i + 1)]);
    std::vector<Members> groups = climber.climb_from(order);
    if (climb > 0 && climber.score() < best_score + least_gain) continue;
    best = std::move(groups);
    best_score = climber.score();
  }
  return best;
}

}  // namespace sliding_block
