// The solver as JavaScript sees it. This is the only file that needs emscripten; worker.js and
// module.js call it.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>
#include <vector>

#include "command/on_texts.h"

namespace sliding_block::web {
namespace {

using emscripten::val;
using Strings = std::vector<std::string>;

// A request has `texts`, which are strings or arrays of bytes, their `names`, and `options`.
struct Request {
  explicit Request(const val& request)
      : texts(emscripten::vecFromJSArray<std::string>(request["texts"])),
        options(emscripten::vecFromJSArray<std::string>(request["options"])) {
    for (const std::string& name : emscripten::vecFromJSArray<std::string>(request["names"]))
      inputs.push_back({name, texts.at(inputs.size())});
  }

  Strings texts;
  Strings options;
  std::vector<Input> inputs;
};

val object_for(const Reply& reply) {
  val object = val::object();
  object.set("status", static_cast<int>(reply.status));
  object.set("output", reply.output);
  object.set("messages", reply.messages);
  return object;
}

val run_request(const val& asked, val on_progress) {
  const Request request(asked);
  return object_for(run_on_texts(request.inputs, request.options, false, [&](const Progress& now) {
    on_progress(now.bound, static_cast<double>(now.states), now.elapsed.count());
  }));
}

// For -show. It adds `ascii`, the same puzzle as one file in the ASCII format, with all its rules,
// which is what the page can edit. If the puzzle has no goal, `advice` is the error that solving
// would give, which says how to add one.
val show_request(const val& asked, const val& /*on_progress*/) {
  const Request request(asked);
  const Reply reply = run_on_texts(request.inputs, request.options);
  val object = object_for(reply);
  if (reply.status != ExitCode::Yes) return object;
  Options options = parse_options({Program::Library, request.options, request.inputs});
  const ParsedPuzzle parsed = read_puzzle(options.files, options.reading);
  object.set("isBlocks", parsed.origin.format == Format::Blocks);
  try {
    const ParsedPuzzle as_ascii{.puzzle = parsed.puzzle, .origin{.format = Format::Ascii}};
    object.set("ascii", text_of(as_ascii, options.question_for(parsed).metric).files.front());
    options.reading.needs_goal = true;
    if (!parsed.origin.has_goal) read_puzzle(options.files, options.reading);
  } catch (const PuzzleError& error) {
    object.set("advice", std::string(error.what()));
  }
  return object;
}

val decode_request(const val& asked, const val& /*on_progress*/) try {
  return object_for({.output = decode(Request(asked).inputs.at(0))});
} catch (const PuzzleError& error) {
  return object_for({.status = ExitCode::BadInput, .messages = error.what()});
}

}  // namespace

EMSCRIPTEN_BINDINGS(sliding_block) {
  emscripten::function("run", run_request);
  emscripten::function("show", show_request);
  emscripten::function("decode", decode_request);
}

}  // namespace sliding_block::web
