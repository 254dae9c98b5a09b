#include "search/anytime/schedule.h"

#include <algorithm>

namespace sliding_block {
namespace {

constexpr double smallest_turn = 128;

// A turn that is cut off is wasted, and its time is known only roughly.
constexpr double safe_part_of_time = 0.6;

}  // namespace

void Schedule::remove(Method method) {
  std::erase_if(tickets_, [&](const Ticket& ticket) { return ticket.method == method; });
}

bool Schedule::has(Method method) const {
  return std::any_of(tickets_.begin(), tickets_.end(),
                     [&](const Ticket& ticket) { return ticket.method == method; });
}

void Schedule::set_share(Method method, double share) {
  for (Ticket& ticket : tickets_) {
    if (ticket.method == method) ticket.terms.share = share;
  }
}

void Schedule::set_growth(Method method, double growth) {
  for (Ticket& ticket : tickets_) {
    if (ticket.method == method) ticket.terms.growth = growth;
  }
}

std::optional<Schedule::Turn> Schedule::next(std::optional<Seconds> time_left) {
  const auto grows = [](const Ticket& ticket) { return ticket.terms.growth > 1; };
  if (std::none_of(tickets_.begin(), tickets_.end(), grows)) return std::nullopt;
  const Ticket& ticket =
      *std::min_element(tickets_.begin(), tickets_.end(),
                        [](const Ticket& a, const Ticket& b) { return a.due() < b.due(); });
  now_ = ticket.served;
  double size = ticket.terms.size;
  if (time_left && grows(ticket) && ticket.time_per_size > Seconds{}) {
    // One wide beam finds more than a few that are narrower, so it skips them for the widest.
    const double most = safe_part_of_time * *time_left / ticket.time_per_size;
    const double reach = ticket.method == Method::WideBeam ? 4 * size : size;
    if (most < reach) size = std::max(most, smallest_turn);
  }
  return Turn{ticket.method, static_cast<StateCount>(size)};
}

void Schedule::record(Turn turn, StateCount effort, Seconds time) {
  const auto size = static_cast<double>(turn.size);
  const auto spent = static_cast<double>(std::max(effort, turn.size));
  for (Ticket& ticket : tickets_) {
    if (ticket.method != turn.method) continue;
    ticket.served += spent / ticket.terms.share;
    ticket.time_per_size = time / size;
    ticket.terms.effort_per_size = spent / size;
    ticket.terms.size = size * ticket.terms.growth;
  }
  std::erase_if(tickets_,
                [](const Ticket& ticket) { return ticket.terms.size > ticket.terms.largest; });
}

}  // namespace sliding_block
