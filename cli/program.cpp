#include "cli/commands.hpp"

namespace pds::cli {

int run_pds(int argc, char** argv) {
  return run_program(argc, argv, [](Command program) {
    add_build_command(program);
    add_query_commands(program);
    add_serve_command(program);
    add_run_command(program);
    add_report_command(program);
    add_corpus_commands(program);
    add_tagger_commands(program);
    add_lm_commands(program);
    add_eval_command(program);
    add_map_command(program);
    add_cache_command(program);
    add_verify_command(program);
  });
}

}  // namespace pds::cli
