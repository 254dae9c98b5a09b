#include "search/exact/saved_notes.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "search/exact/recursion.h"
#include "search/heuristics/hole_database.h"

namespace sliding_block {
namespace {

// The greatest value of each number of a note.
struct NoteForm {
  std::vector<Word> most{};  // of the numbers that it must begin with
  Word most_of_rest = 0;
  std::size_t longest = most.size();
};

bool has_form(const Checkpoint::Numbers& note, const NoteForm& form) {
  if (note.size() < form.most.size() || note.size() > form.longest) return false;
  for (std::size_t i = 0; i < note.size(); ++i) {
    if (note[i] > (i < form.most.size() ? form.most[i] : form.most_of_rest)) return false;
  }
  return true;
}

std::map<std::string, NoteForm> note_forms(const Problem& problem) {
  constexpr Word any = UINT64_MAX;
  constexpr Word moves = no_maximum / 2;
  constexpr Word count = Word{1} << 60;
  const auto list_of = [](Word most) { return NoteForm{{}, most, SIZE_MAX}; };
  return {
      // Every search.
      {"bound", {{moves}}},                          // no solution has fewer moves
      {"distance_tables", {{mebibytes(64).count}}},  // the bytes that those may take
      {"key_capacity", {{count}}},                   // the moved pieces that a sparse key can list
      // The positions on disk: see disk_deepening.h.
      {"start", list_of(any)},          // its key, and then its h
      {"bucket", {{1, moves, moves}}},  // whose turn it is: the sweep, f and g
      {"first_key", list_of(any)},      // of the rest of that bucket
      {"sizes", list_of(count)},        // the closed positions, by iteration
      {"fewest", {{}, moves, 1}},       // once a solved position has been found
      // Their heuristic: see growing_heuristic.h.
      {"patterns", list_of(count)},
      {"hole_pattern", list_of(count)},
      {"schedule", {{count, any, any, any}}},
      {"gain_of_holes", {{moves}}},
      // The result of a census's first sweep.
      {"by_distance", list_of(count)},
      {"solved", {{count}}},
      // IDA*: see ida_star.cpp.
      {"iteration", {{moves, count}}},
      {"branch", list_of(problem.floor.spots() - 1)},
  };
}

// No kind may count twice in an additive set.
bool are_patterns_of(const Problem& problem, const PatternSets& sets) {
  return std::all_of(sets.begin(), sets.end(), [&](const std::vector<Pattern>& set) {
    std::set<KindId> seen;
    const auto is_new = [&](KindId kind) {
      return index_of(kind) < problem.kinds.size() && seen.insert(kind).second;
    };
    return std::all_of(set.begin(), set.end(), [&](const Pattern& pattern) {
      return std::all_of(pattern.begin(), pattern.end(), is_new);
    });
  });
}

void check_heuristic(const Checkpoint& checkpoint, const Problem& problem) {
  const PatternSets patterns = patterns_in(checkpoint, "patterns");
  checkpoint.require(are_patterns_of(problem, patterns), "patterns");
  const PatternSets holes = patterns_in(checkpoint, "hole_pattern");
  const Checkpoint::Numbers schedule = checkpoint.note("schedule");
  checkpoint.require(!schedule.empty() || (patterns.empty() && holes.empty()), "schedule");

  const Word spaces_left = schedule.empty() ? UINT64_MAX : schedule.back();
  if (holes.empty() && spaces_left == UINT64_MAX) return;
  const std::vector<HoleSpace> spaces = hole_spaces_of(problem);
  const auto is_saved = [&](const HoleSpace& space) {
    return holes == PatternSets{{space.pattern()}};
  };
  checkpoint.require(holes.empty() || std::any_of(spaces.begin(), spaces.end(), is_saved),
                     "hole_pattern");
  checkpoint.require(spaces_left == UINT64_MAX || spaces_left <= spaces.size(), "schedule");
}

}  // namespace

void check_saved_notes(const Checkpoint& checkpoint, const Problem& problem) {
  const std::map<std::string, NoteForm> forms = note_forms(problem);
  for (const auto& [name, numbers] : checkpoint.notes())
    checkpoint.require(forms.contains(name) && has_form(numbers, forms.at(name)), name);
  checkpoint.require(checkpoint.note("key_capacity") != Checkpoint::Numbers{0}, "key_capacity");
  checkpoint.require(checkpoint.note("branch").size() % 2 == 0, "branch");
  check_heuristic(checkpoint, problem);
}

Checkpoint::Numbers note_of(const PatternSets& sets) {
  Checkpoint::Numbers note;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (const Pattern& pattern : sets[set]) {
      note.insert(note.end(), {set, pattern.size()});
      for (const KindId kind : pattern) note.push_back(index_of(kind));
    }
  }
  return note;
}

PatternSets patterns_in(const Checkpoint& checkpoint, const std::string& name) {
  const Checkpoint::Numbers note = checkpoint.note(name);
  PatternSets sets;
  for (std::span rest(note); !rest.empty(); rest = rest.subspan(2 + rest[1])) {
    checkpoint.require(rest.size() > 2 && rest[0] <= sets.size() && rest[0] + 1 >= sets.size() &&
                           rest[1] > 0 && rest[1] <= rest.size() - 2,
                       name);
    sets.resize(rest[0] + 1);
    Pattern& pattern = sets.back().emplace_back();
    for (const Word kind : rest.subspan(2, rest[1]))
      pattern.push_back(static_cast<KindId>(std::min<Word>(kind, INT32_MAX)));
  }
  return sets;
}

}  // namespace sliding_block
