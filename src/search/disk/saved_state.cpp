#include "search/disk/saved_state.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "search/heuristics/distances.h"
#include "search/heuristics/hole_database.h"
#include "search/heuristics/projection.h"

namespace sliding_block {
namespace {

// The greatest values that the numbers may have.
constexpr Word any_word = UINT64_MAX;
constexpr Word any_moves = no_maximum / 2;
constexpr Word any_count = Word{1} << 60;

// Hands out the lines of a manifest, and checks each of them.
class ManifestReader {
 public:
  explicit ManifestReader(const Checkpoint& checkpoint)
      : checkpoint_(checkpoint), left_(checkpoint.lines()) {}

  // A line of any length. One that is missing counts as empty.
  Checkpoint::Numbers list(const std::string& name, Word most) {
    Checkpoint::Numbers numbers = std::move(left_[name]);
    left_.erase(name);
    require(std::all_of(numbers.begin(), numbers.end(), [&](Word n) { return n <= most; }), name);
    return numbers;
  }

  // A line that is empty, or else has one number for each of these limits.
  Checkpoint::Numbers tuple(const std::string& name, const Checkpoint::Numbers& most) {
    Checkpoint::Numbers numbers = list(name, any_word);
    require(numbers.empty() || std::equal(numbers.begin(), numbers.end(), most.begin(), most.end(),
                                          std::less_equal()),
            name);
    return numbers;
  }

  template <class Number>
  std::optional<Number> one(const std::string& name, Word most) {
    const Checkpoint::Numbers numbers = tuple(name, {most});
    return numbers.empty() ? std::nullopt : std::optional(static_cast<Number>(numbers[0]));
  }

  void require(bool is_right, const std::string& name) const {
    checkpoint_.require(is_right, name);
  }

  void require_no_more() const {
    for (const auto& [name, numbers] : left_) require(false, name);
  }

 private:
  const Checkpoint& checkpoint_;
  Checkpoint::Lines left_;
};

template <class Number>
Checkpoint::Numbers line_of(std::optional<Number> number) {
  return number ? Checkpoint::Numbers{static_cast<Word>(*number)} : Checkpoint::Numbers();
}

// For each pattern, the line has the number of its additive set, the number of its kinds, and then
// those.
Checkpoint::Numbers line_of(const PatternSets& sets) {
  Checkpoint::Numbers line;
  for (std::size_t set = 0; set < sets.size(); ++set) {
    for (const Pattern& pattern : sets[set]) {
      line.insert(line.end(), {set, pattern.size()});
      for (const KindId kind : pattern) line.push_back(index_of(kind));
    }
  }
  return line;
}

// No kind may count twice in an additive set.
PatternSets read_patterns(ManifestReader& reader, const std::string& name, const Problem& problem) {
  const Checkpoint::Numbers line = reader.list(name, any_count);
  PatternSets sets;
  std::set<std::pair<Word, Word>> seen;
  for (std::span rest(line); !rest.empty(); rest = rest.subspan(2 + rest[1])) {
    reader.require(rest.size() > 2 && rest[0] <= sets.size() && rest[0] + 1 >= sets.size() &&
                       rest[1] > 0 && rest[1] <= rest.size() - 2,
                   name);
    sets.resize(rest[0] + 1);
    Pattern& pattern = sets.back().emplace_back();
    for (const Word kind : rest.subspan(2, rest[1])) {
      reader.require(kind < problem.kinds.size() && seen.emplace(rest[0], kind).second, name);
      pattern.push_back(static_cast<KindId>(kind));
    }
  }
  return sets;
}

// The line "start" has the key and then its h, and "bucket" has the layer whose turn it is.
std::optional<Frontier> read_frontier(ManifestReader& reader) {
  Frontier frontier{.start_key = reader.list("start", any_word),
                    .first_key = reader.list("first_key", any_word),
                    .sizes = reader.list("sizes", any_count),
                    .fewest = reader.one<MoveCount>("fewest", any_moves)};
  const Checkpoint::Numbers at = reader.tuple("bucket", {1, any_moves, any_moves});
  if (at.empty()) return std::nullopt;
  frontier.at = {static_cast<Layer::Sweep>(at[0]), static_cast<MoveCount>(at[1]),
                 static_cast<MoveCount>(at[2])};
  reader.require(!frontier.start_key.empty() && frontier.start_key.back() <= any_moves, "start");
  frontier.start_h = static_cast<MoveCount>(frontier.start_key.back());
  frontier.start_key.pop_back();
  return frontier;
}

// The line "schedule" has the effort so far, the efforts at which to try each sort of database
// next, and how many hole databases are still to be tried.
std::optional<Ladder::State> read_ladder(ManifestReader& reader, const Problem& problem,
                                         Effort& effort) {
  const Checkpoint::Numbers schedule =
      reader.tuple("schedule", {any_count, any_word, any_word, any_word});
  const std::optional<MoveCount> gain = reader.one<MoveCount>("gain_of_holes", any_moves);
  const PatternSets patterns = read_patterns(reader, "patterns", problem);
  const PatternSets holes = read_patterns(reader, "hole_pattern", problem);
  reader.require(patterns.empty() || Projection::suits(problem), "patterns");
  reader.require(!schedule.empty() || (patterns.empty() && holes.empty()), "schedule");
  if (schedule.empty()) return std::nullopt;

  effort = schedule[0];
  Ladder::State ladder{{schedule[1], schedule[2], {}, gain}, patterns};
  const std::vector<HoleSpace> spaces = hole_spaces_of(problem);
  if (schedule[3] != any_word) {
    reader.require(schedule[3] <= spaces.size(), "schedule");
    ladder.schedule.hole_spaces_left = schedule[3];
  }
  for (const HoleSpace& space : spaces) {
    if (holes == PatternSets{{space.pattern()}}) ladder.hole_pattern = space.pattern();
  }
  reader.require(holes.empty() == ladder.hole_pattern.empty(), "hole_pattern");
  return ladder;
}

// The line "branch" has the spots from and to which each move goes.
std::optional<Bookmark> read_bookmark(ManifestReader& reader, const Floor& floor) {
  const Checkpoint::Numbers iteration = reader.tuple("iteration", {any_moves, any_count});
  const Checkpoint::Numbers spots = reader.list("branch", floor.spots() - 1);
  reader.require(spots.size() % 2 == 0, "branch");
  if (iteration.empty()) return std::nullopt;
  Bookmark bookmark{static_cast<MoveCount>(iteration[0]), iteration[1]};
  for (std::size_t i = 0; i < spots.size(); i += 2)
    bookmark.moves.push_back({floor.cell_at(Spot(spots[i])), floor.cell_at(Spot(spots[i + 1]))});
  return bookmark;
}

}  // namespace

SavedState::SavedState(Checkpoint& folder, const Problem& problem, const Resources& resources)
    : checkpoint(folder), floor_(problem.floor) {
  ManifestReader reader(checkpoint);
  distance_room = {reader.one<std::size_t>("distance_tables", most_for_distances.count)
                       .value_or(room_for_distances(resources).count)};
  key_capacity = reader.one<std::size_t>("key_capacity", std::min<Word>(any_count, SIZE_MAX / 4))
                     .value_or(resources.tuning.iterations.key_capacity);
  reader.require(key_capacity > 0, "key_capacity");
  bound = reader.one<MoveCount>("bound", any_moves);
  frontier = read_frontier(reader);
  reader.require(frontier || !checkpoint.has_records(), "bucket");
  ladder = read_ladder(reader, problem, effort);
  bookmark = read_bookmark(reader, floor_);

  Checkpoint::Numbers by_distance = reader.list("by_distance", any_count);
  const std::optional<PositionCount> solved = reader.one<PositionCount>("solved", any_count);
  if (frontier && frontier->at.sweep == Layer::Sweep::Back) {
    reader.require(bound == std::nullopt, "bucket");
    reader.require(!by_distance.empty(), "by_distance");
    reader.require(solved.has_value(), "solved");
    first_sweep = {std::move(by_distance), *solved, frontier->fewest};
  }
  reader.require_no_more();
}

void SavedState::save() const {
  Checkpoint::Lines lines{{"distance_tables", {distance_room.count}},
                          {"key_capacity", {key_capacity}}};
  if (bound) lines["bound"] = line_of(bound);
  if (frontier) {
    const Layer at = frontier->at;
    (lines["start"] = frontier->start_key).push_back(frontier->start_h);
    lines["bucket"] = {index_of(at.sweep), Word(at.f), Word(at.g)};
    lines["first_key"] = frontier->first_key;
    lines["sizes"] = frontier->sizes;
    lines["fewest"] = line_of(frontier->fewest);
  }
  if (ladder) {
    const auto& [next_patterns, next_holes, spaces_left, gain] = ladder->schedule;
    lines["schedule"] = {effort, next_patterns, next_holes, spaces_left ? *spaces_left : any_word};
    if (gain) lines["gain_of_holes"] = {Word(std::max(0, *gain))};
    lines["patterns"] = line_of(ladder->patterns);
    if (!ladder->hole_pattern.empty())
      lines["hole_pattern"] = line_of(PatternSets{{ladder->hole_pattern}});
  }
  if (first_sweep) {
    lines["by_distance"] = first_sweep->by_distance;
    lines["solved"] = {first_sweep->solved};
  }
  if (bookmark) {
    lines["iteration"] = {Word(bookmark->bound), bookmark->expected};
    Checkpoint::Numbers& spots = lines["branch"];
    for (const Move& move : bookmark->moves)
      spots.insert(spots.end(), {Word(floor_.spot_of(move.from)), Word(floor_.spot_of(move.to))});
  }
  checkpoint.reach_safe_point(std::move(lines));
}

}  // namespace sliding_block
