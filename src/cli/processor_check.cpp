// The programs ask whether the processor suits them before any of their other code runs.
#include <cstdio>
#include <cstdlib>

#include "system/processor.h"

#ifdef __ELF__

namespace sliding_block {
namespace {

[[gnu::constructor(101)]] ON_ANY_PROCESSOR void check_processor() {
  if (suits_processor()) return;
  std::fprintf(stderr, "%s\n", processor_is_too_old);
  std::_Exit(cannot_run);
}

}  // namespace
}  // namespace sliding_block

#endif
