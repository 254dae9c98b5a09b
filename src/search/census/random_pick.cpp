#include "search/census/random_pick.h"

#include <memory>
#include <span>

namespace sliding_block {

// A piece's salt depends on the seed and on its kind. A kind is identified by the cell where its
// first piece starts.
RandomPick::RandomPick(const Problem& problem, Seed seed, MoveGenerator& generator,
                       const Resources& resources)
    : problem_(problem), generator_(generator), resources_(resources) {
  for (const Kind& kind : problem.kinds) {
    if (kind.starts.empty()) continue;
    const Word salt = mixed(mixed(static_cast<Word>(seed)) + number_of(kind.starts.front()));
    salts_.insert(salts_.end(), kind.pieces(), salt);
  }
}

void RandomPick::offer(KeySpan positions) {
  constexpr std::size_t anchors_per_batch = 1 << 16;  // which bounds the memory for `anchors`
  const std::size_t batch_size = 1 + anchors_per_batch / (salts_.size() + 1);
  Buffer<Spot> anchors(resources_.budget);
  while (!positions.empty()) {
    resources_.clock.check();
    const std::size_t count = generator_.locate_all(positions.first(batch_size), anchors).size();
    positions = positions.after(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const Spot> own(anchors.data() + i * salts_.size(), salts_.size());
      Word hash = 0;
      for (std::size_t piece = 0; piece < own.size(); ++piece)
        hash += mixed(salts_[piece] + number_of(problem_.floor.cell_at(own[piece])));
      if (lowest_ && *lowest_ <= hash) continue;
      lowest_ = hash;
      picked_.assign(own.begin(), own.end());
    }
  }
}

SharedPuzzle RandomPick::as_start() const {
  Arrangement position = problem_.start();
  auto next = picked_.begin();
  for (std::vector<Cell>& of_kind : position) {
    for (Cell& anchor : of_kind) anchor = problem_.floor.cell_at(*next++);
  }
  return std::make_shared<Puzzle>(problem_.started_at(position));
}

}  // namespace sliding_block
