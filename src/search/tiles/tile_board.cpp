#include "search/tiles/tile_board.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sliding_block {
namespace {

constexpr std::size_t batch_size = 128;

// A key's first word.
class Header {
 public:
  explicit Header(Word word) : word_(word) {}
  Header(HolePaths::State path, Word parent, Word estimates)
      : word_(parent << 8 | Word{path} << 16 | estimates << estimates_shift) {}

  Word word() const { return word_; }
  std::size_t parent() const { return static_cast<std::uint8_t>(word_ >> 8); }  // in its batch
  HolePaths::State path() const { return static_cast<HolePaths::State>(word_ >> 16); }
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

TileBoard::TileBoard(const TileTray& tray, const HolePaths& paths,
                     std::shared_ptr<const TileViews> views)
    : tray_(tray),
      paths_(paths),
      views_(std::move(views)),
      view_width_(views_->views()[0].start.size()) {}

void TileBoard::append_start(Keys& keys) const {
  Header header(HolePaths::start, 0, 0);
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
  const HolePaths::Exits* const all_exits = paths_.exits();
  const HolePaths::Step* const steps = paths_.steps();
  std::array<std::uint8_t, 4 * batch_size> parents;
  std::array<HolePaths::State, 4 * batch_size> paths;
  std::size_t moves = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const HolePaths::Exits& exits = all_exits[Header(batch.words()[i * key_width]).path()];
    std::memcpy(&paths[moves], exits.states.data(), sizeof exits.states);
    std::fill_n(&parents[moves], exits.states.size(), static_cast<std::uint8_t>(i));
    moves += exits.count;
  }

  Word* const keys = children.extend(moves);
  const auto drop_beyond_bound = [&](std::size_t view) {
    Word* kept = keys;
    for (const Word* key = keys; key != keys + moves * key_width; key += key_width) {
      const bool is_within = Header(*key).estimate(view) <= most;
      copy_key(key, kept, key_width);
      kept += is_within * key_width;
    }
    moves = (kept - keys) / key_width;
  };
  for (std::size_t i = 0; i < moves; ++i) {
    const Word* const parent = batch.words() + parents[i] * key_width;
    keys[i * key_width] = Header(paths[i], parents[i], Header(*parent).estimates()).word();
    copy_key(parent + 1, keys + i * key_width + 1, 2 * width);
  }
  for (std::size_t view = 0; view < 2; ++view) {
    const Slider slider(views_->views()[view], bits_per_cell(tray_), width);
    for (Word* key = keys; key != keys + moves * key_width; key += key_width) {
      Header header(*key);
      const HolePaths::Step step = steps[header.path()];
      header.add_to_estimate(view,
                             slider.slide(key + 1 + view * width, step.hole, step.previous_hole));
      *key = header.word();
    }
    drop_beyond_bound(view);
  }
  children.resize(moves);
}

std::vector<Move> TileBoard::moves_along(std::span<const KeySpan> line) const {
  std::vector<Move> moves(line.size() - 1);
  std::size_t place = 0;
  for (std::size_t depth = moves.size(); depth > 0; --depth) {
    const Header header(line[depth][place][0]);
    const HolePaths::Step step = paths_.steps()[header.path()];
    moves[depth - 1] = {tray_.cell_at(step.hole), tray_.cell_at(step.previous_hole)};
    place = header.parent();
  }
  return moves;
}

}  // namespace sliding_block
