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
  Command run = program.subcommand("run", "Run an experiment file and write its report");
  const auto& file = run.required("FILE", "The experiment, in YAML");
  const auto& out = run.text("-o,--out", "The results folder (default: runs/NAME)", "DIR");
  auto& options = run.make<RunOptions>();
  run.option("--set", options.set, "Change a key of the file").value_name("a.b=VALUE");
  run.option("--only", options.only, "Compute just these cells, such as pds or pds:4")
      .value_name("CELL");
  bool& dry_run = run.make(false);
  run.flag("--dry-run", dry_run,
           "List the stages, what is cached, and the memory needed; with --slurm, print the jobs");
  bool& no_cache = run.make(false);
  run.flag("--no-cache", no_cache, "Neither read nor fill the stage cache");
  Runtime& runtime = run.threads_and_memory_options();
  const TableFormat& format = run.format_option();
  auto& slurm = run.make<SlurmOptions>();
  slurm.add_to(run);
  run.action([&, run] {
    options.out = out;
    options.cache = !no_cache;
    slurm.settle(run, runtime);
    if (!slurm.task().empty()) return run_experiment_task(file, options, slurm.task(), runtime);
    if (slurm.is_wanted()) {
      if (no_cache) {
        throw UsageError(
            "jobs hand their work on through the cache; leave --no-cache out, and set PDS_CACHE to "
            "an empty folder");
      }
      const JobPlan plan = plan_experiment_tasks(file, options, runtime);
      if (!plan.tasks.empty())
        return slurm.submit(plan, StageCache::default_folder(), dry_run, format);
      console_observer().note("every cell is done, so there is nothing to submit");
      if (dry_run) return;
    }
    if (dry_run) {
      print_plan(plan_experiment(file, options, runtime), format);
    } else {
      print_outcome(run_experiment(file, options, runtime), format);
    }
  });
}

void add_report_command(Command program) {
  Command report =
      program.subcommand("report", "Write the report of the cells in a results folder");
  const auto& folder = report.required("DIR", "Holds cells/, from any number of runs");
  const auto& against =
      report.text("--against", "The method to test the others against (default: pds)", "METHOD");
  const TableFormat& format = report.format_option();
  report.action([&] { print_outcome({folder, assemble_report(folder, against)}, format); });
}

}  // namespace pds::cli
