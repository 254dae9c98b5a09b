// Beam search: a breadth-first search that keeps only the best positions at each depth. It need not
// find a shortest solution, or any, but the work at each depth is bounded. It does not return to a
// position that it has kept recently, so it cannot circle among positions of equal cost.
//
// A layer holds the positions of the latest depth, and ranks their children. It also puts each in a
// niche. Positions compete only within their niche, so one that must get worse before it can get
// better survives. beam_search.cpp has the layer for few goals, and tile_layer.h that for tiles.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <vector>

#include "search/any/ranking.h"
#include "search/any/search_tree.h"

namespace sliding_block {

// A small change can halve the length of a beam's solution. So each beam draws its own settings and
// its order among ties from a seed.
using BeamSeed = std::uint32_t;

class BeamRandom {
 public:
  explicit BeamRandom(BeamSeed seed) : engine_(seed) {}

  // The standard distributions differ between libraries, so this uses the generator's raw output.
  double between(double least, double most) {
    return least + (most - least) / std::minstd_rand::max() * engine_();
  }

 private:
  std::minstd_rand engine_;
};

// Remembers the latest hash that has fallen into each slot. It forgets old positions, and so stays
// small enough for the processor's cache. It may mistake one position for another, which is
// harmless in a search that proves nothing.
class RecentPositions {
 public:
  explicit RecentPositions(MemoryBudget& budget) : slots_(budget) {}

  // Forgets everything if it has to grow.
  void reserve(std::size_t slots) {
    if (slots > slots_.size()) slots_.assign(2 * slots, 0);
  }

  bool contains(Word hash) { return slot_of(hash) == tag_of(hash); }
  void insert(Word hash) { slot_of(hash) = tag_of(hash); }

 private:
  using Tag = std::uint32_t;

  static Tag tag_of(Word hash) { return static_cast<Tag>(hash << 1 | 1); }  // never an empty slot
  Tag& slot_of(Word hash) { return slots_[(hash >> 32) * slots_.size() >> 32]; }

  Buffer<Tag> slots_;
};

// The moves to a solved position, or else to the best that the beam has kept.
struct BeamResult {
  std::vector<Move> moves;
  bool is_solved = false;
};

template <class Layer>
class Beam {
 public:
  // `breadth` is roughly how many children are ranked at each depth. The problem must not start
  // solved. Several beams may run at once.
  Beam(const Problem& problem, std::size_t breadth, BeamSeed seed, const Resources& resources)
      : breadth_(breadth),
        random_(seed),
        layer_(problem, random_, resources),
        tree_(problem.floor, resources.budget),
        ranked_(resources.budget),
        kept_(resources.budget),
        links_(resources.budget) {
    while (niches_.size() < layer_.niches())
      niches_.push_back({Buffer<Candidate>(resources.budget)});
  }

  // It ends without a solution if it passes `most_moves`, stops coming nearer to the goal, or runs
  // out of positions.
  BeamResult run(MoveCount most_moves) {
    MoveCount nearest = DistanceMap::unreachable;
    MoveCount last_depth = 0;
    for (MoveCount depth = 0; depth <= last_depth && depth < most_moves; ++depth) {
      if (const std::optional<SearchTree::Link> solved = rank_children(depth)) {
        tree_.add(*solved);
        return {tree_.moves_to(tree_.size() - 1), true};
      }
      if (links_.empty()) break;
      const MoveCount distance = keep_the_best(breadth_ * parents() / links_.size() + 1);
      if (distance >= nearest) continue;
      nearest = distance;
      last_depth = Layer::last_depth_after_gain_at(depth);
    }
    return {tree_.moves_to(best_node_)};
  }

 private:
  // A niche's share of the width falls for so many steps of distance, and then stays.
  static constexpr int longest_retreat = 10;
  // The cost of one step of a goal piece's distance, and the largest random cost that breaks
  // ties.
  static constexpr double cost_of_step = 4;
  static constexpr double noise = 0.01;
  // Slots for each parent in which a beam remembers the children of one depth, and the positions
  // that it has kept. The latter are then remembered for about a hundred depths. At first there
  // are slots for the last number of parents.
  static constexpr std::size_t slots_for_ranked = 16;
  static constexpr std::size_t slots_for_kept = 96;
  static constexpr std::size_t first_width = 4096;

  struct Candidate {
    double score;  // lower is better
    std::size_t child;

    bool operator<(const Candidate& other) const { return score < other.score; }
  };

  struct Niche {
    Buffer<Candidate> candidates;
    MoveCount distance = DistanceMap::unreachable;  // the least among them
    double share = 0;
  };

  std::size_t parents() const { return tree_.size() - first_parent_; }

  // Puts the children of the latest depth into their niches. Returns one that is solved, if any.
  std::optional<SearchTree::Link> rank_children(MoveCount depth) {
    const std::size_t width = std::max(parents(), std::min(breadth_, first_width));
    ranked_.reserve(slots_for_ranked * width);
    kept_.reserve(slots_for_kept * width);
    links_.clear();
    std::optional<SearchTree::Link> solved;
    const auto is_new = [&](Word hash) {
      if (ranked_.contains(hash + depth) || kept_.contains(hash)) return false;
      ranked_.insert(hash + depth);
      return true;
    };
    const auto add = [&](SearchTree::Link link, const Ranking::Rank& rank, bool is_solved) {
      Niche& niche = niches_[rank.niche];
      niche.distance = std::min(niche.distance, rank.distance);
      niche.candidates.push_back(
          {rank.cost + cost_of_step * rank.distance + random_.between(0, noise), links_.size()});
      link.parent += first_parent_;
      links_.push_back(link);
      if (is_solved) solved = link;
    };
    layer_.for_each_child(is_new, add);
    return solved;
  }

  // Keeps about `width` of the children, and returns the least distance among them all. A niche's
  // share of the width falls with its distance. The niches with the fewest children for their
  // share come first, so that what they cannot fill is divided among the later ones.
  MoveCount keep_the_best(std::size_t width) {
    std::vector<Niche*> filled;
    MoveCount least = DistanceMap::unreachable;
    for (Niche& niche : niches_) {
      if (!niche.candidates.empty()) filled.push_back(&niche);
      least = std::min(least, niche.distance);
    }
    double shares = 0;
    for (Niche* niche : filled) {
      const MoveCount retreat = std::min(niche->distance - least, longest_retreat);
      shares += niche->share = std::pow(layer_.retreat_share(), retreat);
    }
    std::stable_sort(filled.begin(), filled.end(), [](const Niche* a, const Niche* b) {
      return a->candidates.size() / a->share < b->candidates.size() / b->share;
    });
    const SearchTree::Node first_child = tree_.size();
    for (Niche* niche : filled) {
      const double part = niche->share / std::max(shares, niche->share);
      keep_from(*niche, std::llround(part * (width - (tree_.size() - first_child))));
      shares -= niche->share;
    }
    first_parent_ = first_child;
    layer_.go_deeper();
    return least;
  }

  // Empties the niche. Its best children become parents.
  void keep_from(Niche& niche, std::size_t quota) {
    Buffer<Candidate>& candidates = niche.candidates;
    quota = std::min(quota, candidates.size());
    std::nth_element(candidates.begin(), candidates.begin() + quota, candidates.end());
    for (const auto& [score, child] : std::span(candidates).first(quota)) {
      if (score < best_score_)
        std::tie(best_score_, best_node_) = std::pair(std::floor(score), tree_.size());
      SearchTree::Link link = links_[child];
      tree_.add(link);
      link.parent -= first_parent_;
      kept_.insert(layer_.keep(child, link));
    }
    if (quota > 0) layer_.end_niche(&niche - niches_.data(), quota);
    candidates.clear();
    niche.distance = DistanceMap::unreachable;
  }

  std::size_t breadth_;
  BeamRandom random_;
  Layer layer_;
  SearchTree tree_;
  SearchTree::Node first_parent_ = 0;  // The layer's positions are the tree's last nodes.
  SearchTree::Node best_node_ = 0;
  double best_score_ = std::numeric_limits<double>::infinity();
  RecentPositions ranked_;  // at this depth, which is added to the hash
  RecentPositions kept_;
  Buffer<SearchTree::Link> links_;  // by child
  std::vector<Niche> niches_;
};

}  // namespace sliding_block
