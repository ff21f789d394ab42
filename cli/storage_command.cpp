#include "base/error.hpp"
#include "base/stages/stage_cache.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "experiments/runner/verify.hpp"

namespace pds::cli {
namespace {

void print_usage(const StageCache& cache, TableFormat format) {
  TableWriter table({"stage", "entries", "bytes"}, format, print);
  std::uint64_t total = 0;
  for (const auto& [stage, entries, bytes] : cache.usage()) {
    table.add_row({stage, static_cast<std::int64_t>(entries), static_cast<std::int64_t>(bytes)});
    total += bytes;
  }
  table.finish();
  flush_output();
  console_observer().note(
      fmt::format("{} holds {}", StageCache::default_folder().string(), format_bytes(total)));
}

void verify_all(const std::vector<std::string>& paths, TableFormat format) {
  TableWriter table({"file", "kind", "state"}, format, print);
  std::string problems;
  for (const auto& path : paths) {
    for (const auto& [file, kind, problem] :
         verify_stored(path, {.observer = &console_observer()})) {
      table.add_row({file.string(), kind.empty() ? "unknown" : kind,
                     std::string(problem.empty() ? "ok" : "failed")});
      if (!problem.empty()) problems += (problems.empty() ? "" : "\n") + problem;
    }
  }
  table.finish();
  flush_output();
  if (!problems.empty()) throw Error("{}", problems);
}

}  // namespace

void add_cache_command(Command program) {
  Command command = program.subcommand("cache", "Show the size of the stage cache, or clear it");
  auto& action = command.make<std::string>("show");
  command.option("ACTION", action, "The cache is $PDS_CACHE, or else ~/.cache/pds")
      .choices({"show", "clear"});
  const TableFormat& format = command.format_option();
  command.action([&] {
    const StageCache cache(StageCache::default_folder(), console_observer());
    if (const auto left = action == "clear" ? cache.clear() : 0; left > 0) {
      console_observer().warning(fmt::format("entries left because they are in use: {}", left));
    }
    print_usage(cache, format);
  });
}

void add_verify_command(Command program) {
  Command command = program.subcommand("verify", "Check every checksum of stored files");
  auto& paths = command.make<std::vector<std::string>>();
  command.option("PATH", paths, "A file or folder that pds wrote").required();
  const TableFormat& format = command.format_option();
  command.action([&] { verify_all(paths, format); });
}

}  // namespace pds::cli
