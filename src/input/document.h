// A file's lines as the forms see them. The rules are set apart, wherever they stand, and each
// caption is tied to the row below it. A form must account for all that is left.
#pragma once

#include "input/read_puzzle.h"
#include "input/rules.h"

namespace sliding_block {

struct Document {
  // It has the rules of the options too. Words such as "goal" and "freely" could also be rows, and
  // those of the width `as_rows` are left so. Throws InputError.
  Document(std::string_view file, Rows lines, const ReadOptions& options = {}, int as_rows = 0);

  bool has_goal_line() const { return has_rule(rules, RuleKind::Goal); }

  std::string_view name;
  std::vector<Row> rows;
  Rules rules;
};

// The last caption that any of these rows has, above it or in a comment.
Caption caption_of(Rows rows);

// Whether the captions say that the goal comes first. `first` has the rows down to the first of the
// first grid, and `second` is the first row of the second grid, if there is one. Throws InputError.
bool is_goal_first(Rows first, const Row* second);

}  // namespace sliding_block
