#include "search/generate/piece_supply.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <utility>

#include "puzzle/names.h"

namespace sliding_block {
namespace {

template <class List>
auto& one_of(List& list, RandomBits& random) {
  return list[random() % list.size()];
}

// So many pieces, each of which may lie in any of these ways.
struct Stock {
  std::vector<Piece> turnings;
  int count = 0;
};

// Adds pieces to a draft at random, on cells that are free.
class Packer {
 public:
  Packer(Puzzle& draft, std::span<const Piece> samples, RandomBits& random)
      : draft_(draft),
        samples_(samples.begin(), samples.end()),
        random_(random),
        is_covered_(draft.size()),
        holes_(draft.holes()) {
    for (const Piece& piece : draft.pieces) cover(piece);
    for_each_cell(draft.size(), [&](Cell cell) {
      if (draft.is_floor(cell) && !is_covered_[cell]) first_holes_.push_back(cell);
    });
  }

  // Tries the anchors in random order, and removes those that it has tried from the list.
  bool add_at_one_of(Piece piece, std::vector<Cell>& anchors) {
    while (!anchors.empty()) {
      piece.anchor = std::exchange(one_of(anchors, random_), anchors.back());
      anchors.pop_back();
      if (add(piece)) return true;
    }
    return false;
  }

  // Returns false if no sample fits and leaves so many holes.
  bool add_a_sample(int least_holes) {
    while (!samples_.empty()) {
      const auto sample = samples_.begin() + random_() % samples_.size();
      std::vector<Cell>& anchors =
          untried_.try_emplace(likeness_of(*sample), first_holes_).first->second;
      if (holes_ - draft_.shape(sample->shape).area() >= least_holes &&
          add_at_one_of(*sample, anchors))
        return true;
      samples_.erase(sample);
    }
    return false;
  }

  // Goes through the free cells in reading order, and makes each a hole or the anchor of one of
  // these pieces. That leaves few gaps that nothing can fill. Returns false at a dead end.
  bool add_all(std::span<const Stock> stocks) {
    std::vector<const Stock*> left;
    int spare = holes_;
    for (const Stock& stock : stocks) {
      left.insert(left.end(), stock.count, &stock);
      spare -= stock.count * draft_.shape(stock.turnings.front().shape).area();
    }
    for (auto cell = first_holes_.begin(); !left.empty() && spare >= 0; ++cell) {
      if (is_covered_[*cell]) continue;
      const bool is_hole = random_() % (spare + left.size()) >= left.size();
      if (is_hole || !add_one_of(left, *cell)) --spare;
    }
    return left.empty();
  }

 private:
  // Tries the pieces and their turnings in random order, and takes the one that fits off the list.
  bool add_one_of(std::vector<const Stock*>& left, Cell anchor) {
    for (std::size_t untried = left.size(); untried > 0; --untried) {
      std::swap(left[random_() % untried], left[untried - 1]);
      const std::vector<Piece>& turnings = left[untried - 1]->turnings;
      const std::size_t first = random_() % turnings.size();
      for (std::size_t i = 0; i < turnings.size(); ++i) {
        Piece piece = turnings[(first + i) % turnings.size()];
        piece.anchor = anchor;
        if (!add(piece)) continue;
        left.erase(left.begin() + untried - 1);
        return true;
      }
    }
    return false;
  }

  bool add(const Piece& piece) {
    if (!fits(piece)) return false;
    cover(piece);
    draft_.pieces.push_back(piece);
    holes_ -= draft_.shape(piece.shape).area();
    return true;
  }

  bool fits(const Piece& piece) const {
    bool is_free = true;
    draft_.shape(piece.shape).for_each_cell_at(piece.anchor, [&](Cell cell) {
      is_free = is_free && draft_.size().contains(cell) && !is_covered_[cell] &&
                piece.mobility.may_cover(draft_.tray[cell]);
    });
    return is_free;
  }

  void cover(const Piece& piece) {
    draft_.shape(piece.shape).for_each_cell_at(piece.anchor, [&](Cell cell) {
      is_covered_[cell] = true;
    });
  }

  Puzzle& draft_;
  std::vector<Piece> samples_;  // those that may still fit
  RandomBits& random_;
  Grid<bool> is_covered_;
  int holes_;
  std::vector<Cell> first_holes_;
  std::map<Likeness, std::vector<Cell>> untried_;  // anchors, for each sample
};

// The supply for -same_pieces: every draft has just the model's pieces, each perhaps turned.
class SamePieces final : public PieceSupply {
 public:
  // Where a piece passes the gates because a goal asks for its shape, turning would change the
  // rules, and so nothing is turned.
  explicit SamePieces(const Problem& model) : PieceSupply(model) {
    const Puzzle& puzzle = model.puzzle;
    const auto is_for_a_shape = [](const Goal& goal) { return !goal.piece; };
    const bool may_turn = !puzzle.has_gates() ||
                          std::none_of(puzzle.goals.begin(), puzzle.goals.end(), is_for_a_shape);
    for (const Piece& piece : puzzle.pieces) {
      if (!stock_by_likeness_.contains(likeness_of(piece))) {
        stocks_.push_back({may_turn ? turn_round(piece) : std::vector{piece}});
        for (const Piece& turned : stocks_.back().turnings)
          stock_by_likeness_[likeness_of(turned)] = stocks_.size() - 1;
      }
      ++stocks_[stock_of(piece)].count;
    }
  }

  bool has_same_pieces() const override { return true; }

  // Adds all the pieces that are missing, or returns nothing if it finds no way to.
  std::optional<Puzzle> filled(Puzzle draft, int /*holes*/, RandomBits& random) const override {
    constexpr int most_tries = 256;
    std::vector<Stock> missing = stocks_;
    for (const Piece& piece : draft.pieces) --missing[stock_of(piece)].count;
    for (int tries = 0; tries < most_tries; ++tries) {
      Puzzle whole = draft;
      if (!Packer(whole, {}, random).add_all(missing)) continue;
      set_goals(whole);
      return whole;
    }
    return std::nullopt;
  }

 private:
  // The pieces can only be laid anew, and one alone would mostly go back where it was.
  std::size_t least_replaced() const override { return 2; }

  std::vector<Piece> turnings_of(const Piece& piece) const override {
    return stocks_[stock_of(piece)].turnings;
  }

  std::size_t stock_of(const Piece& piece) const {
    return stock_by_likeness_.at(likeness_of(piece));
  }

  // Lists the different quarter turns of a piece, and adds their shapes. Its axis turns with it.
  std::vector<Piece> turn_round(Piece piece) {
    std::vector<Piece> turnings;
    do {
      turnings.push_back(piece);
      std::vector<Cell> cells;
      for (const Offset cell : shapes_[index_of(piece.shape)].cells())
        cells.push_back({cell.columns, -cell.rows});
      std::sort(cells.begin(), cells.end());
      const Shape turned(cells);
      piece.shape =
          static_cast<ShapeId>(std::find(shapes_.begin(), shapes_.end(), turned) - shapes_.begin());
      if (index_of(piece.shape) == shapes_.size()) shapes_.push_back(turned);
      piece.mobility = piece.mobility.transposed();
    } while (likeness_of(piece) != likeness_of(turnings.front()));
    return turnings;
  }

  std::vector<Stock> stocks_;
  std::map<Likeness, std::size_t> stock_by_likeness_;
};

}  // namespace

std::unique_ptr<PieceSupply> PieceSupply::of(const Problem& model, const SetRequest& request) {
  if (request.same_pieces) return std::make_unique<SamePieces>(model);
  return std::make_unique<PieceSupply>(model);
}

// A goal that names no piece keeps one of the pieces that could fill it.
PieceSupply::PieceSupply(const Problem& model)
    : shapes_(model.puzzle.shapes), model_(model.puzzle), floor_(model.floor) {
  const bool keeps_goals = model_.goals.size() < model_.pieces.size();
  std::vector<Piece> pieces = model_.pieces;
  for (const Goal& goal : keeps_goals ? std::span(model_.goals) : std::span<const Goal>()) {
    Kept& kept = kept_.emplace_back(
        Kept{goal, {goal.shape, {}, goal.mobility, goal.colour}, {goal.places.front()}});
    if (!goal.piece) continue;
    kept.piece = model_.piece(*goal.piece);
    pieces[index_of(*goal.piece)].mobility.passes_gates = false;  // Its copies have no goal.
    if (goal.has_choice()) {
      const auto is_its_own = [&](const Kind& kind) {
        return kind.starts == std::vector{kept.piece.anchor};
      };
      kept.places = std::find_if(model.kinds.begin(), model.kinds.end(), is_its_own)->goals;
    }
  }
  std::set<Likeness> seen;
  for (const Piece& piece : pieces) {
    if (seen.insert(likeness_of(piece)).second) samples_.push_back(piece);
  }
}

std::optional<Puzzle> PieceSupply::draw(int holes, RandomBits& random) const {
  Puzzle draft{model_.tray, shapes_, {}, {}};
  Packer packer(draft, samples_, random);
  for (const Kept& kept : kept_) {
    Goal& goal = draft.goals.emplace_back(kept.goal);
    if (goal.piece) goal.piece = static_cast<PieceId>(draft.pieces.size());
    std::vector<Cell> places = kept.places;
    if (!packer.add_at_one_of(kept.piece, places)) return std::nullopt;
  }
  return filled(std::move(draft), holes, random);
}

std::optional<Puzzle> PieceSupply::filled(Puzzle draft, int holes, RandomBits& random) const {
  Packer packer(draft, samples_, random);
  while (packer.add_a_sample(std::max(1, holes))) {
  }
  set_goals(draft);
  return draft;
}

// Pieces that lie near each other leave one large gap, which can be filled in many ways.
std::optional<Puzzle> PieceSupply::changed(Puzzle draft, std::size_t most_replaced,
                                           RandomBits& random) const {
  constexpr std::array changes_in_holes{-1, 0, 1};
  const int holes = draft.holes() + one_of(changes_in_holes, random);
  const std::size_t replaced = least_replaced() + random() % (most_replaced + 1);
  const Cell centre = floor_.cell_at(static_cast<Spot>(random() % floor_.spots()));
  const auto is_nearer = [&](const Piece& a, const Piece& b) {
    return steps_in(a.anchor - centre) < steps_in(b.anchor - centre);
  };
  std::vector<Piece>& pieces = draft.pieces;
  for (std::size_t i = 0; i < replaced && pieces.size() > kept_.size(); ++i)
    pieces.erase(std::min_element(pieces.begin() + kept_.size(), pieces.end(), is_nearer));
  if (replaced == 0) Packer(draft, samples_, random).add_a_sample(1);
  return filled(std::move(draft), holes, random);
}

// Each piece's goal is where it lies. It names the piece if the model's goals for such pieces do.
void PieceSupply::set_goals(Puzzle& draft) const {
  if (!draws_goals()) return;
  std::set<Likeness> named;
  for (const Goal& goal : model_.goals) {
    if (!goal.piece) continue;
    for (const Piece& turned : turnings_of(model_.piece(*goal.piece)))
      named.insert(likeness_of(turned));
  }
  draft.goals.clear();
  for (const Piece& piece : draft.pieces) {
    const auto id = static_cast<PieceId>(draft.goals.size());
    draft.goals.push_back({piece.shape, piece.anchor,
                           named.contains(likeness_of(piece)) ? std::optional(id) : std::nullopt,
                           piece.mobility, piece.colour});
  }
}

// A piece that a goal of the model names keeps its name, and a tile has that of its colour. The
// others are named in reading order.
Puzzle PieceSupply::named(Puzzle draft) const {
  if (model_.names.empty()) return draft;
  const GoalNames goal_names(model_);
  const std::vector<std::string> spare = spare_names(draft.pieces.size());
  auto next = spare.begin();
  draft.names.resize(draft.pieces.size());
  for (const PieceId id : pieces_in_reading_order(draft)) {
    const std::size_t i = index_of(id);
    const Goal goal =
        i < kept_.size() ? kept_[i].goal : Goal{.places = {}, .colour = draft.piece(id).colour};
    const std::optional<std::string> name = goal_names.of(goal);
    draft.names[i] = name ? *name : *next++;
  }
  return draft;
}

// The model's own names come first, then letters of the same case, the other letters, and numbers.
std::vector<std::string> PieceSupply::spare_names(std::size_t count) const {
  const auto is_shorter_or_before = [](const std::string& a, const std::string& b) {
    return std::pair(a.size(), std::string_view(a)) < std::pair(b.size(), std::string_view(b));
  };
  std::vector<std::string> candidates = model_.names;
  std::sort(candidates.begin(), candidates.end(), is_shorter_or_before);
  const bool is_lower_case = candidates.front() >= "a";
  for (const char first : is_lower_case ? std::string_view("aA") : std::string_view("Aa")) {
    for (int i = 0; i <= 'z' - 'a'; ++i) candidates.emplace_back(1, static_cast<char>(first + i));
  }

  std::set<std::string> taken;
  const GoalNames goal_names(model_);
  for (const Goal& goal : model_.goals) {
    const std::optional<std::string> name = goal_names.of(goal);
    if (name && (!goal.piece || !draws_goals())) taken.insert(*name);
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; names.size() < count; ++i) {
    std::string name =
        i < candidates.size() ? candidates[i] : std::to_string(i - candidates.size() + 1);
    if (taken.insert(name).second) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace sliding_block
