// A view is one partition's databases, applied to one symmetric image of the position. The sum of
// its entries is an estimate, and so is the largest sum of several views.
//
// Every partition is viewed under every symmetry, so the largest sum respects them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "search/model/symmetry.h"
#include "search/patterns/pattern_database.h"

namespace sliding_block {

class PatternViews {
 public:
  using Index = PatternDatabase::Index;

  // One database, as one view sees it.
  struct Lookup {
    const std::uint8_t* moves;
    std::size_t view;
    Group group;  // the kinds whose images are the database's
  };

  // What one view makes of one kind. A kind that is in none of its groups has a lookup, the last of
  // all, in which nothing ever changes.
  struct Term {
    const std::uint8_t* moves;
    const Index* offsets;  // by piece and spot
    std::size_t lookup;
  };

  PatternViews(const Problem& problem, std::vector<Partition> partitions);
  PatternViews(const PatternViews&) = delete;
  PatternViews& operator=(const PatternViews&) = delete;

  std::size_t size() const { return terms_.size(); }
  const std::vector<Lookup>& lookups() const { return lookups_; }
  const Term* terms(std::size_t view) const { return terms_[view].data(); }  // by kind

  Index index_in(const Lookup& lookup, const Arrangement& position) const;
  MoveCount sum(std::size_t view, const Arrangement& position) const;
  MoveCount largest_sum(const Arrangement& position) const;

 private:
  void add_view(const Partition& partition, const Symmetry& symmetry);

  const Problem& problem_;
  std::vector<Partition> partitions_;
  std::vector<Lookup> lookups_;
  std::vector<std::vector<Term>> terms_;
  std::vector<std::vector<Index>> offsets_;
};

}  // namespace sliding_block
