#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "base/table.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

// A thin face on CLI11, whose header takes long enough to compile that only one file includes it.
namespace pds::cli {

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}
  Option required();
  Option choices(const std::vector<std::string>& allowed);
  Option range(std::int64_t least, std::int64_t most);
  /// What --help calls the value: "FILE".
  Option value_name(const std::string& name);
  /// Leaves it out of --help.
  Option hidden();

 private:
  CLI::Option* option_;
};

/// A command line with a `passing_flag`, taken apart.
struct PassingCall {
  /// What started this program, and the command's name: "python", "-m", "pds", "run".
  std::vector<std::string> command;
  /// The command's own arguments, without that flag and --dry-run.
  std::vector<std::string> own;
  std::vector<std::string> passed;
};

/// A command or subcommand. The references that it gives last as long as the program, so its action
/// may capture them, and they then hold what the command line said.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  Command subcommand(const std::string& name, const std::string& help);
  /// A variable to bind options to.
  template <class T>
  T& make(T first = {}) {
    const auto made = std::make_shared<T>(std::move(first));
    keep(made);
    return *made;
  }
  /// `names` is "-o,--output", or "INPUT" for a positional argument. T is std::string, int,
  /// std::uint64_t, double or std::vector<std::string>; its value now is the default.
  template <class T>
  Option option(const std::string& names, T& value, const std::string& help);
  /// An option whose value is text. `value_name` is as for Option.
  const std::string& text(const std::string& names, const std::string& help,
                          const std::string& value_name = "TEXT", const std::string& first = "");
  /// The same, for one that must be given.
  const std::string& required(const std::string& names, const std::string& help,
                              const std::string& value_name = "TEXT");
  void flag(const std::string& names, bool& value, const std::string& help);
  /// Adds a flag after which the options that this command does not know are for another program.
  void passing_flag(const std::string& name, PassingCall& call, const std::string& help);
  /// Whether the command line has this option.
  bool has(const std::string& name) const;
  /// Adds --threads, and sends the runtime's progress and warnings to standard error.
  Runtime& threads_option();
  /// Adds that and --memory, within which the action then runs.
  Runtime& threads_and_memory_options();
  /// Adds --format table|tsv|json.
  const TableFormat& format_option();
  /// What the command does. It reports failure by throwing.
  void action(std::function<void()> run);

 private:
  static void keep(std::shared_ptr<void> variable);

  CLI::App* app_;
};

/// Parses the command line against the commands that `define` adds, and runs the chosen action.
/// Returns the exit status: 0, 1 for a failure, 2 for a wrong call.
int run_program(int argc, char** argv, const std::function<void(Command)>& define);

}  // namespace pds::cli
