#include "input/row.h"

#include <functional>
#include <map>
#include <utility>

namespace sliding_block {
namespace {

constexpr std::size_t longest_name = 16;

// Returns the length of the divider that the text begins with, or 0. The last one listed is an
// arrow in UTF-8. A divider has cells on both sides, so the end of a row is never one.
std::size_t divider_length(std::string_view text) {
  if (is_name_symbol(text.front())) return 0;
  for (const std::string_view divider : {"|", "->", "-->", "=>", "\xE2\x86\x92"}) {
    if (text.starts_with(divider) && text != divider) return divider.size();
  }
  return 0;
}

struct RowWord {
  std::string_view text;
  int gap = 0;  // the number of separators before it
  bool follows_divider = false;

  int characters() const {
    return static_cast<int>(text.size()) -
           static_cast<int>(std::count_if(text.begin() + 1, text.end(), is_continuation_byte));
  }

  // A word that mixes terrain with anything else can only be read by its characters.
  bool is_one_cell() const {
    return text.size() <= longest_name &&
           (text.find_first_of("_.#*=") == std::string_view::npos || terrain_in(text));
  }
};

std::vector<RowWord> words_of(std::string_view row) {
  std::vector<RowWord> words;
  RowWord word;
  for (std::size_t at = 0; at < row.size();) {
    if (is_separator(row[at])) {
      ++word.gap;
      ++at;
    } else if (const std::size_t length = at == 0 ? 0 : divider_length(row.substr(at));
               length > 0) {
      word.follows_divider = true;
      at += length;
    } else {
      const std::size_t first = at++;
      while (at < row.size() && !is_separator(row[at]) && divider_length(row.substr(at)) == 0) ++at;
      word.text = row.substr(first, at - first);
      words.push_back(std::exchange(word, {}));
    }
  }
  return words;
}

}  // namespace

Row::Row(std::string_view file, const Line& line) : file_(file), line_(line) {
  set_text(line.text);
}

Row Row::with_text(std::string_view part) const {
  Row row = *this;
  row.set_text(trimmed(part));
  return row;
}

void Row::set_text(std::string_view text) {
  const std::vector<RowWord> words = words_of(text);
  text_ = text;
  characters_ = 0;
  for (const RowWord& word : words) characters_ += word.characters();
  words_ = is_true_of_all(words, std::mem_fn(&RowWord::is_one_cell)) ? std::ssize(words) : -1;
}

MiddleGap Row::middle(int width) const {
  int middle_gap = 0;
  int other_gap = width == 2 ? 1 : 0;  // Two cells have no other gap to compare with.
  int before = 0;
  bool is_divided = false;
  for (const RowWord& word : words_of(text_)) {
    const bool at_middle = 2 * before == width;
    if (word.follows_divider && !at_middle) return MiddleGap::StrayDivider;
    is_divided = is_divided || word.follows_divider;
    int& widest = at_middle ? middle_gap : other_gap;
    widest = std::max(widest, word.gap);
    before += width == characters_ ? word.characters() : 1;
  }
  if (is_divided) return MiddleGap::Divider;
  return middle_gap == 0          ? MiddleGap::None
         : middle_gap > other_gap ? MiddleGap::Widest
                                  : MiddleGap::Ordinary;
}

int Row::width_nearest(int width) const {
  const bool by_words = words() > 1 && std::abs(words() - width) < std::abs(characters() - width);
  return by_words || words() == width ? words() : characters();
}

std::vector<std::string_view> Row::cells(int width) const {
  std::vector<std::string_view> cells;
  cells.reserve(width);
  for (const RowWord& word : words_of(text_)) {
    for (std::size_t first = 0, end = 1; first < word.text.size(); first = end++) {
      while (end < word.text.size() &&
             (width != characters_ || is_continuation_byte(word.text[end])))
        ++end;
      cells.push_back(word.text.substr(first, end - first));
    }
  }
  return cells;
}

Row Row::part(int width, int first_cell, int count) const {
  const std::vector<std::string_view> all = cells(width);
  return with_text(from_to(all[first_cell], all[first_cell + count - 1]));
}

std::string Row::located(const std::string& note) const {
  return sliding_block::located(file_, line_.number, note);
}

int likeliest_width(Rows rows) {
  std::map<int, int> votes{{1, 0}};
  for (const Row& row : rows) {
    if (row.characters() > 0) ++votes[row.characters()];
    if (row.words() > 1 && row.words() != row.characters()) ++votes[row.words()];
  }
  const auto has_fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(votes.begin(), votes.end(), has_fewer)->first;
}

bool Sheet::read_line() {
  std::optional<Line> line = lines_.size() <= most_lines ? reader_.next() : std::nullopt;
  if (!line) return false;
  line->text = texts_.emplace_back(line->text);
  rows_.emplace_back(name_, lines_.emplace_back(*line));
  return true;
}

}  // namespace sliding_block
