#include "search/census/solution_count.h"

#include <algorithm>
#include <utility>

#include "search/movegen/keys.h"
#include "system/invariant.h"

namespace sliding_block {
namespace {

constexpr LongCounts::Digit digit_base = 1'000'000'000'000'000'000;
constexpr std::size_t decimals_in_digit = 18;

// Some positions, and the number of paths from the start to each.
struct PathCounts {
  KeySet positions;
  LongCounts paths;

  void add(Key position, LongCounts::Count more) {
    if (positions.insert(position)) paths.push_zero();
    paths.add(positions.index_of(position), more);
  }
  LongCounts::Count paths_to(Key position) const { return paths[positions.index_of(position)]; }
};

PathCounts after_a_move(KeySpan parents, const PathCounts& before, MoveGenerator& generator,
                        const Resources& resources) {
  PathCounts after{{parents.width(), resources.budget}, before.paths.with_room_for_sums()};
  const auto add_paths = [&](KeySpan batch, const MoveList& moves, const Keys& children) {
    for (std::size_t i = 0; i < moves.size(); ++i)
      after.add(children[i], before.paths_to(batch[moves[i].parent]));
  };
  LayerExpander(generator, KeyForm::Literal, resources).expand(parents, add_paths);
  return after;
}

}  // namespace

std::string LongCounts::decimal(Count count) {
  std::string text;
  for (const Digit digit : count) {
    const std::string part = std::to_string(digit);
    text.insert(0, std::string(decimals_in_digit - part.size(), '0') + part);
  }
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

LongCounts LongCounts::with_room_for_sums() const {
  LongCounts sums(*budget_);
  sums.length_ = length_ + (uses_highest_digit_ ? 1 : 0);
  return sums;
}

void LongCounts::push_zero() { std::fill_n(digits_.extend(length_), length_, 0); }

void LongCounts::add(std::size_t i, Count more) {
  const std::span<Digit> sum(&digits_[i * length_], length_);
  Digit carry = 0;
  for (std::size_t place = 0; place < length_; ++place) {
    sum[place] += carry + (place < more.size() ? more[place] : 0);
    carry = sum[place] >= digit_base ? 1 : 0;
    sum[place] -= carry * digit_base;
  }
  INVARIANT(carry == 0);
  uses_highest_digit_ = uses_highest_digit_ || sum.back() != 0;
}

std::string count_solutions(Keys start, MoveCount fewest, MoveGenerator& generator,
                            ClosedPositions& closed_list, const Resources& resources) {
  PathCounts counts{{start.width(), resources.budget}, LongCounts(resources.budget)};
  counts.add(start[0], LongCounts::one);
  Keys positions = std::move(start);
  for (MoveCount left = fewest - 1; left >= 0; --left) {
    counts = after_a_move(positions, counts, generator, resources);
    positions.clear();
    positions.append(counts.positions.keys());
    closed_list.keep_expanded_at(positions, left);
  }

  Keys solved(positions.width(), resources.budget);
  generator.select_solved(positions, solved);
  LongCounts total = counts.paths.with_room_for_sums();
  total.push_zero();
  for (std::size_t i = 0; i < solved.size(); ++i) total.add(0, counts.paths_to(solved[i]));
  return LongCounts::decimal(total[0]);
}

}  // namespace sliding_block
