// One clean text, written again in the ways that editors, shells and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sliding_block::test {

struct SavedForm {
  std::string name;
  std::string bytes;
  std::size_t title_lines = 0;
};

// The text must be ASCII, with "\n" after each line and single spaces.
std::vector<SavedForm> saved_forms(const std::string& text);

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part);

}  // namespace sliding_block::test
