#include "search/heuristics/hole_database.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <utility>

#include "search/heuristics/distances.h"
#include "search/heuristics/pattern_database.h"
#include "system/bits.h"

namespace sliding_block {
namespace {

// Entries of a projection that take as long to build as one entry of the hole database.
constexpr std::uint64_t effort_per_hole_entry = 6;
// Pieces besides the goal piece in the hole database's pattern. Each makes the table some
// thirty times as large.
constexpr std::size_t most_extra_pieces = 3;

// Generates the moves between the abstract states of a HoleSpace.
class HoleMoves {
 public:
  // A move of don't-care cells. It depends on the pattern's pieces only in that they must not lie
  // on the cells that move. So these moves are listed once for each set of holes, and that
  // condition is tested when a move is used.
  struct DontCareMove {
    std::uint32_t placement;  // the cells that move, as an index into `placements()`
    std::uint32_t rank;       // of the set of holes after the move
  };

  HoleMoves(const Problem& problem, const HoleSpace& space, const Resources& resources)
      : space_(space), metric_(problem.metric), hole_sets_(resources.budget) {
    for (const Kind& kind : problem.kinds) add_steps(kind, problem.floor);
    // Gosper's hack gives the next larger number with as many set bits, which has the next rank.
    for (Word set = (Word{1} << space.holes()) - 1; hole_sets_.size() < space.hole_sets();) {
      if (hole_sets_.size() % chunk_size == 0)
        chunks_.push_back({Buffer<DontCareMove>(resources.budget)});
      hole_sets_.push_back(set);
      const Word carried = set + (set & -set);
      set = carried | (set ^ carried) >> 2 >> lowest_cell(set);
    }
    const auto fill_chunk = [&](std::size_t number, WorkerId /*worker*/) {
      resources.clock.check();
      Chunk& chunk = chunks_[number];
      Buffer<DontCareMove> moves(resources.budget);
      for (std::size_t i = 0; i < chunk_size && number * chunk_size + i < hole_sets_.size(); ++i) {
        list_dont_care_moves(hole_sets_[number * chunk_size + i], moves);
        chunk.starts[i + 1] = static_cast<std::uint32_t>(moves.size());
      }
      chunk.moves.append(moves);
    };
    resources.threads.for_each(
        chunks_.size(), fill_chunk,
        hole_sets_.size() >= resources.tuning.databases.hole_sets_worth_sharing);
  }

  // An approximate upper bound on the memory that the lists of moves take.
  static std::uint64_t bytes_needed(const HoleSpace& space) {
    constexpr std::uint64_t bytes_per_hole_set = 512;
    return space.hole_sets() * bytes_per_hole_set;
  }

  Word holes_of(std::size_t rank) const { return hole_sets_[rank]; }

  // The cells that a piece covers, for every kind and every anchor at which it may stand.
  const std::vector<Word>& placements() const { return placements_; }

  std::span<const DontCareMove> dont_care_moves(std::size_t rank) const {
    const Chunk& chunk = chunks_[rank / chunk_size];
    const std::uint32_t* const starts = &chunk.starts[rank % chunk_size];
    return {chunk.moves.data() + starts[0], chunk.moves.data() + starts[1]};
  }

  // Calls `visit` with each anchor that the piece can reach in one move, if it may cover only the
  // open cells.
  template <class Visit>
  void for_each_target(KindId kind, Spot from, Word open, const Visit& visit) const {
    const auto step = [&](Spot at, Direction direction) {
      const Step& next = steps_[index_of(kind)][at][index_of(direction)];
      return (next.cover & ~open) == 0 ? next.to : no_step;
    };
    if (metric_ != Metric::Path) {
      for (const Direction direction : all_directions) {
        for (Spot at = step(from, direction); at != no_step;
             at = metric_ == Metric::Slide ? step(at, direction) : no_step)
          visit(at);
      }
      return;
    }
    std::array<Spot, HoleSpace::largest_floor> reached;
    reached[0] = from;
    Spot* end = reached.data() + 1;
    for (const Spot* at = reached.data(); at != end; ++at) {
      for (const Direction direction : all_directions) {
        const Spot to = step(*at, direction);
        if (to != no_step && std::find(reached.data(), end, to) == end) visit(*end++ = to);
      }
    }
  }

 private:
  static constexpr Spot no_step = -1;
  static constexpr std::size_t chunk_size = 256;  // sets of holes that one thread takes at a time

  struct Step {
    Spot to = no_step;
    Word cover = 0;
  };

  // A step that a don't-care piece could take, if the cells that it enters are holes.
  struct DontCareStep {
    Word enters;
    std::uint32_t placement;
    KindId kind;
    Spot from;
  };

  // The moves of some consecutive sets of holes.
  struct Chunk {
    Buffer<DontCareMove> moves;
    std::array<std::uint32_t, chunk_size + 1> starts{};
  };

  void add_steps(const Kind& kind, const Floor& floor) {
    const bool is_dont_care =
        std::count(space_.pattern().begin(), space_.pattern().end(), kind.id) == 0;
    std::vector<std::array<Step, 4>>& steps = steps_.emplace_back(floor.spots());
    for (Spot from = 0; from < floor.spots(); ++from) {
      const Cell anchor = floor.cell_at(from);
      if (!kind.rule.may_stand(anchor)) continue;
      const auto placement = static_cast<std::uint32_t>(placements_.size());
      placements_.push_back(space_.cover(kind.id, from));
      for (const Direction direction : all_directions) {
        if (!kind.rule.may_step(anchor, direction)) continue;
        const Spot to = floor.spot_of(anchor + direction);
        steps[from][index_of(direction)] = {to, space_.cover(kind.id, to)};
        const Word enters = space_.cover(kind.id, to) & ~placements_[placement];
        if (is_dont_care)
          dont_care_steps_[lowest_cell(enters)].push_back({enters, placement, kind.id, from});
      }
    }
  }

  void list_dont_care_moves(Word holes, Buffer<DontCareMove>& moves) const {
    const std::size_t first = moves.size();
    for_each_bit(holes, [&](int hole) {
      for (const DontCareStep& step : dont_care_steps_[hole]) {
        const Word leaves = placements_[step.placement];
        if (((leaves & holes) | (step.enters & ~holes)) != 0) continue;
        const auto is_same = [&](const DontCareMove& move) {
          return move.placement == step.placement;
        };
        if (std::any_of(moves.begin() + first, moves.end(), is_same)) continue;
        for_each_target(step.kind, step.from, holes | leaves, [&](Spot to) {
          const std::size_t rank = space_.rank_of((holes | leaves) ^ space_.cover(step.kind, to));
          moves.push_back({step.placement, static_cast<std::uint32_t>(rank)});
        });
      }
    });
  }

  const HoleSpace& space_;
  Metric metric_;
  std::vector<std::vector<std::array<Step, 4>>> steps_;  // by kind, spot and direction
  // By the first cell that they enter.
  std::array<std::vector<DontCareStep>, word_bits> dont_care_steps_;
  std::vector<Word> placements_;
  Buffer<Word> hole_sets_;  // by rank
  std::vector<Chunk> chunks_;
};

// An entry is one byte, so larger distances are stored as this value.
constexpr int largest_hole_entry = 255;

// Computes each abstract state's distance from the goal, capped at 255, by breadth-first search
// backward from the goal states. `alone` holds, by spot, the moves that the goal piece needs on an
// empty floor. Those values serve as the distances of the states that have no index.
class HoleDatabaseBuilder {
 public:
  HoleDatabaseBuilder(const Problem& problem, const HoleSpace& space,
                      std::span<const MoveCount> alone, const Resources& resources)
      : problem_(problem),
        space_(space),
        alone_(alone),
        resources_(resources),
        goal_piece_(space.pattern().front()),
        transitions_(problem, space, resources),
        moves_(resources.budget, space.size(), largest_hole_entry),
        is_pending_(resources.budget, largest_hole_entry * blocks(), 0),
        charge_(resources.budget) {
    const std::size_t words = space.size() / word_bits + 1;
    charge_.add({words * sizeof(Word)});
    arrivals_ = std::vector<std::atomic<Word>>(words);
  }

  Buffer<std::uint8_t> build() && {
    std::vector<std::size_t> pending(blocks());
    std::iota(pending.begin(), pending.end(), 0);
    for_each_block(pending, [&](const Block& block) { begin(block); });
    for (int distance = 0; distance < largest_hole_entry; ++distance) {
      pending.clear();
      for (std::size_t block = 0; block < blocks(); ++block) {
        if (is_pending_[distance * blocks() + block] != 0) pending.push_back(block);
      }
      if (pending.empty()) continue;
      for_each_block(pending, [&](const Block& block) { expand(block, distance); });
      lower_arrivals(distance + 1);
    }
    return std::move(moves_);
  }

 private:
  // The abstract states that differ only in their holes. Their indices are consecutive. A thread
  // writes only to the block that it has taken, so the states that it reaches in other blocks are
  // only marked as arrivals until all threads have finished a distance.
  struct Block {
    std::size_t first;
    std::vector<Spot> anchors{};  // by piece of the pattern
    Word covered = 0;
  };

  std::size_t blocks() const { return space_.size() / space_.hole_sets(); }

  template <class Visit>
  void for_each_block(std::span<const std::size_t> numbers, Visit visit) {
    const auto visit_block = [&](std::size_t i, WorkerId /*worker*/) {
      resources_.clock.check();
      std::size_t number = numbers[i];
      Block block{number * space_.hole_sets()};
      for (std::size_t member = 0; member < space_.pattern().size(); ++member) {
        const std::vector<Spot>& places = space_.places()[member];
        block.anchors.push_back(places[number % places.size()]);
        number /= places.size();
        const Word cover = space_.cover(space_.pattern()[member], block.anchors.back());
        if ((block.covered & cover) != 0) return;
        block.covered |= cover;
      }
      visit(block);
    };
    resources_.threads.for_each(
        numbers.size(), visit_block,
        space_.size() * entries_per_effort >= resources_.tuning.databases.entries_worth_sharing);
  }

  void mark_pending(std::size_t index, MoveCount moves) {
    if (moves < largest_hole_entry) is_pending_[moves * blocks() + index / space_.hole_sets()] = 1;
  }

  void lower(std::size_t index, MoveCount moves) {
    if (moves >= moves_[index]) return;
    moves_[index] = static_cast<std::uint8_t>(moves);
    mark_pending(index, moves);
  }

  // Most states are reached many times, and a read is much cheaper than an atomic write.
  void mark_arrival(std::size_t index) {
    std::atomic<Word>& word = arrivals_[index / word_bits];
    const Word bit = Word{1} << index % word_bits;
    if ((word.load(std::memory_order_relaxed) & bit) == 0)
      word.fetch_or(bit, std::memory_order_relaxed);
  }

  void lower_arrivals(MoveCount moves) {
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
      const Word bits = arrivals_[i].load(std::memory_order_relaxed);
      if (bits == 0) continue;
      arrivals_[i].store(0, std::memory_order_relaxed);
      for_each_bit(bits, [&](int bit) { lower(i * word_bits + bit, moves); });
    }
  }

  // Gives a first distance to the goal states, and to the states from which the goal piece can move
  // to an anchor that has no index.
  void begin(const Block& block) {
    const Spot from = block.anchors.front();
    bool is_goal = true;
    for (std::size_t member = 0; member < block.anchors.size(); ++member) {
      const Kind& kind = problem_.kind(space_.pattern()[member]);
      is_goal &= kind.goals.empty() || kind.is_goal(problem_.floor.cell_at(block.anchors[member]));
    }
    bool may_leave = false;
    transitions_.for_each_target(goal_piece_, from, space_.region(),
                                 [&](Spot to) { may_leave = may_leave || !space_.is_indexed(to); });
    for (std::size_t rank = 0; rank < space_.hole_sets() && (is_goal || may_leave); ++rank) {
      const Word holes = transitions_.holes_of(rank);
      if ((holes & block.covered) != 0) continue;
      if (is_goal) lower(block.first + rank, 0);
      const Word open = holes | space_.cover(goal_piece_, from);
      transitions_.for_each_target(goal_piece_, from, open, [&](Spot to) {
        if (!space_.is_indexed(to)) lower(block.first + rank, alone_[to] + 1);
      });
    }
  }

  // The loop over the don't-care moves has no branch, since none could be predicted. A move whose
  // cells are under a piece of the pattern offers the largest entry, and so changes nothing.
  void expand(const Block& block, int distance) {
    std::uint8_t* const entries = &moves_[block.first];
    const std::size_t size = space_.hole_sets();
    const Word* const placements = transitions_.placements().data();
    const Word covered = block.covered;
    const auto next_from = [=](std::size_t rank) {
      const void* const found = std::memchr(entries + rank, distance, size - rank);
      return found != nullptr ? std::size_t(static_cast<const std::uint8_t*>(found) - entries)
                              : size;
    };
    std::size_t rank = next_from(0);
    if (rank < size) mark_pending(block.first, distance + 1);
    for (; rank < size; rank = next_from(rank + 1)) {
      for (std::size_t member = 0; member < block.anchors.size(); ++member)
        move_pattern_piece(block, member, transitions_.holes_of(rank));
      for (const HoleMoves::DontCareMove move : transitions_.dont_care_moves(rank)) {
        const int is_blocked = (placements[move.placement] & covered) != 0;
        const auto offer = static_cast<std::uint8_t>((distance + 1) | -is_blocked);
        entries[move.rank] = std::min(entries[move.rank], offer);
      }
    }
  }

  void move_pattern_piece(const Block& block, std::size_t member, Word holes) {
    const KindId kind = space_.pattern()[member];
    const Spot from = block.anchors[member];
    const Word open = holes | space_.cover(kind, from);
    transitions_.for_each_target(kind, from, open, [&](Spot to) {
      if (kind == goal_piece_ && !space_.is_indexed(to)) return;
      mark_arrival(block.first - space_.offset(kind, from) + space_.offset(kind, to) +
                   space_.rank_of(open ^ space_.cover(kind, to)));
    });
  }

  const Problem& problem_;
  const HoleSpace& space_;
  std::span<const MoveCount> alone_;
  Resources resources_;
  KindId goal_piece_;
  HoleMoves transitions_;
  Buffer<std::uint8_t> moves_;
  // By distance and block: whether the block may hold a state at that distance.
  Buffer<std::uint8_t> is_pending_;
  Charge charge_;
  // One bit for each state: whether a move of a pattern's piece has reached it at this distance.
  std::vector<std::atomic<Word>> arrivals_;
};

Buffer<std::uint8_t> build_hole_database(const Problem& problem, const HoleSpace& space,
                                         std::span<const MoveCount> alone,
                                         const Resources& resources) {
  resources.counters.entries_built += space.size() * effort_per_hole_entry;
  return HoleDatabaseBuilder(problem, space, alone, resources).build();
}

// By spot: the moves that a piece of this kind needs on an empty floor.
std::vector<MoveCount> moves_alone(const Problem& problem, KindId kind,
                                   const Resources& resources) {
  const DistanceMap map(problem, problem.kind(kind), DistanceMap::Method::Table, resources);
  std::vector<MoveCount> moves(problem.floor.spots());
  for (Spot spot = 0; spot < problem.floor.spots(); ++spot)
    moves[spot] = std::min(map.at(spot), largest_hole_entry);
  return moves;
}

}  // namespace

Bytes memory_to_build(const HoleSpace& space) {
  const std::uint64_t blocks = space.size() / space.hole_sets();
  const std::uint64_t arrivals = space.size() / CHAR_BIT;
  return saturated(arrivals + space.size() + blocks * largest_hole_entry +
                   HoleMoves::bytes_needed(space));
}

// The pieces that have the most to do come first: their way to a goal times their area. The largest
// of those without a goal follow. Of those, only pieces that every symmetry maps to themselves are
// taken, so that the search can still canonicalise its positions.
std::vector<HoleSpace> hole_spaces_of(const Problem& problem) {
  const std::vector<Symmetry> symmetries = Symmetry::all_of(problem);
  Pattern kinds;
  for (const Kind& kind : problem.kinds) {
    const auto keeps_kind = [&](const Symmetry& symmetry) { return symmetry(kind.id) == kind.id; };
    if (kind.pieces() == 1 &&
        (!kind.goals.empty() || std::all_of(symmetries.begin(), symmetries.end(), keeps_kind)))
      kinds.push_back(kind.id);
  }
  const auto importance = [&](KindId id) {
    const Kind& kind = problem.kind(id);
    int way = kind.goals.empty() ? -1 : INT_MAX;
    for (const Cell goal : kind.goals) way = std::min(way, steps_in(goal - kind.starts.front()));
    return std::pair(way < 0 ? -1 : way * kind.shape().area(), kind.shape().area());
  };
  std::stable_sort(kinds.begin(), kinds.end(),
                   [&](KindId a, KindId b) { return importance(a) > importance(b); });
  if (kinds.empty() || problem.kind(kinds.front()).goals.empty()) return {};
  kinds.resize(std::min(kinds.size(), 1 + most_extra_pieces));

  std::vector<HoleSpace> spaces;
  for (auto last = kinds.begin(); last != kinds.end(); ++last) {
    std::optional<HoleSpace> space = HoleSpace::of(problem, {kinds.begin(), last + 1});
    if (!space || space->size() == 0) break;
    spaces.push_back(std::move(*space));
  }
  return spaces;
}

HoleHeuristic::HoleHeuristic(const Problem& problem, HoleSpace space, const Resources& resources)
    : problem_(problem),
      space_(std::move(space)),
      alone_(moves_alone(problem, space_.pattern().front(), resources)),
      moves_(build_hole_database(problem, space_, alone_, resources)) {
  if (problem.puzzle.goals.size() == 1) return;
  meets_goal_.resize(problem.kinds.size() * problem.floor.spots());
  for (const Kind& kind : problem.kinds) {
    for (const Cell goal : kind.goals)
      meets_goal_[place_of(kind.id, problem.floor.spot_of(goal))] = 1;
  }
}

MoveCount HoleHeuristic::of(const Arrangement& position) const {
  Word holes = space_.region();
  std::size_t offset = 0;
  auto unmet = static_cast<MoveCount>(problem_.puzzle.goals.size());
  for (const Kind& kind : problem_.kinds) {
    for (const Cell anchor : position[index_of(kind.id)]) {
      unmet -= kind.is_goal(anchor) ? 1 : 0;
      holes ^= space_.cover(kind.id, problem_.floor.spot_of(anchor));
      offset += space_.offset(kind.id, problem_.floor.spot_of(anchor));
    }
  }
  const Spot goal_piece =
      problem_.floor.spot_of(position[index_of(space_.pattern().front())].front());
  return std::max<MoveCount>(unmet, space_.is_indexed(goal_piece)
                                        ? moves_[offset + space_.rank_of(holes)]
                                        : alone_[goal_piece]);
}

bool HoleHeuristic::respects(const Symmetry& symmetry) const {
  return std::all_of(space_.pattern().begin(), space_.pattern().end(),
                     [&](KindId kind) { return symmetry(kind) == kind; });
}

void HoleHeuristic::find_abstract_states(const Batch& batch, AbstractStates& states) const {
  const std::size_t positions = batch.positions.size();
  std::fill_n(states.holes.begin(), positions, space_.region());
  std::fill_n(states.offsets.begin(), positions, 0);
  std::fill_n(states.unmet.begin(), positions, problem_.puzzle.goals.size());
  for (const Kind& kind : problem_.kinds) {
    batch.scratch.resize(positions * kind.pieces());
    const Spot* const anchors = batch.scratch.data();
    batch.generator.locate(kind.id, batch.scratch.data());
    const Word* const covers = space_.covers(kind.id);
    with_fixed(kind.pieces(), [&](auto pieces) {
      for (std::size_t i = 0; i < positions; ++i) {
        Word covered = 0;
        for (std::size_t piece = 0; piece < pieces; ++piece)
          covered |= covers[anchors[i * pieces + piece]];
        states.holes[i] ^= covered;
      }
    });
    for (std::size_t i = 0; !meets_goal_.empty() && !kind.goals.empty() && i < batch.scratch.size();
         ++i)
      states.unmet[i / kind.pieces()] -= meets_goal_[place_of(kind.id, anchors[i])];
    if (std::count(space_.pattern().begin(), space_.pattern().end(), kind.id) == 0) continue;
    for (std::size_t i = 0; i < positions; ++i)
      states.offsets[i] += space_.offset(kind.id, anchors[i]);
    if (kind.id == space_.pattern().front())
      std::copy_n(anchors, positions, states.goal_pieces.begin());
  }
}

void HoleHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                               ByDeltaF<MoveList>& lists) const {
  AbstractStates states;
  find_abstract_states(batch, states);
  batch.scratch.resize(moves.size());
  MoveCount* const after = batch.scratch.data();
  const KindId goal_kind = space_.pattern().front();
  with_fixed<HoleSpace::most_holes>(space_.holes(), [&](auto count) {
    MoveCount* out = after;
    for (const BatchMove& move : moves) {
      const Spot goal_piece = move.kind == goal_kind ? move.to : states.goal_pieces[move.parent];
      const Word* const covers = space_.covers(move.kind);
      const Word holes = states.holes[move.parent] ^ covers[move.from] ^ covers[move.to];
      const std::size_t offset = states.offsets[move.parent] - space_.offset(move.kind, move.from) +
                                 space_.offset(move.kind, move.to);
      *out++ = space_.is_indexed(goal_piece) ? moves_[offset + space_.rank_of(holes, count)]
                                             : alone_[goal_piece];
    }
  });
  for (std::size_t i = 0; i < moves.size() && !meets_goal_.empty(); ++i) {
    const BatchMove& move = moves[i];
    after[i] =
        std::max(after[i], states.unmet[move.parent] + meets_goal_[place_of(move.kind, move.from)] -
                               meets_goal_[place_of(move.kind, move.to)]);
  }
  distribute_moves(moves, lists,
                   [after, first = moves.data(), before = batch.h_values](const BatchMove& move) {
                     return 1 + after[&move - first] - before[move.parent];
                   });
}

}  // namespace sliding_block
