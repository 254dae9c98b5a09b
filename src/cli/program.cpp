#include "cli/program.h"

#include <cstdio>
#include <new>
#include <string>
#include <vector>

#include "cli/option_values.h"
#include "input/input_error.h"
#include "output/writer.h"
#include "system/os.h"

namespace sliding_block {
namespace {

ExitCode guarded(const Program& program, ExitCode (*work)(Arguments), int argc,
                 const char* const* argv) {
  try {
    const std::vector<std::string> words = os::begin_program(argc, argv);
    std::vector<const char*> arguments;
    arguments.reserve(words.size());
    for (const std::string& word : words) arguments.push_back(word.c_str());
    return work(arguments);
  } catch (const UsageError& error) {
    program.note(error.what());
    program.note("-help lists the options");
  } catch (const InputError& error) {
    program.note(error.what());
  } catch (const WriteError& error) {
    program.note(error.what());
  } catch (const std::bad_alloc&) {
    program.note("gave up: out of memory");
    return ExitCode::GaveUp;
  } catch (const std::exception& error) {
    program.note(std::string("internal error: ") + error.what());
    return ExitCode::Bug;
  }
  return ExitCode::BadInput;
}

}  // namespace

// Allocates nothing, because memory may be what has run out.
void Program::note(std::string_view text) const {
  std::fprintf(stderr, "%.*s: %.*s\n", static_cast<int>(name.size()), name.data(),
               static_cast<int>(text.size()), text.data());
}

int Program::run(int argc, const char* const* argv, ExitCode (*work)(Arguments)) const {
  return static_cast<int>(guarded(*this, work, argc, argv));
}

void print(std::string_view text) {
  Writer out(stdout);
  out << text;
  out.flush();
}

}  // namespace sliding_block
