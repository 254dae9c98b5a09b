// The puzzle made ready for drawing: each piece and goal with its name, its colour and the spots
// where the name goes. All is listed in reading order, so the order of a file's lines never shows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "puzzle/puzzle.h"

namespace sliding_block::output {

// Pieces that the goal asks for are strong and the rest pale, a difference that survives every kind
// of colour blindness and a grey printer. The hue is only an extra.
struct Tint {
  static constexpr int hues = 5;

  bool is_strong = false;
  std::uint8_t hue = 0;

  friend auto operator<=>(const Tint&, const Tint&) = default;
};

// A shape, and for each of its connected parts the rectangle in whose middle the name is written.
struct Form {
  const Shape* shape = nullptr;
  Rectangle bounds;
  std::vector<Rectangle> name_plates;
};

enum class FormId : std::int32_t {};  // a place in Cast::forms

// A piece, or a goal drawn as the piece that it asks for.
struct Figure {
  FormId form{};
  Cell anchor;
  std::string name;  // empty for a goal that several pieces could fill
  Tint tint;
};

struct Cast {
  // The puzzle must outlive the cast.
  explicit Cast(const Puzzle& source);

  const Form& form_of(const Figure& figure) const { return forms[index_of(figure.form)]; }
  std::size_t rank_of(PieceId piece) const { return ranks[index_of(piece)]; }

  const Puzzle& puzzle;
  std::vector<Form> forms;
  std::vector<Figure> pieces;  // at the start
  std::vector<Figure> goals;
  std::vector<std::size_t> ranks;  // by PieceId: the place in `pieces`
  std::size_t longest_name = 1;
};

// By anchor, and then by shape.
std::vector<Goal> goals_in_reading_order(const Puzzle& puzzle);

}  // namespace sliding_block::output
