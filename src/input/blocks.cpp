// The four numbers of a block may be a size and a position, or two corners. Only both files
// together show which is meant, so all the numbers are read first and interpreted afterwards.
#include "core/formats.h"
#include "input/forms.h"
#include "input/title.h"

namespace sliding_block {
namespace {

struct BlockLine {
  std::array<int, 4> numbers{};
  LineNumber line{};
};

struct BlockFile {
  std::string name;
  std::vector<BlockLine> blocks{};
};

struct BlockFiles {
  Size tray;
  BlockFile init;
  BlockFile goal;
};

std::string_view fields_of(BlockForm form) {
  return form == BlockForm::Size ? "height width row column" : "top left bottom right";
}

// From lines to numbers

// Returns the first line that is not part of the title, which goes into the notes.
std::optional<Line> skip_title(LineReader& lines, LoadedPuzzle& loaded, Stage stage) {
  std::string last;
  std::optional<Line> line = lines.next();
  for (std::size_t count = 0; line && count < most_title_lines && could_be_title(line->text);
       ++count) {
    const Row row(lines.name(), *line);
    if (holds_rule(row) || (rule_in(row) && rule_in(row)->kind != RuleKind::Goal)) {
      throw row.error(row.quoted() + " is a rule, but the block format has none; give -metric or " +
                      "-lengthwise, and if it is a title, begin it with //");
    }
    check_title({&row, 1}, 0);
    const std::string name = add_title({&row, 1}, loaded.notes);
    if (stage == Stage::Start && loaded.title.empty()) loaded.title = name;
    last = row.quoted();
    line = lines.next();
  }
  if (line || last.empty()) return line;
  throw InputError(lines.name(), "no numbers follow " + last + "; is this the right file?");
}

// People write "4x5" with the width first. This format has the height first, so it does not accept
// that spelling.
Size read_tray(LineReader& init, LoadedPuzzle& loaded) {
  const std::optional<Line> line = skip_title(init, loaded, Stage::Start);
  if (!line)
    throw InputError(init.name(),
                     "there is nothing in it; the file must give the tray's 'height width' first");
  const auto sides = numbers_in<2>(line->text);
  if (!sides) {
    const char* const hint =
        "; if this is the goal file, the files are in the wrong order: give INIT first";
    init.refuse(line->number, why_not_numbers(line->text, "height width") +
                                  (numbers_in<4>(line->text) ? hint : ""));
  }
  const Size tray{sides->front(), sides->back()};
  if (const auto cause = why_no_tray(tray, line->text)) init.refuse(line->number, *cause);
  return tray;
}

// If the first block of a file cannot be read, the user may have named the wrong file. Returns a
// hint about that, or "".
std::string wrong_file_hint(std::string_view text, Stage stage) {
  if (stage == Stage::Goal) {
    return numbers_in<2>(text) ? "; if this is the tray's size, it must be the same as in INIT"
                               : "";
  }
  const bool is_row = could_be_title(text) || !is_true_of_any(text, is_separator);
  return is_row ? "; if this is an ASCII puzzle, it holds its own goal: give just this file" : "";
}

// Reads at most one block more than the tray has cells. That many cannot fit, so the error will be
// found without reading the rest.
BlockFile read_block_lines(LineReader& lines, std::optional<Line> line, Stage stage, Size tray,
                           BlockForm form) {
  const std::size_t most = tray.area() + 1;
  BlockFile file{lines.name()};
  file.blocks.reserve(most);
  for (; line && file.blocks.size() < most; line = lines.next()) {
    BlockLine& block = file.blocks.emplace_back();
    block.line = line->number;
    if (read_numbers(line->text, block.numbers)) continue;
    const bool is_first = file.blocks.size() == 1;
    lines.refuse(line->number, why_not_numbers(line->text, fields_of(form)) +
                                   (is_first ? wrong_file_hint(line->text, stage) : ""));
  }
  return file;
}

// Skips the title of a goal file, and the tray's size if the file repeats it.
std::optional<Line> first_goal_line(LineReader& lines, Size tray, LoadedPuzzle& loaded) {
  const std::optional<Line> line = skip_title(lines, loaded, Stage::Goal);
  return line && numbers_in<2>(line->text) == std::array{tray.height, tray.width} ? lines.next()
                                                                                  : line;
}

// From numbers to a puzzle

std::vector<Block> blocks_in(const BlockFile& file, BlockForm form) {
  std::vector<Block> blocks;
  blocks.reserve(file.blocks.size());
  for (const BlockLine& line : file.blocks) {
    const auto [a, b, c, d] = line.numbers;
    blocks.push_back(form == BlockForm::Size ? Block{{a, b}, {c, d}}
                                             : Block{{c - a + 1, d - b + 1}, {a, b}});
  }
  return blocks;
}

// The puzzle that the files give if their numbers are in this form. Its pieces and goals are still
// in the order of their lines.
struct Interpretation {
  BlockForm form{};
  Puzzle puzzle{};
  std::optional<Flaw> flaw{};
};

Interpretation read_as(BlockForm form, const BlockFiles& files, Size tray) {
  Interpretation interpretation{
      form, puzzle_from(tray, blocks_in(files.init, form), blocks_in(files.goal, form))};
  interpretation.flaw = find_flaw(interpretation.puzzle);
  return interpretation;
}

// Prefers sizes to corners if both are valid. If neither is, the form whose first error comes later
// is more likely the one that was meant.
Interpretation likelier_interpretation(const BlockFiles& files) {
  Interpretation by_size = read_as(BlockForm::Size, files, files.tray);
  if (!by_size.flaw) return by_size;
  Interpretation by_corners = read_as(BlockForm::Corners, files, files.tray);
  const auto progress = [](const Flaw& flaw) { return std::tie(flaw.stage, flaw.culprit); };
  if (by_corners.flaw && progress(*by_corners.flaw) <= progress(*by_size.flaw)) return by_size;
  return by_corners;
}

template <class Placed>
void sort_by_anchor(std::vector<Placed>& placed) {
  const auto precedes = [](const Placed& a, const Placed& b) {
    return first_anchor(a) < first_anchor(b);
  };
  if (std::is_sorted(placed.begin(), placed.end(), precedes)) return;
  std::sort(placed.begin(), placed.end(), precedes);
}

// From a flaw to a message

std::string describe(const BlockLine& block) {
  std::string text;
  for (const int number : block.numbers) text += std::to_string(number) + ' ';
  text.pop_back();
  return quote(text);
}

std::string explain_outside(const BlockFiles& files, BlockForm form) {
  const Size tray = files.tray;
  std::string cause = ", whose rows are 0 to " + std::to_string(tray.height - 1) +
                      " and columns 0 to " + std::to_string(tray.width - 1);
  if (read_as(form, files, transposed(tray)).flaw) return cause;
  return cause + "; height and width seem swapped: try the tray size " +
         quote(std::to_string(tray.width) + ' ' + std::to_string(tray.height));
}

[[noreturn]] void refuse(const BlockFiles& files, const Flaw& flaw, BlockForm form) {
  const BlockFile& file = flaw.stage == Stage::Start ? files.init : files.goal;
  const BlockLine& block = file.blocks[flaw.culprit];
  std::string cause = (flaw.stage == Stage::Start ? "block " : "goal block ") + describe(block) +
                      " (" + std::string(fields_of(form)) + ")";
  cause += ' ' + fault_in_words(flaw);
  if (flaw.fault == Fault::OutsideTray) cause += explain_outside(files, form);
  if (flaw.fault == Fault::Overlap) {
    const BlockLine& earlier = file.blocks[flaw.earlier];
    cause += ": " + describe(earlier) + " of line " + to_string(earlier.line) +
             "; move or remove one of them";
  }
  throw InputError(file.name, block.line, cause);
}

}  // namespace

// A number puzzle four cells wide has lines of four numbers too, but its largest tile exceeds the
// tray's sides, which no number of a block can.
bool looks_like_blocks(Rows rows) {
  rows = rows.subspan(title_length(rows));
  const auto sides = rows.size() > 1 ? numbers_in<2>(rows.front().text()) : std::nullopt;
  const auto fits = [&](int number) {
    return number >= 0 && number <= std::max(sides->front(), sides->back());
  };
  return sides && is_true_of_all(rows.subspan(1), [&](const Row& row) {
           const auto numbers = numbers_in<4>(row.text());
           return numbers && is_true_of_all(*numbers, fits);
         });
}

LoadedPuzzle read_block_files(LineReader& init, LineReader* goal, const ReadOptions& options) {
  if (!options.rules.empty())
    throw InputError("-rule", "the block format has no rules but the option -lengthwise");
  LoadedPuzzle loaded{.puzzle{}, .format = Format::Blocks, .has_goal = goal != nullptr};
  const BlockForm form = options.block_form.value_or(BlockForm::Size);
  const Size tray = read_tray(init, loaded);
  const BlockFiles files{
      tray, read_block_lines(init, init.next(), Stage::Start, tray, form),
      goal != nullptr
          ? read_block_lines(*goal, first_goal_line(*goal, tray, loaded), Stage::Goal, tray, form)
          : BlockFile{}};

  Interpretation interpretation =
      options.block_form ? read_as(form, files, tray) : likelier_interpretation(files);
  if (interpretation.flaw) refuse(files, *interpretation.flaw, interpretation.form);
  if (interpretation.form != form) {
    loaded.notes.push_back(
        located(init.name(), "blocks are read as '" + std::string(fields_of(interpretation.form)) +
                                 "', the only valid way; -blocks corners says so"));
  }
  loaded.puzzle = std::move(interpretation.puzzle);
  loaded.block_form = interpretation.form;
  sort_by_anchor(loaded.puzzle.pieces);
  sort_by_anchor(loaded.puzzle.goals);
  if (options.lengthwise) keep_lengthwise(loaded.puzzle);
  return loaded;
}

}  // namespace sliding_block
