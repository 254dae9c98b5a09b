// Converts between JavaScript's values and those of requests.h. This is the only file that needs
// emscripten; worker.js calls it.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>
#include <vector>

#include "core/puzzle.h"
#include "web/requests.h"

namespace sliding_block::web {
namespace {

using emscripten::val;

template <class Convert>
auto list_from(const val& array, Convert convert) {
  std::vector<decltype(convert(array))> list;
  for (const val& element : emscripten::vecFromJSArray<val>(array))
    list.push_back(convert(element));
  return list;
}

// The text may be a string or an array of bytes.
NamedText file_from(const val& file) {
  return {file["name"].as<std::string>(), file["text"].as<std::string>()};
}

Cell cell_from(const val& cell) { return {cell[0].as<int>(), cell[1].as<int>()}; }
Move move_from(const val& move) { return {cell_from(move["from"]), cell_from(move["to"])}; }

val object_for(const Reply& reply) {
  val object = val::object();
  object.set("code", static_cast<int>(reply.code));
  object.set("output", reply.output);
  object.set("error", reply.error);
  object.set("notes", val::array(reply.notes));
  object.set("metric", std::string(name_of(reply.metric)));
  object.set("file", reply.file);
  object.set("interchangeable", reply.interchangeable);
  object.set("lowerBound", reply.lower_bound);
  return object;
}

val object_for(const Progress& progress) {
  val object = val::object();
  object.set("bound", progress.bound);
  object.set("states", static_cast<double>(progress.states));
  object.set("seconds", progress.elapsed.count());
  return object;
}

val answer_request(const val& request, val on_progress) {
  return object_for(answer({list_from(request["files"], file_from),
                            emscripten::vecFromJSArray<std::string>(request["options"]),
                            list_from(request["steps"], move_from)},
                           [&](const Progress& progress) { on_progress(object_for(progress)); }));
}

val decode_file(const val& file, const val& /*on_progress*/) {
  return object_for(decode(file_from(file)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(sliding_block) {
  emscripten::function("answer", answer_request);
  emscripten::function("decode", decode_file);
}

}  // namespace sliding_block::web
