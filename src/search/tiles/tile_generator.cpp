#include "search/tiles/tile_generator.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace sliding_block {
namespace {

constexpr std::size_t largest_tile_batch = 128;
constexpr std::uint8_t no_tile = UINT8_MAX;

// A key's first word.
constexpr Word header_of(std::size_t parent, MoveAutomaton::StateId state) {
  return parent << 8 | Word{state} << 32;
}
std::size_t parent_in(const Word* key) { return static_cast<std::uint16_t>(key[0] >> 8); }
MoveAutomaton::StateId state_in(const Word* key) {
  return static_cast<MoveAutomaton::StateId>(key[0] >> 32);
}

// The kind of the tile on each spot.
unsigned char* tiles_in(Word* key) { return reinterpret_cast<unsigned char*>(key + 1); }
const unsigned char* tiles_in(const Word* key) {
  return reinterpret_cast<const unsigned char*>(key + 1);
}

std::size_t words_before_memo(const TileTray& tray) {
  return 1 + (tray.cells() + sizeof(Word) - 1) / sizeof(Word);
}

// A memo is a row of these fields: the index in each lookup, and then the sum of each view.
using MemoField = PatternViews::Index;

MemoField read_field(const Word* memo, std::size_t field) {
  MemoField value = 0;
  std::memcpy(&value, reinterpret_cast<const char*>(memo) + field * sizeof value, sizeof value);
  return value;
}

void write_field(Word* memo, std::size_t field, MemoField value) {
  std::memcpy(reinterpret_cast<char*>(memo) + field * sizeof value, &value, sizeof value);
}

// One view's two fields after a move.
struct ViewAfter {
  ViewAfter(const BatchMove& move, const PatternViews::Term& term, const Word* memo,
            std::size_t sum_field) {
    const MemoField before = read_field(memo, term.lookup);
    index = before + term.offsets[move.to] - term.offsets[move.from];
    sum = read_field(memo, sum_field) + term.moves[index] - term.moves[before];
  }

  MemoField index;
  MemoField sum;
};

}  // namespace

TileGenerator::TileGenerator(const Problem& problem, const TileTray& tray,
                             const MoveAutomaton& paths, std::size_t memo_width, Bytes batch_room)
    : tray_(tray),
      paths_(paths),
      tile_words_(words_before_memo(tray) - 1),
      key_width_((words_before_memo(tray) + memo_width + 1) / 2 * 2),
      goal_(problem, key_width_,
            [&](KindId kind, Cell anchor, MaskedKey& test) {
              tiles_in(test.mask.data())[tray.spot_of(anchor)] = UINT8_MAX;
              tiles_in(test.bits.data())[tray.spot_of(anchor)] = index_of(kind);
            }),
      batch_size_(std::clamp<std::size_t>(batch_room.count / sizeof(Word) / key_width_, 1,
                                          largest_tile_batch)) {}

void TileGenerator::append_key(const Arrangement& position, KeyForm /*form*/, Keys& keys) {
  Word* const key = keys.extend(1);
  std::fill_n(key, key_width_, 0);
  key[0] = header_of(0, MoveAutomaton::start_at(lowest_cell(tray_.left_open_by(position))));
  std::fill_n(tiles_in(key), tray_.cells(), no_tile);
  for (std::size_t kind = 0; kind < position.size(); ++kind) {
    for (const Cell anchor : position[kind]) tiles_in(key)[tray_.spot_of(anchor)] = kind;
  }
}

void TileGenerator::select_solved(KeySpan positions, Keys& solved) const {
  goal_.select_solved(positions, solved);
}

// To avoid a branch, this writes three moves for every position, and then advances past only those
// that exist.
KeySpan TileGenerator::list_moves(KeySpan positions, Pruning /*pruning*/, MoveList& moves) {
  const KeySpan batch = batch_ = positions.first(batch_size_);
  const MoveAutomaton::State* const states = paths_.states();
  moves.resize(all_directions.size() * batch.size());
  BatchMove* next = moves.data();
  const auto parents = static_cast<std::uint16_t>(batch.size());
  for (std::uint16_t parent = 0; parent < parents; ++parent) {
    const Word* const key = batch[parent].data();
    const MoveAutomaton::State& state = states[state_in(key)];
    const auto write = [&](std::uint16_t exit) {
      const Spot from = state.cells[exit];
      next[exit] = {from, state.hole, KindId{tiles_in(key)[from]}, parent, exit};
    };
    for (std::uint16_t exit = 0; exit < 3; ++exit) write(exit);
    if (state.exits == 4) write(3);  // only at the start
    next += state.exits;
  }
  moves.resize(next - moves.data());
  return batch;
}

void TileGenerator::locate(KindId kind, Spot* anchors) {
  for (std::size_t i = 0; i < batch_.size(); ++i) {
    for (Spot spot = 0; spot < tray_.cells(); ++spot) {
      if (tiles_in(batch_[i].data())[spot] == index_of(kind)) *anchors++ = spot;
    }
  }
}

KeySpan TileGenerator::locate_all(KeySpan positions, Buffer<Spot>& anchors) {
  batch_ = positions.first(1);
  anchors.clear();
  const unsigned char* const tiles = tiles_in(batch_.words());
  for (Spot spot = 0; spot < tray_.cells(); ++spot) {
    if (tiles[spot] != no_tile) anchors.push_back(spot);
  }
  std::sort(anchors.begin(), anchors.end(), [&](Spot a, Spot b) { return tiles[a] < tiles[b]; });
  return batch_;
}

void TileGenerator::make_children(std::span<const BatchMove> moves, KeyForm /*form*/,
                                  Keys& children) {
  const MoveAutomaton::State* const states = paths_.states();
  const std::size_t width = key_width_;
  const Word* const parents = batch_.words();
  Word* child = children.extend(moves.size());
  for (const BatchMove move : moves) {
    const Word* const parent = parents + move.parent * width;
    for (std::size_t i = 0; i < width; i += 2) std::memcpy(child + i, parent + i, 2 * sizeof(Word));
    child[0] = header_of(move.parent, states[state_in(parent)].next[move.generator_data]);
    tiles_in(child)[move.to] = index_of(move.kind);
    tiles_in(child)[move.from] = no_tile;
    child += width;
  }
}

std::vector<Move> TileGenerator::moves_to(Key child, std::span<const KeySpan> line) const {
  const auto hole_in = [&](Key key) {
    return tray_.cell_at(paths_.states()[state_in(key.data())].hole);
  };
  std::vector<Move> moves(line.size());
  for (std::size_t depth = line.size(); depth-- > 0;) {
    const Key parent = line[depth][parent_in(child.data())];
    moves[depth] = {hole_in(child), hole_in(parent)};
    child = parent;
  }
  return moves;
}

std::size_t TileHeuristic::memo_width() const {
  return (field_of_sum(views_.size()) * sizeof(MemoField) + sizeof(Word) - 1) / sizeof(Word);
}

void TileHeuristic::write_memo(const Arrangement& position, std::span<Word> key) const {
  Word* const memo = key.last(memo_width()).data();
  std::fill_n(memo, memo_width(), 0);
  for (std::size_t lookup = 0; lookup < views_.lookups().size(); ++lookup) {
    write_field(memo, lookup, views_.index_in(views_.lookups()[lookup], position));
  }
  for (std::size_t view = 0; view < views_.size(); ++view) {
    write_field(memo, field_of_sum(view), views_.sum(view, position));
  }
}

// All lookups of a view are made before any move is dropped, so that none waits for another.
void TileHeuristic::sort_moves(const Batch& batch, MoveList& moves,
                               ByDeltaF<MoveList>& lists) const {
  const std::size_t width = batch.positions.width();
  const Word* const memos = batch.positions.words() + width - memo_width();
  const MoveCount* const h_limits = batch.h_values.data();
  std::array<bool, all_directions.size() * largest_tile_batch> is_within;
  for (std::size_t view = 0; view < views_.size(); ++view) {
    const PatternViews::Term* const terms = views_.terms(view);
    const std::size_t sum_field = field_of_sum(view);
    const std::span<BatchMove> all = moves;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const BatchMove move = all[i];
      const ViewAfter after(move, terms[index_of(move.kind)], memos + move.parent * width,
                            sum_field);
      is_within[i] = after.sum < static_cast<MemoField>(h_limits[move.parent]);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < all.size(); kept += is_within[i++])
      std::memmove(&all[kept], &all[i], sizeof all[i]);
    moves.resize(kept);
  }
  std::swap(moves, lists[0]);
}

void TileHeuristic::update_memos(std::span<const BatchMove> moves, Keys& children) const {
  const std::size_t width = children.width();
  for (std::size_t view = 0; view < views_.size(); ++view) {
    const PatternViews::Term* const terms = views_.terms(view);
    const std::size_t sum_field = field_of_sum(view);
    Word* memo = children.words() + width - memo_width();
    for (const BatchMove& move : moves) {
      const PatternViews::Term term = terms[index_of(move.kind)];
      const ViewAfter after(move, term, memo, sum_field);
      write_field(memo, term.lookup, after.index);
      write_field(memo, sum_field, after.sum);
      memo += width;
    }
  }
}

}  // namespace sliding_block
