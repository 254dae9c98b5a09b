#include "input/read_puzzle.h"

#include "input/forms.h"
#include "input/numbers.h"
#include "input/title.h"

namespace sliding_block {
namespace {

// The line that gives the size, in a file that holds only the start.
std::optional<Row> header_of(Rows rows) {
  const Numbers numbers = numbers_of(rows);
  if (numbers.is_whole()) return numbers.header;
  const Rows body = rows.subspan(title_length(rows));
  return !body.empty() && size_in(body[0].text()) ? std::optional(body[0]) : std::nullopt;
}

// Whether two files, of which the first is not plainly blocks, hold a start grid and a goal grid. A
// line of four numbers is a block, unless the start is a number puzzle or a grid without a header.
bool are_grids(Rows start, Rows goal) {
  const auto is_block = [](const Row& row) { return numbers_in<4>(row.text()).has_value(); };
  const std::size_t lines = start.size() - title_length(start);
  if (start.empty() || goal.empty() || looks_like_blocks(goal) || (lines == 1 && header_of(start)))
    return false;
  if (!is_true_of_any(start, is_block) && !is_true_of_any(goal, is_block)) return true;
  const Numbers numbers = numbers_of(Document("", start).rows);
  return (numbers.is_whole() && numbers.count == numbers.size.area()) ||
         (lines > 1 && !header_of(start));
}

// The two files are read as one, less the goal's title, and its header if that repeats the start's.
LoadedPuzzle read_two_grids(std::string_view name, Rows start, Rows goal,
                            const ReadOptions& options) {
  const Document first(name, start);
  const Rows grid = first.rows.empty() ? start : first.rows;
  const int width = likeliest_width(grid.subspan(grid.size() / 2));
  const std::optional<Row> header = header_of(grid);
  std::vector<Row> lines(start.begin(), start.end());
  std::vector<Row> title;
  for (; goal.size() > 1 && could_be_title(goal[0].text()); goal = goal.subspan(1)) {
    const Row& line = goal[0];
    const bool is_kept = rule_in(line) || caption_in(line.text()) != Caption::None;
    const bool has_cells = line.has("_.[") && !has_word(line.text());
    if (!is_kept && (has_cells || may_be_row(line, grid, width))) break;
    (is_kept ? lines : title).push_back(line);
  }
  if (goal.size() > 1 && header && fields_in(goal[0].text()) == fields_in(header->text()))
    goal = goal.subspan(1);
  check_title(title, width);
  lines.insert(lines.end(), goal.begin(), goal.end());
  lines[start.size()].begins_file = true;
  LoadedPuzzle loaded = read_lines(name, lines, options);
  add_title(title, loaded.notes);
  return loaded;
}

}  // namespace

LoadedPuzzle read_lines(std::string_view name, Rows lines, const ReadOptions& options) {
  if (lines.size() > Sheet::most_lines && !looks_like_blocks(lines))
    throw lines.back().error("the file goes on past " + std::to_string(Sheet::most_lines) +
                             " lines, which no puzzle of this form needs");
  LoadedPuzzle loaded = choose_form(name, lines, options);
  note_likely_mistakes(name, options, loaded);
  return loaded;
}

// Block files can be huge, so they are recognised by their first lines, and then read as they come.
LoadedPuzzle read_inputs(const std::vector<Input>& inputs, const ReadOptions& options) {
  constexpr std::size_t lines_to_recognise = 8;
  LineReader init(Source::open(inputs.front()));
  std::optional<Source> second;
  if (inputs.size() > 1) second = Source::open(inputs.back());
  Sheet start(init);
  while (start.rows().size() < title_length(start.rows()) + lines_to_recognise &&
         start.read_line()) {
  }
  if (!second || !looks_like_blocks(start.rows())) start.read_all();
  const bool is_blocks = looks_like_blocks(start.rows());
  if (!second && (options.needs_goal || !is_blocks))
    return read_lines(start.name(), start.rows(), options);

  std::optional<LineReader> goal_lines;
  std::optional<Sheet> goal;
  if (second) goal.emplace(goal_lines.emplace(std::move(*second)));
  if (!is_blocks) {
    goal->read_all();
    if (are_grids(start.rows(), goal->rows()))
      return read_two_grids(start.name(), start.rows(), goal->rows(), options);
    goal->put_back();
  }
  start.put_back();
  LoadedPuzzle loaded = read_block_files(init, goal_lines ? &*goal_lines : nullptr, options);
  note_likely_mistakes(start.name(), options, loaded);
  return loaded;
}

LoadedPuzzle read_one_file(std::string_view text, const ReadOptions& options) {
  return read_inputs({{"puzzle", text}}, options);
}

LoadedPuzzle read_blocks(std::string_view init, std::string_view goal, const ReadOptions& options) {
  return read_inputs({{"init", init}, {"goal", goal}}, options);
}

ParsedPuzzle as_parsed(LoadedPuzzle loaded, std::vector<std::string> files,
                       const ReadOptions& options) {
  const Metric metric = loaded.puzzle.metric;
  return {std::make_shared<Puzzle>(std::move(loaded.puzzle)),
          metric,
          std::move(loaded.notes),
          {std::move(files), std::move(loaded.title), loaded.format, loaded.block_form,
           loaded.has_goal, options.lengthwise}};
}

}  // namespace sliding_block
