#include "output/output.h"

#include "output/plain.h"

namespace sliding_block {

void write_report(Writer& out, OutputKind kind, const Report& report) {
  switch (kind) {
    case OutputKind::Frames: write_frames(out, report); break;
    case OutputKind::Moves: write_move_list(out, report); break;
    default: throw WriteError("only frames and moves can be written so far");
  }
  out.flush();
}

void write_drawing(Writer& /*out*/, OutputKind /*kind*/, const Puzzle& /*puzzle*/,
                   const std::vector<std::string>& /*files*/) {
  throw WriteError("puzzles cannot be drawn so far");
}

std::optional<std::string> why_not_animate(const Puzzle& /*puzzle*/) {
  return "solutions cannot be animated so far";
}

void animate(Writer& out, const Report& report) { write_report(out, OutputKind::Frames, report); }

}  // namespace sliding_block
