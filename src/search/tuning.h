// Every threshold at which the search turns something on, and every number that was tuned on the
// benchmark. None of them can change a verdict or the canonical solution; they decide only what the
// search costs, and which of the many valid answers -any and -scramble give. Users cannot set them.
// Tests shrink the thresholds, so that a puzzle of a few hundred positions runs code that would
// otherwise need millions. A number is static if it is used in an inner loop, or by code that has
// no Resources.
//
// A "state" is a position that was reached for the first time. An "entry" is an entry of a pattern
// database, and building 32 entries takes about as long as reaching one state. A name of the form
// `a_over_b` is the ratio of a to b.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "system/bytes.h"

namespace sliding_block {

struct Tuning {
  // Which methods a puzzle gets.
  struct Choice {
    // The independent cycles that the floor's graph must have for IDA* to be used; a 3x3 tray has
    // four. With fewer, a tile puzzle has so few positions, and so many paths to each, that a
    // search with a transposition table is faster.
    int least_cycles_for_ida = 4;
    // The most tiles for each tile that has a goal. With more, the heuristic is too weak for IDA*.
    std::size_t most_tiles_per_goal = 4;
    // Floor cells for each hole, from which a tray counts as crowded. On such a tray, most moves
    // are made by pieces without a goal, so the distance of a single goal piece prunes too little
    // to be worth computing.
    int crowded_cells_per_hole = 6;
  } choice;

  // What is worked out about a problem before any search.
  struct Model {
    // Floor cells and pieces up to which each kind is confined to its range. On a larger tray, the
    // keys and tables gain nothing from that.
    static constexpr int most_spots_for_ranges = 4096;
    static constexpr std::size_t most_pieces_for_ranges = 128;
    // The pieces times the cells, up to which a puzzle is simplified. On a larger one that could
    // take longer than the search.
    std::size_t most_to_simplify = 1 << 17;
  } model;

  // When bidirectional search starts, and how much effort each direction gets.
  struct Bidirectional {
    // States before the first attempt to list the goal states. Smaller searches do not need it.
    std::uint64_t first_try = 1024;
    // The first attempt also waits until the states reach the floor cells divided by this number,
    // since the backward search needs its own tables for the whole floor.
    int cells_per_state = 16;
    // The factor by which the states grow between attempts, so that failed attempts cost little.
    std::uint64_t growth = 3;
    // Pieces that one attempt may place while it lists goal states: for each state so far, if every
    // piece has a goal, and at most. A longer list would not fit in memory.
    std::uint64_t listed_per_state = 1;
    std::uint64_t most_to_list = 1 << 22;
    // Cells that the goals may leave to the other pieces. On more, the goal states are too many.
    static constexpr int most_open_cells = 64;
    // States before the first databases are tried, and the search's effort over the effort for
    // which each of its two directions then gets databases.
    std::uint64_t first_databases = 3 << 13;
    std::uint64_t effort_over_databases = 2;
    // Entries that take as long to build as the further work for one state does, where both sides
    // look up databases in both directions and no move is pruned.
    std::uint64_t entries_per_balanced_state = 32;
    // The effort of the search that is ahead over the effort of the other. The other gets just
    // enough to show whether it is catching up.
    std::uint64_t lead = 8;
  } bidirectional;

  // When pattern databases are built, and how large they are.
  struct Databases {
    // States before the first databases are tried. A smaller search ends before any could be built.
    std::uint64_t first_try = 3 << 13;
    // The factor by which the states grow between attempts, so that failed attempts cost little.
    std::uint64_t growth = 4;
    // The least such factor between two builds, where a second search asks for databases too.
    std::uint64_t least_growth = 2;
    // The least such factor from the moment when the fewest moves are known.
    std::uint64_t growth_once_found = 2;
    // Entries that may be built for each state of a search with a transposition table. Building and
    // searching then take about the same time.
    std::uint64_t entries_per_state = 32;
    // The same for the hole database, and the factor on that in a steep search. A search is steep
    // if a gain of so many moves would pay. The database then usually saves far more than it costs.
    std::uint64_t hole_entries_per_state = 1;
    std::uint64_t hole_factor_if_steep = 16;
    int steep_gain = 4;
    // Entries of a projection that take as long to build as one entry of the hole database.
    static constexpr std::uint64_t effort_per_hole_entry = 6;
    // Positions on which a new heuristic is compared with the old one. With this many, the mean
    // difference is accurate to about one move.
    std::size_t samples = 128;
    // Moves that a new heuristic must add on average, and the factor by which that gain must be
    // expected to cut the effort. Adopting a heuristic restarts the search, so a small gain loses.
    int least_gain = 1;
    std::uint64_t least_saving = 4;
    // The same factor where every piece has a goal. Such a search grows so fast that the restart
    // costs little beside what is still to come.
    std::uint64_t least_saving_with_full_goal = 2;
    // The further factor on `growth` after databases that were weaker than the heuristic in use.
    std::uint64_t delay_after_loss = 16;
    // Entries of effort before the first check for pieces that cannot pass each other, on puzzles
    // where databases have no other use. The check gets one entry for each state, which is about a
    // thirtieth of the time.
    std::uint64_t first_look_for_deadlock = 1 << 18;
    // Entries from which a database is built on several threads. A smaller one is finished before
    // the threads have woken.
    std::uint64_t entries_worth_sharing = 1 << 20;
    // Entries in a block of the projection's builder. A block should be long enough for vector
    // instructions, and short enough that most layers of the search can skip most blocks.
    std::size_t general_block = 8192;
    // Entries in a block of the tile builder. A block must fit in the processor's cache, and may
    // have at most 65,536 entries.
    std::size_t tile_block = 1 << 14;
    // Sets of holes from which the hole database lists their moves on several threads.
    std::size_t hole_sets_worth_sharing = 2048;
    // The entries that may be built are divided by the first number until an additive set has been
    // adopted, and multiplied by the second afterwards. Most puzzles gain nothing from databases,
    // but those that gain at all gain much.
    std::uint64_t first_set_divisor = 2;
    std::uint64_t later_set_factor = 3;
    // Sums that a search with a transposition table looks up for each move: those of new databases,
    // and all together.
    std::size_t new_sums = 3;
    std::size_t most_sums = 6;
    // One more piece in the hole database's pattern is expected to add at most the moves that the
    // previous piece added, divided by this number.
    int next_piece_divisor = 2;
    // Moves by which a mean gain must exceed a whole number in order to be rounded up.
    double gain_to_round_up = 0.25;
    // Pieces besides the goal piece in the hole database's pattern. Each makes the table some
    // thirty times as large.
    static constexpr std::size_t most_extra_pieces = 3;
    // The free memory over what the finished tables may take. As much again may be used while they
    // are built, and the search needs the rest.
    static constexpr std::size_t free_memory_over_tables = 3;
  } databases;

  // The builder of databases for pieces of any shape.
  struct Projection {
    // Floor cells and kinds, beyond which every affordable database is too small to be of use.
    static constexpr int largest_floor = 4096;
    static constexpr std::size_t most_kinds = 64;
    // Threads share one build from this many times `entries_worth_sharing`, since they must wait
    // for each other in every layer. Smaller databases are better built one to a thread.
    std::uint64_t sharing_factor = 8;
    // Blocks that a thread takes at a time. Most blocks are skipped, so one would be too little.
    static constexpr std::size_t blocks_per_task = 128;
    // Entries that take as long as preparing a build does for each floor cell.
    std::size_t setup_per_cell = 256;
  } projection;

  // How the kinds are partitioned into patterns.
  struct Selection {
    // The effort for the databases over the additional effort for measuring interference.
    std::uint64_t effort_over_measuring = 2;
    // The effort for measuring over the entries of the largest table that is built for it, so that
    // the effort suffices for several tables.
    std::uint64_t measuring_over_table = 4;
    // The limit on a table's size is divided by this number until the databases are affordable.
    std::uint64_t size_limit_divisor = 3;
    // The size of a new additive set over that of an old one, up to which the old set is kept. A
    // smaller set would seldom have the largest sum.
    std::size_t most_new_over_kept = 4;
    // Threads build separate databases once the largest has `entries_worth_sharing` divided by this
    // number, since several such databases are together worth sharing.
    std::uint64_t sharing_divisor = 4;
    // Moves by which two kinds are assumed to delay each other before any measurement: for any
    // pair, and in addition for adjacent goals. The addition falls with the square of the goals'
    // distance. Both are small, so that measured delays outweigh them.
    static constexpr float least_delay = 0.02F;
    static constexpr float delay_of_neighbours = 0.2F;
    // A triple's measured delay is divided by this number. The triples of a large pattern overlap,
    // so their delays do not add up in full.
    static constexpr float triple_divisor = 2;
    // The delays within a chosen pattern are divided by this number, so that the next additive set
    // tends to keep other kinds together.
    static constexpr float repeat_divisor = 2;
    // Entries from which a table counts as medium or large, and the restarts of the hill climbing
    // for each size. The climbing then takes a small part of the time that the tables take.
    static constexpr double medium_table = 1e5;
    static constexpr double large_table = 1e7;
    static constexpr int climbs_for_small = 2;
    static constexpr int climbs_for_medium = 8;
    static constexpr int climbs_for_large = 32;
  } selection;

  // The cache through which the searches of a batch share databases.
  struct Cache {
    // Different puzzles, not counting their starts, whose databases are kept. Each holds memory
    // that the searches could use.
    static constexpr std::size_t most_puzzles = 4;
    // Sample positions kept from each search, and in all, so that the next databases suit many
    // starts.
    static constexpr std::size_t samples_per_search = 8;
    static constexpr std::size_t most_samples = 128;
    // The factor by which the requested effort grows between builds, so that all earlier builds
    // together cost less than the latest.
    static constexpr std::uint64_t growth = 4;
  };

  // The distance heuristic.
  struct Distances {
    // Floor cells up to which a table is filled even if a formula gives the same distances, since a
    // lookup is quicker.
    int small_floor = 256;
    // Pieces of one kind, and pieces for each hole. If a kind exceeds both, finding its pieces that
    // are nearest to a goal would cost more than the rest of the search.
    int crowd = 128;
    int crowd_per_hole = 8;
    // Memory for all tables together: at most this much, and at most the memory limit divided by
    // the second number. The remaining kinds get a weaker distance that needs no table.
    Bytes most_for_tables = mebibytes(64);
    std::size_t memory_over_tables = 4;
  } distances;

  // How an iteration of a search with a transposition table is divided into turns and tasks.
  struct Iterations {
    // Children that a method makes before it hands back control. Shorter turns would slow it down.
    std::uint64_t shortest_turn = 1 << 14;
    // The children made so far over the children of a later turn, so that the turns stay few.
    std::uint64_t turn_divisor = 4;
    // Nested calls before deeper positions go back to the open list, so that a small stack is
    // enough.
    std::size_t most_calls = 64;
    // Words of keys that a thread takes from the open list at once, which make a few batches.
    std::size_t words_per_block = 1024;
    // Words of keys from which threads share an iteration. A smaller iteration is finished before
    // the threads have woken.
    std::size_t words_worth_sharing = 2048;
    // Children that a single thread makes before it checks again whether there is enough to share.
    std::uint64_t longest_round_alone = 1 << 16;
    // Entries that take as long to build as one part of a position's partial expansion takes,
    // apart from storing its children.
    std::uint64_t entries_per_part = 48;
    // States for each expanded position, from which the next search uses partial expansion. A
    // ratio of 2 or 3 can come from the growth of the iterations alone, as on a large Rush Hour
    // board, and partial expansion then saves nothing.
    double least_ratio_for_parts = 4;
  } iterations;

  // The transposition table.
  struct Table {
    // Slots at the start. They suffice for a small puzzle, and are quick to clear.
    std::size_t least_capacity = 1024;
    // The part that one thread copies or clears at a time. A smaller table is left to one thread.
    Bytes part = kibibytes(256);
    // Iterations after which expired tags are cleared. This may be at most 64, which is half of the
    // cycle after which tags repeat.
    int longest_between_sweeps = 64;
    // Keys for each 100 slots. Buckets often overflow above `load_limit`, so the table grows a
    // little earlier, at `growing_load`. If the table cannot grow, its limit rises in stages toward
    // `final_load_limit`, and the search gives up at `full_load`.
    std::size_t growing_load = 58;
    std::size_t load_limit = 63;
    std::size_t full_load = 90;
    std::size_t final_load_limit = 95;
    // Slots for each 100 keys after the table has grown: if memory is ample, and if it is short.
    // Fresh pages are slow to clear, so a few large steps cost less than many small ones.
    std::size_t ample_slots = 450;
    std::size_t least_slots = 160;
    // Per cent of the free memory that the table may take in those two cases. The open list needs
    // the rest.
    std::size_t ample_share = 50;
    std::size_t utmost_share = 60;
    // The per cent of the present size that a new table must exceed to be worth the copying, and
    // the factor by which a table must be too large before it shrinks.
    std::size_t least_growth = 110;
    std::size_t excess_to_shrink = 16;
  } table;

  // The closed list, and the reconstruction of the solution's path. A "walk" is the depth-first
  // search for that path.
  struct Reconstruction {
    // The free memory over the memory that the closed list may hold. The rest goes to disk.
    std::size_t memory_over_closed_list = 8;
    // Fingerprints in a chunk, which is the unit that goes to disk. Large chunks compress better.
    std::size_t smallest_chunk = 1 << 10;
    std::size_t largest_chunk = 1 << 20;
    // Children that the last iteration goes on to make before a walk without the closed list is
    // tried. Most small iterations end within that many.
    std::uint64_t shortest_turn = 1024;
    // Moves that such a walk may examine for each move of the solution, if it meets no dead end.
    std::uint64_t moves_per_step = 32;
    // Positions in the walk's first batches. If there is no dead end, only one of them is needed.
    std::size_t first_batch = 1;
    // Expansions for each move of the solution after which the walk's batches grow by one position.
    std::size_t expansions_per_growth = 4;
    // The free memory over the largest table in which the walk remembers the positions reached.
    std::size_t free_memory_over_reached = 3;
    // The free memory that each position of a batch needs, for each move of the solution. Its
    // children seldom take a quarter of that.
    Bytes memory_per_position = kibibytes(2);
    // Positions in the walk's largest batch, and in the part of a batch that one thread takes.
    std::size_t largest_batch = 1 << 14;
    std::size_t part_of_batch = 256;
    // The length of a turn of the last iteration is the sum of two parts: the children made since
    // the first solution, divided by the first number, and the children made before that solution,
    // divided by the second. The turns therefore grow, and stay few.
    std::uint64_t later_children_divisor = 2;
    std::uint64_t earlier_children_divisor = 8;
    // Children that an iteration with partial expansion may make after the first goal, for each
    // position that the walk has to search again. Where the walk is slow, most of its positions
    // are.
    std::uint64_t children_per_repeat = 2;
    // The time that a move takes in the walk over the time in an iteration with bitboards.
    std::uint64_t walk_slowdown = 3;
  } reconstruction;

  // The move generator for large floors.
  struct Sparse {
    // Pieces away from their start that a key can list at first. Most large trays need no more.
    std::size_t moved_pieces = 8;
    // Cell tests up to which the steps that the walls allow are computed in advance. More tests
    // would take longer than a small search.
    std::size_t most_cells_to_table = 1 << 15;
    // Moves at which a batch ends. With small batches the recursion goes deep sooner, which a roomy
    // tray needs.
    std::size_t moves_in_crowded_batch = 384;
    std::size_t moves_in_roomy_batch = 48;
    // Floor cells for each hole, up to which a tray counts as roomy for that purpose.
    int roomy_cells_per_hole = 2;
    // Holes connected to the cells that a piece has left. With more, move pruning would save
    // little.
    std::size_t most_linked_holes = 48;
  } sparse;

  // IDA*, for tile puzzles.
  struct Tiles {
    // Entries that may be built for each expected state. Building and searching then take about the
    // same time.
    std::uint64_t entries_per_state = 3;
    // The factor on that once the databases outgrow the cache. Their lookups make a state slower.
    std::uint64_t factor_beyond_cache = 2;
    // Expected states from which threads share an iteration. A smaller iteration is finished before
    // the threads have woken.
    std::uint64_t states_worth_sharing = 20'000;
    // Expected states in the subtree that a thread takes. This many keep its batches full.
    std::uint64_t states_per_branch = 4000;
    // Expected states that justify examining one path while the move automaton is built: for paths
    // of up to six steps, and for longer paths. Each longer automaton saves about an eighth of the
    // states.
    std::uint64_t states_per_short_path = 8;
    std::uint64_t states_per_long_path = 256;
    // The fewest expected states for each sample. More samples would be much alike.
    std::uint64_t least_sample_spacing = 1024;
    // The states of one iteration over those of the previous one. This value is assumed until the
    // ratio has been measured, and caps it afterwards.
    double usual_growth = 6;
    // Entries for each tile and cell in the first databases, which is enough for pairs of tiles.
    std::uint64_t first_entries = 128;
    // Entries up to which the databases fit in the processor's cache. A lookup is cheap there, so
    // more sums of new databases are used. The last number limits all sums together.
    std::uint64_t entries_in_cache = 1 << 26;
    std::size_t new_sums_in_cache = 4;
    std::size_t new_sums = 2;
    std::size_t most_sums = 4;
    // If at most this per cent of the tiles have a goal, the moves of the other tiles are a large
    // part of a solution. Databases that count all moves are then built too, and the second number
    // says how many of the best are kept.
    std::size_t few_goals = 80;
    std::size_t databases_of_all_moves = 3;
    // Subtrees for each thread. There should be enough that no thread works alone for long, but not
    // so many that each is tiny.
    std::uint64_t least_branches = 4;
    std::uint64_t most_branches = 512;
    // The effort that the test of solvability may spend on listing goal states, in pieces placed.
    // It is small because the test runs before every search.
    static constexpr std::size_t solvability_effort = 1 << 14;
    // The cost of building a database, in entries of a projection: for each visit of an abstract
    // state, and for preparing each cell.
    std::size_t effort_per_visit = 6;
    std::size_t setup_per_cell = 64;
    // Visits of each abstract state if all moves count. The hole then reaches the state's free
    // cells at different distances, so the state occurs in several layers.
    std::size_t visits_counting_all_moves = 4;
    // The move automaton is expected to examine `paths_per_cell` times b^steps paths for each cell.
    // Here b is the hole's mean branching factor times the margin, since cells with many neighbours
    // lie on more paths, and is at least `least_branching`.
    static constexpr int paths_per_cell = 4;
    static constexpr double branching_margin = 1.05;
    static constexpr double least_branching = 1.5;
  } tiles;

  // The portfolio weights. A method's share of the effort is its weight over the sum of the weights
  // of the methods that run. methods.cpp says which methods get which weight.
  struct Shares {
    double deadlock_check = 1.0 / 32;  // beside a fringe search with a share of 1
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
    // Once there is a solution, the exact search's weight rises by the first number times a ratio
    // raised to the second. The ratio is its lower bound over the length of that solution.
    double exact_near_proof = 8;
    double nearness_power = 6;
  } shares;

  // The size of each method's turn over the size of its previous turn. A method that restarts in
  // every turn wastes least if its turns grow fast.
  struct Growth {
    double resumed = 1.25;  // for a search that goes on where it stopped
    double planner = 2;
    double subgoals = 2;
    double width = 2;
    double beam = 1.8;
    double improvement = 2;
  } growth;

  // The last turns of -any and -improve, which must end before the effort or the time is used up.
  struct Deadline {
    // The part of the remaining time that a turn may plan to use. A turn that is cut off is wasted,
    // and its duration is known only roughly in advance.
    double safe_part = 0.6;
    // States, or children at each depth of a beam, below which a turn could achieve nothing.
    double smallest_turn = 128;
  } deadline;

  // -any and -improve.
  struct Suboptimal {
    // States in each method's first turn. Each is about what the method needs on an easy puzzle of
    // the sort that it suits.
    double first_exact_turn = 1 << 14;
    double first_planner_turn = 1 << 15;
    double first_subgoal_turn = 1 << 16;
    double first_width_turn = 1 << 15;
    double first_improving_turn = 1 << 15;
    // States in the planner's last turn. The planner seldom solves a puzzle with more.
    double last_planner_turn = 1 << 22;
    // Children that the first beams rank at each depth. A beam that is too narrow for its tray
    // wanders for long, and so saves no time.
    double first_beam = 5000;
    // The most depths for each of those. It keeps one wandering beam from taking all the time.
    double beam_depth_per_breadth = 0.22;
    // States that a turn of beams is expected to take for each child, until one is measured.
    double beam_effort_per_breadth = 130;
    // The planner needs room to move pieces aside: at least this many holes, and at most this many
    // floor cells for each hole.
    int least_holes_to_plan = 16;
    int most_cells_per_hole_to_plan = 8;
    // Kinds of one shape from which subgoals help. They help because the pieces whose goals come
    // later are interchangeable until then.
    int least_alike_for_subgoals = 5;
    // Beams in a turn of -any, whatever the number of threads. -improve has one for each thread.
    std::size_t beams_at_once = 2;
    // Floor cells and pieces up to which beams, novelty and plan improvement are used. Their keys
    // list every piece, which takes too much memory and time on a larger tray.
    static constexpr int largest_floor_for_full_keys = 4096;
    static constexpr std::size_t most_pieces_for_full_keys = 256;
    // Their cost for one child, in entries: a fixed part, and a part for each word of its key.
    static constexpr std::size_t entries_per_child = 6;
    static constexpr std::size_t entries_per_child_word = 2;
    // -any goes on after its first solution. Let r be the best length over the lower bound. Up to
    // the acceptable ratio, it spends r * (r - 1) times the finishing effort on that.
    double acceptable_ratio = 3;
    double finishing_effort = 3e6;
    // Whatever the ratio, it stops when its whole effort reaches its patience, which takes a few
    // seconds. With a ranking the lower bound says little, so the patience is less. A late first
    // solution still gets the last number's part of it.
    double patience = 28e6;
    double patience_with_ranking = 14e6;
    double least_part_to_finish = 0.25;
    // On a floor of more cells all that effort is less in proportion, since a state takes longer
    // there and a search gains less.
    double cells_for_full_patience = 64;
  } suboptimal;

  // The ranking of positions by one lead piece.
  struct Ranking {
    // Goals up to which it is used. With more, the sum of the distances changes often enough to
    // guide a search.
    static constexpr std::size_t most_leads = 3;
    // Entries in the table of costs up to which it is used, since every search fills that table
    // anew, and the time that one takes, in entries of a database.
    static constexpr std::size_t most_costs = 1 << 22;
    static constexpr std::size_t entries_per_cost = 2;
    // The cost of covering a cell of the front. It falls by one with each step from there.
    static constexpr int reach_of_front = 3;
    // The cost of each cell of the lead piece's route that a piece covers. It is multiplied by
    // (area - 1) / area, so a single cell pays nothing.
    static constexpr int cost_on_route = 8;
  };

  // Width search.
  struct Width {
    // The weight of h in the first search, and the factors on it after a search that found a
    // solution and after one that did not.
    double first_weight = 5;
    double fall = 0.7;
    double rise = 1.2;
    // The weight for a subgoal, where speed matters more than length.
    static constexpr double subgoal_weight = 24;
    // Entries of databases for each state of a turn, so that building and searching take about the
    // same time, and the sums that are looked up.
    std::uint64_t entries_per_state = 32;
    std::size_t sums = 3;
    // The factor by which the levels of novelty grow when the search has run out of positions.
    static constexpr int level_growth = 4;
    // With a ranking: the range of its costs that one partition spans, and the cost of a level. The
    // latter is so large that novelty comes first. Without a ranking, a level costs one step.
    static constexpr std::uint64_t cost_per_partition = 6;
    static constexpr double cost_of_level = 50;
    // Words in a set of atoms. With its link, a set then fills at most two cache lines.
    static constexpr std::size_t most_words_in_row = 15;
    // Positions that are expanded at once: one more for so many nodes, up to the second number.
    static constexpr std::size_t nodes_per_batch_growth = 256;
    static constexpr std::size_t largest_batch = 64;
    // The cost in entries of testing one move for novelty, and of decoding one word of a key.
    static constexpr std::size_t entries_per_move = 12;
    static constexpr std::size_t entries_per_word = 40;
  } width;

  // Beam search.
  struct Beam {
    // Each beam draws its visit penalty from this range. It is the cost that is added for each cell
    // of a piece, at each depth at which the piece lies there. With less the beam stays in local
    // minima, and with more it wanders.
    static constexpr double least_visit_penalty = 0.05;
    static constexpr double most_visit_penalty = 0.125;
    // It also draws a bucket's share of the width over that of a bucket that is one step nearer to
    // the goal. The share falls for so many steps, since it would then round to zero.
    static constexpr double least_retreat_share = 0.1;
    static constexpr double most_retreat_share = 0.4;
    static constexpr int longest_retreat = 10;
    // The cost of one step of a goal piece's distance, and the largest random cost that breaks
    // ties.
    static constexpr double cost_of_step = 4;
    static constexpr double noise = 0.01;
    // A beam gives up at a depth of the first number, plus the second times the depth at which it
    // last came nearer to the goal. A beam that has come far is worth more time.
    static constexpr int stall_limit = 400;
    static constexpr double stall_factor = 1.5;
    // Slots for each parent in which a beam remembers the children of one depth, and the positions
    // that it has kept. The latter are then remembered for about a hundred depths. At first there
    // are slots for the last number of parents.
    static constexpr std::size_t slots_for_ranked = 16;
    static constexpr std::size_t slots_for_kept = 96;
    static constexpr std::size_t first_width = 4096;
  };

  // The planner. Its costs are in steps, and apply for each cell that a piece enters unless they
  // say otherwise.
  struct Planner {
    // A cell under another piece costs this much, plus that piece's area divided by the second
    // number, since a large piece is harder to move aside.
    static constexpr int cost_of_blocker = 2;
    static constexpr int blocker_area_divisor = 4;
    // The additional cost if that piece already fills a goal, since it would have to be put back.
    static constexpr int cost_of_finished_piece = 12;
    // The cost of each earlier failure to clear the cell, so that the next route avoids it.
    static constexpr int cost_of_failure = 2;
    // The cost of each cell of a waiting piece's route on which a blocker is left, since the
    // blocker will have to move again.
    static constexpr int cost_of_blocking_route = 3;
    // The cost of a change of direction, since straight routes make fewer slides.
    static constexpr int cost_of_turn = 2;
    // The route search adds to the Manhattan distance that distance divided by this number. Without
    // the addition, a single detour would make it explore all of an open floor.
    static constexpr int overestimate_divisor = 2;
    // Pieces that may wait for one another in a chain, which bounds the depth of the recursion.
    static constexpr int longest_chain = 12;
    // Between rounds, each cell's failures are divided by the first number, and one cell in so many
    // gets a failure at random. The next round then takes other routes.
    static constexpr int failure_decay = 2;
    static constexpr unsigned cells_per_random_failure = 4;
    // The planner counts its effort in expansions of the route search. This many take as long as
    // one state.
    static constexpr std::uint64_t expansions_per_state = 2;
    // Cells of a piece's area, and cells that are updated between rounds, which take as long as one
    // more expansion.
    static constexpr int area_per_expansion = 64;
    static constexpr std::size_t cells_per_expansion = 8;
    // Expansions for each cell that are added to the budget, so that a few routes can cross even a
    // very large tray.
    static constexpr std::int64_t extra_expansions_per_cell = 4;
  };

  // Shortening a solution that has been found.
  struct Improvement {
    // Positions in the first neighbourhood for each move of the solution, which makes it cheap.
    static constexpr std::uint64_t first_positions_per_move = 32;
    // States expected for each of those positions, since each is gathered and then searched.
    static constexpr std::uint64_t states_per_position = 2;
    // The factor by which the neighbourhood, or the effort for a window, grows after it was too
    // small. All earlier attempts together then cost less than the next.
    static constexpr std::uint64_t growth = 4;
    // The moves in the first windows, and the effort that each window may take at first and at
    // most.
    std::size_t first_window = 8;
    std::uint64_t first_effort_per_window = 1 << 12;
    static constexpr std::uint64_t most_effort_per_window = 1 << 24;
    // The cost of preparing a window's search, in entries for each kind and cell, and in states.
    static constexpr std::size_t entries_per_window_cell = 8;
    static constexpr std::uint64_t states_per_window = 96;
    // Passes that join the moves of each piece. Later passes gain little.
    int most_joining_passes = 8;
    // Cells up to which joining searches for a route with several turns. On a larger tray that
    // search would cost more than everything else.
    static constexpr int largest_tray_for_routes = 4096;
  } improvement;

  // For a search with a checkpoint.
  struct Disk {
    // Effort of the search in memory that comes first. It takes about half a second.
    std::uint64_t effort_in_memory = 1 << 21;
    // The least time between two commits. It is more if a commit takes long: up to so many times
    // that commit's time, and so many times the least.
    static constexpr Seconds least_interval{0.5};
    static constexpr double interval_over_commit = 8;
    static constexpr double most_over_least_interval = 60;
    // Words of keys in a block. Open blocks overlap, so each range reads parts of many that it does
    // not need. Closed blocks are kept, and each takes some memory.
    std::size_t words_per_open_block = 1 << 12;
    std::size_t words_per_closed_block = 1 << 14;
    // The threads' lists of keys may take the free memory divided by this. A longer list has more
    // repeats that never reach the disk, but takes longer to sort.
    std::size_t memory_over_lists = 2;
    std::size_t most_words_per_list = 1 << 20;
    // Ranges for each thread between two safe points, and the keys that make one worth a thread.
    std::size_t ranges_per_thread = 4;
    std::uint64_t least_keys_per_range = 1 << 12;
    // Saved effort that a run may throw away if it lacks the memory for the saved heuristic.
    std::uint64_t most_effort_to_discard = 1 << 28;
    // For tiles: the expected states in a branch that is saved as one, the memory limit that each
    // branch needs, and the expected states up to which a later run repeats the iterations.
    std::uint64_t states_per_branch = 1 << 20;
    Bytes memory_per_branch = kibibytes(16);
    std::uint64_t states_to_repeat = 1 << 22;
    // For opening a checkpoint.
    static constexpr Bytes largest_manifest = mebibytes(64);
    static constexpr std::size_t words_to_check_at_once = 1 << 14;
  } disk;

  // -census and -scramble.
  struct Study {
    // Positions of the latest layer that are kept in case that layer is the last. A larger last
    // layer is found again by a second search.
    std::uint64_t most_kept_of_layer = 1 << 16;
    // Positions times pieces up to which -scramble visits every position, which takes a moment. The
    // start that a seed picks depends on this number and on the six below, so they must not
    // change.
    std::uint64_t most_to_visit = 1 << 25;
    // Steps times pieces in the longest random walk, which bounds the time that a walk takes.
    std::size_t longest_walk = 1 << 23;
    // A puzzle with fewer pieces counts as having this many in those two products, since every
    // position also has a fixed cost.
    std::size_t least_pieces = 16;
    // Failed walks after which the walks are biased away from the goal, since unbiased walks have
    // stopped gaining.
    int failures_before_bias = 4;
    // The search for a solved position to walk from, where there are many: the effort of its first
    // turns, the most for a turn of the planner, and the weight of width search.
    static constexpr std::uint64_t first_effort_to_goal = 1 << 15;
    static constexpr std::uint64_t most_effort_to_plan = 1 << 20;
    static constexpr double weight_to_goal = 12;
    // For the quick proof that there are too many positions to visit. With this many bits for each
    // position that it must count, at most one new position in eight is taken for an old one.
    std::size_t bits_per_position = 8;
    // Words of keys on its stack: 1 MiB, which holds enough to back out of any usual dead end.
    std::size_t bitstate_stack_words = 1 << 17;
    // Positions that it expands together. Few, since on a large floor each has very many children.
    std::size_t bitstate_batch = 32;
    // Words of states that the count of all starts may go through, which takes under a second.
    std::size_t words_to_count_starts = 1 << 25;
    // Starts whose moves one thread joins into components at a time.
    std::size_t starts_per_part = 1 << 15;
  } study;

  // The set that a seed of -generate gives depends on all of these but the last.
  struct Generation {
    // Positions that a draft may reach and still be rated: at most, and in any case. Between the
    // two, it may reach so many times those of the draft before it. Rating takes nearly all the
    // time, and a draft that has suddenly become much freer is seldom harder.
    std::uint64_t most_positions = 1 << 18;
    std::uint64_t few_positions = 1 << 14;
    std::uint64_t growth = 2;
    // Where the solver rates the drafts: the effort that each may take, in one attempt after
    // another. A small effort finds long puzzles sooner on most trays, but not on all.
    std::array<std::uint64_t, 3> efforts_to_rate{1 << 14, 1 << 15, 1 << 17};
    // The efforts of the tries at solving a chosen draft, also without each of its pieces.
    std::array<std::uint64_t, 3> efforts_to_finish{1 << 15, 1 << 18, 1 << 21};
    // The memory that such a search gets, in any case and for each unit of its effort.
    Bytes least_memory = mebibytes(4);
    Bytes memory_per_effort{48};
    // Positions that one attempt may visit. Each draft counts as some more, for its fixed cost.
    std::uint64_t positions_per_attempt = 1 << 22;
    std::uint64_t positions_per_draft = 1 << 10;
    // Drafts in a row that bring nothing new, after which an attempt ends.
    int drafts_without_progress = 64;
    // Attempts in a row that bring nothing new, after which the search gives up.
    int attempts_without_progress = 400;
    // Pieces that one change may replace.
    std::size_t most_replaced = 4;
    // The temperature of the annealing is about the wanted moves divided by this.
    std::uint64_t moves_over_temperature = 30;
    // As in Study. A draft that long walks would be needed for is better drawn again.
    std::size_t longest_walk = 1 << 16;
    // For each shape beyond the first: the puzzles that are turned down because an earlier one has
    // the same pieces, before a different goal is enough.
    std::size_t repeats_per_shape = 2;
    // Missing puzzles that each thread may work ahead on.
    std::size_t puzzles_ahead_per_thread = 8;
  } generation;
};

inline constexpr Tuning shipped_tuning{};

}  // namespace sliding_block
