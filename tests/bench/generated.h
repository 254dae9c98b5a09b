// Seeded families of puzzles for the benchmark, and disguises that change a puzzle's text but not
// its solution. A family shows a slow case that no bundled puzzle has, and a disguise shows a
// method that is shut out by something irrelevant.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sliding_block::bench {

using Rows = std::vector<std::string>;

struct Drawing {
  Rows start;
  Rows goal;

  std::string text() const {
    std::string text = std::to_string(start[0].size()) + ' ' + std::to_string(start.size()) + '\n';
    for (const Rows& grid : {start, goal}) {
      text += '\n';
      for (const std::string& row : grid) text += row + '\n';
    }
    return text;
  }
};

enum class Wanted : std::uint8_t {
  OneGoal,    // a 2x2 piece goes from one corner to the opposite one
  Centre,     // or down the middle of a tray whose halves are mirror images
  TwoGoals,   // or to that corner, and the piece that was laid next must end where it starts
  AllGoals,   // every piece goes to where a random walk has taken it
  HalfGoals,  // or only the first half of them, and one more
  Scattered,  // alike tiles go from random cells to other random cells
  Relayed,    // a 2x2 piece crosses a tray of alike tiles
  TwoRooms,   // two trays of AllGoals stand side by side, with a wall between them
};

struct Family {
  const char* name;
  int height;
  int width;
  int holes;
  int largest_piece;  // in cells
  Wanted wanted;
  int smallest_piece = 1;  // unless there is no room
  int tries = 200'000;     // at a step of that walk
};

inline constexpr Family one_goal{"one goal", 6, 5, 3, 2, Wanted::OneGoal};
inline constexpr Family two_goals{"two goals", 6, 5, 3, 2, Wanted::TwoGoals};
inline constexpr Family cluttered{"cluttered", 7, 7, 22, 3, Wanted::OneGoal};
inline constexpr Family full_goal{"full goal", 6, 5, 13, 4, Wanted::AllGoals};
inline constexpr Family fifteen{"15-puzzle", 4, 4, 1, 1, Wanted::AllGoals};

inline void draw_square(Rows& rows, int row, int column) {
  for (const int each : {row, row + 1}) rows[each].replace(column, 2, "XX");
}

// Draws one puzzle of a family whose pieces have random shapes.
class Generator {
 public:
  Generator(const Family& family, std::uint32_t seed)
      : family_(family), random_(seed), rows_(family.height, std::string(family.width, '_')) {}

  Drawing draw() && {
    const bool is_full = family_.wanted >= Wanted::AllGoals;
    const bool is_mirrored = family_.wanted == Wanted::Centre;
    const int middle = family_.width / 2 - 1;
    if (!is_full) draw_square(rows_, 0, is_mirrored ? middle : 0);
    is_mirrored ? fill_both_halves()
                : fill(family_.height * family_.width - family_.holes - (is_full ? 0 : 4));
    Drawing drawing{rows_, rows_};
    if (is_full) {
      for (int i = 0; i < family_.tries; ++i) try_step(names[below(pieces_)]);
      drawing.goal = rows_;
    }
    const std::size_t with_goal = family_.wanted == Wanted::AllGoals    ? pieces_
                                  : family_.wanted == Wanted::HalfGoals ? pieces_ / 2 + 1
                                  : family_.wanted == Wanted::TwoGoals  ? 1
                                                                        : 0;
    const auto has_no_goal = [&](char name) { return names.find(name) >= with_goal; };
    for (std::string& row : drawing.goal) std::replace_if(row.begin(), row.end(), has_no_goal, '_');
    if (is_full) return drawing;
    draw_square(drawing.goal, family_.height - 2, is_mirrored ? middle : family_.width - 2);
    return drawing;
  }

 private:
  struct Place {
    int row;
    int column;
  };

  static constexpr std::string_view names = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVW";
  static constexpr std::array<Place, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

  int below(int count) { return static_cast<int>(random_() % count); }

  // A wall, if the place is outside the tray.
  char at(Place place) const {
    const bool is_inside = place.row >= 0 && place.row < family_.height && place.column >= 0 &&
                           place.column < family_.width;
    return is_inside ? rows_[place.row][place.column] : '#';
  }

  // A random neighbour. It tries so many times for an empty one.
  Place beside(Place place, int tries) {
    const Place step = steps[below(steps.size())];
    const Place next{place.row + step.row, place.column + step.column};
    return at(next) == '_' || tries == 1 ? next : beside(place, tries - 1);
  }

  // Each piece grows by a short random walk. The first keeps clear of the square's goal.
  void fill(int to_cover) {
    for (int covered = 0; covered < to_cover;) {
      Place place{pieces_ == 0 ? 0 : below(family_.height), below(family_.width)};
      if (at(place) != '_') continue;
      const char name = names.at(pieces_++);
      for (int left =
               family_.smallest_piece + below(family_.largest_piece - family_.smallest_piece + 1);
           left > 0 && covered < to_cover && at(place) == '_'; --left, ++covered) {
        rows_[place.row][place.column] = name;
        place = beside(place, family_.smallest_piece > 1 ? 8 : 1);
      }
    }
  }

  void fill_both_halves() {
    const int half = family_.width / 2;
    for (std::string& row : rows_) row.replace(half, half, half, '#');
    fill((family_.height * family_.width - family_.holes - 4) / 2);
    const auto twin = [&](char name) {
      return names.find(name) == names.npos ? name : names.at(names.find(name) + pieces_);
    };
    for (std::string& row : rows_)
      std::transform(row.begin(), row.begin() + half, row.rbegin(), twin);
  }

  void try_step(char name) {
    const Place step = steps[below(steps.size())];
    std::vector<Place> entered;
    for (int row = 0; row < family_.height; ++row) {
      for (int column = 0; column < family_.width; ++column) {
        if (rows_[row][column] == name) entered.push_back({row + step.row, column + step.column});
      }
    }
    const auto is_free = [&](Place place) { return at(place) == '_' || at(place) == name; };
    if (!std::all_of(entered.begin(), entered.end(), is_free)) return;
    for (std::string& row : rows_) std::replace(row.begin(), row.end(), name, '_');
    for (const Place place : entered) rows_[place.row][place.column] = name;
  }

  Family family_;
  std::minstd_rand random_;
  Rows rows_;
  int pieces_ = 0;
};

// A number puzzle of this size, after a long random walk of its blank.
inline std::string number_puzzle(int side, std::uint32_t seed) {
  std::vector<int> tiles(side * side);
  std::iota(tiles.begin(), tiles.end() - 1, 1);
  std::minstd_rand random(seed);
  for (int blank = side * side - 1, step = 0; step < 200'000; ++step) {
    const int next = blank + std::array{-side, -1, 1, side}[random() % 4];
    if (next < 0 || next >= side * side ||
        (next / side != blank / side && next % side != blank % side))
      continue;
    std::swap(tiles[std::exchange(blank, next)], tiles[next]);
  }
  std::string text;
  for (int i = 0; i < side * side; ++i)
    text += std::to_string(tiles[i]) + (i % side == side - 1 ? '\n' : ' ');
  return text;
}

// The tiles, and the holes, lie anywhere but on the square of a relayed family.
inline std::string alike_tiles(const Family& family, std::uint32_t seed) {
  std::minstd_rand random(seed);
  const auto scatter = [&](Rows rows) {
    for (int holes = 0; holes < family.holes;) {
      char& cell = rows[random() % family.height][random() % family.width];
      if (cell == 'o') cell = '_', ++holes;
    }
    return rows;
  };
  Drawing drawing{Rows(family.height, std::string(family.width, 'o')), {}};
  if (family.wanted == Wanted::Relayed) {
    drawing.goal.assign(family.height, std::string(family.width, '_'));
    draw_square(drawing.start, 0, 0);
    draw_square(drawing.goal, family.height - 2, family.width - 2);
  } else {
    drawing.goal = scatter(drawing.start);
  }
  drawing.start = scatter(drawing.start);
  return drawing.text() + "\ntiles: o\n";
}

// The pieces of the second room get capitals.
inline std::string two_rooms(Family family, std::uint32_t seed) {
  constexpr std::uint32_t between_seeds = 1000;
  family.wanted = Wanted::AllGoals;
  Drawing both = Generator(family, seed).draw();
  const Drawing second = Generator(family, seed + between_seeds).draw();
  for (const auto grid : {&Drawing::start, &Drawing::goal}) {
    for (int row = 0; row < family.height; ++row) {
      std::string& line = (both.*grid)[row] += '#';
      for (const char name : (second.*grid)[row]) line += static_cast<char>(std::toupper(name));
    }
  }
  return both.text();
}

inline std::string text_of(const Family& family, std::uint32_t seed) {
  if (family.wanted == Wanted::TwoRooms) return two_rooms(family, seed);
  if (family.wanted >= Wanted::Scattered) return alike_tiles(family, seed);
  // A drawing has too few letters for the tiles of a large square.
  const bool needs_numbers = family.largest_piece == 1 && family.width > 7;
  return needs_numbers ? number_puzzle(family.width, seed) : Generator(family, seed).draw().text();
}

// Adds a wall on the right, and beyond it these cells in the first row and floor in the others.
inline Drawing with_annex(Drawing drawing, const std::string& first_row) {
  for (Rows* const grid : {&drawing.start, &drawing.goal}) {
    for (std::string& row : *grid)
      row += '#' + (&row == grid->data() ? first_row : std::string(first_row.size(), '_'));
  }
  return drawing;
}

struct Disguise {
  const char* name;
  const char* annex;
};

inline constexpr std::array disguises{Disguise{"dead floor", "________"},
                                      Disguise{"a met goal", "Z_"}};

}  // namespace sliding_block::bench
