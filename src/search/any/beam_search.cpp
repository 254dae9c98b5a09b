#include "search/any/beam_search.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <utility>

#include "search/any/ranking.h"
#include "search/any/search_tree.h"

namespace sliding_block {
namespace {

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

class Beam {
 public:
  Beam(const Problem& problem, std::size_t breadth, BeamSeed seed, const Resources& resources)
      : breadth_(breadth),
        random_(seed),
        visit_penalty_(random_between(least_visit_penalty, most_visit_penalty)),
        retreat_share_(random_between(least_retreat_share, most_retreat_share)),
        successors_(problem, resources),
        tree_(problem.floor, resources.budget),
        ranking_(problem, resources),
        ranked_(resources.budget),
        kept_(resources.budget),
        parents_(successors_.key_of(problem.start())),
        anchors_(resources.budget),
        ranks_(resources.budget),
        children_(parents_.width(), resources.budget),
        links_(resources.budget),
        kept_anchors_(resources.budget) {
    anchors_.append(ranking_.atoms().start());
    while (niches_.size() < ranking_.niches())
      niches_.push_back({Buffer<Candidate>(resources.budget)});
  }

  std::optional<std::vector<Move>> run(MoveCount most_moves) {
    MoveCount nearest = DistanceMap::unreachable;
    MoveCount last_depth = 0;
    for (MoveCount depth = 0; depth <= last_depth && depth < most_moves; ++depth) {
      if (const std::optional<SearchTree::Link> solved = rank_children(depth)) {
        tree_.add(*solved);
        return tree_.moves_to(tree_.size() - 1);
      }
      if (children_.empty()) break;
      const MoveCount distance = keep_the_best(breadth_ * parents_.size() / children_.size() + 1);
      if (distance >= nearest) continue;
      nearest = distance;
      last_depth = stall_limit + static_cast<MoveCount>(stall_factor * depth);
    }
    return std::nullopt;
  }

 private:
  // Each beam draws its visit penalty from this range. It is the cost that is added for each cell
  // of a piece, at each depth at which the piece lies there. With less the beam stays in local
  // minima, and with more it wanders.
  static constexpr double least_visit_penalty = 0.05;
  static constexpr double most_visit_penalty = 0.125;
  // It also draws a niche's share of the width over that of a niche that is one step nearer to
  // the goal. The share falls for so many steps, since it would then round to zero.
  static constexpr double least_retreat_share = 0.1;
  static constexpr double most_retreat_share = 0.4;
  static constexpr int longest_retreat = 10;
  // The cost of one step of a goal piece's distance, and the largest random cost that breaks
  // ties.
  static constexpr double cost_of_step = 4;
  static constexpr double noise = 0.01;
  // A beam gives up at a depth of the first number, plus the second times the depth at which it
  // last came nearer to the goal. A beam that has come far is worth more time.
  static constexpr int stall_limit = 400;
  static constexpr double stall_factor = 1.5;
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

  // The standard distributions differ between libraries, so this uses the generator's raw output.
  double random_between(double least, double most) {
    return least + (most - least) / std::minstd_rand::max() * random_();
  }

  Anchors anchors_of(std::size_t parent) const {
    return ranking_.atoms().position_in(anchors_, parent);
  }

  // Puts the children of the latest depth into their niches. Returns one that is solved, if any.
  std::optional<SearchTree::Link> rank_children(MoveCount depth) {
    const std::size_t width = std::max(parents_.size(), std::min(breadth_, first_width));
    ranked_.reserve(slots_for_ranked * width);
    kept_.reserve(slots_for_kept * width);
    ranks_.clear();
    for (std::size_t parent = 0; parent < parents_.size(); ++parent)
      ranks_.push_back(ranking_.rank_of(anchors_of(parent)));
    children_.clear();
    links_.clear();
    std::optional<SearchTree::Link> solved;
    const auto rank = [&](std::size_t parent, const BatchMove& move, Key child) {
      const Word hash = hash_of(child.data(), child.size());
      if (ranked_.contains(hash + depth) || kept_.contains(hash)) return;
      ranked_.insert(hash + depth);
      const auto [number, distance, cost] =
          ranking_.rank_after(move, anchors_of(parent), ranks_[parent]);
      Niche& niche = niches_[number];
      niche.distance = std::min(niche.distance, distance);
      niche.candidates.push_back(
          {cost + cost_of_step * distance + random_between(0, noise), children_.size()});
      children_.push_back(child);
      links_.push_back({first_parent_ + parent, move.from, move.to});
      if (distance == 0 && successors_.is_solved(child)) solved = links_.back();
    };
    successors_.for_each(parents_, rank);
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
      shares += niche->share = std::pow(retreat_share_, retreat);
    }
    std::stable_sort(filled.begin(), filled.end(), [](const Niche* a, const Niche* b) {
      return a->candidates.size() / a->share < b->candidates.size() / b->share;
    });
    parents_.clear();
    kept_anchors_.clear();
    for (Niche* niche : filled) {
      const double part = niche->share / std::max(shares, niche->share);
      keep_from(*niche, std::llround(part * (width - parents_.size())));
      shares -= niche->share;
    }
    first_parent_ = tree_.size() - parents_.size();
    std::swap(anchors_, kept_anchors_);
    return least;
  }

  // Empties the niche. Its best children become parents, and share one visit penalty.
  void keep_from(Niche& niche, std::size_t quota) {
    const std::size_t first_anchor = kept_anchors_.size();
    Buffer<Candidate>& candidates = niche.candidates;
    quota = std::min(quota, candidates.size());
    std::nth_element(candidates.begin(), candidates.begin() + quota, candidates.end());
    for (const auto& [score, child] : std::span(candidates).first(quota)) {
      const SearchTree::Link& link = links_[child];
      tree_.add(link);
      parents_.push_back(children_[child]);
      kept_.insert(hash_of(children_[child].data(), children_.width()));
      const Anchors parent = anchors_of(link.parent - first_parent_);
      std::replace_copy(parent.begin(), parent.end(), kept_anchors_.extend(parent.size()),
                        link.from, link.to);
    }
    if (quota > 0)
      ranking_.penalise(&niche - niches_.data(), Anchors(kept_anchors_).subspan(first_anchor),
                        visit_penalty_);
    candidates.clear();
    niche.distance = DistanceMap::unreachable;
  }

  std::size_t breadth_;
  std::minstd_rand random_;
  double visit_penalty_;
  double retreat_share_;
  Successors successors_;
  SearchTree tree_;
  Ranking ranking_;
  RecentPositions ranked_;  // at this depth, which is added to the hash
  RecentPositions kept_;

  // The positions of the latest depth are the tree's last nodes.
  Keys parents_;
  SearchTree::Node first_parent_ = 0;
  Buffer<Spot> anchors_;
  Buffer<Ranking::Rank> ranks_;

  Keys children_;
  Buffer<SearchTree::Link> links_;  // by child
  std::vector<Niche> niches_;
  Buffer<Spot> kept_anchors_;
};

}  // namespace

std::optional<std::vector<Move>> beam_search(const Problem& problem, std::size_t breadth,
                                             MoveCount most_moves, BeamSeed seed,
                                             const Resources& resources) {
  return Beam(problem, breadth, seed, resources).run(most_moves);
}

// The beams share nothing, and their results are taken in order, so the threads cannot matter.
Turn Beams::take_turn(Effort effort) {
  const Tuning::Any& tuning = resources_.tuning.any;
  const double breadth = std::ceil(static_cast<double>(effort) / tuning.beam_effort_per_breadth);
  const auto most_moves = static_cast<MoveCount>(
      std::min<double>(incumbent_.length(), tuning.beam_depth_per_breadth * breadth));
  std::vector<BeamSeed> seeds(at_once_);
  std::generate(seeds.begin(), seeds.end(), std::ref(random_));
  std::vector<std::optional<std::vector<Move>>> found(seeds.size());
  resources_.threads.for_each(seeds.size(), [&](std::size_t i, WorkerId /*worker*/) {
    found[i] = beam_search(incumbent_.problem(), static_cast<std::size_t>(breadth), most_moves,
                           seeds[i], resources_);
  });
  for (std::optional<std::vector<Move>>& moves : found) {
    if (!moves) continue;
    const auto length = static_cast<MoveCount>(moves->size());
    if (std::exchange(by_last_beam_, length) == length) incumbent_.confirm(length);
    incumbent_.offer(std::move(*moves), Event::SolvedByBeam);
  }
  return Status::InProgress;
}

}  // namespace sliding_block
