#include "search/heuristics/projection.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "search/movegen/lanes.h"
#include "system/bits.h"

namespace sliding_block {
namespace {

// Floor cells and kinds, beyond which every affordable database is too small to be of use.
constexpr int largest_projected_floor = 4096;
constexpr std::size_t most_projected_kinds = 64;
// Threads share one build from this many times `entries_worth_sharing`, since they must wait
// for each other in every layer. Smaller databases are better built one to a thread.
constexpr std::uint64_t sharing_factor = 8;
// Blocks that a thread takes at a time. Most blocks are skipped, so one would be too little.
constexpr std::size_t blocks_per_task = 128;
// Entries that take as long as preparing a build does for each floor cell.
constexpr std::size_t setup_per_cell = 256;

// Numbers the abstract states of a pattern, so that a set of states can be an array of bits.
//
// The states form a grid with one dimension for each piece. A piece's coordinate, called its place,
// is the number of its anchor within its kind's range. A given step of a given piece therefore adds
// the same amount to the index of every state, and one shift takes that step in 64 states at once.
//
// The first few pieces are called inner, and the others outer. A block holds the states that differ
// only in the places of the inner pieces, and is a few dozen words long. The places of the outer
// pieces select the block.
class PatternSpace {
 public:
  struct Dimension {
    const Kind* kind;
    Floor box;
    std::size_t stride;                 // in bits for an inner piece, in blocks for an outer one
    std::vector<std::uint8_t> exits{};  // by place: a bit for each direction that the rule allows

    bool may_step(Spot place, Direction direction) const {
      return (exits[place] >> index_of(direction) & 1) != 0;
    }
    Spot step(Direction direction) const { return box.step_of(offset_of(direction)); }
  };

  struct Extent {
    std::size_t inner_pieces = 0;
    std::size_t block_bits = 1;
    std::size_t blocks = 1;

    // A block fills a whole number of the widest vector registers that are used.
    std::size_t block_words() const {
      constexpr std::size_t unit = 4;
      return ((block_bits - 1) / (unit * word_bits) + 1) * unit;
    }
  };

  static Extent extent_of(const Problem& problem, const Pattern& pattern,
                          std::size_t most_block_bits);

  PatternSpace(const Problem& problem, const Pattern& pattern, const Resources& resources);

  std::span<const Dimension> inner() const {
    return std::span(pieces_).first(extent_.inner_pieces);
  }
  std::span<const Dimension> outer() const {
    return std::span(pieces_).subspan(extent_.inner_pieces);
  }
  std::size_t block_words() const { return extent_.block_words(); }
  std::size_t blocks() const { return extent_.blocks; }

  // The states of a block that this inner piece can have entered by a step in this direction.
  const Word* arrivals(std::size_t piece, Direction direction) const {
    return &arrivals_[(piece * all_directions.size() + index_of(direction)) * block_words()];
  }

  // Sets a bit in `legal` for each state in which every piece may stand where it is and no two
  // overlap, and in `solved` for each legal state that fills the pattern's goals. Both arrays must
  // start as zeros.
  void mark(Word* legal, Word* solved);

  // The offsets in the form that PatternDatabase keeps.
  std::vector<PatternDatabase::Index> offsets() const;

 private:
  // Says how one goal is filled in the current block.
  struct GoalBits {
    bool is_filled_by(const Kind& piece, Cell anchor) const {
      return kind == &piece && std::binary_search(places.begin(), places.end(), anchor);
    }

    const Kind* kind;
    std::span<const Cell> places;
    std::vector<Word> filled_inside{};  // the states where an inner piece fills it, if one can
    int filled_outside = 0;             // the number of outer pieces that fill it
  };

  void add_inner(std::size_t piece);
  void place_outer_pieces(std::size_t piece, std::size_t block, Word* legal, Word* solved);
  void mark_solved(const Word* legal, Word* solved) const;
  Word* covers(Cell cell) { return &covers_[floor_.spot_of(cell) * block_words()]; }

  Floor floor_;
  Clock& clock_;
  Extent extent_;
  std::vector<Dimension> pieces_;
  Buffer<Word> arrivals_;
  Buffer<Word> covers_;      // by spot: the states of a block in which an inner piece covers it
  Buffer<Word> fits_;        // by the number of outer pieces placed: the states still legal
  std::vector<bool> taken_;  // by spot: whether an outer piece covers it
  std::vector<GoalBits> goals_;
};

void set_bits(Word* words, std::size_t first, std::size_t count) {
  while (count > 0) {
    const std::size_t shift = first % word_bits;
    const std::size_t part = std::min(count, word_bits - shift);
    words[first / word_bits] |= ~Word{0} >> (word_bits - part) << shift;
    first += part;
    count -= part;
  }
}

void unite(Word* into, std::span<const Word> more) {
  for (std::size_t i = 0; i < more.size(); ++i) into[i] |= more[i];
}

std::vector<std::uint8_t> exits_of(const Kind& kind, const Floor& box) {
  std::vector<std::uint8_t> exits(box.spots());
  for (Spot place = 0; place < box.spots(); ++place) {
    const Cell anchor = box.cell_at(place);
    if (!kind.rule.may_stand(anchor)) continue;
    for (const Direction direction : all_directions)
      exits[place] |= int{kind.rule.may_step(anchor, direction)} << index_of(direction);
  }
  return exits;
}

PatternSpace::Extent PatternSpace::extent_of(const Problem& problem, const Pattern& pattern,
                                             std::size_t most_block_bits) {
  Extent extent;
  bool is_inner = true;
  for (const KindId id : pattern) {
    const std::size_t places = problem.kind(id).range.spots();
    for (std::size_t piece = 0; piece < problem.kind(id).pieces(); ++piece) {
      is_inner =
          extent.inner_pieces == 0 || (is_inner && extent.block_bits * places <= most_block_bits);
      (is_inner ? extent.block_bits : extent.blocks) *= places;
      extent.inner_pieces += is_inner ? 1 : 0;
    }
  }
  return extent;
}

PatternSpace::PatternSpace(const Problem& problem, const Pattern& pattern,
                           const Resources& resources)
    : floor_(problem.floor),
      clock_(resources.clock),
      extent_(extent_of(problem, pattern, resources.tuning.databases.general_block)),
      arrivals_(resources.budget),
      covers_(resources.budget),
      fits_(resources.budget),
      taken_(floor_.spots()) {
  std::size_t stride = 1;
  for (const KindId id : pattern) {
    const Kind& kind = problem.kind(id);
    const Floor box = kind.range;
    for (std::size_t goal = 0; goal < kind.goal_count(); ++goal)
      goals_.push_back({&kind, kind.places_of(goal)});
    for (std::size_t piece = 0; piece < kind.pieces(); ++piece) {
      if (pieces_.size() == extent_.inner_pieces) stride = 1;
      pieces_.push_back({&kind, box, stride, exits_of(kind, box)});
      stride *= box.spots();
    }
  }
  arrivals_.assign(extent_.inner_pieces * all_directions.size() * block_words(), 0);
  covers_.assign(floor_.spots() * block_words(), 0);
  fits_.assign((outer().size() + 1) * block_words(), 0);
  set_bits(fits_.data(), 0, extent_.block_bits);
  for (std::size_t piece = 0; piece < extent_.inner_pieces; ++piece) add_inner(piece);
}

void PatternSpace::add_inner(std::size_t piece) {
  const Dimension& dimension = pieces_[piece];
  const Kind& kind = *dimension.kind;
  const std::size_t period = dimension.stride * dimension.box.spots();
  std::vector<Word> here(block_words());  // the states that have the piece at this place
  std::vector<Word> fits(block_words());
  for (Spot place = 0; place < dimension.box.spots(); ++place) {
    const Cell anchor = dimension.box.cell_at(place);
    if (!kind.rule.may_stand(anchor)) continue;
    std::fill(here.begin(), here.end(), 0);
    for (std::size_t first = place * dimension.stride; first < extent_.block_bits; first += period)
      set_bits(here.data(), first, dimension.stride);
    for (const Direction direction : all_directions) {
      const std::size_t mask = piece * all_directions.size() + index_of(opposite(direction));
      if (dimension.may_step(place, direction)) unite(&arrivals_[mask * block_words()], here);
    }
    for (GoalBits& goal : goals_) {
      if (!goal.is_filled_by(kind, anchor)) continue;
      goal.filled_inside.resize(block_words());
      unite(goal.filled_inside.data(), here);
    }
    kind.shape().for_each_cell_at(anchor, [&](Cell cell) {
      Word* const covered = covers(cell);
      for (std::size_t i = 0; i < here.size(); ++i) here[i] &= ~covered[i];
      unite(covered, here);
    });
    unite(fits.data(), here);
  }
  for (std::size_t i = 0; i < fits.size(); ++i) fits_[i] &= fits[i];
}

void PatternSpace::mark(Word* legal, Word* solved) { place_outer_pieces(0, 0, legal, solved); }

// Places the outer pieces from `piece` on in every legal way, and marks each block that results.
void PatternSpace::place_outer_pieces(std::size_t piece, std::size_t block, Word* legal,
                                      Word* solved) {
  const std::size_t words = block_words();
  Word* const fits = &fits_[piece * words];
  if (piece == outer().size()) {
    std::copy_n(fits, words, legal + block * words);
    return mark_solved(fits, solved + block * words);
  }
  clock_.check();
  const Dimension& dimension = outer()[piece];
  const Kind& kind = *dimension.kind;
  for (Spot place = 0; place < dimension.box.spots(); ++place) {
    const Cell anchor = dimension.box.cell_at(place);
    const auto for_each_cell = [&](auto visit) { kind.shape().for_each_cell_at(anchor, visit); };
    bool is_free = kind.rule.may_stand(anchor);
    for_each_cell([&](Cell cell) { is_free = is_free && !taken_[floor_.spot_of(cell)]; });
    if (!is_free) continue;

    std::copy_n(fits, words, fits + words);
    for_each_cell([&](Cell cell) {
      const Word* const covered = covers(cell);
      for (std::size_t i = 0; i < words; ++i) fits[words + i] &= ~covered[i];
    });
    const auto put = [&](int pieces) {
      for_each_cell([&](Cell cell) { taken_[floor_.spot_of(cell)] = pieces > 0; });
      for (GoalBits& goal : goals_)
        goal.filled_outside += goal.is_filled_by(kind, anchor) ? pieces : 0;
    };
    put(+1);
    place_outer_pieces(piece + 1, block + place * dimension.stride, legal, solved);
    put(-1);
  }
}

void PatternSpace::mark_solved(const Word* legal, Word* solved) const {
  const auto stays_empty = [](const GoalBits& goal) {
    return goal.filled_outside == 0 && goal.filled_inside.empty();
  };
  if (std::any_of(goals_.begin(), goals_.end(), stays_empty)) return;
  std::copy_n(legal, block_words(), solved);
  for (const GoalBits& goal : goals_) {
    if (goal.filled_outside > 0) continue;
    for (std::size_t i = 0; i < block_words(); ++i) solved[i] &= goal.filled_inside[i];
  }
}

std::vector<PatternDatabase::Index> PatternSpace::offsets() const {
  std::vector<PatternDatabase::Index> offsets;
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece) {
    const Floor& box = pieces_[piece].box;
    const std::size_t unit = piece < extent_.inner_pieces ? 1 : block_words() * word_bits;
    for (Spot spot = 0; spot < floor_.spots(); ++spot) {
      const Cell anchor = floor_.cell_at(spot);
      const Spot place = box.contains(anchor) ? box.spot_of(anchor) : 0;
      offsets.push_back(static_cast<PatternDatabase::Index>(place * pieces_[piece].stride * unit));
    }
  }
  return offsets;
}

using Dimension = PatternSpace::Dimension;
using Directions = std::span<const Direction>;

constexpr std::array vertical_directions{Direction::Up, Direction::Down};
constexpr std::array horizontal_directions{Direction::Left, Direction::Right};
constexpr std::size_t byte_bits = 8;

// By value of a byte: a word whose eight bytes each hold one bit of that value.
constexpr auto bits_as_bytes = [] {
  std::array<Word, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    std::array<std::uint8_t, byte_bits> bits{};
    for (std::size_t bit = 0; bit < byte_bits; ++bit) bits[bit] = byte >> bit & 1;
    table[byte] = same_bits<Word>(bits);
  }
  return table;
}();

// A set of abstract states, with one bit for each. Both ends are padded, because a shifted read can
// go beyond them. The reader masks out whatever it finds there.
class StateBits {
 public:
  StateBits(std::size_t blocks, std::size_t block_words, const Resources& resources,
            bool is_shared = false)
      : block_words_(block_words),
        words_(zeros<Word>((blocks + 2) * block_words + 2 * margin, resources, is_shared)) {}

  Word* operator[](std::size_t block) { return &words_[(block + 1) * block_words_ + margin]; }

 private:
  static constexpr std::size_t margin = 8;  // words; a cache line, so that blocks stay aligned
  std::size_t block_words_;
  Buffer<Word> words_;
};

// One step of an inner piece, which shifts the bits of a block.
struct InnerStep {
  InnerStep(const PatternSpace& space, std::size_t piece, Direction direction)
      : arrivals(space.arrivals(piece, direction)) {
    const Dimension& dimension = space.inner()[piece];
    const std::ptrdiff_t back = -dimension.step(direction) * std::ptrdiff_t(dimension.stride);
    low_word = back >> std::countr_zero(Word{word_bits});
    down = back & (word_bits - 1);
    high_word = low_word + (down > 0 ? 1 : 0);
    up = (word_bits - down) % word_bits;
  }

  // From the word `i` on: the states to which it leads from the given ones.
  template <class Bits>
  Bits from(const Word* states, std::size_t i) const {
    return (Bits::load(states + i + low_word) >> down | Bits::load(states + i + high_word) << up) &
           Bits::load(arrivals + i);
  }

  const Word* arrivals;
  std::ptrdiff_t low_word;
  std::ptrdiff_t high_word;
  Word down;
  Word up;
};

// Calls `visit(i, none)` for parts that cover so many words. A part begins at the word `i`, and
// `none` is an empty set of bits of the part's size.
template <class Visit>
void for_each_part(std::size_t words, Visit visit) {
  using Wide = Lanes<Word, 2>;
  using Narrow = Lanes<Word, 1>;
  std::size_t i = 0;
  for (; i + Wide::count <= words; i += Wide::count) visit(i, Wide::all(0));
  for (; i < words; i += Narrow::count) visit(i, Narrow::all(0));
}

// The breadth-first search that fills one database. `layer_` holds the states at the current
// distance from the goals, `next_` their neighbours, and `unseen_` the legal states that have no
// distance yet.
class ProjectionBuilder {
 public:
  ProjectionBuilder(const Problem& problem, const Pattern& pattern, bool is_shared,
                    const Resources& resources)
      : space_(problem, pattern, resources),
        metric_(problem.metric),
        words_(space_.block_words()),
        is_shared_(is_shared),
        resources_(resources),
        table_(zeros<Word>(space_.blocks() * words_ * byte_bits, resources, is_shared)),
        unseen_(space_.blocks(), words_, resources, is_shared),
        layer_(space_.blocks(), words_, resources, is_shared),
        next_(space_.blocks(), words_, resources, is_shared),
        flags_(resources.budget, space_.blocks(), Flags{}) {
    for (unsigned worker = 0; worker < (is_shared ? resources.threads.size() : 1); ++worker)
      scratch_by_worker_.push_back(
          {StateBits(std::max<Spot>(longest_fibre(), byte_bits), words_, resources)});
    for (std::size_t piece = 0; piece < space_.inner().size(); ++piece) {
      for (const auto& axis : {vertical_directions, horizontal_directions}) {
        for (const Direction direction : axis) inner_steps_.emplace_back(space_, piece, direction);
      }
    }
  }

  PatternDatabase build(const Pattern& pattern) {
    space_.mark(unseen_[0], next_[0]);
    take_next_layer(0);
    for (unsigned moves = 1; has_layer(); moves = std::min<unsigned>(moves + 1, UINT8_MAX)) {
      if (metric_ == Metric::Step) {
        take_steps(moves);
        continue;
      }
      if (metric_ == Metric::Slide) {
        flood(vertical_directions, 0);
        flood(horizontal_directions, vertical_directions.size());
      } else {
        flood(all_directions, 0);
      }
      take_next_layer(moves);
    }
    in_parallel(flags_.size(), [&](std::size_t block, BuilderScratch& scratch) {
      turn_planes_into_bytes(block, scratch.blocks[0]);
    });
    return {pattern, space_.offsets(), std::move(table_)};
  }

 private:
  // Which of the three sets have states in a block. These flags let the search skip most blocks.
  struct Flags {
    bool has_unseen = true;
    bool has_layer = false;
    bool has_next = true;
    std::uint8_t code = 0;  // the entry of its unseen states
  };

  static constexpr std::size_t blocks_ahead = 2;  // of the one in hand, to prefetch

  enum class Visit : std::uint8_t { None, Queued, Done };

  // One thread's scratch space.
  struct alignas(64) BuilderScratch {
    StateBits blocks;
    std::vector<const Word*> neighbours{};
    std::vector<Spot> queue{};
    std::vector<Visit> visits{};
  };

  // Calls `work` with each number below the count, on all threads if the database is large. No two
  // calls may write to the same block.
  template <class Task>
  void in_parallel(std::size_t count, Task work) {
    const auto do_part = [&](std::size_t part, WorkerId worker) {
      resources_.clock.check();
      for (std::size_t i = part * blocks_per_task;
           i < std::min(count, (part + 1) * blocks_per_task); ++i)
        work(i, scratch_by_worker_[index_of(worker)]);
    };
    resources_.threads.for_each((count + blocks_per_task - 1) / blocks_per_task, do_part,
                                is_shared_);
  }

  Spot longest_fibre() const {
    Spot longest = 1;
    for (const Dimension& piece : space_.outer()) longest = std::max(longest, piece.box.spots());
    return longest;
  }

  bool has_layer() const {
    return std::any_of(flags_.begin(), flags_.end(), [](Flags flags) { return flags.has_layer; });
  }

  // Writes to `fresh` the unseen states among those that `reached(i, none)` gives for each part of
  // the block, and records `moves` as their distance. Returns whether there are any.
  //
  // During the search, a block's part of the table is stored as eight bit planes, one for each bit
  // of the distance, so that many entries are written at once. Every unseen state's entry counts up
  // with the layers. It counts in Gray code, in which the next number differs in only one plane.
  template <class Reached>
  bool record(std::size_t block, unsigned moves, Word* fresh, Reached reached) {
    Word* const unseen = unseen_[block];
    Flags& flags = flags_[block];
    const auto code = static_cast<std::uint8_t>(moves ^ moves >> 1);
    for_each_bit(Word{code} ^ std::exchange(flags.code, code), [&](int plane) {
      Word* const bits = &table_[(block * byte_bits + plane) * words_];
      if (block + blocks_ahead < flags_.size())
        prefetch_block(bits + blocks_ahead * byte_bits * words_);
      for_each_part(words_, [=]<class Bits>(std::size_t i, Bits /*none*/) {
        (Bits::load(bits + i) ^ Bits::load(unseen + i)).store(bits + i);
      });
    });
    bool has_fresh = false;
    bool has_unseen = false;
    for_each_part(words_, [&]<class Bits>(std::size_t i, Bits none) {
      const Bits before = Bits::load(unseen + i);
      const Bits now = reached(i, none) & before;
      now.store(fresh + i);
      (before ^ now).store(unseen + i);
      has_fresh |= now.any();
      has_unseen |= (before ^ now).any();
    });
    flags.has_unseen = has_unseen;
    return has_fresh;
  }

  void prefetch_block(const Word* block) const {
    constexpr std::size_t line = 64 / sizeof(Word);
    for (std::size_t i = 0; i < words_; i += line) prefetch(block + i);
  }

  // Makes the unseen states of `next_` the current layer, and empties `next_`.
  void take_next_layer(unsigned moves) {
    in_parallel(flags_.size(), [&](std::size_t block, BuilderScratch&) {
      Word* const next = next_[block];
      const auto take = [next]<class Bits>(std::size_t i, Bits none) {
        const Bits states = Bits::load(next + i);
        none.store(next + i);
        return states;
      };
      Flags& flags = flags_[block];
      flags.has_layer =
          std::exchange(flags.has_next, false) && record(block, moves, layer_[block], take);
    });
  }

  // The states that were never seen get the entry 0.
  void turn_planes_into_bytes(std::size_t block, Word* planes) {
    const std::size_t words = words_;
    const Word* const unseen = unseen_[block];
    Word* bytes = &table_[block * byte_bits * words];
    std::copy_n(bytes, byte_bits * words, planes);
    for (std::size_t i = 0; i < words; ++i, bytes += byte_bits) {
      std::array<Word, byte_bits> sum{};
      Word bits = 0;  // A binary digit is the parity of the Gray code's digits from it upward.
      for (std::size_t plane = byte_bits; plane-- > 0;) {
        bits ^= planes[plane * words + i] & ~unseen[i];
        if (bits == 0) continue;
        for (std::size_t byte = 0; byte < byte_bits; ++byte)
          sum[byte] |= bits_as_bytes[bits >> byte * byte_bits & UINT8_MAX] << plane;
      }
      std::copy(sum.begin(), sum.end(), bytes);
    }
  }

  void add(const Word* states, Word* into) const {
    for_each_part(words_, [=]<class Bits>(std::size_t i, Bits /*none*/) {
      (Bits::load(into + i) | Bits::load(states + i)).store(into + i);
    });
  }

  void add_to_next(const Word* states, std::size_t block) {
    add(states, next_[block]);
    flags_[block].has_next = true;
  }

  // In the step metric, one pass over the blocks makes the whole next layer.
  void take_steps(unsigned moves) {
    in_parallel(flags_.size(), [&](std::size_t block, BuilderScratch& scratch) {
      if (flags_[block].has_unseen) take_steps_into(block, moves, scratch.neighbours);
    });
    std::swap(layer_, next_);
    for (Flags& flags : flags_) flags.has_layer = std::exchange(flags.has_next, false);
  }

  // Steps are reversible, so the places that a piece can come from are those that it can go to.
  void take_steps_into(std::size_t block, unsigned moves, std::vector<const Word*>& neighbours) {
    neighbours.resize(space_.outer().size() * all_directions.size());
    const Word** end = neighbours.data();
    auto places = static_cast<Spot>(block);
    for (const Dimension& piece : space_.outer()) {
      const Spot place = places % piece.box.spots();
      places /= piece.box.spots();
      for (const Direction direction : all_directions) {
        const bool may_step = piece.may_step(place, direction);
        const std::size_t from = block + (may_step ? piece.step(direction) * piece.stride : 0);
        *end = layer_[from];
        end += may_step && flags_[from].has_layer ? 1 : 0;
      }
    }
    const std::span<const Word* const> outer(neighbours.data(), end);
    const auto inner =
        std::span(inner_steps_).first(flags_[block].has_layer ? inner_steps_.size() : 0);
    if (outer.empty() && inner.empty()) return;
    const Word* const own = layer_[block];
    flags_[block].has_next =
        record(block, moves, next_[block], [=]<class Bits>(std::size_t i, Bits reached) {
          for (const Word* const states : outer) reached = reached | Bits::load(states + i);
          for (const InnerStep& step : inner) reached = reached | step.from<Bits>(own, i);
          return reached;
        });
  }

  // Adds to `next_` the states that one piece reaches by any number of steps in these directions.
  // The flood need only pass through unseen states. If a route passes a state that was seen, the
  // rest of the route is a single move from that state, which this layer or an earlier one covers.
  void flood(Directions directions, std::size_t first_inner_step) {
    in_parallel(flags_.size(), [&](std::size_t block, BuilderScratch& scratch) {
      if (!flags_[block].has_layer || !flags_[block].has_unseen) return;
      for (std::size_t piece = 0; piece < space_.inner().size(); ++piece)
        flood_block(
            block,
            std::span(inner_steps_)
                .subspan(piece * all_directions.size() + first_inner_step, directions.size()),
            scratch);
    });
    for (const Dimension& piece : space_.outer()) {
      const std::size_t places = piece.box.spots();
      in_parallel(flags_.size() / places, [&](std::size_t fibre, BuilderScratch& scratch) {
        const std::size_t in_slab = fibre % piece.stride;
        flood_fibre((fibre - in_slab) * places + in_slab, piece, directions, scratch);
      });
    }
  }

  // Adds to `reached` those of the states that are unseen. Returns whether any was not there yet.
  bool reach(const Word* states, std::size_t block, Word* reached) {
    const Word* const unseen = unseen_[block];
    bool has_fresh = false;
    for_each_part(words_, [&]<class Bits>(std::size_t i, Bits /*none*/) {
      const Bits before = Bits::load(reached + i);
      const Bits fresh = (Bits::load(states + i) & Bits::load(unseen + i)).without(before);
      (before | fresh).store(reached + i);
      has_fresh |= fresh.any();
    });
    return has_fresh;
  }

  // Floods with these steps of one inner piece.
  void flood_block(std::size_t block, std::span<const InnerStep> steps, BuilderScratch& scratch) {
    const Word* const unseen = unseen_[block];
    const Word* reached = layer_[block];
    bool has_fresh = true;
    for (std::size_t round = 0; has_fresh; ++round) {
      Word* const more = scratch.blocks[round % 2];
      has_fresh = false;
      for_each_part(words_, [&]<class Bits>(std::size_t i, Bits beside) {
        for (const InnerStep& step : steps) beside = beside | step.from<Bits>(reached, i);
        const Bits before = Bits::load(reached + i);
        const Bits fresh = (beside & Bits::load(unseen + i)).without(before);
        (before | fresh).store(more + i);
        has_fresh |= fresh.any();
      });
      reached = more;
    }
    add_to_next(reached, block);
  }

  // Floods with an outer piece. A fibre is a set of blocks that differ only in that piece's place,
  // and `first` is the lowest block of the fibre.
  void flood_fibre(std::size_t first, const Dimension& piece, Directions directions,
                   BuilderScratch& scratch) {
    StateBits& reached = scratch.blocks;  // by place
    std::vector<Spot>& queue = scratch.queue;
    std::vector<Visit>& visits = scratch.visits;
    const auto block_at = [&](Spot place) { return first + place * piece.stride; };
    queue.clear();
    visits.assign(piece.box.spots(), Visit::None);
    const auto begin_at = [&](Spot place) {
      if (flags_[block_at(place)].has_layer) {
        std::copy_n(layer_[block_at(place)], words_, reached[place]);
        visits[place] = Visit::Queued;
      } else {
        std::fill_n(reached[place], words_, 0);
        visits[place] = Visit::Done;
      }
    };
    for (Spot place = 0; place < piece.box.spots(); ++place) {
      if (!flags_[block_at(place)].has_layer) continue;
      begin_at(place);
      queue.push_back(place);
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
      const Spot from = queue[i];
      visits[from] = Visit::Done;
      for (const Direction direction : directions) {
        const Spot to = from + piece.step(direction);
        if (!piece.may_step(from, direction) || !flags_[block_at(to)].has_unseen) continue;
        if (visits[to] == Visit::None) begin_at(to);
        if (!reach(reached[from], block_at(to), reached[to])) continue;
        if (std::exchange(visits[to], Visit::Queued) != Visit::Queued) queue.push_back(to);
      }
    }
    for (const Spot place : queue) {
      if (std::exchange(visits[place], Visit::None) != Visit::None)
        add_to_next(reached[place], block_at(place));
    }
  }

  PatternSpace space_;
  Metric metric_;
  std::size_t words_;  // of a block
  bool is_shared_;
  Resources resources_;
  Buffer<Word> table_;
  StateBits unseen_;
  StateBits layer_;
  StateBits next_;
  Buffer<Flags> flags_;
  std::vector<InnerStep> inner_steps_;  // by piece: the vertical ones, then the horizontal ones
  std::vector<BuilderScratch> scratch_by_worker_;
};

}  // namespace

bool Projection::suits(const Problem& problem) {
  return problem.floor.spots() <= largest_projected_floor &&
         problem.kinds.size() <= most_projected_kinds && problem.puzzle.pieces.size() > 1;
}

double Projection::entries_for(const Kind& kind) const {
  return std::pow(kind.range.spots(), static_cast<double>(kind.pieces()));
}

BuildCost Projection::cost_of(const Pattern& pattern) const {
  const PatternSpace::Extent extent =
      PatternSpace::extent_of(problem_, pattern, resources_.tuning.databases.general_block);
  const std::size_t block = extent.block_words() * sizeof(Word);
  const std::size_t table = extent.blocks * block * byte_bits;
  const std::size_t spots = problem_.floor.spots();
  const bool is_shared =
      table >= sharing_factor * resources_.tuning.databases.entries_worth_sharing;
  // Besides the table, the build needs three bits for each entry, which half the table's size
  // covers. For each cell it also needs one block, and one more for each thread.
  const std::size_t blocks = spots * (1 + (is_shared ? resources_.threads.size() : 1));
  return {table + setup_per_cell * spots, {table}, {table / 2 + blocks * block}, is_shared};
}

PatternDatabase Projection::build(const Pattern& pattern) const {
  return ProjectionBuilder(problem_, pattern, cost_of(pattern).takes_all_threads, resources_)
      .build(pattern);
}

}  // namespace sliding_block
