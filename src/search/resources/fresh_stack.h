// Lets a recursion go to any depth. Every few hundred calls it goes on in a new thread, which has a
// stack of its own, while the old one waits.
#pragma once

#include <future>

namespace sliding_block {

template <class Call>
auto with_stack_for(int depth, Call call) {
  constexpr int calls_per_stack = 250;  // few enough for the 128 KiB that some systems give
  return depth % calls_per_stack != 0 ? call() : std::async(std::launch::async, call).get();
}

}  // namespace sliding_block
