#include "study/lottery.h"

#include <algorithm>
#include <span>
#include <vector>

namespace sliding_block {
namespace {

// The last step of Steele, Lea and Flood's SplitMix generator.
constexpr Word mixed(Word word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

constexpr Word number_of(Cell cell) { return cell.row * longest_side + cell.column + 1; }

// For each piece, in the order of the kinds. A kind is known by where its first piece starts.
std::vector<Word> salts_for(const Problem& problem, Seed seed) {
  std::vector<Word> salts;
  for (const Kind& kind : problem.kinds) {
    if (kind.starts.empty()) continue;
    const Word salt = mixed(mixed(static_cast<Word>(seed)) + number_of(kind.starts.front()));
    salts.insert(salts.end(), kind.pieces(), salt);
  }
  return salts;
}

// Pieces of one kind keep their reading order.
Puzzle started_from(std::vector<Spot> anchors, const Problem& problem) {
  Grid<Cell> new_anchors(problem.puzzle.size());
  auto next = anchors.begin();
  for (const Kind& kind : problem.kinds) {
    std::sort(next, next + std::ssize(kind.starts));
    for (const Cell start : kind.starts) new_anchors[start] = problem.floor.cell_at(*next++);
  }
  Puzzle puzzle = problem.puzzle;
  for (Piece& piece : puzzle.pieces) piece.anchor = new_anchors[piece.anchor];
  return puzzle;
}

}  // namespace

Puzzle draw_lots(KeySpan positions, Seed seed, const Problem& problem, MoveGenerator& generator,
                 const Resources& resources) {
  const std::vector<Word> salts = salts_for(problem, seed);
  const std::size_t batch_size = 1 + (1 << 16) / (salts.size() + 1);
  Buffer<Spot> anchors(resources.budget);
  std::vector<Spot> winner;
  std::optional<Word> lowest;
  while (!positions.empty()) {
    resources.clock.check();
    const std::size_t count = generator.locate_all(positions.first(batch_size), anchors).size();
    positions = positions.after(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const Spot> own(anchors.data() + i * salts.size(), salts.size());
      Word lot = 0;
      for (std::size_t piece = 0; piece < own.size(); ++piece)
        lot += mixed(salts[piece] + number_of(problem.floor.cell_at(own[piece])));
      if (lowest && *lowest <= lot) continue;
      lowest = lot;
      winner.assign(own.begin(), own.end());
    }
  }
  return started_from(std::move(winner), problem);
}

}  // namespace sliding_block
