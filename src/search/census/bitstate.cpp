#include "search/census/bitstate.h"

#include <algorithm>
#include <vector>

#include "search/movegen/generator_factory.h"

namespace sliding_block {
namespace {

// With this many bits for each position that is to be counted, at most one new position in eight is
// taken for an old one.
constexpr std::size_t bits_per_position = 8;
// Positions that are expanded together. Few, since on a large floor each has very many children.
constexpr std::size_t bitstate_batch = 32;

// The search stops once the count exceeds `most`.
PositionCount count_by_bitstate(const Problem& problem, MoveGenerator& generator,
                                PositionCount most, const Resources& resources) {
  const Tuning::Census& tuning = resources.tuning.census;
  const std::size_t width = generator.key_width();
  const std::size_t deepest = std::max<std::size_t>(2, tuning.bitstate_stack_words / width);
  Buffer<Word> seen = zeros<Word>(1 + most * bits_per_position / word_bits, resources);
  const auto is_new = [&](Key position) {
    const std::size_t bit = (hash_of(position.data(), width) >> 32) % (seen.size() * word_bits);
    const Word before = seen[bit / word_bits];
    seen[bit / word_bits] |= Word{1} << bit % word_bits;
    return seen[bit / word_bits] != before;
  };
  Keys stack(width, resources.budget);
  Keys parents(width, resources.budget);
  generator.append_key(problem.start(), KeyForm::Literal, stack);
  stack.keep_if(is_new);
  LayerExpander expander(generator, KeyForm::Literal, resources);
  PositionCount count = stack.size();
  while (count <= most && !stack.empty()) {
    const std::size_t below = stack.size() - std::min(stack.size(), bitstate_batch);
    parents.clear();
    parents.append(KeySpan(stack).after(below));
    stack.resize(below);
    expander.expand(parents, [&](KeySpan /*batch*/, const MoveList& /*moves*/, Keys& children) {
      children.keep_if(is_new);
      count += children.size();
      stack.append(children);
      if (stack.size() <= deepest) return;
      const KeySpan newer = KeySpan(stack).after(stack.size() - deepest / 2);
      std::copy_n(newer.words(), newer.size() * width, stack.words());
      stack.resize(newer.size());
    });
  }
  return count;
}

}  // namespace

bool surely_has_more_positions(const Problem& problem, PositionCount most,
                               const Resources& resources) {
  GeneratorFactory factory(problem, resources);
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  const auto count = [&] {
    return count_by_bitstate(problem, *factory.make({symmetries.data(), 1}), most, resources);
  };
  return factory.with_keys_that_fit(count, [] {}) > most;
}

}  // namespace sliding_block
