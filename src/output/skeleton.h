// An HTML page is a skeleton in which each {{slot}} stands for something that is written then.
#pragma once

#include <functional>
#include <string_view>

#include "output/scene.h"
#include "output/words.h"
#include "output/writer.h"

namespace sliding_block::output {

// Writes what the slot stands for. False if it knows no such slot.
using SlotFiller = std::function<bool(std::string_view slot)>;

// It fills the slots that every page has: the heading, the colours, and the start.
void write_skeleton(Writer& out, std::string_view skeleton, const Heading& heading,
                    const Scene& scene, const SlotFiller& fill_other);

}  // namespace sliding_block::output
