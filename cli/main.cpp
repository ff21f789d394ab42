#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace pds::cli;
  return run_program(argc, argv, [](Command program) {
    static_cast<void>(program);
  });
}
