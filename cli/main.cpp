#include "cli/commands.hpp"

int main(int argc, char** argv) {
  return pds::cli::run_pds(argc, argv);
}
