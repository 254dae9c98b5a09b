#include "cli/spelling.h"

#include <variant>

namespace sliding_block {
namespace {

struct Speller {
  using Text = std::optional<std::string>;

  Text operator()(const OtherText& /*other*/) const { return std::nullopt; }

  Text operator()(const Announcement& announcement) const {
    return "Puzzle can be solved in " + std::to_string(announcement.moves) + " moves:";
  }

  Text operator()(const Denial& denial) const {
    if (denial.within)
      return "Puzzle cannot be solved with <= " + std::to_string(*denial.within) + " moves.";
    return denial.is_absolute ? "Puzzle cannot be solved." : "No solution";
  }

  Text operator()(const NamedMove& move) const {
    std::string text = "Move piece '" + std::string(move.name) + '\'';
    for (const Leg& leg : move.route) {
      text.append(&leg == &move.route.front() ? " " : ", ").append(name_of(leg.direction));
      if (leg.length > 1) text += ' ' + std::to_string(leg.length);
    }
    return text;
  }

  Text operator()(const Move& move) const {
    return std::to_string(move.from.row) + ' ' + std::to_string(move.from.column) + ' ' +
           std::to_string(move.to.row) + ' ' + std::to_string(move.to.column);
  }
};

}  // namespace

std::optional<std::string> solvers_spelling(const Meaning& meaning) {
  return std::visit(Speller{}, meaning);
}

Denial solvers_denial(AnswerForm form, std::optional<MoveCount> maximum_moves) {
  return form == AnswerForm::Frames ? Denial{maximum_moves, !maximum_moves} : Denial{};
}

}  // namespace sliding_block
