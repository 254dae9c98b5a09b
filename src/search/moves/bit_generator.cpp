// Which pieces can move is a coin toss to the branch predictor, so this generator does not branch
// on it. It takes a batch through a line of short loops, one kind of piece at a time:
//
//     decode       keys          -> the anchors of each kind, and the holes
//     find_movers  anchors       -> those that can take a first step
//     pick         movers        -> one piece from each position that has any
//     find_targets pieces        -> the anchors that each can reach
//     list_targets targets       -> moves
//
// A loop that drops items writes each one anyway, and only advances past those that it keeps.
#include "search/moves/bit_generator.h"

#include <climits>

#include "search/moves/bit_tables.h"
#include "search/moves/lanes.h"

namespace sliding_block {
namespace {

template <class Mask>
class BitGenerator final : public MoveGenerator {
  using Tables = BitTables<Mask>;
  using KindTables = typename Tables::KindTables;
  using Vector = Lanes<Mask>;
  using Masks = std::array<Mask, largest_batch>;  // one for each position, or for each picked piece

 public:
  BitGenerator(std::shared_ptr<const Tables> tables, MemoryBudget& budget)
      : tables_(std::move(tables)),
        budget_(budget),
        anchors_(budget, tables_->kinds.size(), Masks{}),
        images_(budget, largest_batch * tables_->images * key_width(), 0) {}

  std::unique_ptr<MoveGenerator> clone() const override {
    return std::make_unique<BitGenerator>(tables_, budget_);
  }

  std::size_t key_width() const override { return tables_->layout.width(); }

  void append_key(const Arrangement& position, Folding folding, Keys& keys) override {
    const std::size_t width = key_width();
    Word* const key = keys.extend(1);
    for (std::size_t image = 0; image < images_for(folding); ++image) {
      std::array<Word, BitLayout::most_words> sum{};
      for (const KindTables& kind : tables_->kinds) {
        for (const Cell anchor : position[index_of(kind.id)]) {
          const std::size_t entry = tables_->entry_of(kind.id, tables_->floor.spot_of(anchor));
          for (std::size_t word = 0; word < width; ++word) {
            sum[word] ^= tables_->patterns[(entry + image) * width + word];
          }
        }
      }
      image == 0 ? copy_key(sum.data(), key, width) : keep_smaller(key, sum.data(), width);
    }
  }

  void select_solved(KeySpan positions, Keys& solved) const override {
    tables_->goal.select_matches(positions, solved);
  }

  KeySpan list_moves(KeySpan positions, MoveList& moves) override {
    moves.clear();
    decode(positions.first(largest_batch));
    read_notes();
    with_fixed(key_width(), [&](auto width) {
      with_fixed(tables_->images, [&](auto images) { find_images(width, images); });
    });
    for (const KindTables& kind : tables_->kinds) {
      for (std::size_t waiting = find_movers(kind); waiting > 0;) {
        const std::size_t picked = waiting;
        waiting = pick(kind, picked);
        find_targets(kind, picked);
        list_targets(kind.id, drop_banned(picked), moves);
      }
    }
    return batch_;
  }

  void locate(KindId kind, Spot* anchors) override {
    write_anchors(kind, anchors, tables_->kinds[index_of(kind)].pieces);
  }

  KeySpan locate_all(KeySpan positions, Buffer<Spot>& anchors) override {
    decode(positions.first(largest_batch));
    std::size_t pieces = 0;
    for (const KindTables& kind : tables_->kinds) pieces += kind.pieces;
    anchors.resize(batch_.size() * pieces);
    Spot* first = anchors.data();
    for (const KindTables& kind : tables_->kinds)
      write_anchors(kind.id, std::exchange(first, first + kind.pieces), pieces);
    return batch_;
  }

  void make_children(std::span<const BatchMove> moves, Folding folding, Keys& children) override {
    Word* const keys = children.extend(moves.size());
    with_fixed(key_width(), [&](auto width) {
      with_fixed(images_for(folding), [&](auto images) { make_keys(moves, width, images, keys); });
    });
  }

 private:
  // A position with anchors that are still to be picked, or a piece with targets still to be
  // listed.
  struct Task {
    Mask cells;
    std::uint16_t position;
    std::uint16_t from;
  };
  using Tasks = std::array<Task, largest_batch>;

  std::size_t images_for(Folding folding) const {
    return folding == Folding::Folded ? tables_->images : 1;
  }

  void write_anchors(KindId kind, Spot* anchors, std::size_t stride) const {
    const std::size_t pieces = tables_->kinds[index_of(kind)].pieces;
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      Mask left = anchors_[index_of(kind)][i];
      for (std::size_t piece = 0; piece < pieces; ++piece, left &= left - 1)
        anchors[i * stride + piece] = lowest_cell(left);
    }
  }

  void decode(KeySpan batch) {
    batch_ = batch;
    const BitLayout& layout = tables_->layout;
    const std::size_t size = batch.size();
    for (std::size_t plane = 0; plane < layout.planes().size(); ++plane) {
      const Field low = layout.planes()[plane].front();
      const Field high = layout.planes()[plane].back();
      for (std::size_t i = 0; i < size; ++i) {
        Mask cells = low.read(batch[i].data());
        if constexpr (sizeof(Mask) > sizeof(Word)) {
          cells |= Mask{high.read(batch[i].data())} << word_bits;
        }
        planes_[plane][i] = cells;
      }
    }
    std::fill_n(holes_.begin(), size, tables_->floor_mask);
    for (const KindTables& kind : tables_->kinds) {
      layout.code_of(kind.id) == 0 ? decode_field(kind) : decode_planes(kind);
    }
  }

  void decode_field(const KindTables& kind) {
    const AnchorField field = tables_->layout.field_of(kind.id);
    const KeySpan batch = batch_;
    const Mask shape = kind.shape;
    Masks& anchors = anchors_[index_of(kind.id)];
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Word cell = field.anchor_in(batch[i].data());
      anchors[i] = Mask{1} << cell;
      holes_[i] ^= shape << cell;
    }
  }

  void decode_planes(const KindTables& kind) {
    const unsigned code = tables_->layout.code_of(kind.id);
    const std::size_t planes = tables_->layout.planes().size();
    const Vector places = Vector::all(kind.places);
    for (std::size_t i = 0; i < batch_.size(); i += Vector::count) {
      Vector anchors = places;
      for (std::size_t plane = 0; plane < planes; ++plane) {
        const Vector cells = anchors & Vector::load(&planes_[plane][i]);
        anchors = (code >> plane & 1) != 0 ? cells : anchors ^ cells;
      }
      anchors.store(&anchors_[index_of(kind.id)][i]);
      Vector holes = Vector::load(&holes_[i]);
      for (const Word cell : kind.cells) holes = holes ^ anchors << cell;
      holes.store(&holes_[i]);
    }
  }

  // In the path metric a note rules out its piece altogether.
  void read_notes() {
    const Mask in_path_metric = tables_->metric == Metric::Path ? ~Mask{0} : 0;
    const KeySpan batch = batch_;
    const auto& bans = tables_->bans;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      bans_[i] = bans[batch[i][0] & note_mask];
      may_move_[i] = ~(bans_[i].anchor & in_path_metric);
    }
  }

  // The key of each position under each symmetry. The first is the key itself, less its note.
  template <class Width, class Images>
  void find_images(Width width, Images images) {
    const KeySpan batch = batch_;
    const std::size_t stride = images * width;
    Word* const all = images_.data();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      copy_key(batch.words() + i * width, all + i * stride, width);
      all[i * stride] &= ~note_mask;
      for (std::size_t word = width; word < stride; ++word) all[i * stride + word] = 0;
    }
    if (images == 1) return;
    for (const KindTables& kind : tables_->kinds) {
      const Word* const patterns = &tables_->patterns[tables_->entry_of(kind.id, 0) * width];
      std::copy_n(anchors_[index_of(kind.id)].begin(), batch.size(), scratch_.begin());
      for (std::size_t piece = 0; piece < kind.pieces; ++piece) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
          const Word* const pattern = patterns + lowest_cell(scratch_[i]) * stride;
          scratch_[i] &= scratch_[i] - 1;
          for (std::size_t word = width; word < stride; ++word) {
            all[i * stride + word] ^= pattern[word];
          }
        }
      }
    }
  }

  // Those of the anchors at which all the cells are free.
  static Vector where_free(Vector anchors, const Vector& free, const std::vector<Word>& cells) {
    for (const Word cell : cells) anchors = anchors & free >> cell;
    return anchors;
  }

  static std::array<Vector, 4> arrivals_of(const KindTables& kind) {
    const auto& [up, left, right, down] = kind.arrivals;
    return {Vector::all(up), Vector::all(left), Vector::all(right), Vector::all(down)};
  }

  // Lists the positions in which a piece of the kind can move, and returns their number.
  std::size_t find_movers(const KindTables& kind) {
    const Word row = tables_->floor.size.width;
    const auto [after_up, after_left, after_right, after_down] = arrivals_of(kind);
    const auto& [up, left, right, down] = kind.edges;
    const std::size_t size = batch_.size();
    for (std::size_t i = 0; i < size; i += Vector::count) {
      const Vector holes = Vector::load(&holes_[i]);
      Vector free_to_step = Vector::all(0);
      if (kind.mobility.vertical) {
        free_to_step =
            where_free(after_up, holes, up) << row | where_free(after_down, holes, down) >> row;
      }
      if (kind.mobility.horizontal) {
        free_to_step = free_to_step | where_free(after_left, holes, left) << 1 |
                       where_free(after_right, holes, right) >> 1;
      }
      const Vector anchors = Vector::load(&anchors_[index_of(kind.id)][i]);
      (anchors & free_to_step & Vector::load(&may_move_[i])).store(&scratch_[i]);
    }
    Task* next = movers_.data();
    for (std::size_t i = 0; i < size; ++i) {
      const Mask movers = scratch_[i];
      next->cells = movers;
      next->position = static_cast<std::uint16_t>(i);
      next += movers != 0;
    }
    return next - movers_.data();
  }

  // Lifts one mover from each listed position. Returns how many of these have more.
  std::size_t pick(const KindTables& kind, std::size_t count) {
    const Mask shape = kind.shape;
    Task* next = movers_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const Mask movers = movers_[i].cells;
      const std::uint16_t position = movers_[i].position;
      const int from = lowest_cell(movers);
      const Mask rest = movers & (movers - 1);
      picked_positions_[i] = position;
      origins_[i] = movers ^ rest;
      scratch_[i] = holes_[position] | shape << from;
      next->cells = rest;
      next->position = position;
      next += rest != 0;
    }
    // The spare lanes would otherwise keep a flood going.
    for (std::size_t i = count; i % Vector::count != 0; ++i) origins_[i] = 0;
    return next - movers_.data();
  }

  // Replaces each picked piece's free cells by the anchors that it can reach in one move.
  void find_targets(const KindTables& kind, std::size_t count) {
    const Word row = tables_->floor.size.width;
    const std::array<Vector, 4> arrivals = arrivals_of(kind);
    const auto after = [&](Direction direction) { return arrivals[index_of(direction)]; };
    const auto vertical = [&](const Vector& at) {
      return (at >> row & after(Direction::Up)) | (at << row & after(Direction::Down));
    };
    const auto horizontal = [&](const Vector& at) {
      return (at >> 1 & after(Direction::Left)) | (at << 1 & after(Direction::Right));
    };
    const auto around = [&](const Vector& at) { return vertical(at) | horizontal(at); };

    for (std::size_t i = 0; i < count; i += Vector::count) {
      const Vector from = Vector::load(&origins_[i]);
      const Vector free = Vector::load(&scratch_[i]);
      const Vector fits = where_free(Vector::all(kind.places), free, kind.cells);
      Vector reached;
      switch (tables_->metric) {
        case Metric::Step: reached = from | (around(from) & fits); break;
        case Metric::Slide:
          reached = kind.mobility.vertical ? flood(from, fits, vertical) : from;
          if (kind.mobility.horizontal) reached = reached | flood(from, fits, horizontal);
          break;
        case Metric::Path: reached = flood(from, fits, around); break;
      }
      (reached ^ from).store(&scratch_[i]);
    }
  }

  template <class Spread>
  static Vector flood(Vector reached, const Vector& fits, Spread spread) {
    reached = reached | (spread(reached) & fits);
    for (;;) {
      const Vector more = reached | (spread(reached) & fits);
      if (!(more ^ reached).any()) return reached;
      reached = more;
    }
  }

  // Lists the picked pieces that have targets left, and returns their number.
  std::size_t drop_banned(std::size_t count) {
    Task* next = pieces_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint16_t position = picked_positions_[i];
      const Mask is_banned = Mask{bans_[position].anchor != origins_[i]} - 1;
      const Mask targets = scratch_[i] & ~(bans_[position].targets & is_banned);
      *next = {targets, position, static_cast<std::uint16_t>(lowest_cell(origins_[i]))};
      next += targets != 0;
    }
    return next - pieces_.data();
  }

  // Each pass takes one target of every listed piece.
  void list_targets(KindId kind, std::size_t count, MoveList& moves) {
    while (count > 0) {
      BatchMove* const out = moves.extend(count);
      Task* next = pieces_.data();
      for (std::size_t i = 0; i < count; ++i) {
        Task task = pieces_[i];
        out[i] = {task.from, lowest_cell(task.cells), kind, task.position, 0};
        task.cells &= task.cells - 1;
        *next = task;
        next += task.cells != 0;
      }
      count = next - pieces_.data();
    }
  }

  // A child's key is the smallest of its first few images.
  template <class Width, class Images>
  void make_keys(std::span<const BatchMove> moves, Width width, Images images, Word* out) const {
    const std::size_t all_images = tables_->images;
    const std::size_t cells = tables_->cells;
    const Word* const patterns = tables_->patterns.data();
    const std::uint8_t* const image_cells = tables_->image_cells.data();
    const std::uint8_t* const notes = tables_->notes.data();
    const Word* const parents = images_.data();
    std::array<Word, BitLayout::most_words> smallest{};
    std::array<Word, BitLayout::most_words> other{};
    for (const BatchMove move : moves) {
      const std::size_t from = (index_of(move.kind) * cells + move.from) * all_images;
      const std::size_t to = (index_of(move.kind) * cells + move.to) * all_images;
      const auto make = [&](std::size_t image, Word* key) {
        const Word* const parent = parents + (move.parent * all_images + image) * width;
        for (std::size_t word = 0; word < width; ++word) {
          key[word] = parent[word] ^ patterns[(from + image) * width + word] ^
                      patterns[(to + image) * width + word];
        }
        key[0] |= image == 0 ? notes[move.from * cells + move.to]
                             : notes[image_cells[from + image] * cells + image_cells[to + image]];
      };
      make(0, smallest.data());
      for (std::size_t image = 1; image < images; ++image) {
        make(image, other.data());
        keep_smaller(smallest.data(), other.data(), width);
      }
      copy_key(smallest.data(), out, width);
      out += width;
    }
  }

  // The note counts least, so it only decides between images that are the same position.
  template <class Width>
  static void keep_smaller(Word* key, const Word* other, Width width) {
    Word is_smaller = 0;
    for (std::size_t i = 0; i < width; ++i) {
      is_smaller = Word{other[i] < key[i]} | (Word{other[i] == key[i]} & is_smaller);
    }
    for (std::size_t i = 0; i < width; ++i) key[i] ^= (key[i] ^ other[i]) & -is_smaller;
  }

  std::shared_ptr<const Tables> tables_;
  MemoryBudget& budget_;

  // By position in the batch.
  KeySpan batch_;
  std::array<Masks, BitLayout::most_planes> planes_{};
  Buffer<Masks> anchors_;  // by kind first
  Masks holes_{};
  Masks may_move_{};
  std::array<typename Tables::Ban, largest_batch> bans_;
  Buffer<Word> images_;

  // By picked piece.
  std::array<std::uint16_t, largest_batch> picked_positions_{};
  Masks origins_{};

  Masks scratch_{};  // what one loop hands to the next
  Tasks movers_{};
  Tasks pieces_{};
};

// A shift by a whole row must be shorter than the mask.
template <class Mask>
bool fits_mask(const Problem& problem) {
  constexpr int bits = sizeof(Mask) * CHAR_BIT;
  return problem.floor.size.area() <= bits && problem.floor.size.width < bits &&
         (bits == word_bits || problem.floor.size.area() > word_bits);
}

template <class Mask>
std::unique_ptr<MoveGenerator> make_with_mask(const Problem& problem,
                                              std::span<const Symmetry> symmetries,
                                              MemoryBudget& budget) {
  return std::make_unique<BitGenerator<Mask>>(
      std::make_shared<BitTables<Mask>>(problem, symmetries), budget);
}

#ifdef __SIZEOF_INT128__
using WidestMask = DoubleWord;
#else
using WidestMask = Word;
#endif

}  // namespace

bool fits_bit_generator(const Problem& problem) {
  return fits_mask<Word>(problem) || fits_mask<WidestMask>(problem);
}

std::unique_ptr<MoveGenerator> make_bit_generator(const Problem& problem,
                                                  std::span<const Symmetry> symmetries,
                                                  const Resources& resources) {
  if (symmetries.size() > 1) resources.counters.count(Event::FoldedImages);
  return fits_mask<Word>(problem)
             ? make_with_mask<Word>(problem, symmetries, resources.budget)
             : make_with_mask<WidestMask>(problem, symmetries, resources.budget);
}

}  // namespace sliding_block
