// Writes an answer in the form that the user asked for. This is the header that callers of the
// folder need. Each function flushes what it writes, and throws WriteError if it cannot.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/geometry.h"
#include "output/report.h"
#include "output/writer.h"

namespace sliding_block {

enum class OutputKind : std::uint8_t { Frames, Moves, Short, Json, Svg, Html };

inline constexpr std::array all_output_kinds{OutputKind::Frames, OutputKind::Moves,
                                             OutputKind::Short,  OutputKind::Json,
                                             OutputKind::Svg,    OutputKind::Html};

constexpr std::string_view name_of(OutputKind kind) {
  constexpr std::array<std::string_view, 6> names{"frames", "moves", "short",
                                                  "json",   "svg",   "html"};
  return names[index_of(kind)];
}

// Writes the solution, or says that there is none. For -show it draws the start and the goal
// instead, and then Frames, Moves and Short all give the drawing of ascii_art.h.
void write_report(Writer& out, OutputKind kind, const Report& report);

// Frames, Moves and Short all give a line for each figure.
void write_census(Writer& out, OutputKind kind, const CensusReport& report);

// Writes one line of -batch: an object for Json, and otherwise the file's name and the number of
// moves, or the figures of the census.
void write_batch_line(Writer& out, OutputKind kind, const Report& report);
void write_batch_line(Writer& out, OutputKind kind, const CensusReport& report);
void write_batch_line(Writer& out, OutputKind kind, const BatchFailure& failure);

// Returns a message that says why this puzzle cannot be animated on standard output and what to use
// instead, or nothing if it can be.
std::optional<std::string> why_not_animate(const Puzzle& puzzle);

// Plays the solution on the terminal that `out` writes to, until it ends or the user quits. If
// there is no solution, it says so as Frames does. An interrupt restores the terminal and ends the
// process.
void animate(Writer& out, const Report& report);

}  // namespace sliding_block
