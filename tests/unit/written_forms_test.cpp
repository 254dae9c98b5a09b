// A puzzle reads back the same in every form and however it is saved. Every line counts, and doing
// what an error says leads back to the puzzle.
#include "support/written_forms.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "input/read_puzzle.h"
#include "support/check.h"
#include "support/reading.h"
#include "support/saved_forms.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

constexpr std::array all_sorts{Sort::Shapes,  Sort::Numbers, Sort::RushHour,
                               Sort::Klotski, Sort::Toronto, Sort::Drexel};

struct Reading {
  std::string meaning;  // or the error
  bool is_refused = false;
  std::set<std::string> notes{};  // without their line numbers

  std::string all_notes() const {
    return std::accumulate(notes.begin(), notes.end(), std::string());
  }
};

Reading reading_of(const std::vector<std::string>& texts) {
  try {
    const LoadedPuzzle loaded =
        texts.size() == 1 ? read_one_file(texts[0]) : read_blocks(texts[0], texts[1]);
    Reading reading{summary(loaded.puzzle)};
    for (const std::string& note : loaded.notes) reading.notes.insert(note.substr(note.find(' ')));
    return reading;
  } catch (const InputError& error) {
    return {error.what(), true};
  }
}

std::vector<std::string> texts_of(const std::vector<WrittenFile>& files) {
  std::vector<std::string> texts(files.size());
  std::transform(files.begin(), files.end(), texts.begin(),
                 [](const WrittenFile& file) { return text_of(file); });
  return texts;
}

std::string shown(const std::vector<std::string>& texts) {
  return '\n' + texts.front() + (texts.size() > 1 ? "and\n" + texts.back() : "");
}

template <class Visit>
void for_written_puzzles(int count, Visit visit) {
  Random random(1);
  for (int i = 0; i < count; ++i) {
    for (const Sort sort : all_sorts) visit(write_some(sort, random), random);
  }
}

// The row deleted, doubled, with a character less or more, and with one that is no cell.
std::vector<std::string> damaged(const std::string& row, Random& random) {
  std::size_t at = random.between(0, static_cast<int>(row.size()) - 1);
  while (row[at] == ' ') --at;
  return {"//", row + '\n' + row, std::string(row).erase(at, 1),
          std::string(row).insert(at, 1, row[at]), std::string(row).replace(at, 1, 1, '?')};
}

// A digit becomes the next one, and any other character one that means nothing.
std::string with_a_change(std::string line, Random& random) {
  std::size_t at = random.between(0, static_cast<int>(line.size()) - 1);
  while (at > 0 && (is_separator(line[at]) || line[at] == '\n')) --at;
  line[at] = is_digit(line[at]) ? static_cast<char>('0' + (line[at] - '0' + 1) % 10) : '?';
  return line;
}

std::string quoted_after(const std::string& message, const std::string& words) {
  const std::size_t first = message.find(words + " '") + words.size() + 2;
  return message.substr(first, message.find('\'', first) - first);
}

// Does what the error says to the file, as a user would. Returns which advice that was.
std::string follow_advice(const std::string& error, std::string& text) {
  std::size_t first = 0;
  for (int line = std::stoi(error.substr(error.find(':') + 1)); line > 1; --line)
    first = text.find('\n', first) + 1;
  const std::size_t length = text.find('\n', first) - first;
  const auto says = [&](const char* words) { return error.find(words) != std::string::npos; };
  if (says("so write '"))
    return text.replace(first, length, quoted_after(error, "so write")), "header";
  if (says("part the numbers with spaces")) return text = replaced(text, "-", " "), "spaces";
  if (says("write 0 or _ for the blank")) return text = replaced(text, "\t", "0"), "blank";
  if (says("with //")) return text.insert(first, "//"), "comment";
  return "none";
}

// The file with one of the slips that people make, or nothing if this one cannot happen in it.
std::optional<std::string> with_a_slip(const WrittenPuzzle& written, Sort sort, Random& random) {
  WrittenFile file = written.files.front();
  const auto is_row = [](const WrittenLine& line) { return line.is_row; };
  const auto first_row = std::find_if(file.begin(), file.end(), is_row);
  if (written.files.size() > 1 || first_row == file.end() || written.is_aligned)
    return std::nullopt;
  const std::optional<Size> size = size_in(file[0].text);
  const bool is_plain = is_true_of_all(file, is_row) && file.size() > 2 &&
                        file[0].text.find('-') == std::string::npos;
  if (random.one_in(3)) {
    file.insert(random.one_in(2) ? first_row + 1 : file.end(),
                {"% this line is only meant as a remark for people"});
  } else if (sort == Sort::Shapes && size && size->width != size->height) {
    file[0].text = width_and_height(transposed(*size));
  } else if (sort == Sort::Numbers && is_plain && text_of(file).find('-') == std::string::npos &&
             random.one_in(2)) {
    return replaced(text_of(file), " ", "-");
  } else if (sort == Sort::Numbers && is_plain &&
             std::count_if(written.plain.begin(), written.plain.end(),
                           [](char c) { return c == '_'; }) == 2 &&
             fields_in(file[0].text).size() > 2 &&
             std::cmp_equal(file.size(), size_in(written.plain.substr(0, 3))->height)) {
    return replaced(text_of(file), "_", "\t");
  } else {
    return std::nullopt;
  }
  return text_of(file);
}

}  // namespace

TEST(every_line_counts_or_is_quoted_as_a_title) {
  int lines = 0;
  int titles = 0;
  for_written_puzzles(300, [&](const WrittenPuzzle& written, Random& random) {
    std::vector<WrittenFile> files = written.files;
    if (random.one_in(2)) files[0].insert(files[0].begin(), {{"A puzzle of my own making"}, {""}});
    const Reading clean = reading_of(texts_of(files));
    const Context as_written(shown(texts_of(files)) + clean.meaning);
    CHECK(!clean.is_refused);
    for (WrittenFile& file : files) {
      for (WrittenLine& line : file) {
        const std::string text = line.text;
        if (text.empty() || text.starts_with("//") || text.starts_with("# goal")) continue;
        std::vector<std::string> others{with_a_change(text, random)};
        if (!line.is_spare) others.emplace_back("//");
        for (const std::string& other : others) {
          line.text = other;
          const Context context(shown(texts_of(files)) + "which had the line " + text);
          const Reading reading = reading_of(texts_of(files));
          const std::string notes = clean.all_notes() + reading.all_notes();
          const auto is_title = [&](const std::string& one) {
            return notes.find(quote(trimmed(one.substr(0, one.find('\n')))) +
                              " is taken as a title") != std::string::npos;
          };
          // The manual says that these are not read: the number of cars, the numbers round a board
          // on one line, and what stands round the words of a caption.
          const bool is_unread = notes.find("number of cars is not checked") != std::string::npos ||
                                 text.ends_with(" 345") || caption_in(other) != Caption::None;
          CHECK(reading.meaning != clean.meaning || is_title(text) || is_title(other) ||
                (is_unread && (line.is_spare || text.ends_with(" 345"))));
          titles += is_title(text) ? 1 : 0;
          ++lines;
        }
        line.text = text;
      }
    }
  });
  CHECK(lines > 10'000 && titles > 1000);
}

TEST(doing_what_an_error_says_gives_the_puzzle_that_was_meant) {
  std::map<std::string, int> followed;
  Random random(2);
  for (int i = 0; i < 6000; ++i) {
    const Sort sort = all_sorts[i % all_sorts.size()];
    const WrittenPuzzle written = write_some(sort, random);
    std::optional<std::string> text = with_a_slip(written, sort, random);
    if (!text) continue;
    const std::string meaning = reading_of(texts_of(written.files)).meaning;
    Reading reading = reading_of({*text});
    const Context context(*text + reading.meaning);
    if (reading.is_refused) {
      ++followed[follow_advice(reading.meaning, *text)];
      reading = reading_of({*text});
    }
    CHECK_EQUAL(reading.meaning, meaning);
  }
  for (const char* advice : {"header", "spaces", "blank", "comment"}) {
    const Context context(advice);
    CHECK(followed[advice] > 0);
  }
}

TEST(every_form_reads_back_however_it_is_saved) {
  for_written_puzzles(300, [](const WrittenPuzzle& written, Random& random) {
    const std::string meaning = summary(
        read_one_file(written.plain, {.interchangeable = written.is_interchangeable}).puzzle);
    const std::vector<std::string> clean = texts_of(written.files);
    const Context context(shown(clean));
    CHECK_EQUAL(reading_of(clean).meaning, meaning);

    std::vector<std::string> texts = clean;
    std::string& one = texts[random.between(0, static_cast<int>(texts.size()) - 1)];
    for (const SavedForm& form : saved_forms(one)) {
      const Context saved(form.name);
      one = form.bytes;
      const Reading reading = reading_of(texts);
      if (written.is_aligned && reading.meaning != meaning && form.name != "CRLF") {
        // The saving has moved the mark.
        CHECK_CONTAINS(reading.is_refused ? reading.meaning : reading.all_notes(), "the exit");
      } else {
        CHECK_EQUAL(reading.meaning, meaning);
      }
    }
  });
}

TEST(a_damaged_row_is_refused_or_earns_a_new_note) {
  int refused = 0;
  int noted = 0;
  for_written_puzzles(300, [&](const WrittenPuzzle& written, Random& random) {
    const Reading clean = reading_of(texts_of(written.files));
    std::vector<WrittenFile> files = written.files;
    for (WrittenFile& file : files) {
      for (WrittenLine& line : file) {
        const std::string row = line.text;
        for (const std::string& damage :
             line.is_row ? damaged(row, random) : std::vector<std::string>()) {
          line.text = damage;
          const Context context(shown(texts_of(files)) + "which had the row " + row);
          const Reading reading = reading_of(texts_of(files));
          refused += reading.is_refused ? 1 : 0;
          // Among words, a character less or more just makes another name.
          const bool is_renamed = damage.size() != row.size() && damage.size() + 1 >= row.size() &&
                                  damage.size() <= row.size() + 1 &&
                                  row.find(' ') != std::string::npos;
          if (reading.is_refused || reading.meaning == clean.meaning || is_renamed) continue;
          CHECK(!std::includes(clean.notes.begin(), clean.notes.end(), reading.notes.begin(),
                               reading.notes.end()));
          ++noted;
        }
        line.text = row;
      }
    }
  });
  CHECK(refused > 10 * noted && noted > 100);
}
