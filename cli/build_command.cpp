#include "cli/commands.hpp"
#include "cli/corpus_options.hpp"
#include "cli/slurm_options.hpp"
#include "methods/registry.hpp"
#include "thesaurus/builder/build_tasks.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds::cli {

void add_build_command(Command program) {
  Command command = program.subcommand("build", "Make a thesaurus of your own text");
  const auto& output = command.required("-o,--output", "The thesaurus folder to write", "DIR");
  auto& build = command.make<BuildOptions>();
  command.option("--method", build.method, "How to compare words").choices(method_types());
  command
      .option("--model", build.model,
              "A pretrained masked model, for better answers from little text")
      .value_name("NAME_OR_FOLDER");
  command
      .option("--background", build.background,
              "General language to draw on: what is built in, none, or a thesaurus of your own")
      .value_name("auto|none|THESAURUS");
  command
      .option("--terms", build.terms,
              "Terms of several words: find them, have none, or take a list")
      .value_name("auto|none|FILE");
  const auto& window = command.text("--window", "Words of context on each side", "K");
  command.option("--set", build.set, "A key of the method, as in an experiment file")
      .value_name("KEY=VALUE");
  command
      .option("--pos", build.pos,
              "The parts of speech to cover, if not VERB,NOUN,ADJ,ADV and the common names")
      .value_name("TAGS");
  command.option("--neighbors", build.neighbors, "How many neighbours of each word to store")
      .value_name("K");
  auto& corpus = command.make<CorpusOptions>();
  corpus.add_to(command);
  Runtime& runtime = command.threads_and_memory_options();
  auto& slurm = command.make<SlurmOptions>();
  slurm.add_to(command);
  int& shares = command.make(8);
  command.option("--shares", shares, "With --slurm, between how many tasks a stage is shared out")
      .range(1, kMostArrayTasks)
      .value_name("N");
  bool& dry_run = command.make(false);
  command.flag("--dry-run", dry_run, "With --slurm, print the jobs and submit nothing");
  command.action([&, command] {
    build.corpus = corpus.settings();
    if (!window.empty()) build.set.push_back("window=" + window);
    slurm.settle(command, runtime);
    const SharedBuild shared{corpus.inputs(), output, build, shares};
    if (!slurm.task().empty()) return run_build_task(shared, slurm.task(), runtime);
    if (slurm.is_wanted()) {
      return slurm.submit(plan_build_tasks(shared, runtime), /*cache=*/{}, dry_run,
                          TableFormat::kTable);
    }
    for (const char* option : {"--shares", "--dry-run"}) {
      if (command.has(option))
        throw UsageError("{} goes with --slurm; add that, or leave it out", option);
    }
    build_thesaurus(corpus.inputs(), output, build, runtime);
  });
}

}  // namespace pds::cli
