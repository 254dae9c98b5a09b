#include "cli/judge.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "cli/frame_check.h"
#include "input/fields.h"
#include "puzzle/names.h"
#include "puzzle/position.h"
#include "puzzle/wording.h"

namespace sliding_block {
namespace {

// Ends the replay at the first thing that is wrong.
class Rejection : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A line that outlives the reading of the next.
struct KeptLine {
  explicit KeptLine(const Line& line) : text(line.text), number(line.number) {}

  std::string text;
  LineNumber number;
};

std::optional<Leg> straight_leg(const Move& move) {
  const Offset gap = move.to - move.from;
  const int length = std::max(std::abs(gap.rows), std::abs(gap.columns));
  for (const Direction direction : all_directions) {
    if (length > 0 && offset_of(direction) * length == gap) return Leg{direction, length};
  }
  return std::nullopt;
}

class Judge {
 public:
  Judge(const Puzzle& puzzle, SolutionReader& solution, const Demands& demands)
      : solution_(solution), demands_(demands), position_(puzzle), names_(piece_names(puzzle)) {}

  Judgement hear() {
    advance();
    if (const auto* denial = current<Denial>()) return hear_denial(*denial);
    if (const auto* announcement = current<Announcement>()) {
      replay_frames(*announcement);
    } else {
      replay_move_list();
    }
    check_goals();
    return demands_.fewest ? check_fewest() : Judgement{Ruling::Verified, in_words(moves_)};
  }

 private:
  // Reading

  void advance() {
    statement_ = solution_.next();
    if (statement_) line_ = statement_->line.number;
  }

  template <class Kind>
  const Kind* current() const {
    return statement_ ? statement_->as<Kind>() : nullptr;
  }

  std::string quoted_line() const { return quote(statement_->line.text); }

  [[noreturn]] void reject(const std::string& reason) const {
    throw Rejection("line " + to_string(line_) + ": " + reason);
  }

  // Replaying

  void replay_move_list() {
    for (; statement_; advance()) {
      if (current<NamedMove>() != nullptr) {
        reject("frames must begin with 'Puzzle can be solved in N moves:'");
      }
      const auto* move = current<Move>();
      if (move == nullptr) {
        reject(why_not_numbers(statement_->line.text, "row column new_row new_column"));
      }
      const std::optional<Leg> leg = straight_leg(*move);
      if (!leg) reject(quoted_line() + " is not a move along one row or one column");
      slide(piece_moved_by(*move), *leg, statement_->line);
    }
  }

  PieceId piece_moved_by(const Move& move) const {
    const std::optional<PieceId> piece = position_.piece_on(move.from);
    if (!piece) reject(quoted_line() + " finds no piece at " + row_and_column(move.from));
    const Cell anchor = position_.anchor_of(*piece);
    if (anchor != move.from) {
      reject(quoted_line() + " must start from the piece's first cell, " + row_and_column(anchor));
    }
    return *piece;
  }

  void replay_frames(Announcement announcement) {
    const LineNumber announcement_line = line_;
    std::unordered_map<std::string_view, std::vector<PieceId>> pieces;
    for (std::size_t i = 0; i < names_.size(); ++i)
      pieces[names_[i]].push_back(static_cast<PieceId>(i));

    std::int64_t shown = 0;
    check_frame(read_frame());
    for (advance(); statement_; advance(), ++shown) {
      const auto* move = current<NamedMove>();
      if (move == nullptr)
        reject("expected a line like \"Move piece 'a' down\" but found " + quoted_line());
      const auto named = pieces.find(move->name);
      if (named == pieces.end()) reject("there is no piece " + quote(move->name));
      const Route route = move->route;
      const KeptLine said{statement_->line};
      const std::vector<KeptLine> frame = read_frame();
      const PieceId piece = piece_that_moved(named->second, route, frame);
      for (const Leg& leg : route) slide(piece, leg, {said.text, said.number});
      check_frame(frame);
    }
    if (shown == announcement.moves) return;
    line_ = announcement_line;
    reject("it announces " + counted(announcement.moves, "move") + " but shows " +
           std::to_string(shown));
  }

  // The lines below the current one, as far as there are enough.
  std::vector<KeptLine> read_frame() {
    std::vector<KeptLine> frame;
    while (std::ssize(frame) < frame_height()) {
      advance();
      if (!statement_) break;
      frame.emplace_back(statement_->line);
    }
    return frame;
  }

  int frame_height() const { return position_.puzzle().size().height + 2; }

  void check_frame(std::span<const KeptLine> frame) {
    for (int row = 0; row < std::ssize(frame); ++row) {
      line_ = frame[row].number;
      if (const auto error = frame_row_error(frame[row].text, row - 1, position_, names_))
        reject(*error);
    }
    if (std::ssize(frame) < frame_height()) reject("the input ends before the frame does");
  }

  // Tiles share a name, so only the next frame tells which was meant: the one whose cell it shows
  // without that name. Failing that, one that can set out.
  PieceId piece_that_moved(std::span<const PieceId> alike, const Route& route,
                           std::span<const KeptLine> frame) const {
    if (alike.size() == 1) return alike.front();
    std::vector<std::vector<std::string_view>> rows;
    for (const KeptLine& line : frame) rows.push_back(frame_cells(line.text, names_));
    const auto likelihood = [&](PieceId tile) {
      const Cell at = position_.anchor_of(tile);
      const bool is_shown =
          at.row + 1 < std::ssize(rows) && at.column + 1 < std::ssize(rows[at.row + 1]);
      return std::pair(is_shown && rows[at.row + 1][at.column + 1] != names_[index_of(tile)],
                       position_.can_step(tile, at, route.front().direction));
    };
    return *std::max_element(alike.begin(), alike.end(),
                             [&](PieceId a, PieceId b) { return likelihood(a) < likelihood(b); });
  }

  void slide(PieceId piece, Leg leg, const Line& said) {
    line_ = said.number;
    Cell at = position_.anchor_of(piece);
    for (int step = 0; step < leg.length; ++step, at = at + leg.direction) {
      if (position_.can_step(piece, at, leg.direction)) continue;
      reject(quote(said.text) + " is blocked: the piece cannot go " +
             std::string(name_of(leg.direction)) + " from " + row_and_column(at) +
             rule_against(piece, at, leg.direction));
    }
    position_.place(piece, at);
    count(piece, leg);
  }

  std::string rule_against(PieceId piece, Cell from, Direction direction) const {
    const MoveRule& rule = position_.rule_of(piece);
    if (!rule.mobility().may_go(direction)) return ", since the rules never let it go that way";
    const auto is_shut = [&](Offset offset) {
      return position_.puzzle().is_gate(from + direction + offset) && !rule.mobility().passes_gates;
    };
    return std::any_of(rule.edge(direction).begin(), rule.edge(direction).end(), is_shut)
               ? ", since only a piece with a goal may enter a gate"
               : "";
  }

  void count(PieceId piece, Leg leg) {
    switch (demands_.question.metric) {
      case Metric::Step: moves_ += leg.length; break;
      case Metric::Slide: ++moves_; break;
      case Metric::Path: moves_ += piece == last_moved_ ? 0 : 1; break;
    }
    last_moved_ = piece;
    const MoveCount most =
        demands_.question.maximum_moves.value_or(std::numeric_limits<MoveCount>::max());
    if (moves_ > most) reject("this exceeds the maximum of " + in_words(most));
  }

  void check_goals() const {
    for (const Goal& goal : position_.puzzle().goals) {
      if (position_.is_met(goal)) continue;
      const std::optional<std::string> name = GoalNames(position_.puzzle()).of(goal);
      const std::string who = name ? "piece " + quote(*name) : "a piece of the goal's shape";
      reject((moves_ == 0 ? "there are no moves, and" : "after the last move,") +
             (" the goal still needs " + who) + " at " + row_and_column(goal.anchor));
    }
  }

  // Searching

  // A denial must be true as it stands, and must also cover the moves that were allowed.
  Judgement hear_denial(Denial denial) {
    const std::optional<MoveCount> asked = demands_.question.maximum_moves;
    const std::optional<MoveCount> bound =
        denial.is_absolute ? std::nullopt : std::max(denial.within, asked);
    advance();
    if (statement_) reject(quoted_line() + " follows the claim that there is no solution");
    return confirm_none(Question{demands_.question.metric, bound, Aim::Any},
                        bound ? "no solution within " + in_words(*bound) : "no solution");
  }

  Judgement check_fewest() const {
    const std::string claim = in_words(moves_) + ", the fewest";
    if (moves_ == 0) return {Ruling::Verified, claim};
    return confirm_none(Question{demands_.question.metric, static_cast<MoveCount>(moves_ - 1)},
                        claim);
  }

  // The claim holds if the search finds no answer to the question.
  Judgement confirm_none(const Question& question, const std::string& claim) const {
    Result result = demands_.solver(position_.puzzle(), question, demands_.limits, {});
    if (result.verdict == Verdict::Unsolvable) {
      if (Result second = second_opinion(question); second.verdict == Verdict::Solved)
        result = std::move(second);
    }
    if (result.verdict == Verdict::Unsolvable) return {Ruling::Verified, claim};
    if (result.verdict == Verdict::Undecided) {
      return {Ruling::Undecided,
              result.reason + "; any solution has at least " + in_words(result.lower_bound)};
    }
    const std::string found = "the puzzle can be solved in " + in_words(std::ssize(result.moves));
    reject(moves_ == 0 ? found : "this takes " + counted(moves_, "move") + ", but " + found);
  }

  // The plain search shares only the rules with the fast one. It may spend some tens of
  // milliseconds, and a visit costs about in proportion to the floor.
  Result second_opinion(Question question) const {
    constexpr StateCount effort = 2'000'000;
    const Puzzle& puzzle = position_.puzzle();
    StateCount cost_of_visit = 16;
    for_each_cell(puzzle.size(),
                  [&](Cell cell) { cost_of_visit += puzzle.is_floor(cell) ? 1 : 0; });
    Limits limits = demands_.limits;
    limits.plain_visits = effort / cost_of_visit;
    question.search = Search::Plain;
    return demands_.solver(puzzle, question, limits, {});
  }

  std::string in_words(std::int64_t moves) const {
    return counted(moves, "move") + " (" + std::string(name_of(demands_.question.metric)) +
           " metric)";
  }

  SolutionReader& solution_;
  const Demands& demands_;
  Position position_;
  std::vector<std::string> names_;
  std::optional<Statement> statement_;
  LineNumber line_{1};  // of the latest statement
  std::int64_t moves_ = 0;
  std::optional<PieceId> last_moved_;
};

}  // namespace

Judgement judge(const Puzzle& puzzle, SolutionReader& solution, const Demands& demands) {
  try {
    return Judge(puzzle, solution, demands).hear();
  } catch (const Rejection& rejection) {
    return {Ruling::Rejected, rejection.what()};
  }
}

}  // namespace sliding_block
