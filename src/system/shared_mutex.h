// MinGW sets a std::shared_mutex up at its first use, and of two threads that meet there, one goes
// on without the lock. This one has been used before any other thread can see it.
#pragma once

#include <shared_mutex>

namespace sliding_block {

class SharedMutex : public std::shared_mutex {
 public:
  SharedMutex() {
    lock();
    unlock();
  }
};

}  // namespace sliding_block
