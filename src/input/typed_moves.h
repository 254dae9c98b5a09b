// Plays moves that a person or a program has written, and says why one is wrong. The tester and
// -after both use this.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/position.h"

namespace sliding_block {

// One move of the short notation: "cD", "12L2U", "red:D" or "R@0,2D".
struct ShortMove {
  std::string_view name;
  std::optional<Cell> anchor{};
  Route route{};
};

// Removes the next word from a line of such moves and returns it; empty if there is none.
std::string_view take_word(std::string_view& text);

std::optional<ShortMove> short_move_in(std::string_view word);

// Parses "R2" or "R2DL3". Each leg is a push, and its length is the number of tiles.
std::optional<Route> pushes_in(std::string_view word);

// Returns the move as the solver would spell it. A push has no name. The solver has code of its own
// for that, so that the tester checks it.
std::string spelling_of(const ShortMove& move);

// The text is not a move.
class MalformedMove : public PuzzleError {
 public:
  using PuzzleError::PuzzleError;
};

// Each function throws PuzzleError if a move breaks the rules.
class Replay {
 public:
  // Is told of each straight run, once it has been made.
  using Count = std::function<void(PieceId, Leg)>;

  // The puzzle must outlive the replay.
  explicit Replay(const Puzzle& puzzle, Count count = {});

  const Position& position() const { return position_; }
  const std::vector<std::string>& names() const { return names_; }
  std::span<const PieceId> pieces_called(std::string_view name);

  // `text` is the move as it was written, for the message.
  void slide(PieceId piece, Leg leg, std::string_view text);

  // Moves so many tiles into the gap, one after another, and returns them from the far end.
  std::vector<PieceId> push(Leg tiles, std::string_view text);

  // Returns the word's moves as the solver would give them: with an anchor only if a name is
  // shared. "DL" is a move of the piece D if there is one, and otherwise two pushes.
  std::vector<ShortMove> play(std::string_view word);

 private:
  ShortMove play_named(ShortMove move, std::string_view word);
  bool has_piece_called(std::string_view name);
  std::string rule_against(PieceId piece, Cell from, Direction direction) const;

  Position position_;
  Count count_;
  std::optional<Cell> gap_;  // of a tray on which tiles can be pushed
  std::vector<std::string> names_;
  std::unordered_map<std::string_view, std::vector<PieceId>> pieces_by_name_;
};

}  // namespace sliding_block
