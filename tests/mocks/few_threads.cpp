// A system that gives out only as many threads as THREADS_LEFT says, and then refuses.
#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

extern "C" int pthread_create(pthread_t* newthread, const pthread_attr_t* attr,
                              void* (*start_routine)(void*), void* arg) noexcept {
  static const char* const setting = std::getenv("THREADS_LEFT");
  static std::atomic<int> left = setting != nullptr ? std::atoi(setting) : 0;
  if (left-- <= 0) return EAGAIN;
  const auto real = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  return real(newthread, attr, start_routine, arg);
}
