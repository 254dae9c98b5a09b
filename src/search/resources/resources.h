// What one search may spend: memory, time and threads.
#pragma once

#include "search/resources/budget.h"
#include "search/resources/team.h"
#include "search/resources/watch.h"

namespace sliding_block {

struct Resources {
  Budget& budget;
  Watch& watch;
  Team& team;
};

}  // namespace sliding_block
