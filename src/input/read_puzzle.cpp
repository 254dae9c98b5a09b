// Read from `parse_text`: it surveys the rows, and hands them to the reader of their form.
#include "input/read_puzzle.h"

#include <algorithm>
#include <utility>

#include "input/block_format.h"
#include "input/form.h"
#include "input/grid_forms.h"
#include "input/likely_mistakes.h"

namespace sliding_block {
namespace {

// Sets apart the rules at the end of the rows. The word "lengthwise" is also a row of a tray that
// is ten cells wide, so a row that the header's two grids need is never a rule.
PuzzleText text_of(std::string_view name, Rows rows) {
  const std::size_t title = title_length(rows);
  const std::optional<Size> size = title < rows.size() ? size_in(rows[title].text()) : std::nullopt;
  const bool is_all_grids =
      size && std::ssize(rows.subspan(title + 1)) == 2 * std::int64_t{size->height};
  PuzzleText text{name};
  for (; !rows.empty(); rows = rows.first(rows.size() - 1)) {
    const std::optional<Rule> rule = rule_in(rows.back());
    if (!rule || (is_all_grids && rule->words.empty() && rows.back().characters() == size->width))
      break;
    text.rules.insert(text.rules.begin(), *rule);
  }
  text.rows.assign(rows.begin(), rows.end());
  return text;
}

void add_rules_of_options(const ReadOptions& options, Rules& rules) {
  for (const std::string& line : options.rules) {
    const Row row("-rule", {trimmed(line), LineNumber::None});
    const std::optional<Rule> rule = rule_in(row);
    if (!rule)
      throw row.error(row.quoted() + " is no rule; the rules are " + std::string(rules_in_words));
    rules.push_back(*rule);
  }
}

// Takes the puzzle's name from the title, which is all the rows above this one. A rule among them
// has no effect, so the user is told.
void read_title(const PuzzleText& text, const Row& first, LoadedPuzzle& loaded) {
  for (const Row& row : text.rows) {
    if (row.line().number >= first.line().number) break;
    const std::optional<Rule> rule = rule_in(row);
    const auto& names = loaded.puzzle.names;
    if (rule && (rule->kind != RuleKind::Goal ||
                 std::count(names.begin(), names.end(), rule->words.front()) > 0)) {
      loaded.notes.push_back(
          row.located(row.quoted() + " is taken as a title; a rule must follow the grids"));
    } else if (loaded.title.empty()) {
      loaded.title = name_in_title(row.text());
    }
  }
}

// A board on one line is a grid of the standard size, in which no row can be missing.
Layout layout_of_board_line(const PuzzleText& text) {
  const std::size_t title = title_length(text.rows);
  if (title + 1 < text.rows.size())
    throw text.rows[title].error(
        text.rows[title].quoted() +
        " is not read above a Rush Hour board; if it is a title, begin it with //");
  return {.size = standard_board, .start = {cells_of_board(text.rows.back())}};
}

LoadedPuzzle parse_text(PuzzleText text, const ReadOptions& options) {
  add_rules_of_options(options, text.rules);
  Survey survey(text);
  const Rows rows = text.rows;
  // Outside a batch, two squares of numbers are a start and its goal.
  if (survey.form == Form::List && survey.numbers.is_whole()) survey.form = Form::Numbers;
  switch (survey.form) {
    case Form::Blocks:
      throw rows[title_length(rows) + 1].error(
          "lines of four numbers are the block format, which needs a goal file too: give INIT "
          "GOAL");
    case Form::CarTable:
      throw InputError(text.name,
                       "this is a table of cars, which is not read; draw the board as a grid, with "
                       "a letter for each car, X for the red one and . for an empty cell");
    case Form::List:
      throw rows.back().error("the file holds a puzzle on each line; a list needs -batch");
    case Form::BoardLine: survey.layout = layout_of_board_line(text); break;
    case Form::Numbers:
    case Form::Grids: break;
  }
  const bool is_numbers = survey.form == Form::Numbers;
  if (!is_numbers && survey.layout.fault) throw InputError(*survey.layout.fault);
  LoadedPuzzle loaded =
      is_numbers ? parse_numbers(survey.numbers, text.rules, options)
                 : puzzle_from(translate_grids(text, survey.layout, options.needs_goal), options);
  read_title(text, (is_numbers ? survey.numbers.start.rows : survey.layout.start).front(), loaded);
  if (options.number_goal && !is_numbers)
    loaded.notes.push_back(
        located(text.name, "-goal is left aside: it is for a number puzzle without a goal grid"));
  note_likely_mistakes(text.name, loaded);
  return loaded;
}

void check_length(Rows rows) {
  if (rows.size() <= Sheet::most_lines) return;
  throw rows.back().error("the file goes on past " + std::to_string(Sheet::most_lines) +
                          " lines, which no puzzle of this form needs");
}

LoadedPuzzle read_block_files(LineReader& init, LineReader* goal, const ReadOptions& options) {
  LoadedPuzzle loaded = parse_blocks(init, goal, options);
  note_likely_mistakes(init.name(), loaded);
  if (options.number_goal)
    loaded.notes.push_back(located(init.name(), "-goal is left aside: it is for a number puzzle"));
  return loaded;
}

LoadedPuzzle read_one(LineReader lines, const ReadOptions& options) {
  Sheet sheet(lines);
  sheet.read_all();
  if (options.needs_goal || !looks_like_blocks(sheet.rows()) ||
      has_drexel_mark(layout_of(text_of("", sheet.rows()))))
    return parse_rows(sheet.name(), sheet.rows(), options);
  sheet.put_back();
  return read_block_files(lines, nullptr, options);
}

// Whether two files, of which the first is not plainly blocks, hold a start grid and a goal grid.
bool are_grids(Rows start, const Survey& survey, Rows goal) {
  const auto is_block = [](const Row& row) { return numbers_in<4>(row.text()).has_value(); };
  const Layout& layout = survey.layout;
  if (looks_like_blocks(goal) || layout.start.empty() || layout.has_two_grids()) return false;
  return survey.numbers.is_whole() || (!layout.fault && !layout.header && layout.size.height > 1) ||
         !(is_true_of_any(start, is_block) || is_true_of_any(goal, is_block));
}

// Appends a goal file's grid and rules to those of the start. The goal's title is left out, and so
// is its header if it repeats the start's.
void append_goal(PuzzleText& start, const Survey& survey, const PuzzleText& goal) {
  const std::optional<Row>& header =
      survey.form == Form::Numbers ? survey.numbers.header : survey.layout.header;
  const Row& last = start.rows.back();
  const auto is_row = [&](const Row& row) {
    if (header && fields_in(row.text()) == fields_in(header->text())) return false;
    const bool is_as_wide = survey.form != Form::Numbers && row.has_width(survey.layout.size.width);
    return !could_be_title(row.text()) || row.text() == "[" ||
           (is_as_wide && caption_in(row) == Caption::None &&
            (!is_phrase(row) || row.words() == last.words()));
  };
  const auto grid = std::find_if(goal.rows.begin(), goal.rows.end(), is_row);
  if (grid == goal.rows.end())
    throw InputError(goal.name, "there is no grid of the start's width in it");
  start.rows.insert(start.rows.end(), grid, goal.rows.end())->begin_grid();
  start.rules.insert(start.rules.end(), goal.rules.begin(), goal.rules.end());
}

// Block files can be huge, so they are recognised by their first lines.
LoadedPuzzle read_two(LineReader first, LineReader second, const ReadOptions& options) {
  constexpr std::size_t lines_to_recognise = 8;
  Sheet start(first);
  Sheet goal(second);
  while (start.rows().size() < title_length(start.rows()) + lines_to_recognise &&
         start.read_line()) {
  }
  if (!looks_like_blocks(start.rows())) {
    start.read_all();
    goal.read_all();
    PuzzleText text = text_of(start.name(), start.rows());
    if (const Survey survey(text); are_grids(text.rows, survey, goal.rows())) {
      check_length(start.rows());
      check_length(goal.rows());
      append_goal(text, survey, text_of(goal.name(), goal.rows()));
      return parse_text(std::move(text), options);
    }
  }
  start.put_back();
  goal.put_back();
  return read_block_files(first, &second, options);
}

ParsedPuzzle for_the_library(LoadedPuzzle loaded) {
  const Metric metric = loaded.puzzle.metric;
  return {std::make_shared<Puzzle>(std::move(loaded.puzzle)), metric, std::move(loaded.notes)};
}

}  // namespace

LoadedPuzzle read_puzzle(std::span<const std::string> paths, const ReadOptions& options) {
  Source first = Source::open(paths.front());
  if (paths.size() == 1) return read_sources(std::move(first), std::nullopt, options);
  return read_sources(std::move(first), Source::open(paths.back()), options);
}

LoadedPuzzle read_sources(Source first, std::optional<Source> second, const ReadOptions& options) {
  if (!second) return read_one(LineReader(std::move(first)), options);
  return read_two(LineReader(std::move(first)), LineReader(std::move(*second)), options);
}

LoadedPuzzle read_one_file(std::string_view text, const ReadOptions& options) {
  return read_sources({"puzzle", text}, std::nullopt, options);
}

LoadedPuzzle read_blocks(std::string_view init, std::string_view goal, const ReadOptions& options) {
  return read_sources({"init", init}, Source("goal", goal), options);
}

LoadedPuzzle parse_rows(std::string_view name, Rows rows, const ReadOptions& options) {
  if (!looks_like_blocks(rows)) check_length(rows);
  return parse_text(text_of(name, rows), options);
}

bool is_list(Rows rows) { return Survey(text_of("", rows)).form == Form::List; }

ParsedPuzzle parse_puzzle(std::string_view text) { return for_the_library(read_one_file(text)); }

ParsedPuzzle parse_puzzle(std::string_view init, std::string_view goal) {
  return for_the_library(read_blocks(init, goal));
}

}  // namespace sliding_block
