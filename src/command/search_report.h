// Runs a search under the host's eye, and reports on it: its statistics, and why it gave up.
#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "command/host.h"
#include "command/options.h"

namespace sliding_block {

// Returns `search(limits, listener)`. The last progress that the host hears of is the final one.
template <class Search>
auto watched(const Options& options, Host& host, Search search) {
  std::invoke_result_t<Search, Limits, ProgressListener> result;
  host.watch([&](const ProgressListener& listener) {
    result = search(host.complete(options.limits), listener);
    if (listener) listener({result.lower_bound, result.statistics.states});
  });
  return result;
}

// Says what there is to say when a search has ended: the statistics if -stats asks for them, the
// reason if it gave up, and the outcome of -improve or of an -any that has not proved the fewest.
// If Ctrl-C stopped the search, this then ends the process, unless -improve has a solution to
// print. -census, -scramble and -generate have no `question`.
void finish_search(const Result& result, const Options& options, Host& host,
                   const std::optional<Question>& question = {});

std::string table_of(const Statistics& statistics);

// Says which limit was reached, and what had been proved by then.
std::string why_it_gave_up(const Result& result);

// Where and how the options want an answer written.
inline Output output_for(const ParsedPuzzle& parsed, const Options& options, Host& host) {
  return {.print = [&host](std::string_view text) { host.print(text); },
          .kind = options.output_for(parsed.origin.format),
          .has_statistics = options.stats};
}

}  // namespace sliding_block
