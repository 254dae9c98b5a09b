#include "command/options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sliding_block.h"
#include "system/bytes.h"
#include "system/text.h"

namespace sliding_block {
namespace {

constexpr std::array all_block_forms{BlockForm::Size, BlockForm::Corners};
constexpr std::array all_output_kinds{OutputKind::Frames, OutputKind::Moves, OutputKind::Short,
                                      OutputKind::Json,   OutputKind::Svg,   OutputKind::Html};

constexpr std::array all_searches{Search::Fast, Search::Plain};
constexpr std::string_view name_of(Search search) {
  return search == Search::Fast ? "fast" : "plain";
}

constexpr std::array all_heuristics{HeuristicChoice::Auto, HeuristicChoice::None,
                                    HeuristicChoice::Distance, HeuristicChoice::Patterns};
constexpr std::string_view name_of(HeuristicChoice choice) {
  constexpr std::array<std::string_view, 4> names{"auto", "none", "distance", "patterns"};
  return names[static_cast<std::size_t>(choice)];
}

// The value of one option

// The Levenshtein distance: the fewest letters to insert, delete or replace to turn the word into
// the name. This is the usual dynamic program, keeping one row of its table at a time.
std::size_t edit_distance(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : word) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t by_replacing = diagonal + (letter == name[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({by_replacing, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// Returns "; did you mean X?" for the name that is most like the word, or "" if none is like it.
std::string suggestion(std::string_view word, std::span<const std::string_view> names) {
  const std::string typed = lower_case(word);
  // A name is near enough if it is fewer edits away than this, or than half the word's length.
  constexpr std::size_t too_many_edits = 3;
  std::size_t least = std::max(too_many_edits, typed.size() / 2);
  std::string_view nearest;
  for (const std::string_view name : names) {
    const bool is_abbreviation = typed.size() > 1 && name.starts_with(typed);
    const std::size_t distance = is_abbreviation ? 1 : edit_distance(typed, name);
    if (distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest.empty() ? "" : "; did you mean " + std::string(nearest) + "?";
}

struct Quantity {
  double amount = 0;
  std::string unit;  // in lower case
};

// Splits text such as "1.5G" into a number and a unit. Returns nothing unless the number is above
// zero.
std::optional<Quantity> quantity_in(std::string_view text) {
  double digits = 0;
  std::optional<double> divisor;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.front() == '.' && !divisor) {
      divisor = 1;
    } else if (is_digit(text.front())) {
      digits = digits * 10 + (text.front() - '0');
      if (divisor) *divisor *= 10;
    } else {
      break;
    }
  }
  const double amount = digits / divisor.value_or(1);
  if (!std::isnormal(amount)) return std::nullopt;
  return Quantity{amount, lower_case(text)};
}

std::optional<double> bytes_in(const Quantity& quantity) {
  // A number without a unit counts bytes. A small one is rejected, since its unit was probably
  // forgotten.
  if (quantity.unit.empty() && quantity.amount >= mebibytes(1).count) return quantity.amount;
  double bytes = quantity.amount;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    bytes *= 1024;
    for (const char* ending : {"", "b", "ib"}) {
      if (quantity.unit == prefix + ending) return bytes;
    }
  }
  return std::nullopt;
}

// The text that was given for one option. Each conversion throws a UsageError that says what the
// option accepts.
struct OptionValue {
  std::string_view option;
  std::string_view text;

  int as_count(int least, int most) const;
  std::optional<int> as_count_or(std::string_view word) const;  // nothing if the text is `word`
  std::pair<int, int> as_range() const;
  Seed as_seed() const;
  Seconds as_seconds() const;
  Bytes as_bytes() const;
  std::string as_rule() const;
  std::string as_moves() const;
  std::string as_folder() const;

  // Returns the choice whose `name_of` equals the text.
  template <class Enum, std::size_t Count>
  Enum as_one_of(const std::array<Enum, Count>& choices) const {
    std::array<std::string_view, Count> names;
    for (std::size_t i = 0; i < Count; ++i) names[i] = name_of(choices[i]);
    return choices[index_among(names)];
  }

 private:
  std::size_t index_among(std::span<const std::string_view> names) const;
  [[noreturn]] void refuse(const std::string& wanted, const std::string& hint = {}) const;
};

int OptionValue::as_count(int least, int most) const {
  const std::optional<int> count = count_in(text);
  if (!count || *count < least || *count > most) {
    refuse("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *count;
}

std::optional<int> OptionValue::as_count_or(std::string_view word) const {
  const std::optional<int> count = count_in(text);
  if (!count && text != word)
    refuse("a number of moves, or " + std::string(word), suggestion(text, std::array{word}));
  return count;
}

std::pair<int, int> OptionValue::as_range() const {
  constexpr std::string_view dots = "..";
  const std::size_t middle = text.find(dots);
  const std::optional<int> least = count_in(text.substr(0, middle));
  const std::optional<int> most =
      middle == std::string_view::npos ? least : count_in(text.substr(middle + dots.size()));
  if (!least || !most || *least < 1 || *most < *least)
    refuse("a number of moves from 1 up, a range such as 8..30, or hardest");
  return {*least, *most};
}

Seed OptionValue::as_seed() const {
  std::uint64_t seed = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, seed);
  if (error != std::errc{} || stop != end)
    refuse("a whole number from 0 to " + std::to_string(UINT64_MAX));
  return Seed{seed};
}

Seconds OptionValue::as_seconds() const {
  constexpr double most = 1e9;  // small enough not to overflow a 64-bit count of nanoseconds
  const std::optional<Quantity> time = quantity_in(text);
  if (!time || !(time->unit.empty() || time->unit == "s") || time->amount > most) {
    refuse("a number of seconds above 0 and up to a billion, such as 60 or 0.5");
  }
  return Seconds(time->amount);
}

Bytes OptionValue::as_bytes() const {
  constexpr auto most = static_cast<double>(std::numeric_limits<std::size_t>::max());
  const std::optional<Quantity> quantity = quantity_in(text);
  const std::optional<double> bytes = quantity ? bytes_in(*quantity) : std::nullopt;
  if (!bytes || *bytes < 1 || *bytes >= most) {
    refuse("an amount with the unit K, M, G or T, such as 512M or 1.5G");
  }
  return {static_cast<std::size_t>(*bytes)};
}

// The reader judges the rule itself.
std::string OptionValue::as_rule() const {
  if (text.find_first_not_of(' ') == std::string_view::npos || text.starts_with('-'))
    refuse("a rule in quotes, such as 'goal: X right'");
  return std::string(text);
}

// The text may be empty, as at the start of a game, but must be there.
std::string OptionValue::as_moves() const {
  if (text.data() == nullptr || text.starts_with('-')) refuse("moves in quotes, such as 'cD bR'");
  return std::string(text);
}

std::string OptionValue::as_folder() const {
  if (text.empty() || text.starts_with('-')) refuse("the name of a folder");
  return std::string(text);
}

std::size_t OptionValue::index_among(std::span<const std::string_view> names) const {
  const auto place = std::find(names.begin(), names.end(), text);
  if (place != names.end()) return place - names.begin();
  std::string list(names.front());
  for (const std::string_view name : names.subspan(1)) {
    list += (name == names.back() ? " or " : ", ") + std::string(name);
  }
  refuse(list, suggestion(text, names));
}

void OptionValue::refuse(const std::string& wanted, const std::string& hint) const {
  const std::string found = text.empty() ? "" : ", not " + quote(text) + hint;
  throw UsageError(std::string(option) + " needs " + wanted + found);
}

// The command line

constexpr int most_threads = 1024;
constexpr int most_results = 1'000'000;  // solutions, or new puzzles

enum class For : std::uint8_t {
  Both,
  Solver,
  Tester,
  Process,  // the solver, unless it runs as a library
};
enum class Takes : std::uint8_t {
  Nothing,
  Value,
  Values,  // one each time that the option is given
};

struct Option {
  std::string_view name;
  For programs{};
  Takes takes{};
  void (*apply)(Options&, const OptionValue&) = nullptr;

  bool is_for(Program program) const {
    return programs == For::Both || (programs == For::Tester) == (program == Program::Tester);
  }
};

// Every option: its name, the programs that accept it, whether it takes a value, and what it sets.
constexpr auto all_options = std::to_array<Option>({
    {"-maximum_moves", For::Both, Takes::Value,
     [](auto& options, auto& value) {
       options.question.maximum_moves = value.as_count(0, std::numeric_limits<MoveCount>::max());
     }},
    {"-metric", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.question.metric = value.as_one_of(all_metrics); }},
    {"-blocks", For::Both, Takes::Value,
     [](auto& options, auto& value) {
       options.reading.block_form = value.as_one_of(all_block_forms);
     }},
    {"-interchangeable", For::Both, Takes::Nothing,
     [](auto& options, auto&) { options.reading.interchangeable = true; }},
    {"-lengthwise", For::Both, Takes::Nothing,
     [](auto& options, auto&) { options.reading.lengthwise = true; }},
    {"-goal", For::Both, Takes::Value,
     [](auto& options, auto& value) {
       options.reading.number_goal = value.as_one_of(all_number_goals);
     }},
    {"-rule", For::Both, Takes::Values,
     [](auto& options, auto& value) { options.reading.rules.push_back(value.as_rule()); }},
    {"-after", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.after = value.as_moves(); }},
    {"-threads", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.limits.threads = value.as_count(1, most_threads); }},
    {"-memory_limit", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.limits.memory = value.as_bytes(); }},
    {"-time_limit", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.limits.time = value.as_seconds(); }},
    {"-help", For::Both, Takes::Nothing,
     [](auto& options, auto&) { options.request = Request::Help; }},
    {"-version", For::Both, Takes::Nothing,
     [](auto& options, auto&) { options.request = Request::Version; }},
    {"-output", For::Both, Takes::Value,
     [](auto& options, auto& value) { options.output = value.as_one_of(all_output_kinds); }},
    {"-any", For::Solver, Takes::Nothing,
     [](auto& options, auto&) { options.question.aim = Aim::Any; }},
    {"-improve", For::Solver, Takes::Value,
     [](auto& options, auto& value) {
       options.question.aim = Aim::Any;
       options.question.improve_for = value.as_seconds();
     }},
    {"-search", For::Solver, Takes::Value,
     [](auto& options, auto& value) { options.question.search = value.as_one_of(all_searches); }},
    {"-heuristic", For::Solver, Takes::Value,
     [](auto& options, auto& value) { options.question.heuristic = value.as_one_of(all_heuristics); }},
    {"-show", For::Solver, Takes::Nothing, [](auto& options, auto&) { options.show = true; }},
    {"-batch", For::Solver, Takes::Nothing, [](auto& options, auto&) { options.batch = true; }},
    {"-census", For::Solver, Takes::Nothing, [](auto& options, auto&) { options.census = true; }},
    {"-scramble", For::Solver, Takes::Value,
     [](auto& options, auto& value) {
       options.scramble = true;
       options.scramble_request.fewest = value.as_count_or("hardest");
     }},
    {"-seed", For::Solver, Takes::Value,
     [](auto& options, auto& value) { options.scramble_request.seed = options.set_request.seed = value.as_seed(); }},
    {"-all_starts", For::Solver, Takes::Nothing,
     [](auto& options, auto&) { options.starts = options.scramble_request.starts = Starts::All; }},
    {"-solutions", For::Solver, Takes::Value,
     [](auto& options, auto& value) { options.solutions = value.as_count(1, most_results); }},
    {"-explain", For::Solver, Takes::Nothing, [](auto& options, auto&) { options.explain = true; }},
    {"-generate", For::Solver, Takes::Value,
     [](auto& options, auto& value) {
       options.generate = true;
       options.set_request.count = value.as_count(1, most_results);
     }},
    {"-moves", For::Solver, Takes::Value,
     [](auto& options, auto& value) {
       SetRequest& set = options.set_request;
       set.hardest = value.text == "hardest";
       if (!set.hardest) std::tie(set.least, set.most) = value.as_range();
     }},
    {"-same_pieces", For::Solver, Takes::Nothing,
     [](auto& options, auto&) { options.set_request.same_pieces = true; }},
    {"-unique", For::Solver, Takes::Nothing,
     [](auto& options, auto&) { options.set_request.unique = true; }},
    {"-into", For::Process, Takes::Value,
     [](auto& options, auto& value) { options.folder = value.as_folder(); }},
    {"-checkpoint", For::Process, Takes::Value,
     [](auto& options, auto& value) { options.checkpoint = value.as_folder(); }},
    {"-animate", For::Process, Takes::Nothing,
     [](auto& options, auto&) { options.animate = true; }},
    {"-stats", For::Solver, Takes::Nothing, [](auto& options, auto&) { options.stats = true; }},
    {"-fewest", For::Tester, Takes::Nothing, [](auto& options, auto&) { options.fewest = true; }},
    {"-strict", For::Tester, Takes::Nothing, [](auto& options, auto&) { options.strict = true; }},
});

// Converts another spelling of an option, such as "--maximum-moves", to the one in the table.
std::string standard_spelling(std::string_view word) {
  std::string name(word.substr(word.starts_with("--") ? 1 : 0));
  std::replace(name.begin() + 1, name.end(), '-', '_');
  return name == "-h" ? "-help" : name;
}

class OptionParser {
 public:
  explicit OptionParser(const CommandLine& line) : program_(line.program), rest_(line.arguments) {
    options_.files = line.texts;
  }

  Options parse() && {
    while (!rest_.empty() && options_.request == Request::Work) read_argument();
    if (options_.request == Request::Work) {
      check_files();
      options_.reading.needs_goal = !options_.show;
      check_conflicts();
    }
    return std::move(options_);
  }

 private:
  std::string_view take_argument() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  void read_argument() {
    const std::string_view word = take_argument();
    if (word == "--") {
      while (!rest_.empty()) add_file(take_argument());
    } else if (word.starts_with('-') && word != standard_input) {
      read_option(word);
    } else {
      add_file(word);
    }
  }

  void add_file(std::string_view name) {
    const std::string file(name);
    if (program_ == Program::Library)
      throw UsageError(quote(file) + " is not an option, and the library opens no files" +
                       hint_for_stray_word(file, options_));
    options_.files.push_back({file});
  }

  void read_option(std::string_view word) {
    const std::size_t equals = word.find('=');
    const Option& option = find_option(word.substr(0, equals));
    OptionValue value{option.name, {}};
    if (equals != std::string_view::npos) {
      if (option.takes == Takes::Nothing) {
        throw UsageError(std::string(option.name) + " takes no value, but got " + quote(word));
      }
      value.text = word.substr(equals + 1);
    } else if (option.takes != Takes::Nothing && !rest_.empty()) {
      value.text = take_argument();
    }
    option.apply(options_, value);
    const std::optional<std::string_view> earlier = given(option.name);
    if (option.takes != Takes::Values && earlier && *earlier != value.text) {
      throw UsageError(std::string(option.name) + " is given twice, as " + quote(*earlier) +
                       " and as " + quote(value.text) + "; keep one");
    }
    given_.push_back(value);
  }

  const Option& find_option(std::string_view word) const {
    const std::string name = standard_spelling(word);
    std::vector<std::string_view> others;
    for (const Option& option : all_options) {
      const bool is_accepted = option.is_for(program_);
      if (option.name == name && option.programs == For::Process && program_ == Program::Library)
        throw UsageError(name + " needs a folder or a terminal, so only the program has it");
      if (option.name == name && is_accepted) return option;
      if (option.name == name) {
        const Program other = program_ == Program::Tester ? Program::Solver : Program::Tester;
        throw UsageError(name + " is an option of " + std::string(name_of(other)) + " only");
      }
      if (is_accepted) others.push_back(option.name);
    }
    throw UsageError("unknown option " + quote(word) + suggestion(name, others));
  }

  // Returns the option's value if it has been given. An option that takes no value has an empty
  // one.
  std::optional<std::string_view> given(std::string_view name) const {
    for (const OptionValue& value : given_) {
      if (value.option == name) return value.text;
    }
    return std::nullopt;
  }

  void check_files() const {
    const std::vector<Input>& files = options_.files;
    const std::string wanted = "give one puzzle file, or the block files INIT and GOAL";
    if (files.empty()) throw UsageError("no puzzle is named; " + wanted);
    const std::vector<std::string>& rules = options_.reading.rules;
    const auto is_cut_off = [](const std::string& rule) { return rule.ends_with(':'); };
    if (files.size() > 1 && std::any_of(rules.begin(), rules.end(), is_cut_off))
      throw UsageError("-rule needs its whole rule in quotes, such as 'goal: X right'");
    if (files.size() > 2 && !options_.batch) {
      throw UsageError(quote(files[2].name) + " is a third file; " + wanted +
                       (program_ == Program::Solver ? ", or -batch" : "") +
                       hint_for_stray_word(files[2].name, options_));
    }

    const auto is_piped = [](const Input& file) {
      return !file.text && file.name == standard_input;
    };
    const auto piped = std::count_if(files.begin(), files.end(), is_piped);
    if (piped > 0 && program_ == Program::Tester) {
      throw UsageError("standard input holds the solution, so the puzzle must be in a file");
    }
    if (piped > 1)
      throw UsageError(std::string("only one of ") +
                       (options_.batch ? "the files" : "INIT and GOAL") + " can be standard input");
  }

  // Throws UsageError if `option` is given together with one of the `others`, or with one of the
  // `outputs`. The `reason` says what the option does, for the message.
  void forbid_together(std::string_view option, std::string_view reason,
                       std::initializer_list<std::string_view> others,
                       std::initializer_list<OutputKind> outputs) const {
    if (!given(option)) return;
    const std::string cause =
        std::string(option) + ' ' + std::string(reason) + ", so it cannot go with ";
    for (const std::string_view other : others) {
      if (given(other)) throw UsageError(cause + std::string(other));
    }
    if (options_.output && std::count(outputs.begin(), outputs.end(), options_.output) > 0)
      throw UsageError(cause + "-output " + std::string(name_of(*options_.output)));
  }

  // Throws UsageError if `option` is given without one of those that it `serves`.
  void require_with(std::string_view option, std::string_view reason,
                    std::initializer_list<std::string_view> serves) const {
    const auto is_given = [&](std::string_view name) { return given(name).has_value(); };
    if (!given(option) || std::any_of(serves.begin(), serves.end(), is_given)) return;
    std::string list;
    for (const std::string_view name : serves)
      list += (list.empty() ? "" : " or ") + std::string(name);
    throw UsageError(std::string(option) + ' ' + std::string(reason) + ", so it needs " + list);
  }

  void check_studies() const {
    using enum OutputKind;
    const auto check = [&](std::string_view study, std::string_view reason,
                           std::initializer_list<std::string_view> others,
                           std::initializer_list<OutputKind> outputs) {
      forbid_together(study, reason, {"-any", "-improve", "-search", "-show", "-animate"}, outputs);
      forbid_together(study, reason, others, {});
    };
    check("-census", "counts all positions",
          {"-maximum_moves", "-scramble", "-generate", "-solutions"}, {Frames, Moves, Short});
    check("-scramble", "prints a puzzle file",
          {"-maximum_moves", "-batch", "-generate", "-solutions"},
          {Frames, Moves, Short, Svg, Html});
    check("-generate", "makes new puzzles", {"-maximum_moves", "-batch", "-solutions", "-after"},
          {Frames, Moves, Short, Svg, Html});
    check("-solutions", "lists shortest solutions", {"-batch"}, {Frames, Moves, Svg, Html});
    check("-explain", "says why one puzzle is as hard as it is",
          {"-batch", "-census", "-scramble", "-generate", "-solutions", "-checkpoint"},
          {Frames, Moves, Short});

    require_with("-same_pieces", "says which new puzzles to make", {"-generate"});
    require_with("-unique", "says which new puzzles to keep", {"-generate"});
    require_with("-seed", "picks among new puzzles", {"-scramble", "-generate"});
    require_with("-all_starts", "says which starts to study", {"-census", "-scramble"});
    require_with("-into", "names a folder for new puzzles", {"-generate"});
    if (given("-moves") && !options_.generate)
      throw UsageError(
          "-moves is for -generate; to allow at most so many moves, give -maximum_moves");
    if (options_.generate && !given("-moves"))
      throw UsageError("-generate needs the puzzles' moves, such as -moves 8..30");
    if (options_.set_request.hardest && !options_.limits.time)
      throw UsageError("-moves hardest searches until its time is up, so it needs -time_limit");
    if (options_.generate && !options_.folder && options_.output != Json)
      throw UsageError("-generate needs -into and a folder for the puzzles, or -output json");
  }

  void check_conflicts() const {
    using enum OutputKind;
    forbid_together("-show", "does not solve",
                    {"-animate", "-any", "-improve", "-search", "-stats"}, {Moves, Short});
    forbid_together("-animate", "plays in the terminal", {}, {Moves, Short, Json, Svg, Html});
    forbid_together("-batch", "takes many puzzles", {"-animate", "-after"}, {});
    if (!options_.show) {
      forbid_together("-batch", "prints one line for each puzzle", {},
                      {Frames, Moves, Short, Svg, Html});
    } else if (options_.batch && options_.output != Svg && options_.output != Html) {
      throw UsageError("-batch with -show draws one sheet, so it needs -output svg or html");
    }
    check_studies();
    forbid_together("-checkpoint", "keeps one search for the fewest moves, or one census",
                    {"-any", "-improve", "-show", "-batch", "-scramble", "-generate", "-solutions",
                     "-all_starts"},
                    {});
    if (options_.checkpoint && options_.question.search == Search::Plain)
      throw UsageError(
          "-search plain keeps everything in memory, so it cannot go with -checkpoint");
    if (options_.question.heuristic != HeuristicChoice::Auto) {
      forbid_together("-heuristic", "compares searches for the fewest moves",
                      {"-any", "-improve", "-show", "-census", "-scramble", "-generate"}, {});
      if (options_.question.search == Search::Plain)
        throw UsageError("-search plain has no heuristic, so it cannot go with -heuristic");
    }
    if (program_ == Program::Tester && given("-output") && options_.output != Json)
      throw UsageError(
          "the tester's only -output is json; it reads frames, moves and short unasked");
    if (options_.batch) return;
    if (options_.reading.block_form && options_.files.size() != 2 && !options_.show)
      throw UsageError("-blocks is for the block format, which needs two files: INIT GOAL");
  }

  Program program_;
  std::span<const std::string> rest_;
  Options options_;
  std::vector<OptionValue> given_;
};

}  // namespace

std::string hint_for_stray_word(const std::string& word, const Options& options) {
  if (count_in(word)) return "; to allow at most so many moves, give -maximum_moves " + word;
  return options.after ? "; the moves of -after go together in quotes" : "";
}

Options parse_options(const CommandLine& line) { return OptionParser(line).parse(); }

}  // namespace sliding_block
