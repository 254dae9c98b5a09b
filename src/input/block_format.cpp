// The four numbers of a block may be a size and a position, or two corners. Only both files
// together show which is meant, so all the numbers are read first and interpreted afterwards.
#include "input/block_format.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "input/fields.h"
#include "input/rules.h"
#include "puzzle/flaw.h"
#include "puzzle/names.h"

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

// The first line of a file that is not part of its title, and what the title says.
struct FileStart {
  std::optional<Line> line;
  std::string title{};  // its first line, in quotes; empty if there is no title
  LineNumber title_line{};
  std::string name{};  // the puzzle's name, if the title gives one
};

FileStart skip_title(LineReader& lines) {
  FileStart start{lines.next()};
  for (std::size_t count = 0; count < most_title_lines; ++count, start.line = lines.next()) {
    if (!start.line || !could_be_title(start.line->text)) break;
    if (count == 0) start = {start.line, quote(start.line->text), start.line->number};
    if (start.name.empty()) start.name = name_in_title(start.line->text);
  }
  return start;
}

// People write "4x5" with the width first. This format has the height first, so it does not accept
// that spelling.
Size tray_in(const FileStart& start, const LineReader& init) {
  if (!start.line || could_be_title(start.line->text)) {
    init.refuse(start.title_line, (start.title.empty() ? "there is nothing in it"
                                                       : "no size follows " + start.title) +
                                      "; the file must give the tray's 'height width' first");
  }
  const std::string_view text = start.line->text;
  const auto sides = numbers_in<2>(text);
  if (!sides) {
    const char* const hint =
        "; if this is the goal file, the files are in the wrong order: give INIT first";
    init.refuse(start.line->number,
                why_not_numbers(text, "height width") + (numbers_in<4>(text) ? hint : ""));
  }
  const Size tray{sides->front(), sides->back()};
  if (const auto cause = why_no_tray(tray, text)) init.refuse(start.line->number, *cause);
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

// Skips the title of a goal file, and the tray's size if the file repeats it. Without that size,
// nothing marks the end of the title and a mistyped goal could be taken for part of it, so the user
// gets a note.
std::optional<Line> first_goal_line(LineReader& lines, Size tray, std::vector<std::string>& notes) {
  auto [line, title, title_line, name] = skip_title(lines);
  if (line && numbers_in<2>(line->text) == std::array{tray.height, tray.width}) {
    title.clear();
    line = lines.next();
  }
  if (!title.empty()) {
    if (!line) lines.refuse(title_line, "no block follows " + title + "; is this the goal file?");
    notes.push_back(located(lines.name(), line->number,
                            "the goal begins here; the text above is taken as a title"));
  }
  if (!line) notes.push_back(located(lines.name(), "the goal is empty, so the start meets it"));
  return line;
}

// From numbers to a puzzle

struct Block {
  Size size;
  Cell corner;
};

Block block_of(const BlockLine& line, BlockForm form) {
  const auto [a, b, c, d] = line.numbers;
  return form == BlockForm::Size ? Block{{a, b}, {c, d}} : Block{{c - a + 1, d - b + 1}, {a, b}};
}

// The distinct sizes of the blocks. They are kept sorted, so that their ShapeIds do not depend on
// the order of the lines.
class BlockSizes {
 public:
  void add(Size size) {
    if (!seek(size)) sorted_.insert(sorted_.begin() + place_, size);
  }

  // Call this only after all sizes have been added, since adding one changes the ids.
  ShapeId id_of(Size size) {
    seek(size);
    return static_cast<ShapeId>(place_);
  }

  std::vector<Shape> shapes() const { return {sorted_.begin(), sorted_.end()}; }

 private:
  // Most blocks have the size of the one before, so that place is tried first.
  bool seek(Size size) { return is_here(size) || search(size); }
  bool is_here(Size size) const { return place_ < sorted_.size() && sorted_[place_] == size; }

  bool search(Size size) {
    place_ = std::lower_bound(sorted_.begin(), sorted_.end(), size) - sorted_.begin();
    return is_here(size);
  }

  std::vector<Size> sorted_;
  std::size_t place_ = 0;
};

// Adds the blocks' sizes to `sizes`, and returns the blocks that it has looked at. It stops after
// the first block that is empty or exceeds the tray's remaining area, so that a bad file cannot
// create a million shapes.
std::span<const BlockLine> collect_sizes(std::span<const BlockLine> lines, BlockForm form,
                                         Size tray, BlockSizes& sizes) {
  std::int64_t room = tray.area();
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const Size size = block_of(lines[index], form).size;
    sizes.add(size);
    room -= std::int64_t{size.height} * size.width;
    if (room < 0 || size.height < 1 || size.width < 1) return lines.first(index + 1);
  }
  return lines;
}

template <class Placed>
std::vector<Placed> place_blocks(std::span<const BlockLine> lines, BlockForm form,
                                 BlockSizes& sizes) {
  std::vector<Placed> placed;
  placed.reserve(lines.size());
  for (const BlockLine& line : lines) {
    const Block block = block_of(line, form);
    placed.push_back({sizes.id_of(block.size), block.corner});
  }
  return placed;
}

// The puzzle that the files give if their numbers are in this form. Its pieces and goals are still
// in the order of their lines.
struct Interpretation {
  BlockForm form{};
  Puzzle puzzle{};
  std::optional<Flaw> flaw{};
};

Interpretation read_as(BlockForm form, const BlockFiles& files, Size tray) {
  BlockSizes sizes;
  const auto pieces = collect_sizes(files.init.blocks, form, tray, sizes);
  const auto goals = collect_sizes(files.goal.blocks, form, tray, sizes);
  Interpretation interpretation{
      form,
      {Grid<Terrain>(tray), sizes.shapes(), place_blocks<Piece>(pieces, form, sizes),
       place_blocks<Goal>(goals, form, sizes)}};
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
  std::string cause = " reaches outside the tray, whose rows are 0 to " +
                      std::to_string(tray.height - 1) + " and columns 0 to " +
                      std::to_string(tray.width - 1);
  if (read_as(form, files, transposed(tray)).flaw) return cause;
  return cause + "; height and width seem swapped: try the tray size " +
         quote(std::to_string(tray.width) + ' ' + std::to_string(tray.height));
}

[[noreturn]] void refuse(const BlockFiles& files, const Flaw& flaw, BlockForm form) {
  const BlockFile& file = flaw.stage == Stage::Start ? files.init : files.goal;
  const BlockLine& block = file.blocks[flaw.culprit];
  std::string cause = (flaw.stage == Stage::Start ? "block " : "goal block ") + describe(block) +
                      " (" + std::string(fields_of(form)) + ")";
  if (flaw.fault == Fault::SizeBelowOne) {
    cause += " has a height or width below 1";
  } else if (flaw.fault == Fault::Overlap) {
    const BlockLine& earlier = file.blocks[flaw.earlier];
    cause += " overlaps " + describe(earlier) + " of line " + to_string(earlier.line) + " at " +
             row_and_column(flaw.cell) + "; move or remove one of them";
  } else {
    cause += explain_outside(files, form);
  }
  throw InputError(file.name, block.line, cause);
}

}  // namespace

LoadedPuzzle parse_blocks(LineReader& init, LineReader* goal, const ReadOptions& options) {
  if (!options.rules.empty())
    throw InputError("-rule", "the block format has no rules but the option -lengthwise");
  std::vector<std::string> notes;
  const BlockForm form = options.block_form.value_or(BlockForm::Size);
  const FileStart file_start = skip_title(init);
  const Size tray = tray_in(file_start, init);
  const BlockFiles files{
      tray, read_block_lines(init, init.next(), Stage::Start, tray, form),
      goal != nullptr
          ? read_block_lines(*goal, first_goal_line(*goal, tray, notes), Stage::Goal, tray, form)
          : BlockFile{}};

  Interpretation interpretation =
      options.block_form ? read_as(form, files, tray) : likelier_interpretation(files);
  if (interpretation.flaw) refuse(files, *interpretation.flaw, interpretation.form);
  if (interpretation.form != form) {
    notes.push_back(located(init.name(), "blocks are read as '" +
                                             std::string(fields_of(interpretation.form)) +
                                             "', the only valid way; -blocks corners says so"));
  }
  sort_by_anchor(interpretation.puzzle.pieces);
  sort_by_anchor(interpretation.puzzle.goals);
  interpretation.puzzle.metric = default_metric(Format::Blocks);
  if (options.lengthwise) keep_lengthwise(interpretation.puzzle);
  return {.puzzle = std::move(interpretation.puzzle),
          .format = Format::Blocks,
          .notes = std::move(notes),
          .has_goal = goal != nullptr,
          .block_form = interpretation.form,
          .title = file_start.name};
}

}  // namespace sliding_block
