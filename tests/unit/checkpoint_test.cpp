// The parts of a search on disk. families_test compares the whole with the naive search.
#include "search/disk/checkpoint.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

#include "search/disk/on_disk.h"
#include "search/disk/sorted_keys.h"
#include "support/scratch_folder.h"
#include "support/searching.h"
#include "system/limit_reached.h"

namespace sliding_block {
namespace {

using namespace test;

constexpr Seconds never{1e6};

// Few of their bits vary, as in real keys.
Keys random_keys(std::size_t width, Random& random, MemoryBudget& budget) {
  Keys keys(width, budget);
  for (int count = random.between(0, 3000); count > 0; --count) {
    for (Word& word : std::span(keys.extend(1), width))
      word = random.one_in(2) ? 0 : Word(random.between(0, 7)) << (random.between(0, 6) * 10 + 1);
  }
  return keys;
}

// The positions, with their most significant word first.
std::vector<std::vector<Word>> positions_in(KeySpan keys) {
  std::vector<std::vector<Word>> positions;
  for (std::size_t i = 0; i < keys.size(); ++i)
    positions.emplace_back(keys[i].rbegin(), keys[i].rend()).back() &= ~last_move_mask;
  return positions;
}

TEST(keys_are_sorted_compared_and_packed_as_numbers) {
  MemoryBudget budget(mebibytes(64));
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const std::size_t width = 1 + seed % 6;
    Keys keys = random_keys(width, random, budget);
    Keys others = random_keys(width, random, budget);
    const auto unsorted = positions_in(keys);
    const std::set wanted(unsorted.begin(), unsorted.end());
    Keys scratch(width, budget);
    sort_without_repeats(keys, scratch);
    sort_without_repeats(others, scratch);
    const auto sorted = positions_in(keys);
    CHECK(std::equal(sorted.begin(), sorted.end(), wanted.begin(), wanted.end()));

    Buffer<bool> flags(budget, keys.size(), false);
    flag_common(keys, others, flags);
    const auto known = positions_in(others);
    for (std::size_t i = 0; i < sorted.size(); ++i)
      CHECK_EQUAL(flags[i], std::binary_search(known.begin(), known.end(), sorted[i]));

    Buffer<Word> packed(budget);
    pack_keys(keys, packed);
    unpack_keys(packed.data(), keys.size(), scratch);
    CHECK(std::equal(keys.words(), keys.words() + keys.size() * width, scratch.words()));
  }
}

// Builds for different processors pack in different ways, and must read each other's files.
TEST(each_pattern_of_zero_bytes_is_packed_as_the_format_says) {
  MemoryBudget budget(mebibytes(1));
  for (int present = 0; present <= UINT8_MAX; ++present) {
    Word word = 0;
    std::vector expected{static_cast<std::uint8_t>(present)};
    for (int place = 0; place < 8; ++place) {
      if ((present >> place & 1) == 0) continue;
      expected.push_back(static_cast<std::uint8_t>(1 << place));
      word |= Word{expected.back()} << 8 * place;
    }
    Buffer<Word> packed(budget);
    pack_keys(KeySpan(&word, 1, 1), packed);
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(packed.data());
    CHECK(std::equal(expected.begin(), expected.end(), bytes));
    Keys unpacked(1, budget);
    unpack_keys(packed.data(), 1, unpacked);
    CHECK_EQUAL(unpacked[0][0], word);
  }
}

TEST(a_search_that_is_just_ending_does_not_shut_out_the_next) {
  const ScratchFolder folder;
  std::optional<Checkpoint> first(std::in_place, folder.path(), Subject{1}, never);
  first->reach_safe_point({{"kept", {1}}});
  first->commit();
  const auto end_first = [&](const std::string& note) {
    CHECK_CONTAINS(note, "waiting for another search");
    CHECK(std::filesystem::exists(folder.path() + "/sliding_block.lock"));
    first.reset();
  };
  CHECK(Checkpoint(folder.path(), Subject{1}, never, end_first).lines().at("kept") ==
        Checkpoint::Numbers{1});
  CHECK(!first && !std::filesystem::exists(folder.path() + "/sliding_block.lock"));
}

TEST(only_what_was_committed_is_found_again) {
  const ScratchFolder folder;
  std::array<Word, 4> record{0, 0, 7, 8};
  {
    Checkpoint first(folder.path(), Subject{1}, never);
    first.append(Checkpoint::Expiry{1}, record);
    first.reach_safe_point({{"kept", {1, UINT64_MAX}}});
    first.append(Checkpoint::Expiry{1}, record);
    first.append(Checkpoint::Expiry{2}, record);
    first.start_again("");
    first.commit();
  }
  std::optional<Checkpoint> open(std::in_place, folder.path(), Subject{1}, never);
  Checkpoint& second = *open;
  CHECK(second.lines() == Checkpoint::Lines{{"kept", {1, UINT64_MAX}}});
  std::vector<Word> found;
  second.for_each_record(2, [&](Checkpoint::Place, std::span<const Word> words) {
    found.insert(found.end(), words.begin(), words.end());
  });
  CHECK(found == std::vector<Word>{7, 8});
  CHECK_EQUAL(second.bytes_in_use(), sizeof record);
  second.remove();
  open.reset();
  CHECK(std::filesystem::is_empty(folder.path()));
}

template <class Use>
bool is_refused(Use use) {
  try {
    use();
  } catch (const CheckpointError&) {
    return true;
  }
  return false;
}

TEST(a_change_to_any_byte_is_refused) {
  const ScratchFolder folder;
  std::array<Word, 5> record{0, 0, 1, 2, 3};
  std::optional<Checkpoint> open(std::in_place, folder.path(), Subject{}, Seconds{});
  open->append(Checkpoint::Expiry::Never, record);
  const Checkpoint::Place place = open->append(Checkpoint::Expiry::Never, record);
  open->reach_safe_point({});
  const auto flip = [](const std::filesystem::path& path, std::streamoff offset) {
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    const auto byte = static_cast<char>(file.seekg(offset).get() ^ 1);
    file.seekp(offset).put(byte);
  };
  const std::string data = folder.path() + "/sliding_block.positions.1";
  flip(data, 2 * sizeof record - 1);
  CHECK(is_refused([&] { open->read(place, record); }));
  flip(data, 2 * sizeof record - 1);
  CHECK(is_refused([&] { Checkpoint(folder.path(), Subject{}, never); }));  // It is in use.
  open.reset();

  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    for (std::streamoff offset = 0; std::cmp_less(offset, entry.file_size()); ++offset) {
      flip(entry, offset);
      CHECK(is_refused([&] { Checkpoint(folder.path(), Subject{}, never); }));
      flip(entry, offset);
    }
  }
  CHECK(Checkpoint(folder.path(), Subject{}, never).has_records());
}

Census census_on_disk(const Puzzle& puzzle, Metric metric, Checkpoint& checkpoint, Workshop& shop) {
  std::optional<Census> census;
  find_census_on_disk(census, Problem(puzzle, metric), checkpoint, shop.log, shop.resources);
  return census.value();
}

TEST(a_census_deletes_the_layers_that_it_no_longer_needs) {
  const ScratchFolder folder;
  Checkpoint checkpoint(folder.path(), Subject{}, never);
  Workshop shop;
  const Puzzle puzzle = read_one_file("1 2 3\n4 5 6\n7 8 0\n").puzzle;
  const Census census = census_on_disk(puzzle, Metric::Step, checkpoint, shop);
  CHECK(census.positions() == 181'440 && census.hardest->fewest == 31);
  CHECK(100 * checkpoint.bytes_in_use() < checkpoint.bytes_written());
}

// Users keep such folders, so they must never be made anew. A release that changes the keys, the
// heuristics or the manifest must still go on from them.
TEST(the_folders_of_format_version_1_are_resumed) {
  const auto resume = [](const std::string& name, Subject subject, Event sign, const auto& finish) {
    const ScratchFolder folder;
    std::filesystem::copy("tests/checkpoints/version_1/" + name, folder.path());
    Checkpoint checkpoint(folder.path(), subject, never);
    Workshop shop;
    shop.simplifies = true;
    shop.tuning.disk.states_per_branch = 100;
    finish(checkpoint, shop);
    CHECK(shop.saw(sign));
  };
  for (const std::string name : {"warehouse", "two_holes", "fifteen_puzzle"}) {
    const Event sign = name == "fifteen_puzzle" ? Event::SkippedFinishedBranches : Event::Resumed;
    const Puzzle puzzle = bundled(name);
    resume(name, subject_of_search(puzzle, {}), sign, [&](Checkpoint& checkpoint, Workshop& shop) {
      CHECK_EQUAL(text_of(shop.solve(puzzle, {}, OnDisk{checkpoint})),
                  text_of(solve(puzzle).moves));
    });
  }
  const Puzzle puzzle = bundled("red_donkey");
  resume("census", subject_of_census(puzzle, Metric::Path), Event::Resumed,
         [&](Checkpoint& checkpoint, Workshop& shop) {
           const Census census = census_on_disk(puzzle, Metric::Path, checkpoint, shop);
           CHECK(census.positions() == 25'955 && census.hardest->fewest == 93 &&
                 census.shortest_solutions == "256");
         });
}

// Resumes a folder of format version 1, after `change(lines)`, and returns the answer or else
// why the folder was refused.
template <class Change>
std::string resumed_after(const std::string& name, const Puzzle& puzzle, Change change) {
  const ScratchFolder folder;
  std::filesystem::copy("tests/checkpoints/version_1/" + name, folder.path());
  Checkpoint checkpoint(folder.path(), subject_of_search(puzzle, {puzzle.metric}), never);
  Checkpoint::Lines lines = checkpoint.lines();
  change(lines);
  checkpoint.reach_safe_point(lines);
  Workshop shop;
  shop.simplifies = true;
  try {
    const Answer answer = shop.solve(puzzle, {}, OnDisk{checkpoint});
    CHECK(shop.saw(Event::Resumed) || name == "fifteen_puzzle");
    return text_of(answer);
  } catch (const CheckpointError& error) {
    return error.what();
  }
}

// Release 1.2.0 searched for one goal on a crowded tray with no heuristic.
TEST(a_folder_whose_positions_have_no_heuristic_is_resumed) {
  const Puzzle puzzle = bundled("red_donkey");
  CHECK_EQUAL(resumed_after("no_heuristic", puzzle, [](Checkpoint::Lines& /*unchanged*/) {}),
              text_of(solve(puzzle).moves));
}

TEST(positions_that_were_filed_under_another_heuristic_are_refused) {
  const Puzzle puzzle = read_inputs({{"tests/checkpoints/sparse.txt"}}).puzzle;
  CHECK_EQUAL(resumed_after("sparse", puzzle, [](Checkpoint::Lines& /*unchanged*/) {}),
              text_of(solve(puzzle).moves));
  const auto take_tables = [](Checkpoint::Lines& saved) { saved["distance_tables"] = {0}; };
  CHECK_CONTAINS(resumed_after("sparse", puzzle, take_tables), "filed under another heuristic");
}

TEST(each_number_of_a_manifest_is_checked_against_its_range) {
  for (const std::string name : {"warehouse", "two_holes", "fifteen_puzzle"}) {
    const Puzzle puzzle = bundled(name);
    Checkpoint::Lines lines;
    resumed_after(name, puzzle, [&](Checkpoint::Lines& saved) { lines = saved; });
    lines["unknown"] = {};
    for (const auto& [line, numbers] : lines) {
      for (std::size_t i = 0; i <= numbers.size(); ++i) {
        if (line == "schedule" && (i == 1 || i == 2)) continue;  // Any effort may be waited for.
        Checkpoint::Numbers wrong = numbers;
        wrong.resize(std::max(i + 1, numbers.size()));
        wrong[i] = UINT64_MAX - 1;
        if (line == "first_key") wrong.resize(9);
        const Context puzzle_name(name);
        const Context context(line + ", number " + std::to_string(i));
        const auto change = [&, &key = line](Checkpoint::Lines& saved) { saved[key] = wrong; };
        CHECK_CONTAINS(resumed_after(name, puzzle, change), "the line '" + line + "'");
      }
    }
  }
}

// With a file for each iteration, or a manifest for each, a corridor would take quadratic time.
TEST(a_deep_and_narrow_census_makes_few_files_and_few_safe_points) {
  const Puzzle corridor = read_blocks("1 1000\n1 1 0 0\n", "1 1 0 999\n").puzzle;
  const ScratchFolder folder;
  Checkpoint checkpoint(folder.path(), Subject{}, never);
  Workshop shop;
  const Census census = census_on_disk(corridor, Metric::Step, checkpoint, shop);
  CHECK(census.positions() == 1000 && census.fewest == 999 && census.shortest_solutions == "1");
  CHECK(shop.log.take_statistics().iteration_count < 1600);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    const std::string number = entry.path().extension().string().substr(1);
    CHECK(count_in(number).value_or(0) < 300);
  }
}

// Every beginning of the canonical solution is a true bookmark of the last iteration.
TEST(a_tile_search_skips_the_branches_before_its_bookmark) {
  const Puzzle puzzle = bundled("eight_puzzle");
  const std::vector<Move> solution = solve(puzzle).moves;
  const Problem problem(puzzle, Metric::Step);
  Checkpoint::Numbers spots;
  bool has_skipped = false;
  for (const Move& move : solution) {
    spots.insert(spots.end(),
                 {Word(problem.floor.spot_of(move.from)), Word(problem.floor.spot_of(move.to))});
    const ScratchFolder folder;
    Checkpoint checkpoint(folder.path(), Subject{}, never);
    checkpoint.reach_safe_point(
        {{"bound", {solution.size()}}, {"iteration", {solution.size(), 100}}, {"branch", spots}});
    Workshop shop;
    shop.tuning.disk.states_per_branch = 10;
    CHECK_EQUAL(text_of(shop.solve(puzzle, {}, OnDisk{checkpoint})), text_of(solution));
    has_skipped = has_skipped || shop.saw(Event::SkippedFinishedBranches);
  }
  CHECK(has_skipped);
}

TEST(a_run_without_the_memory_for_the_saved_databases_starts_again_only_if_little_is_lost) {
  const Puzzle puzzle = bundled("full_goal");
  const Problem problem(puzzle, Metric::Step);
  const ScratchFolder folder;
  std::array<Word, 3> record{};
  {
    Checkpoint earlier(folder.path(), Subject{}, Seconds{});
    earlier.append(Checkpoint::Expiry::Never, record);
    earlier.reach_safe_point({{"bound", {1}},
                              {"start", {0, 1}},
                              {"bucket", {0, 1, 0}},
                              {"patterns", {0, 5, 0, 1, 2, 3, 4}},
                              {"schedule", {1000, 0, 0, 0}}});
  }
  std::string told;
  Checkpoint checkpoint(folder.path(), Subject{}, never,
                        [&](const std::string& note) { told += note; });
  const auto run = [&](Bytes memory, Effort most_to_discard) {
    Workshop shop(memory);
    shop.tuning.disk.most_effort_to_discard = most_to_discard;
    return inspect_and_search(problem, {}, shop.log, shop.resources, OnDisk{checkpoint, 1000});
  };
  std::string reason;
  try {
    run(mebibytes(4), 999);
  } catch (const LimitReached& limit) {
    reason = limit.what();
  }
  CHECK_CONTAINS(reason, "while building the checkpoint's databases again");
  CHECK(!checkpoint.lines().at("patterns").empty() && told.empty());
  run(mebibytes(4), 1000);
  CHECK_CONTAINS(told, "starts again without the positions saved in");
  CHECK(checkpoint.lines().at("patterns").empty() && checkpoint.has_records());
}

}  // namespace
}  // namespace sliding_block
