// What the searches of this folder share. Each runs on one thread and uses literal keys, so it
// gives the same result on every run, and can read its solution off a tree of parent pointers.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "search/movegen/generator_factory.h"

namespace sliding_block {

// The moves that led to the positions that a search has kept. The positions are numbered in the
// order in which they came, and the first is the start.
class SearchTree {
 public:
  using Node = std::size_t;

  struct Link {
    Node parent;
    Spot from;
    Spot to;
  };

  SearchTree(const Floor& floor, MemoryBudget& budget)
      : floor_(floor), links_(budget, 1, {0, -1, -1}) {}

  std::size_t size() const { return links_.size(); }
  const Link& link_to(Node node) const { return links_[node]; }
  void add(const Link& link) { links_.push_back(link); }

  std::vector<Move> moves_to(Node node) const {
    std::vector<Move> moves;
    for (; node > 0; node = links_[node].parent)
      moves.push_back({floor_.cell_at(links_[node].from), floor_.cell_at(links_[node].to)});
    return {moves.rbegin(), moves.rend()};
  }

 private:
  const Floor& floor_;
  Buffer<Link> links_;
};

// Makes children for the searches that go one depth at a time, and counts the effort. Its keys have
// room for every piece, so that they cannot overflow.
class Successors {
  // Floor cells and pieces up to which beams, novelty and plan improvement are used. Their keys
  // list every piece, which takes too much memory and time on a larger tray.
  static constexpr int largest_floor_for_full_keys = 4096;
  static constexpr std::size_t most_pieces_for_full_keys = 256;
  // Their cost for one child, in entries: a fixed part, and a part for each word of its key.
  static constexpr std::size_t entries_per_child = 6;
  static constexpr std::size_t entries_per_child_word = 2;

 public:
  // Such keys take too much memory and time on a huge tray.
  static bool suits(const Problem& problem) {
    return problem.floor.spots() <= largest_floor_for_full_keys &&
           problem.puzzle.pieces.size() <= most_pieces_for_full_keys;
  }

  Successors(const Problem& problem, const Resources& resources)
      : resources_(resources),
        factory_(problem, resources, problem.puzzle.pieces.size()),
        generator_(factory_.make(std::vector{Symmetry::all_of(problem).front()})),
        expander_(*generator_, KeyForm::Literal, resources),
        solved_(generator_->key_width(), resources.budget) {}

  Keys key_of(const Arrangement& position) {
    Keys key(generator_->key_width(), resources_.budget);
    generator_->append_key(position, KeyForm::Literal, key);
    return key;
  }

  // Calls `visit(parent, move, child)` for each move, where `parent` is an index into `positions`.
  template <class Visit>
  void for_each(KeySpan positions, Visit visit) {
    std::size_t first = 0;
    expander_.expand(positions, [&](KeySpan batch, const MoveList& moves, const Keys& children) {
      for (std::size_t i = 0; i < moves.size(); ++i)
        visit(first + moves[i].parent, moves[i], children[i]);
      first += batch.size();
      resources_.counters.count_expansion(batch.size(), moves.size());
      resources_.counters.states += batch.size();
      resources_.counters.other_work +=
          moves.size() * (entries_per_child + entries_per_child_word * batch.width());
    });
  }

  bool is_solved(Key position) {
    solved_.clear();
    generator_->select_solved(KeySpan(position), solved_);
    return !solved_.empty();
  }

 private:
  Resources resources_;
  GeneratorFactory factory_;
  std::unique_ptr<MoveGenerator> generator_;
  LayerExpander expander_;
  Keys solved_;
};

}  // namespace sliding_block
