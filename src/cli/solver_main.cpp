// The solver. Its work is in command/solver.cpp.
#include "cli/process.h"

int main(int argc, char** argv) {
  using namespace sliding_block;
  return run_program(Program::Solver, argc, argv, run_solver);
}
