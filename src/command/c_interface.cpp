// The functions of sliding_block_c.h.
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <future>
#include <thread>

#include "command/on_texts.h"
#include "sliding_block_c.h"
#include "system/processor.h"

namespace sliding_block {
namespace {

// Returns whether the text is stored, or is not wanted.
ON_ANY_PROCESSOR bool store(const char* text, char** place) {
  if (place == nullptr) return true;
  const std::size_t size = std::strlen(text) + 1;
  *place = static_cast<char*>(std::malloc(size));
  return *place != nullptr && std::memcpy(*place, text, size) != nullptr;
}

ON_ANY_PROCESSOR int hand_over(int status, const char* output_text, const char* messages_text,
                               char** output, char** messages) {
  const bool has_output = store(output_text, output);
  return store(messages_text, messages) && has_output ? status : static_cast<int>(ExitCode::GaveUp);
}

// Many languages can take a call only on a thread that they know. So with `keep_going` the work
// gets a thread of its own, and the caller's thread does the asking.
Reply run_while(int (*keep_going)(void*), void* context, const char* puzzle, const char* goal,
                const char* const* options) {
  constexpr std::chrono::milliseconds between_questions{100};
  std::vector<Input> texts;  // -batch pairs two files by their endings
  if (puzzle != nullptr) texts = {{"puzzle", puzzle}};
  if (puzzle != nullptr && goal != nullptr)
    texts = {{"puzzle.init", puzzle}, {"puzzle.goal", goal}};
  std::vector<std::string> words;
  for (; options != nullptr && *options != nullptr; ++options) words.emplace_back(*options);

  std::atomic<bool> cancel = false;
  const auto work = [&] { return run_on_texts(texts, words, cancel); };
  if (keep_going == nullptr) return work();
  std::packaged_task<Reply()> task(work);
  std::future<Reply> reply = task.get_future();
  std::thread worker(std::move(task));
  while (reply.wait_for(between_questions) != std::future_status::ready && !cancel)
    cancel = keep_going(context) == 0;
  worker.join();
  return reply.get();
}

}  // namespace
}  // namespace sliding_block

ON_ANY_PROCESSOR int sliding_block_run(const char* puzzle, const char* goal,
                                       const char* const* options, int (*keep_going)(void*),
                                       void* context, char** output, char** messages) {
  using namespace sliding_block;
  if (!suits_processor()) return hand_over(cannot_run, "", processor_is_too_old, output, messages);
  try {
    const Reply reply = run_while(keep_going, context, puzzle, goal, options);
    return hand_over(static_cast<int>(reply.status), reply.output.c_str(), reply.messages.c_str(),
                     output, messages);
  } catch (const std::exception&) {
    return hand_over(static_cast<int>(ExitCode::GaveUp), "",
                     "sliding_block: gave up: out of memory or threads\n", output, messages);
  }
}

ON_ANY_PROCESSOR void sliding_block_free(char* text) { std::free(text); }
