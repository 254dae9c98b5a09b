// A judgement that is decided, as the tester prints it.
#pragma once

#include <span>
#include <string>

#include "cli/judgement.h"
#include "output/writer.h"
#include "search/types/question.h"

namespace sliding_block {

void write_verdict(Writer& out, const Judgement& judgement);
void write_json_verdict(Writer& out, const Judgement& judgement, const Question& question,
                        std::span<const std::string> files);

}  // namespace sliding_block
