// Prepares a puzzle for drawing, by giving each piece and goal a name, a colour and the places
// where the name is written. Everything is sorted into reading order, so that no drawing depends on
// the order of the lines in the puzzle's file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/position.h"

namespace sliding_block::output {

// Pieces that have a goal get a strong, dark colour, and the others a pale one. That difference is
// visible with any kind of colour blindness and on a grey printer, so nothing depends on the hue
// alone.
struct Colour {
  static constexpr int hues = 5;

  bool is_strong = false;
  std::uint8_t hue = 0;

  friend auto operator<=>(const Colour&, const Colour&) = default;
};

// A shape, with one rectangle for each of its connected components. The piece's name is written in
// the middle of each rectangle.
struct LabelledShape {
  const Shape* shape = nullptr;
  Rectangle bounds;
  std::vector<Rectangle> label_boxes;
};

enum class LabelledShapeId : std::int32_t {};  // an index into Scene::shapes

// A piece, or a goal drawn as the piece that it asks for.
struct Sprite {
  LabelledShapeId shape{};
  Cell anchor;
  std::string name;  // empty for a goal that several pieces could fill
  Colour colour;
  Mobility mobility{};  // unrestricted for a goal
};

struct Scene {
  // The puzzle must outlive the scene.
  explicit Scene(const Puzzle& source);

  const LabelledShape& shape_of(const Sprite& sprite) const {
    return shapes[index_of(sprite.shape)];
  }
  std::size_t rank_of(PieceId piece) const { return ranks[index_of(piece)]; }

  // Shifts what a move moves, in a copy of `pieces`.
  void shift(std::span<Sprite> sprites, const PlayedMove& played, Offset by) const {
    const auto shift_one = [&](PieceId piece) {
      Cell& anchor = sprites[rank_of(piece)].anchor;
      anchor = anchor + by;
    };
    shift_one(played.piece);
    std::for_each(played.pushed.begin(), played.pushed.end(), shift_one);
  }

  const Puzzle& puzzle;
  std::vector<LabelledShape> shapes;
  std::vector<Sprite> pieces;  // at the start
  // A goal with a choice of places is drawn at one of them, and the rest are only outlined.
  std::vector<Sprite> goals;
  std::vector<Sprite> other_places;
  std::vector<std::size_t> ranks;  // for each PieceId, its index in `pieces`
  std::size_t longest_name = 1;
};

// Returns the goals sorted by their first places, then by shape, and then by where their pieces
// start.
std::vector<Goal> in_reading_order(std::vector<Goal> goals, const Puzzle& puzzle);

}  // namespace sliding_block::output
