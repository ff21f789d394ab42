#include <memory>

#include "cli/commands.hpp"
#include "cli/corpus_options.hpp"
#include "cli/slurm_options.hpp"
#include "methods/registry.hpp"
#include "thesaurus/builder/build_tasks.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::cli {

void add_build_command(Command program) {
  struct Arguments {
    CorpusOptions corpus;
    std::string output;
    BuildOptions build;
    std::string window;
    Runtime runtime;
    SlurmOptions slurm;
    int shares = 8;
    bool dry_run = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  BuildOptions& build = arguments->build;
  Command command = program.subcommand("build", "Make a thesaurus of your own text");
  command.option("-o,--output", arguments->output, "The thesaurus folder to write")
      .required()
      .value_name("DIR");
  command.option("--method", build.method, "How to compare words").choices(method_types());
  command
      .option("--model", build.model,
              "A pretrained masked model, for better answers from little text")
      .value_name("NAME_OR_FOLDER");
  command
      .option("--terms", build.terms,
              "Terms of several words: find them, have none, or take a list")
      .value_name("auto|none|FILE");
  command.option("--window", arguments->window, "Words of context on each side").value_name("K");
  command.option("--set", build.set, "A key of the method, as in an experiment file")
      .value_name("KEY=VALUE");
  command.option("--pos", build.pos, "The parts of speech to cover, if not VERB,NOUN,ADJ,ADV")
      .value_name("TAGS");
  command.option("--neighbors", build.neighbors, "How many neighbours of each word to store")
      .value_name("K");
  arguments->corpus.add_to(command);
  command.threads_option(arguments->runtime);
  command.memory_option(arguments->runtime);
  arguments->slurm.add_to(command);
  command.option("--shares", arguments->shares, "With --slurm, how many tasks compute the profiles")
      .range(1, kMostArrayTasks)
      .value_name("N");
  command.flag("--dry-run", arguments->dry_run, "With --slurm, print the jobs and submit nothing");
  command.action([arguments, command] {
    BuildOptions options = arguments->build;
    options.corpus = arguments->corpus.settings();
    if (!arguments->window.empty()) options.set.push_back("window=" + arguments->window);
    SlurmOptions& slurm = arguments->slurm;
    slurm.settle(command, arguments->runtime);
    const SharedBuild shared{arguments->corpus.inputs(), arguments->output, options,
                             arguments->shares};
    if (!slurm.task().empty()) return run_build_task(shared, slurm.task(), arguments->runtime);
    if (slurm.is_wanted()) {
      return slurm.submit(plan_build_tasks(shared, arguments->runtime), /*cache=*/{},
                          arguments->dry_run, TableFormat::kTable);
    }
    for (const char* option : {"--shares", "--dry-run"}) {
      if (command.has(option))
        throw UsageError("{} goes with --slurm; add that, or leave it out", option);
    }
    build_thesaurus(arguments->corpus.inputs(), arguments->output, options, arguments->runtime);
  });
}

}  // namespace pds::cli
