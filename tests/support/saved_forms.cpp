#include "support/saved_forms.h"

namespace sliding_block::test {
namespace {

using namespace std::string_literals;

// Each byte is taken as a Latin-1 character.
std::string widened(std::string_view text, std::size_t zeros_before, std::size_t zeros_after) {
  std::string wide;
  for (const char c : text) wide.append(zeros_before, '\0').append(1, c).append(zeros_after, '\0');
  return wide;
}

}  // namespace

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
  for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos;) {
    text.replace(at, old_part.size(), new_part);
    at += new_part.size();
  }
  return text;
}

std::vector<SavedForm> saved_forms(const std::string& text) {
  const std::string windows = replaced(text, "\n", "\r\n");
  return {
      {"clean", text},
      {"CRLF", windows},
      {"CR", replaced(text, "\n", "\r")},
      {"byte-order mark", "\xEF\xBB\xBF" + text},
      {"UTF-16", "\xFF\xFE" + widened(windows, 0, 1)},
      {"UTF-16, big-endian", "\xFE\xFF" + widened(windows, 1, 0)},
      {"UTF-16 without a mark", widened(text, 0, 1)},
      {"UTF-16 without a mark, big-endian", widened(text, 1, 0)},
      {"UTF-16 with non-breaking spaces", "\xFF\xFE" + widened(replaced(text, " ", "\xA0"), 0, 1)},
      {"UTF-32", "\xFF\xFE\0\0"s + widened(text, 0, 3)},
      {"UTF-32, big-endian", "\0\0\xFE\xFF"s + widened(text, 3, 0)},
      {"tabs", replaced(text, " ", "\t")},
      {"non-breaking spaces", replaced(text, " ", "\xC2\xA0")},
      {"Latin-1 non-breaking spaces", replaced(text, " ", "\xA0")},
      {"spaces without width", replaced(text, " ", " \xE2\x80\x8B")},
      {"wide gaps", replaced(text, " ", "   ")},
      {"commas", replaced(text, " ", ",")},
      {"commas and spaces", replaced(text, " ", ", ")},
      {"semicolons", replaced(text, " ", ";")},
      {"quoted fields", '"' + replaced(replaced(text, " ", "\",\""), "\n", "\"\n\"")},
      {"empty spreadsheet cells", replaced(text, "\n", ",,\n,,,\n")},
      {"indentation", "  " + replaced(text, "\n", "\n\t ")},
      {"trailing spaces", replaced(text, "\n", " \t\n")},
      {"blank lines", "\n\n" + replaced(text, "\n", "\n \n\n")},
      {"no final newline", text.substr(0, text.size() - 1)},
      {"end-of-file mark", windows + "\x1A"},
      {"title", "L'\xC3\x82ne rouge, no. 2 (1932)\n==========\n" + text, 2},
      {"title that begins with a number", "15 puzzle\n" + text, 1},
      {"comments", "// 1 1 0 0\n" + replaced(text, "\n", " // 2 2\n//\n")},
      {"Markdown fence", "```text\n" + text + "```\n"},
      {"long comment", "//" + std::string(100'000, 'x') + '\n' + text},
  };
}

}  // namespace sliding_block::test
