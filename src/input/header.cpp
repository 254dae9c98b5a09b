#include "input/header.h"

#include <algorithm>

#include "input/fields.h"

namespace sliding_block {
namespace {

std::string order_of_sides(Format format) {
  return format == Format::Ascii ? "width height" : "height width";
}

[[noreturn]] void refuse_missing_header(const LineReader& lines, const std::optional<Title>& title,
                                        Format format) {
  const std::string mend = "the file must give the tray's '" + order_of_sides(format) + "' first";
  if (!title) throw InputError(lines.name(), "there is nothing in it; " + mend);
  lines.refuse(title->line, "no size follows " + title->quoted + "; " + mend);
}

[[noreturn]] void refuse_header(const LineReader& lines, const Line& line, Format format) {
  std::string cause = why_not_numbers(line.text, order_of_sides(format));
  if (numbers_in<4>(line.text)) {
    cause += format == Format::Ascii
                 ? "; if this is a goal file, name its INIT file before it"
                 : "; if this is the goal file, the files are in the wrong order: give INIT first";
  }
  lines.refuse(line.number, cause);
}

}  // namespace

Opening skip_title(LineReader& lines) {
  Opening opening{std::nullopt, lines.next()};
  for (int count = 0; count < most_title_lines; ++count) {
    if (!opening.line || !is_title(opening.line->text)) break;
    if (!opening.title) opening.title = {quote(opening.line->text), opening.line->number};
    opening.line = lines.next();
  }
  return opening;
}

Header read_header(LineReader& lines, Format format) {
  const auto [title, line] = skip_title(lines);
  if (!line || is_title(line->text)) refuse_missing_header(lines, title, format);
  const auto sides = numbers_in<2>(line->text);
  if (!sides) refuse_header(lines, *line, format);

  const Size size{(*sides)[0], (*sides)[1]};
  if (std::min(size.height, size.width) < 1 || std::max(size.height, size.width) > longest_side) {
    lines.refuse(line->number, "the tray's size is " + quote(line->text) +
                                   ", but each side must be from 1 to " +
                                   std::to_string(longest_side));
  }
  return {format == Format::Ascii ? transposed(size) : size, line->number};
}

std::string header_for(Size size, Format format) {
  const Size written = format == Format::Ascii ? transposed(size) : size;
  return quote(std::to_string(written.height) + ' ' + std::to_string(written.width));
}

}  // namespace sliding_block
