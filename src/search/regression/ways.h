// The ways that one piece can go from its start, with the other pieces ignored but noted. A way is
// not a list of moves. It says only where it ends, how many moves it has, and whose starting cells
// it crosses: its blockers. Of two ways to one anchor, one is dropped if the other is no longer and
// has no other blockers.
//
//     a b .      a has two ways to the cell marked * that take three steps.
//     . c *      One has the blocker b, and the other c.
//
// Whatever the piece really does, some way of the list ends at the same anchor, and is no worse in
// either respect. That stays true when a list is kept short by replacing two ways with one that has
// the length of the shorter, and only the blockers that they share.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "search/regression/stands.h"

namespace sliding_block {

// A way that passes through the leader (see routes.h) has these two among its blockers. They are no
// pieces, but stand for the steps that the leader must take aside and back.
inline constexpr PieceSet leader_steps_aside = PieceSet{3} << most_pieces_to_regress;

struct Way {
  PieceSet blockers;
  MoveCount moves;
  Anchor end;  // nowhere if it stands for all the ways that are too long to list

  bool is_no_worse_than(const Way& other) const {
    return moves <= other.moves && (blockers & ~other.blockers) == 0;
  }
};

enum class WayListId : std::uint32_t {};

// The lists of all pieces. Any number of threads may read them while none is added.
class WayLists {
 public:
  struct Detail {
    MoveCount longest;       // of the ways that are listed
    int blockers;            // beyond which a way notes no more
    std::size_t per_anchor;  // the most ways to one anchor
  };

  WayLists(const Stands& stands, const Resources& resources);

  // Adds the list of all the ways of the piece.
  WayListId add(int piece, Detail detail);

  // The list once the leader has come to these cells: the ways that end off them, and all that go
  // on from there while it stands on them. The anchor must identify the cells.
  WayListId with_leader_on(WayListId id, const CellSet& cells, Anchor anchor);

  // Whether the piece may make no move at all. That is not listed as a way.
  bool may_stay(WayListId id) const { return lists_[index_of(id)].may_stay; }

  // The shortest comes first.
  std::span<const Way> to(WayListId id, Anchor end) const { return span_of(id, end); }
  std::span<const Way> too_long(WayListId id) const { return span_of(id, most_spots_to_regress); }

 private:
  struct List {
    int piece;
    Detail detail;
    bool may_stay;
    CellSet leader{};
    bool meets_leader = false;
    std::size_t first = 0;                                          // in `ways_`
    std::array<std::uint16_t, most_spots_to_regress + 2> starts{};  // from there, by anchor
  };

  std::span<const Way> span_of(WayListId id, int index) const {
    const List& list = lists_[index_of(id)];
    return {ways_.data() + list.first + list.starts[index],
            ways_.data() + list.first + list.starts[index + 1]};
  }

  void offer(Way way, const Detail& detail);
  void extend(const Way& way, List& list);
  WayListId complete(List list);

  const Stands& stands_;
  Resources resources_;
  Buffer<List> lists_;
  Buffer<Way> ways_;
  std::map<std::pair<WayListId, Anchor>, WayListId> sequels_;

  // The list that is being made, by anchor, and those of its ways that are yet to be extended.
  std::array<std::vector<Way>, most_spots_to_regress> best_;
  std::vector<Way> queue_;
};

}  // namespace sliding_block
