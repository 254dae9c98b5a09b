// Code that was built for AVX2 may be copied to an older machine. It must then say so before it
// runs into an instruction that is missing there. So each way in is compiled without those
// instructions, and begins by asking the processor.
#pragma once

#include <stdexcept>

#if defined(__AVX2__) && defined(__BMI2__)
#define ON_ANY_PROCESSOR [[gnu::target("no-avx,no-bmi,no-bmi2")]]
#else
#define ON_ANY_PROCESSOR
#endif

namespace sliding_block {

inline constexpr const char* processor_is_too_old =
    "this solver was built for a newer processor; build it again here, or with make ARCH=";
inline constexpr int cannot_run = 126;  // the exit status, as a shell would report it

ON_ANY_PROCESSOR inline bool suits_processor() {
#if defined(__AVX2__) && defined(__BMI2__)
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
  return true;
#endif
}

ON_ANY_PROCESSOR inline void require_processor() {
  if (!suits_processor()) throw std::runtime_error(processor_is_too_old);
}

}  // namespace sliding_block
