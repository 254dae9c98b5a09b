#include "search/tiles/tile_board.h"

#include <algorithm>
#include <bit>

namespace sliding_block {
namespace {

constexpr std::size_t batch_size = 128;

// A key's first word.
class Header {
 public:
  explicit Header(Word word) : word_(word) {}
  Header(Word hole, Word previous_hole, Word parent, Word estimates)
      : word_(hole << 8 | previous_hole << 16 | parent << 24 | estimates << estimates_shift) {}

  Word word() const { return word_; }
  int hole() const { return static_cast<std::uint8_t>(word_ >> 8); }
  int previous_hole() const { return static_cast<std::uint8_t>(word_ >> 16); }
  std::size_t parent() const { return static_cast<std::uint8_t>(word_ >> 24); }  // in its batch
  Word estimates() const { return word_ >> estimates_shift; }

  MoveCount estimate(std::size_t view) const {
    return static_cast<std::uint16_t>(estimates() >> 16 * view);
  }
  void add_to_estimate(std::size_t view, MoveCount moves) {
    word_ += static_cast<Word>(moves) << (estimates_shift + 16 * view);
  }

 private:
  static constexpr int estimates_shift = 32;
  Word word_;
};

// Slides a tile within one view's words.
template <class Width>
class Slider {
 public:
  Slider(const TileView& view, int bits, Width width)
      : image_(view.image.data()),
        low_bits_(view.low_bits.data()),
        groups_(view.groups.data()),
        top_bit_(bits - 1),
        width_(width) {}

  // Returns the change in the view's estimate.
  MoveCount slide(Word* words, int from, int to) const {
    std::size_t field = width_ * word_bits;  // a tile without a goal is in no field
    const Word difference = image_[from] ^ image_[to];
    Word change = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      // Compares all fields with `from` at once: the sum carries into the top bit of those that
      // differ.
      const Word unlike = words[i] ^ low_bits_[i] * image_[from];
      const Word rest = (low_bits_[i] << top_bit_) - low_bits_[i];
      const Word match = ~(((unlike & rest) + rest) | unlike) >> top_bit_ & low_bits_[i];
      field = width_ == 1 || match != 0 ? i * word_bits + std::countr_zero(match) : field;
      change |= match * difference;
    }
    const TileView::Group& group = groups_[field];
    Word& word = words[width_ == 1 ? 0 : group.word];
    const int before = group.moves_for(word);
    word ^= change;
    return group.moves_for(word) - before;
  }

 private:
  const std::uint8_t* image_;
  const Word* low_bits_;
  const TileView::Group* groups_;
  int top_bit_;
  Width width_;
};

}  // namespace

TileBoard::TileBoard(const TileTray& tray, std::shared_ptr<const TileViews> views)
    : tray_(tray),
      views_(std::move(views)),
      view_width_(views_->views()[0].start.size()),
      exits_(tray.cells() * tray.cells()) {
  for_each_bit(tray.floor(), [&](int hole) {
    for_each_bit(tray.floor(), [&](int previous) {
      // To undo the last move is never part of a shortest solution.
      Exits& exits = exits_[hole * tray.cells() + previous];
      for_each_bit(tray.around(TileTray::bit(hole)) & ~TileTray::bit(previous),
                   [&](int cell) { exits.cells[exits.count++] = static_cast<std::uint8_t>(cell); });
    });
  });
}

void TileBoard::append_start(int hole, Keys& keys) const {
  Header header(hole, hole, 0, 0);
  Word* const key = keys.extend(1);
  for (std::size_t v = 0; v < 2; ++v) {
    const TileView& view = views_->views()[v];
    header.add_to_estimate(v, view.start_estimate);
    std::copy(view.start.begin(), view.start.end(), key + 1 + v * view_width_);
  }
  key[0] = header.word();
}

MoveCount TileBoard::start_estimate() const {
  return std::max(views_->views()[0].start_estimate, views_->views()[1].start_estimate);
}

KeySpan TileBoard::expand(KeySpan positions, MoveCount estimate, Children& children) {
  const KeySpan batch = positions.first(batch_size);
  children.clear();
  with_fixed(view_width_,
             [&](auto width) { generate(batch, estimate - 1, width, children.within_bound()); });
  return batch;
}

// Lists the moves, then sifts them through each view. No loop branches on what it finds.
template <class Width>
void TileBoard::generate(KeySpan batch, MoveCount most, Width width, Keys& children) const {
  const std::size_t key_width = 1 + 2 * width;
  const int cells = tray_.cells();
  const Exits* const all_exits = exits_.data();
  std::array<std::uint8_t, 4 * batch_size> parents;
  std::array<std::uint8_t, 4 * batch_size> tiles;
  std::size_t moves = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Header header(batch.words()[i * key_width]);
    const Exits exits = all_exits[header.hole() * cells + header.previous_hole()];
    std::copy_n(exits.cells.begin(), exits.cells.size(), &tiles[moves]);
    std::fill_n(&parents[moves], exits.cells.size(), static_cast<std::uint8_t>(i));
    moves += exits.count;
  }

  Word* const first = children.extend(moves);
  Word* end = first;
  const Slider first_view(views_->views()[0], bits_per_cell(tray_), width);
  for (std::size_t i = 0; i < moves; ++i) {
    const Word* const parent = batch.words() + parents[i] * key_width;
    const Header old(parent[0]);
    Header header(tiles[i], old.hole(), parents[i], old.estimates());
    copy_key(parent + 1, end + 1, 2 * width);
    header.add_to_estimate(0, first_view.slide(end + 1, tiles[i], old.hole()));
    end[0] = header.word();
    end += header.estimate(0) <= most ? key_width : 0;
  }

  Word* kept = first;
  const Slider second_view(views_->views()[1], bits_per_cell(tray_), width);
  for (const Word* key = first; key != end; key += key_width) {
    Header header(key[0]);
    copy_key(key + 1, kept + 1, 2 * width);
    header.add_to_estimate(
        1, second_view.slide(kept + 1 + width, header.hole(), header.previous_hole()));
    kept[0] = header.word();
    kept += header.estimate(1) <= most ? key_width : 0;
  }
  children.resize((kept - first) / key_width);
}

std::vector<Move> TileBoard::moves_along(std::span<const KeySpan> line) const {
  std::vector<Move> moves(line.size() - 1);
  std::size_t place = 0;
  for (std::size_t depth = moves.size(); depth > 0; --depth) {
    const Header header(line[depth][place][0]);
    moves[depth - 1] = {tray_.cell_at(header.hole()), tray_.cell_at(header.previous_hole())};
    place = header.parent();
  }
  return moves;
}

}  // namespace sliding_block
