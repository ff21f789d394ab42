#include "cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace pds::cli;
  return run_program(argc, argv, [](Command program) {
    add_build_command(program);
    add_query_commands(program);
    add_run_command(program);
    add_report_command(program);
    add_corpus_commands(program);
    add_tagger_commands(program);
    add_lm_commands(program);
    add_eval_command(program);
    add_cache_command(program);
    add_verify_command(program);
  });
}
