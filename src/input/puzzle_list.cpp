#include "input/puzzle_list.h"

#include <chrono>
#include <utility>

#include "input/numbers.h"
#include "input/title.h"

namespace sliding_block {
namespace {

constexpr std::string_view init_ending = ".init";
constexpr std::string_view goal_ending = ".goal";

std::string with_ending(const std::string& path, std::string_view ending) {
  return path.substr(0, path.rfind('.')) + std::string(ending);
}

// A one-line puzzle of fewer characters than this could well be the row of a larger one.
constexpr int shortest_sure_line = 9;

Resemblance resemblance_to_puzzle(const Row& row) {
  return std::max(resemblance_to_board(row), resemblance_to_square(row));
}

bool is_comment(const Row& row) {
  return row.text().starts_with('#') && resemblance_to_board(row) < Resemblance::Mistyped;
}

// A row that holds a puzzle or a rule, even in part, is never a title.
Rows below_title(Rows rows) {
  const Rows title = rows.first(title_length(rows));
  const auto is_puzzle = [](const Row& row) {
    return !is_comment(row) &&
           (resemblance_to_board(row) != Resemblance::None || holds_puzzle(row) || holds_rule(row));
  };
  return rows.subspan(std::find_if(title.begin(), title.end(), is_puzzle) - title.begin());
}

ListedPuzzle unread(const std::string& file, const InputError& error) {
  return {{.puzzle = nullptr, .origin = {{file}}}, error.what()};
}

}  // namespace

// A row of a 15-puzzle can look like a puzzle of four cells, and a row of a wide tray like a board.
// So a file that makes sense as one puzzle is a list only if most of its lines are whole puzzles.
bool is_list(const Document& document) {
  const Rows rows = below_title(document.rows);
  if (rows.size() < 2 || size_in(rows.front().text()) || caption_of(document.rows) != Caption::None)
    return false;
  int lines = 0;
  int whole = 0;
  int alike = 0;
  bool has_board = false;
  bool has_long_one = false;
  for (const Row& row : rows) {
    if (is_comment(row)) continue;
    const Resemblance resemblance = resemblance_to_puzzle(row);
    ++lines;
    whole += resemblance == Resemblance::Whole ? 1 : 0;
    alike += resemblance >= Resemblance::Mistyped ? 1 : 0;
    has_board |= resemblance_to_board(row) == Resemblance::Whole;
    has_long_one |= resemblance >= Resemblance::Mistyped && row.characters() >= shortest_sure_line;
  }
  if (lines < 2) return false;
  if (whole == lines || (has_board && 2 * whole > lines)) return true;
  return (has_board || 2 * alike > lines || (has_long_one && 2 * alike == lines)) &&
         !document.has_goal_line() && !numbers_of(document.rows).is_whole() &&
         !has_two_grids(document);
}

PuzzleList::PuzzleList(const std::vector<Input>& inputs, const ReadOptions& options)
    : inputs_(inputs), options_(options) {
  for (const Input& input : inputs_) by_name_.emplace(input.name, &input);
}

std::optional<ListedPuzzle> PuzzleList::next() {
  while (lines_ || opened_ < inputs_.size()) {
    try {
      std::optional<ListedPuzzle> listed = lines_ ? next_in_list() : open(inputs_[opened_++]);
      if (listed) return take_new_notes(*listed), listed;
    } catch (const InputError& error) {
      lines_.reset();
      return unread(path_, error);
    }
  }
  return std::nullopt;
}

// Opens a file and returns its puzzle. Returns nothing for a list, whose lines `next_in_list` then
// reads, and for a goal file whose INIT file is also in the batch.
std::optional<ListedPuzzle> PuzzleList::open(const Input& input) {
  const std::string& path = path_ = input.name;
  if (path.ends_with(init_ending)) {
    Input goal{with_ending(path, goal_ending)};
    if (by_name_.contains(goal.name)) goal = *by_name_.at(goal.name);
    return ListedPuzzle{
        as_parsed(read_inputs({input, goal}, options_), {path, goal.name}, options_)};
  }
  if (path.ends_with(goal_ending) && by_name_.contains(with_ending(path, init_ending)))
    return std::nullopt;

  head_.emplace(lines_.emplace(Source::open(input)));
  const bool is_a_list = read_head();
  if (!is_a_list) {
    lines_.reset();
    return ListedPuzzle{
        as_parsed(read_lines(head_->name(), head_->rows(), options_), {path}, options_)};
  }
  const Document document(head_->name(), head_->rows());
  list_options_ = options_;
  for (const Rule& rule : document.rules) list_options_.rules.emplace_back(rule.row.text());
  const Rows rows = below_title(document.rows);
  for (const Row& row : Rows(document.rows).first(document.rows.size() - rows.size())) {
    if (!is_comment(row)) add_title({&row, 1}, title_notes_);
  }
  const auto is_above = [&](const Row& row) { return row.line().number < rows[0].line().number; };
  head_->put_back(std::count_if(head_->rows().begin(), head_->rows().end(), is_above));
  return std::nullopt;
}

// Reads enough of the file to tell whether it is a list, and returns whether it is.
//
// The writer of a pipe may be waiting for an answer. So if it falls silent after a whole puzzle
// that is too long to be the row of a small grid, the list has begun. After the first puzzle it
// gets a moment to close the pipe, since a file of one line is a puzzle and not a list.
bool PuzzleList::read_head() {
  constexpr std::chrono::milliseconds moment{250};

  while (head_->read_line()) {
    const Row& last = head_->rows().back();
    if (last.characters() < shortest_sure_line || !lines_->is_silent_for({}) ||
        resemblance_to_puzzle(last) != Resemblance::Whole)
      continue;
    const Document so_far(head_->name(), head_->rows());
    if (below_title(so_far.rows).size() == 1 ? lines_->is_silent_for(moment) : is_list(so_far))
      return true;
  }
  const Document document(head_->name(), head_->rows());
  const Rows rows = below_title(document.rows);
  const bool has_index = rows.size() == 1 && resemblance_to_square(rows[0]) == Resemblance::Whole &&
                         !numbers_of(rows).is_whole();
  return has_index || is_list(document);
}

std::optional<ListedPuzzle> PuzzleList::next_in_list() {
  lines_->restart_size_limit();
  const std::optional<Line> line = lines_->next();
  if (!line) {
    lines_.reset();
    return std::nullopt;
  }
  Row row(head_->name(), *line);
  const bool is_in_head = line->number <= head_->rows().back().line().number;
  if (is_comment(row) || (is_in_head && rule_in(row))) return std::nullopt;

  const std::string place = path_ + ':' + to_string(line->number);
  try {
    if (rule_in(row))
      throw row.error(row.quoted() + " comes too late; the rules of a list go above it");
    if (resemblance_to_board(row) != Resemblance::None) {
      row = layout_of_board_line({&row, 1}).start.front();
    } else if (row = without_index(row); !numbers_of({&row, 1}).is_plausible()) {
      throw row.error(row.quoted() +
                      " is neither a Rush Hour board of 36 cells nor a square of numbers; " +
                      "a comment begins with #, at the end of the line");
    }
    return ListedPuzzle{
        as_parsed(read_lines(head_->name(), {&row, 1}, list_options_), {place}, options_)};
  } catch (const InputError& error) {
    return unread(place, error);
  }
}

// A note begins with its file's name and perhaps a line number.
void PuzzleList::take_new_notes(ListedPuzzle& listed) {
  std::vector<std::string> notes = std::exchange(title_notes_, {});
  for (std::string& note : std::exchange(listed.notes, {})) notes.push_back(std::move(note));
  const std::string file = printable(path_.substr(0, path_.rfind('.')));
  for (const std::string& note : notes) {
    const std::size_t text = note.find(": ", note.starts_with(file) ? file.size() : 0);
    if (notes_given_.insert(note.substr(text)).second) listed.notes.push_back(note);
  }
}

}  // namespace sliding_block
