#pragma once

#include "cli/command.hpp"

// Each adds its commands to the program; one source file each.
namespace pds::cli {

void add_build_command(Command program);
void add_query_commands(Command program);
void add_serve_command(Command program);
void add_run_command(Command program);
void add_report_command(Command program);
void add_map_command(Command program);
void add_cache_command(Command program);
void add_verify_command(Command program);
void add_corpus_commands(Command program);
void add_tagger_commands(Command program);
void add_lm_commands(Command program);
void add_eval_command(Command program);
void add_fill_command(Command lm);

/// The whole command line, of the plain program and of the Python package's. Returns the exit
/// status.
int run_pds(int argc, char** argv);

}  // namespace pds::cli
