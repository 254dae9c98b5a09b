// The table, the closed list and the budget, and the search when memory is short.
#include <algorithm>

#include "search/exact/buckets.h"
#include "search/exact/canonical_walk.h"
#include "search/exact/closed_list.h"
#include "search/exact/transposition_table.h"
#include "search/heuristics/distances.h"
#include "search/heuristics/hole_database.h"
#include "support/reading.h"
#include "support/searching.h"
#include "system/limit_reached.h"

using namespace sliding_block;
using namespace sliding_block::test;

namespace {

// Keys that differ in their last word only.
Keys numbered_keys(std::size_t first, std::size_t count, std::size_t width, MemoryBudget& budget) {
  Keys keys(width, budget);
  for (std::size_t i = first; i < first + count; ++i) {
    Word* const key = keys.extend(1);
    std::fill_n(key, width, 0);
    key[width - 1] = i << last_move_bits;
  }
  return keys;
}

// Returns how many were new.
std::size_t enter(TranspositionTable& table, Keys keys, MoveCount bound, MoveCount current) {
  do {
    CHECK(table.make_room(current));
  } while (!table.reserve(keys.size()));
  table.enter(keys, bound);
  return keys.size();
}

// These sizes do not fit in a std::size_t of 32 bits. .ci/release runs the test with one.
TEST(sizes_beyond_four_gibibytes_do_not_wrap_round) {
  MemoryBudget budget(mebibytes(64));
  bool is_refused = false;
  try {
    Buffer<Word>(budget).reserve((std::size_t{1} << 29) + 1);
  } catch (const LimitReached&) {
    is_refused = true;
  }
  CHECK(is_refused);

  // One goal piece and six holes on 64 cells make 4.8 billion abstract states.
  std::string text = "8 8\na______t\n";
  for (int row = 1; row < 8; ++row) text += "tttttttt\n";
  const SharedPuzzle puzzle = parse_puzzle(text + "goal: a 7 7\ntiles: t\n").puzzle;
  const Problem problem(*puzzle, Metric::Step);
  const std::vector<HoleSpace> spaces = hole_spaces_of(problem);
  CHECK(spaces.empty() == (SIZE_MAX == UINT32_MAX));
  for (const HoleSpace& space : spaces) CHECK(memory_to_build(space) > mebibytes(4095));
}

}  // namespace

TEST(the_table_keeps_the_smallest_bound_of_each_key) {
  for (const std::size_t width : {1, 2, 5}) {
    Workshop shop;
    TranspositionTable table(width, 2, shop.resources);
    CHECK_EQUAL(enter(table, numbered_keys(0, 3000, width, shop.budget), 12, 10), 3000U);
    CHECK_EQUAL(enter(table, numbered_keys(0, 90000, width, shop.budget), 12, 10), 87000U);
    CHECK_EQUAL(enter(table, numbered_keys(0, 100, width, shop.budget), 10, 10), 100U);
    CHECK_EQUAL(enter(table, numbered_keys(0, 100, width, shop.budget), 11, 10), 0U);
    Keys waiting = numbered_keys(0, 500, width, shop.budget);
    table.drop_stale(waiting, 12);
    CHECK_EQUAL(waiting.size(), 400U);
  }
}

// A thousand iterations take the tags round several times, in memory for only a few of them.
TEST(the_table_forgets_old_iterations_and_no_others) {
  for (const std::size_t width : {1, 2, 3, 5}) {
    Workshop shop(kibibytes(300 * width));
    TranspositionTable table(width, 1, shop.resources);
    constexpr std::size_t each = 1000;
    enter(table, numbered_keys(0, 2 * each, width, shop.budget), 0, 0);
    for (MoveCount bound = 0; bound < 1000; ++bound) {
      Keys keys = numbered_keys(bound * each, 3 * each, width, shop.budget);
      CHECK_EQUAL(enter(table, std::move(keys), bound + 1, bound), each);
    }
  }
}

// With no memory to grow, many keys lie far from home, behind slots that have fallen vacant.
TEST(a_nearly_full_table_finds_the_keys_that_overflowed) {
  Workshop table_shop(kibibytes(200));
  Workshop shop;
  TranspositionTable table(2, 1, table_shop.resources);
  constexpr std::size_t each = 3000;
  constexpr std::size_t part = 100;
  for (MoveCount bound = 0; bound < 200; ++bound) {
    for (std::size_t first = bound * each; first < (bound + 1) * each; first += part)
      CHECK_EQUAL(enter(table, numbered_keys(first, part, 2, shop.budget), bound + 1, bound), part);
    const MoveCount oldest = std::max(0, bound - 2);
    const Keys recent = numbered_keys(oldest * each, (bound + 2 - oldest) * each, 2, shop.budget);
    std::size_t known = 0;
    table.for_each_known(
        recent, [&](Key /*key*/, MoveCount f) { known += f > oldest && f <= bound + 1 ? 1 : 0; });
    CHECK_EQUAL(known, recent.size() - each);
  }
}

TEST(keys_that_share_a_signature_are_told_apart) {
  for (const std::size_t width : {2, 5}) {
    Workshop shop;
    Keys keys = numbered_keys(1, 20, width, shop.budget);
    const Word signature = signature_of(keys[0].data(), width);
    Word inverse = 1;  // of the last multiplier, by Newton's method
    const Word multiplier =
        signature_of(std::array{Word{1} << last_move_bits}.data(), 1U) >> last_move_bits;
    for (int round = 0; round < 6; ++round) inverse *= 2 - multiplier * inverse;
    for (Word* key = keys.words(); key != keys.words() + keys.size() * width; key += width) {
      key[0] = signature_of(key, width) * inverse ^ signature * inverse;
      CHECK_EQUAL(signature_of(key, width), signature);
    }
    Keys again(width, shop.budget);
    again.append(keys);
    TranspositionTable table(width, 1, shop.resources);
    CHECK_EQUAL(enter(table, std::move(keys), 1, 0), 20U);
    CHECK_EQUAL(enter(table, std::move(again), 1, 0), 0U);
  }
}

TEST(of_threads_that_bring_the_same_key_just_one_keeps_it) {
  for (const std::size_t width : {1, 2, 5}) {
    Workshop shop(mebibytes(256), 4);
    TranspositionTable table(width, 1, shop.resources);
    constexpr std::size_t each = 20'000;
    for (MoveCount bound = 0; bound < 8; ++bound) {
      do {
        CHECK(table.make_room(bound));
      } while (!table.reserve(4 * each));
      std::atomic<std::size_t> kept = 0;
      shop.threads.run([&](WorkerId /*worker*/) {
        Keys keys = numbered_keys(bound * each, each, width, shop.budget);
        table.enter(keys, bound + 1);
        kept += keys.size();
      });
      CHECK_EQUAL(kept.load(), each);
    }
  }
}

TEST(a_packed_run_unpacks_sorted_and_whole) {
  Workshop shop;
  std::mt19937 random;
  for (const std::size_t size : {0, 5, 100'000}) {
    Buffer<std::uint32_t> numbers(shop.budget);
    numbers.append(std::array<std::uint32_t, 4>{UINT32_MAX, 0, 7, 7});
    for (std::size_t i = 0; i < size; ++i) numbers.push_back(random());
    std::vector expected(numbers.begin(), numbers.end());
    std::sort(expected.begin(), expected.end());

    Buffer<std::uint32_t> scratch(shop.budget);
    Buffer<std::byte> packed(shop.budget);
    pack_run(numbers, scratch, packed);
    CHECK(size < 1000 || packed.size() < 3 * size);
    unpack_run(packed, scratch);
    CHECK(std::equal(expected.begin(), expected.end(), scratch.begin(), scratch.end()));
  }
}

TEST(the_archive_finds_each_position_at_its_depth_in_memory_or_on_disk) {
  Workshop shop(kibibytes(400));
  ClosedList closed_list(shop.resources);
  for (int batch = 0; batch < 900; ++batch)
    closed_list.record(numbered_keys(batch * 100, 100, 1, shop.budget), batch % 3);
  CHECK(shop.counters.spilled_bytes > kibibytes(100).count);
  for (const std::size_t first : {0, 89'700}) {
    Keys keys = numbered_keys(first, 300, 1, shop.budget);
    closed_list.keep_expanded_at(keys, 1);
    CHECK_EQUAL(keys.size(), 100U);
    CHECK_EQUAL(keys[0][0] >> last_move_bits, first + 100);
  }
}

// As if every fingerprint collided: the archive has every position at every depth.
TEST(false_marks_do_not_change_the_traced_solution) {
  Workshop shop;
  const Puzzle puzzle = read_one_file("3 2\nabc\nd__\n\ncd_\nab_\n").puzzle;
  const Problem problem(puzzle, Metric::Step);
  const std::vector<Move> naive = naive_search(puzzle, Metric::Step).moves.value();
  const auto length = static_cast<MoveCount>(naive.size());
  const ZeroHeuristic none;
  GeneratorFactory factory(problem, shop.resources);
  Engine engine(problem, none, factory, shop.resources);
  ClosedList closed_list(shop.resources);
  std::vector<Cell> cells;
  for_each_cell(puzzle.size(), [&](Cell cell) { cells.push_back(cell); });
  do {
    Keys key(engine.key_width(), shop.budget);
    engine.generator().append_key({{cells[0]}, {cells[1]}, {cells[2]}, {cells[3]}},
                                  KeyForm::Canonical, key);
    for (MoveCount depth = 0; depth < length; ++depth) closed_list.record(key, depth);
  } while (std::next_permutation(cells.begin(), cells.end()));

  Marks marks{engine, length, shop.resources};
  marks.trace(engine.start(), 0, Marks::Toward::Goal, closed_list);
  CHECK_EQUAL(text_of(walk_along(marks)), text_of(naive));
}

TEST(spilling_does_not_change_the_answer) {
  for (const Metric metric : piece_metrics) {
    for (const auto& [name, memory] :
         {std::pair("red_donkey", kibibytes(300)), std::pair("warehouse", mebibytes(6))}) {
      const Context context(name);
      const Puzzle puzzle = bundled(name);
      const Problem problem(puzzle, metric);
      Workshop roomy;
      Workshop tight(memory, 2);
      CHECK_EQUAL(text_of(tight.run_fringe_search(problem, ZeroHeuristic())),
                  text_of(roomy.solve(puzzle, {metric})));
      CHECK(tight.counters.spilled_bytes > 0);
      CHECK(roomy.counters.spilled_bytes == 0);
    }
  }
}

// Memory runs out at a different allocation each time.
TEST(too_little_memory_gives_up_with_a_true_bound_or_else_the_same_answer) {
  const Puzzle puzzle = bundled("red_donkey");
  const Answer expected = answer_of(solve(puzzle, {Metric::Slide}));
  int failures = 0;
  for (std::size_t size = 0; size < 400; size += 8) {
    Workshop shop(kibibytes(size));
    try {
      CHECK_EQUAL(text_of(shop.solve(puzzle, {Metric::Slide})), text_of(expected));
    } catch (const LimitReached&) {
      CHECK(shop.log.lower_bound() <= 90);
      ++failures;
    }
  }
  CHECK(failures > 0 && failures < 50);
}

TEST(tight_memory_never_changes_the_answer_on_random_puzzles) {
  int answered = 0;
  int gave_up = 0;
  for_random_puzzles(
      300, Pieces::Symmetric, [&](const Puzzle& puzzle, Metric metric, const Answer& naive) {
        for (const std::size_t size : {24, 48, 96, 192}) {
          Workshop shop(kibibytes(size));
          try {
            CHECK_EQUAL(text_of(shop.solve(puzzle, {metric})), text_of(naive));
            ++answered;
          } catch (const LimitReached&) {
            CHECK(!naive || std::cmp_less_equal(shop.log.lower_bound(), naive->size()));
            ++gave_up;
          }
        }
      });
  CHECK(answered > 500 && gave_up > 100);
}

// The memory runs low once the length is known, so the last iteration is dropped and the walk is
// left with a table of a few positions. It would then need hours.
TEST(a_walk_that_keeps_forgetting_gives_up_instead_of_hanging) {
  const Puzzle puzzle = read_blocks("4 5\n1 1 0 0\n1 1 0 2\n2 2 0 3\n1 1 1 0\n2 2 2 0\n2 2 2 3\n",
                                    "2 2 2 0\n2 2 0 2\n1 1 0 4\n1 1 2 3\n")
                            .puzzle;
  const Problem problem(puzzle, Metric::Step);
  Workshop shop(kibibytes(128));
  shop.tuning.reconstruction.free_memory_over_reached = 1 << 12;
  const DistanceHeuristic distances(problem, shop.resources);
  GeneratorFactory factory(problem, shop.resources);
  FringeSearch search(problem, distances, {.fewest = 33}, factory, shop.resources);
  while (!shop.budget.is_low()) shop.budget.charge(kibibytes(1));
  try {
    for (;;) CHECK(!search.take_turn(1000).is_decided());
  } catch (const LimitReached& limit) {
    CHECK(limit.shortage() == Shortage::Memory);
  }
  CHECK(shop.counters.states > 1'000'000);
}

// A database that overran its estimate would end a search that could have done without it. With six
// holes and small pieces, most states are at the same few distances and have many moves.
TEST(a_hole_database_is_built_within_the_memory_that_it_asks_for) {
  const SharedPuzzle puzzle =
      parse_puzzle("5 4\n_ej_a\n_djfg\nddbf_\n_cih_\ngoal: i 3 2\ngoal: e 2 3\n").puzzle;
  for (const Metric metric : piece_metrics) {
    const Problem problem(*puzzle, metric);
    const std::vector<HoleSpace> spaces = hole_spaces_of(problem);
    CHECK(spaces.size() >= 2);
    for (const unsigned threads : {1, 3}) {
      Workshop shop(mebibytes(64), threads);
      shop.budget.charge({shop.budget.available().count - memory_to_build(spaces[1]).count});
      CHECK(HoleHeuristic(problem, spaces[1], shop.resources).of(problem.start()) > 0);
    }
  }
}

TEST(a_failure_on_any_thread_reaches_the_caller) {
  Workshop shop(mebibytes(64), 4);
  const auto fail_on_last = [](WorkerId worker) {
    if (index_of(worker) == 3) throw LimitReached("worker 3");
  };
  CHECK_EQUAL(message_of<LimitReached>([&] { shop.threads.run(fail_on_last); }), "worker 3");
  std::atomic<std::size_t> sum = 0;
  shop.threads.for_each(100, [&](std::size_t i, WorkerId /*worker*/) { sum += i; });
  CHECK_EQUAL(sum.load(), 4950U);
}

TEST(sizes_read_as_people_say_them) {
  CHECK_EQUAL(to_text(Bytes{100}), "100 bytes");
  CHECK_EQUAL(to_text(mebibytes(24)), "24 MiB");
  CHECK_EQUAL(to_text(mebibytes(1536)), "1536 MiB");
  CHECK_EQUAL(to_text(mebibytes(2048)), "2 GiB");
}

// Two thousand pieces with twenty thousand places each to go.
TEST(a_position_with_too_many_moves_gives_up_instead_of_hanging) {
  std::string init = "150 150\n";
  for_each_cell({45, 45}, [&](Cell cell) {
    init += "1 1 " + std::to_string(3 * cell.row) + ' ' + std::to_string(3 * cell.column) + '\n';
  });
  const Result result = solve(read_blocks(init, "1 1 149 0\n1 1 149 1\n").puzzle, {Metric::Path});
  CHECK(result.verdict == Verdict::Undecided);
  CHECK_EQUAL(result.lower_bound, 2);
}

TEST(a_huge_number_puzzle_is_refused_or_refuted_before_anything_is_built_for_it) {
  constexpr int side = 300;
  const auto grid_starting = [](std::string text) {
    for (int tile = 4; tile <= side * side; ++tile)
      text += std::to_string(tile % (side * side)) + (tile % side == 0 ? '\n' : ' ');
    return read_one_file(text).puzzle;
  };
  const Limits limits{.memory = mebibytes(48)};
  const Result even = solve(grid_starting("2 3 1 "), {}, limits);
  CHECK(even.shortage == Shortage::Memory && even.lower_bound == 0);
  CHECK(solve(grid_starting("2 1 3 "), {}, limits).verdict == Verdict::Unsolvable);
}
