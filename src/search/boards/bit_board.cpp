// Which pieces can move is a coin toss to the branch predictor, so this generator does not branch
// on it. It takes a batch through a line of short loops, one kind of piece at a time:
//
//     decode       keys          -> the anchors of each kind, and the holes
//     find_movers  anchors       -> those that can take a first step
//     pick         movers        -> one piece from each position that has any
//     find_targets pieces        -> the anchors that each can reach
//     emit         targets       -> keys
//
// A loop that drops items writes each one anyway, and only advances past those that it keeps.
#include "search/boards/bit_board.h"

#include <climits>

#include "search/boards/bit_tables.h"

namespace sliding_block {
namespace {

constexpr std::size_t batch_size = 256;

template <class Mask>
class BitBoard final : public StoringBoard {
  using Tables = BitTables<Mask>;
  using KindTables = typename Tables::KindTables;
  using Vector = Lanes<Mask>;
  using Masks = std::array<Mask, batch_size>;  // one for each position, or for each picked piece

 public:
  BitBoard(std::shared_ptr<const Tables> tables, Budget& budget)
      : tables_(std::move(tables)),
        budget_(budget),
        anchors_(budget, tables_->kinds.size(), Masks{}),
        images_(budget, batch_size * tables_->images * key_width(), 0) {}

  std::unique_ptr<Board> clone() const override {
    return std::make_unique<BitBoard>(tables_, budget_);
  }

  std::size_t key_width() const override { return tables_->layout.width(); }

  KeySpan expand(KeySpan positions, MoveCount /*estimate*/, Children& children) override {
    const KeySpan batch = positions.first(batch_size);
    generate(batch, tables_->images, children);
    return batch;
  }

  void expand_unfolded(Key position, Children& children) override {
    generate(KeySpan(position), 1, children);
  }

  void append_key(const Arrangement& arrangement, Keys& keys) override {
    Word* key = keys.extend(1);
    std::fill_n(key, key_width(), 0);
    for (const KindTables& kind : tables_->kinds) {
      for (const Cell anchor : arrangement[index_of(kind.id)]) {
        tables_->layout.toggle(kind.id, tables_->number_of(anchor), key);
      }
    }
  }

  void fold(Keys& keys) override {
    const std::size_t width = key_width();
    const std::size_t images = tables_->images;
    for (std::size_t done = 0; images > 1 && done < keys.size(); done += batch_size) {
      decode(KeySpan(keys).after(done).first(batch_size));
      find_images(width, images);
      for (std::size_t i = 0; i < batch_.size() * images; ++i) {
        keep_smaller(keys.words() + (done + i / images) * width, &images_[i * width], width);
      }
    }
  }

  Move move_between(Key parent, Key unfolded_child) override {
    const auto all_anchors = [&](Key key) {
      decode(KeySpan(key));
      Mask all = 0;
      for (const Masks& anchors : anchors_) all |= anchors[0];
      return all;
    };
    const Mask before = all_anchors(parent);
    const Mask after = all_anchors(unfolded_child);
    return {tables_->cell_at(lowest_cell(before & ~after)),
            tables_->cell_at(lowest_cell(after & ~before))};
  }

 private:
  // A position with anchors that are still to be picked, or a piece with targets still to be
  // emitted.
  struct Task {
    Mask cells;
    std::uint16_t position;
    std::uint16_t from;
  };
  using Tasks = std::array<Task, batch_size>;

  void generate(KeySpan batch, std::size_t images, Children& children) {
    children.clear();
    decode(batch);
    read_notes();
    with_fixed(key_width(), [&](auto width) {
      with_fixed(images, [&](auto fixed_images) { move_pieces(width, fixed_images, children); });
    });
  }

  template <class Width, class Images>
  void move_pieces(Width width, Images images, Children& children) {
    find_images(width, images);
    for (const KindTables& kind : tables_->kinds) {
      for (std::size_t waiting = find_movers(kind); waiting > 0;) {
        const std::size_t picked = waiting;
        waiting = pick(kind, picked);
        find_targets(kind, picked);
        for (int excess = 0; excess <= Children::most_excess; ++excess) {
          if (kind.goals == 0 && excess != 1) continue;
          const std::size_t pieces = select_targets(kind, picked, excess);
          emit(kind, pieces, width, images, children.with_excess(excess));
        }
      }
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
    std::fill_n(holes_.begin(), size, tables_->floor);
    for (const KindTables& kind : tables_->kinds) {
      layout.code_of(kind.id) == 0 ? decode_field(kind) : decode_planes(kind);
    }
  }

  void decode_field(const KindTables& kind) {
    const Field field = tables_->layout.field_of(kind.id);
    const KeySpan batch = batch_;
    const Mask shape = kind.shape;
    Masks& anchors = anchors_[index_of(kind.id)];
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Word cell = field.read(batch[i].data());
      anchors[i] = Mask{1} << cell;
      holes_[i] ^= shape << cell;
    }
  }

  void decode_planes(const KindTables& kind) {
    const unsigned code = tables_->layout.code_of(kind.id);
    const std::size_t planes = tables_->layout.planes().size();
    for (std::size_t i = 0; i < batch_.size(); i += Vector::count) {
      Vector anchors = Vector::all(kind.places);
      for (std::size_t plane = 0; plane < planes; ++plane) {
        const Mask unless_in_code = Mask{code >> plane & 1} - 1;
        anchors = anchors & (Vector::load(&planes_[plane][i]) ^ Vector::all(unless_in_code));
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
      const Word* const patterns = kind.patterns.data();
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

  // Lists the positions in which a piece of the kind can move, and returns their number.
  std::size_t find_movers(const KindTables& kind) {
    const Word row = tables_->width;
    const Vector places = Vector::all(kind.places);
    const Vector after_left = Vector::all(kind.places & tables_->not_last_column);
    const Vector after_right = Vector::all(kind.places & tables_->not_first_column);
    const auto& [up, left, right, down] = kind.edges;
    const std::size_t size = batch_.size();
    for (std::size_t i = 0; i < size; i += Vector::count) {
      const Vector holes = Vector::load(&holes_[i]);
      Vector free_to_step = where_free(places, holes, up) << row;
      free_to_step = free_to_step | where_free(after_left, holes, left) << 1;
      free_to_step = free_to_step | where_free(after_right, holes, right) >> 1;
      free_to_step = free_to_step | where_free(places, holes, down) >> row;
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
    const Word row = tables_->width;
    const Vector not_first = Vector::all(tables_->not_first_column);
    const Vector not_last = Vector::all(tables_->not_last_column);
    const auto vertical = [&](const Vector& at) { return at << row | at >> row; };
    const auto horizontal = [&](const Vector& at) {
      return (at << 1 & not_first) | (at >> 1 & not_last);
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
          reached = flood(from, fits, vertical) | flood(from, fits, horizontal);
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

  // Lists the picked pieces that have targets with this excess, and returns their number.
  std::size_t select_targets(const KindTables& kind, std::size_t count, int excess) {
    const bool has_goals = kind.goals != 0;
    Task* next = pieces_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint16_t position = picked_positions_[i];
      const int from = lowest_cell(origins_[i]);
      const Mask is_banned = Mask{bans_[position].anchor != origins_[i]} - 1;
      Mask targets = scratch_[i] & ~(bans_[position].targets & is_banned);
      if (has_goals) targets &= anchors_with_excess(kind, position, from, excess);
      *next = {targets, position, static_cast<std::uint16_t>(from)};
      next += targets != 0;
    }
    return next - pieces_.data();
  }

  Mask anchors_with_excess(const KindTables& kind, std::size_t position, int from,
                           int excess) const {
    const MoveCount distance = kind.distances[from];
    Mask closer = kind.nearer_than[distance];
    Mask farther = ~kind.nearer_than[distance + 1];
    if (kind.goals < kind.pieces) {
      const Mask anchors = anchors_[index_of(kind.id)][position];
      const auto counts = [&](MoveCount to, Mask nearer) {
        return change_of_estimate(distance, to, count_cells(anchors & nearer), kind.goals) != 0;
      };
      if (!counts(distance - 1, closer)) closer = 0;
      if (!counts(distance + 1, ~farther)) farther = 0;
    }
    return excess == 0 ? closer : excess == 1 ? ~(closer | farther) : farther;
  }

  // Each pass makes one child of every listed piece: the smallest of its images.
  template <class Width, class Images>
  void emit(const KindTables& kind, std::size_t count, Width width, Images images, Keys& children) {
    const std::size_t all_images = tables_->images;
    const std::size_t cells = tables_->cells;
    const Word* const patterns = kind.patterns.data();
    const std::uint8_t* const image_cells = kind.image_cells.data();
    const std::uint8_t* const notes = tables_->notes.data();
    const Word* const parents = images_.data();
    while (count > 0) {
      Word* const out = children.extend(count);
      Task* next = pieces_.data();
      for (std::size_t i = 0; i < count; ++i) {
        Task task = pieces_[i];
        const std::size_t from = task.from * all_images;
        const std::size_t to = lowest_cell(task.cells) * all_images;
        const auto make = [&](std::size_t image, Word* key) {
          const Word* const parent = parents + (task.position * images + image) * width;
          for (std::size_t word = 0; word < width; ++word) {
            key[word] = parent[word] ^ patterns[(from + image) * width + word] ^
                        patterns[(to + image) * width + word];
          }
          key[0] |= notes[image_cells[from + image] * cells + image_cells[to + image]];
        };
        std::array<Word, BitLayout::most_words> smallest;
        std::array<Word, BitLayout::most_words> other;
        make(0, smallest.data());
        for (std::size_t image = 1; image < images; ++image) {
          make(image, other.data());
          keep_smaller(smallest.data(), other.data(), width);
        }
        copy_key(smallest.data(), out + i * width, width);
        task.cells &= task.cells - 1;
        *next = task;
        next += task.cells != 0;
      }
      count = next - pieces_.data();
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
  Budget& budget_;

  // By position in the batch.
  KeySpan batch_;
  std::array<Masks, BitLayout::most_planes> planes_{};
  Buffer<Masks> anchors_;  // by kind first
  Masks holes_{};
  Masks may_move_{};
  std::array<typename Tables::Ban, batch_size> bans_;
  Buffer<Word> images_;

  // By picked piece.
  std::array<std::uint16_t, batch_size> picked_positions_{};
  Masks origins_{};

  Masks scratch_{};  // what one loop hands to the next
  Tasks movers_{};
  Tasks pieces_{};
};

// A shift by a whole row must be shorter than the mask.
template <class Mask>
bool fits_mask(const Problem& problem) {
  constexpr int bits = sizeof(Mask) * CHAR_BIT;
  return problem.floor_size.area() <= bits && problem.floor_size.width < bits &&
         (bits == word_bits || problem.floor_size.area() > word_bits);
}

template <class Mask>
std::unique_ptr<StoringBoard> make(const Problem& problem, const Distances* distances,
                                   Budget& budget) {
  return std::make_unique<BitBoard<Mask>>(std::make_shared<BitTables<Mask>>(problem, distances),
                                          budget);
}

#ifdef __SIZEOF_INT128__
using WidestMask = DoubleWord;
#else
using WidestMask = Word;
#endif

}  // namespace

bool fits_bit_board(const Problem& problem) {
  return fits_mask<Word>(problem) || fits_mask<WidestMask>(problem);
}

std::unique_ptr<StoringBoard> make_bit_board(const Problem& problem, const Distances* distances,
                                             Budget& budget) {
  return fits_mask<Word>(problem) ? make<Word>(problem, distances, budget)
                                  : make<WidestMask>(problem, distances, budget);
}

}  // namespace sliding_block
