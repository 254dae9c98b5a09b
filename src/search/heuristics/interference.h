// Decides which kinds belong in one pattern. A database exceeds the sum of its pieces' distances
// only where those pieces get in each other's way, so kinds that interfere should share a pattern.
//
//     start      goal       Alone, a and b need 2 steps each. Together they need 6, since one must
//     a . b      b . a      step aside and back: they delay each other by 2. Piece c delays
//     . . .      . . .      neither. So the patterns {a, b} and {c} give a sum of 8, where {a, c}
//     c . .      . . c      and {b} give only 6.
//
// Interference is measured with the databases of all pairs and triples of kinds, which are small,
// on a sample of the positions that the search meets. Hill climbing with random restarts then looks
// for the partition that keeps the most interference inside its patterns.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "search/control/resources.h"
#include "search/heuristics/pattern_database.h"

namespace sliding_block {

// For each pair and each triple of members, the number of moves by which they delay each other. A
// member is the index of a kind.
class Interference {
 public:
  using Member = std::size_t;
  using Members = std::vector<Member>;

  explicit Interference(std::size_t members) : members_(members), pairs_(members * members) {}

  float of(Member a, Member b) const { return pairs_[a * members_ + b]; }
  void add(Member a, Member b, float delay);

  // Sets the delay that a triple has in addition to the delays of its three pairs.
  void set(Member a, Member b, Member c, float delay);

  // The delay between the member and the rest of the pattern, which may or may not contain it.
  float with(Member member, const Members& pattern) const;

  // Reduces the delays within a pattern that has been chosen. The next additive set gains less from
  // keeping the same members together, and will tend to differ.
  void discount(const Members& pattern);

 private:
  std::size_t triple(Member a, Member b, Member c) const {
    return (a * members_ + b) * members_ + c;
  }

  std::size_t members_;
  std::vector<float> pairs_;
  std::vector<float> triples_;  // empty until one is set
};

// Partitions the members into patterns that contain as much interference as hill climbing can find.
// The product of the sizes of a pattern's members is at most the limit. A member whose own size
// exceeds the limit is left out.
std::vector<Interference::Members> choose_patterns(const Interference& interference,
                                                   const std::vector<double>& sizes, double limit);

struct MeasuredInterference {
  Interference interference;
  std::optional<Pattern> deadlocked{};  // a pattern that cannot reach its goals, if one was met
};

// Measures single kinds, then pairs, then triples, as far as the effort allows. It stops early if a
// pattern turns out to be deadlocked.
MeasuredInterference measure_interference(const Problem& problem, const Abstraction& abstraction,
                                          EntryCount effort, std::span<const Arrangement> samples,
                                          const Resources& resources);

}  // namespace sliding_block
