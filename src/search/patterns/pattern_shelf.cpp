#include "search/patterns/pattern_shelf.h"

#include <algorithm>
#include <utility>

namespace sliding_block {
namespace {

constexpr std::size_t most_stocks = 4;
constexpr std::size_t most_shelved_samples = 128;
constexpr std::size_t samples_from_each = 8;
constexpr BuildEffort growth_between_builds = 4;

}  // namespace

PatternShelf::Offer PatternShelf::ask(const Problem& problem, AbstractionId abstraction,
                                      BuildEffort effort, std::span<const Arrangement> samples) {
  const std::lock_guard lock(mutex_);
  Stock& stock = stock_for(problem, abstraction);
  Offer offer{{}, stock.asked += effort, {samples.begin(), samples.end()}};
  offer.samples.insert(offer.samples.end(), stock.samples.begin(), stock.samples.end());

  const std::span<const Arrangement> few =
      samples.first(std::min(samples_from_each, samples.size()));
  stock.samples.insert(stock.samples.begin(), few.begin(), few.end());
  stock.samples.resize(std::min(most_shelved_samples, stock.samples.size()));

  if (!stock.partitions.empty() && stock.asked < growth_between_builds * stock.spent)
    return {stock.partitions};
  stock.spent = stock.asked;
  return offer;
}

void PatternShelf::put(const Problem& problem, AbstractionId abstraction,
                       std::vector<Partition> partitions) {
  const std::lock_guard lock(mutex_);
  std::vector<Partition>& held = stock_for(problem, abstraction).partitions;
  if (held.empty() || words_in(partitions.front()) >= words_in(held.front()))
    held = std::move(partitions);
}

void PatternShelf::clear() {
  const std::lock_guard lock(mutex_);
  stocks_.clear();
}

PatternShelf::Stock& PatternShelf::stock_for(const Problem& problem, AbstractionId abstraction) {
  std::vector<KindLabel> kinds;
  for (const Kind& kind : problem.kinds)
    kinds.emplace_back(kind.shape(), kind.rule.mobility(), kind.range, kind.pieces(), kind.goals);
  Label label{abstraction, problem.metric, problem.puzzle.tray, std::move(kinds)};

  const auto known = std::find_if(stocks_.begin(), stocks_.end(),
                                  [&](const Stock& stock) { return stock.label == label; });
  if (known == stocks_.end()) {
    stocks_.push_front({std::move(label)});
  } else {
    stocks_.splice(stocks_.begin(), stocks_, known);
  }
  if (stocks_.size() > most_stocks) stocks_.pop_back();
  return stocks_.front();
}

}  // namespace sliding_block
