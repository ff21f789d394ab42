#include <memory>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/slurm_options.hpp"
#include "experiments/runner/runner.hpp"
#include "report/report.hpp"

namespace pds::cli {
namespace {

void print_plan(const std::vector<PlannedStage>& stages, TableFormat format) {
  TableWriter table({"stage", "state", "memory_mb"}, format, print);
  for (const auto& [name, state, memory] : stages) {
    table.add_row({name, state, static_cast<std::int64_t>(memory >> 20) + 1});
  }
  table.finish();
}

void print_outcome(const RunOutcome& outcome, TableFormat format) {
  print_results(outcome.results, format, print);
  flush_output();
  if (format != TableFormat::kTable) {
    for (const auto& caveat : caveats_of(outcome.results)) console_observer().warning(caveat);
  }
  console_observer().note(
      fmt::format("The report is {}", (outcome.folder / "report.html").string()));
}

}  // namespace

void add_run_command(Command program) {
  struct Arguments {
    std::string file;
    std::string out;
    RunOptions options;
    bool dry_run = false;
    bool no_cache = false;
    SlurmOptions slurm;
    Runtime runtime;
    TableFormat format = TableFormat::kTable;
  };
  const auto args = std::make_shared<Arguments>();
  Command run = program.subcommand("run", "Run an experiment file and write its report");
  run.option("FILE", args->file, "The experiment, in YAML").required();
  run.option("-o,--out", args->out, "The results folder (default: runs/NAME)").value_name("DIR");
  run.option("--set", args->options.set, "Change a key of the file").value_name("a.b=VALUE");
  run.option("--only", args->options.only, "Compute just these cells, such as pds or pds:4")
      .value_name("CELL");
  run.flag("--dry-run", args->dry_run,
           "List the stages, what is cached, and the memory needed; with --slurm, print the jobs");
  run.flag("--no-cache", args->no_cache, "Neither read nor fill the stage cache");
  run.memory_option(args->runtime);
  run.threads_option(args->runtime);
  run.format_option(args->format);
  args->slurm.add_to(run);
  run.action([args, run] {
    args->options.out = args->out;
    args->options.cache = !args->no_cache;
    args->slurm.settle(run, args->runtime);
    if (!args->slurm.task().empty())
      return run_experiment_task(args->file, args->options, args->slurm.task(), args->runtime);
    if (args->slurm.is_wanted()) {
      if (args->no_cache) {
        throw UsageError(
            "jobs hand their work on through the cache; leave --no-cache out, and set PDS_CACHE to "
            "an empty folder");
      }
      const JobPlan plan = plan_experiment_tasks(args->file, args->options, args->runtime);
      if (!plan.tasks.empty())
        return args->slurm.submit(plan, StageCache::default_folder(), args->dry_run, args->format);
      console_observer().note("every cell is done, so there is nothing to submit");
      if (args->dry_run) return;
    }
    if (args->dry_run) {
      print_plan(plan_experiment(args->file, args->options, args->runtime), args->format);
    } else {
      print_outcome(run_experiment(args->file, args->options, args->runtime), args->format);
    }
  });
}

void add_report_command(Command program) {
  struct Arguments {
    std::string folder;
    std::string against;
    TableFormat format = TableFormat::kTable;
  };
  const auto args = std::make_shared<Arguments>();
  Command report =
      program.subcommand("report", "Write the report of the cells in a results folder");
  report.option("DIR", args->folder, "Holds cells/, from any number of runs").required();
  report.option("--against", args->against, "The method to test the others against (default: pds)")
      .value_name("METHOD");
  report.format_option(args->format);
  report.action([args] {
    print_outcome({args->folder, assemble_report(args->folder, args->against)}, args->format);
  });
}

}  // namespace pds::cli
