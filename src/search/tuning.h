// The search's policy: when it turns something on, and how it shares its effort. No number here can
// change a verdict or the canonical solution. They decide only what the search costs, and which of
// the many valid answers -any, -scramble and -generate give. Users cannot set them.
//
// A number belongs here only if something varies it. Tests shrink the thresholds, so that a puzzle
// of a few hundred positions runs code that would otherwise need millions, and the benchmark
// switches each optimisation off to show what it is worth. Any other number is a constant beside
// its use.
//
// A "state" is a position that was reached for the first time, and an "entry" is one of a pattern
// database.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "system/bytes.h"

namespace sliding_block {

// The unit in which all methods are charged: the time that a search with a table takes for one
// state. Effort is counted and not timed, so every choice that rests on it is the same on each run.
using Effort = std::uint64_t;
inline constexpr Effort endless = UINT64_MAX;

// A number of entries. Building this many takes one unit of effort.
using EntryCount = std::uint64_t;
inline constexpr EntryCount entries_per_effort = 32;

struct Tuning {
  // The optimisations that have no threshold by which the benchmark could switch them off.
  struct Uses {
    bool symmetry = true;
    bool move_pruning = true;
    bool dive = true;
    bool rooms = true;
    bool hole_relay = true;
    bool spilling = true;         // of the closed list, to a temporary file
    bool marks_to_list = true;    // several solutions
    bool bitstate_count = true;   // in -scramble
    bool width_backward = true;   // width search from the goal to the start
    bool width_databases = true;  // pattern databases for width search
  } uses;

  struct Choice {
    // The pieces times the cells, up to which a puzzle is simplified. On a larger one that could
    // take longer than the search.
    std::size_t most_to_simplify = 1 << 17;
    // The independent cycles that the floor's graph must have for IDA* to be used; a 3x3 tray has
    // four. With fewer, a tile puzzle has so few positions, and so many paths to each, that a
    // search with a transposition table is faster.
    int least_cycles_for_ida = 4;
  } choice;

  // When the bidirectional search joins the race.
  struct Bidirectional {
    // The effort before the first attempt to list the goal states. Smaller searches need no help.
    Effort first_try = 1024;
    // Pieces that an attempt may place for each state so far, if every piece has a goal.
    std::uint64_t listed_per_state = 1;
    // The per cent of the proved bound by which the heuristic must have fallen short at the start.
    int least_shortfall = 40;
    // The effort of the search that is ahead over that of the other, which gets just enough to show
    // whether it is catching up.
    Effort lead = 8;
  } bidirectional;

  // When the regression takes turns with the forward search.
  struct Regression {
    // The effort of the forward search before the regression joins in, and the factor by which its
    // states must have grown over the last two bounds.
    Effort first_try = 1 << 16;
    Effort least_growth = 5;
    Effort lead = 16;  // at most: the effort of the one that leads over that of the other
    // Routes of the leader, with all their beginnings. With more, it searches without a leader.
    std::size_t most_routes = 1 << 15;
    Effort effort_worth_sharing = 1 << 11;  // A shorter round runs on one thread.
  } regression;

  // When pattern databases are built, and how large they are.
  struct Databases {
    // The effort before the first of each sort. A smaller search ends before any could be built.
    Effort first_patterns = 3 << 13;
    Effort first_holes = 3 << 13;
    Effort first_matching = 3 << 13;
    // The factor by which the effort grows between attempts, so that failed attempts cost little.
    Effort growth = 4;
    // Entries that may be built for each state of a search with a transposition table, so that
    // building takes about twice as long as the search so far. An entry of the hole database is
    // dearer.
    EntryCount entries_per_state = 64;
    EntryCount hole_entries_per_state = 1;
    // Positions on which a new heuristic is compared with the old one. With this many, the mean
    // difference is accurate to about one move.
    std::size_t samples = 128;
    // Moves that a new heuristic must add on average, and the factor by which that is expected to
    // cut the effort. Adopting it restarts the search, so a small gain loses. A search in which
    // every piece has a goal grows so fast that the restart costs little beside what is to come.
    int least_gain = 1;
    Effort least_saving = 4;
    Effort least_saving_with_full_goal = 2;
    // Sums that are looked up for each move: those of new databases, and all together.
    std::size_t new_sums = 3;
    std::size_t most_sums = 6;
    // The most kinds whose interference with each other is measured.
    std::size_t largest_measured = 3;
    // Entries of a database, and sets of holes, from which several threads build it. A smaller one
    // is finished before the threads have woken.
    EntryCount entries_worth_sharing = 1 << 20;
    std::size_t hole_sets_worth_sharing = 2048;
    // Entries in a block of a projection: enough for vector instructions, and so few that most
    // layers can skip most blocks. A block of a tile database must fit in the processor's cache,
    // and may have at most 65,536.
    std::size_t general_block = 8192;
    std::size_t tile_block = 1 << 14;
  } databases;

  struct Distances {
    // Floor cells up to which a table is filled even if a formula gives the same distances, since a
    // lookup is quicker.
    int small_floor = 256;
    // Pieces of one kind, and pieces for each hole. If a kind exceeds both, finding its pieces that
    // are nearest to a goal would cost more than the rest of the search.
    int crowd = 128;
    int crowd_per_hole = 8;
    // Memory for all tables together; by default, a share of the limit.
    std::optional<Bytes> room{};
  } distances;

  // How an iteration of a search with a transposition table is divided into turns and tasks.
  struct Iterations {
    Effort shortest_turn = 1 << 12;  // Shorter turns would slow a method down.
    // Nested calls before deeper positions go back to the open list, so that a small stack will do.
    std::size_t most_calls = 64;
    // Words of keys that a thread takes from the open list at once, which make a few batches.
    std::size_t words_per_block = 1024;
    // Words of keys from which threads share an iteration, and the effort after which a single
    // thread looks again whether there are so many.
    std::size_t words_worth_sharing = 2048;
    Effort longest_round_alone = 1 << 14;
    // Pieces away from their start that a key of a large floor can list at first. Few need more.
    std::size_t key_capacity = 8;
    // Holes connected to the cells that a piece has left there, up to which moves are pruned.
    std::size_t most_linked_holes = 48;
  } iterations;

  // The transposition table.
  struct Table {
    // Slots at the start. They suffice for a small puzzle, and are quick to clear.
    std::size_t least_capacity = 1024;
    // The part that one thread copies or clears at a time.
    Bytes part = kibibytes(256);
    // Iterations after which expired tags are cleared: at most half of the cycle of tags.
    int longest_between_purges = 64;
  } table;

  // The closed list, and the reconstruction of the canonical solution.
  struct Reconstruction {
    // The free memory over the memory that the closed list may hold. The rest goes to disk.
    std::size_t memory_over_closed_list = 8;
    // Fingerprints in a chunk, which is the unit that goes to disk. Large chunks compress better.
    std::size_t smallest_chunk = 1 << 10;
    std::size_t largest_chunk = 1 << 20;
    // The per cent of the states that must still be open when the first goal is found, for a tray
    // to count as roomy. The walk without marks then leads, and otherwise the last iteration does.
    std::size_t percent_open_if_roomy = 80;
    Effort lead = 8;  // the effort of the one that leads over that of the other
    // Positions in the walk's first batches. If there is no dead end, only one of them is needed.
    std::size_t first_batch = 1;
    // The free memory over the largest table in which the walk remembers the positions reached.
    std::size_t free_memory_over_reached = 3;
  } reconstruction;

  // IDA*. The states are those that it expects of its next iteration.
  struct Tiles {
    // Entries for each tile and cell in the first databases, which is enough for pairs of tiles.
    EntryCount first_entries = 128;
    // Entries for each state, so that building and searching take about the same time.
    EntryCount entries_per_state = 3;
    EntryCount entries_per_pushed_state = 60;
    // Up to this per cent of tiles with a goal, databases that count all moves are built too.
    std::size_t few_goals = 80;
    // States that justify examining one path while the move automaton is built.
    std::uint64_t states_per_path = 256;
    // States from which threads share an iteration, and in the subtree that a thread takes.
    std::uint64_t states_worth_sharing = 20'000;
    std::uint64_t states_per_branch = 4000;
    // The fewest states for each sample. More samples would be much alike.
    std::uint64_t least_sample_spacing = 1024;
  } tiles;

  // The methods of -any share the effort in these proportions. any/portfolio.cpp says which gets
  // which, and leaves out a method whose share is 0.
  struct Shares {
    double exact = 2;
    double exact_with_maximum = 32;
    double exact_with_ranking = 0.5;
    double planner = 1;
    double subgoals = 2;
    double width = 6;
    double beam = 8;
    double improvement = 1.25;
    double windows = 0.25;
    double windows_that_gain = 4;
    double unpromising = 0.125;  // for a method that seldom helps on such a puzzle
  } shares;

  struct Any {
    // Each method's first turn, which is about what it needs on an easy puzzle that it suits.
    double first_exact_turn = 1 << 14;
    double first_planner_turn = 1 << 15;
    double first_subgoal_turn = 1 << 16;
    double first_width_turn = 1 << 15;
    double first_beam_turn = 650'000;
    double first_tile_breadth = 2000;  // of the beams on tiles
    double first_improving_turn = 1 << 15;
    // A turn of beams ranks one child at each depth for so much effort. The depths are at most so
    // many for each of those children, which keeps one wandering beam from taking all the time.
    double beam_effort_per_breadth = 130;
    double beam_depth_per_breadth = 0.22;
    // The planner needs room to move pieces aside.
    int least_holes_to_plan = 16;
    // Kinds of one shape from which subgoals help.
    int least_alike_for_subgoals = 5;
    // The moves in the first windows, and the effort that each of them may take.
    std::size_t first_window = 8;
    Effort first_effort_per_window = 1 << 12;
    // The whole effort at which -any stops shortening its solution. It takes a few seconds.
    double patience = 28e6;
  } any;

  // For a search with a checkpoint.
  struct Disk {
    // The search in memory that comes first. It takes about half a second.
    Effort effort_in_memory = 1 << 21;
    // Words of keys in a block. Open blocks overlap, so each range reads parts of many that it does
    // not need. Closed blocks are kept, and each takes some memory.
    std::size_t words_per_open_block = 1 << 12;
    std::size_t words_per_closed_block = 1 << 14;
    // A longer list has more repeats that never reach the disk, but takes longer to sort.
    std::size_t most_words_per_list = 1 << 20;
    // Ranges for each thread between two safe points, and the keys that make one worth a thread.
    std::size_t ranges_per_thread = 4;
    std::uint64_t least_keys_per_range = 1 << 12;
    // Saved effort that a run may throw away if it lacks the memory for the saved heuristic.
    Effort most_effort_to_discard = 1 << 28;
    // For tiles: the expected states in a branch that is saved as one, and those up to which a
    // later run repeats the iterations.
    std::uint64_t states_per_branch = 1 << 20;
    std::uint64_t states_to_repeat = 1 << 22;
  } disk;

  struct Census {
    // Positions of the latest layer that are kept in case that layer is the last. A larger last
    // layer is found again by another sweep.
    std::uint64_t most_kept_of_layer = 1 << 16;
    // Words on the stack of the bitstate count, which are enough to back out of any usual dead end.
    std::size_t bitstate_stack_words = 1 << 17;
    // Words of states that the count of all starts may go through, which takes under a second.
    std::size_t words_to_count_starts = 1 << 25;
    // Starts whose moves one thread joins into components at a time.
    std::size_t starts_per_part = 1 << 15;
  } census;

  // The set that a seed of -generate gives depends on all of these.
  struct Generation {
    // Positions that a draft may reach and still be rated: at most, and in any case.
    std::uint64_t most_positions = 1 << 18;
    std::uint64_t few_positions = 1 << 14;
    // Where the solver rates the drafts: the effort that each may take, in one attempt after
    // another. A small effort finds long puzzles sooner on most trays, but not on all.
    std::array<Effort, 3> efforts_to_rate{1 << 14, 1 << 15, 1 << 17};
    // The efforts of the tries at solving a chosen draft, also without each of its pieces.
    std::array<Effort, 3> efforts_to_finish{1 << 15, 1 << 18, 1 << 21};
    // Positions that one attempt may visit.
    std::uint64_t positions_per_attempt = 1 << 22;
    // Attempts in a row that bring nothing new, after which the search gives up.
    int attempts_without_progress = 400;
    // Steps times pieces in a random walk. A draft that needs longer ones is better drawn again.
    std::size_t longest_walk = 1 << 16;
  } generation;
};

inline constexpr Tuning shipped_tuning{};

}  // namespace sliding_block
