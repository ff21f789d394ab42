#pragma once

#include <cstdint>
#include <functional>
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

/// A command or subcommand. Bound variables must outlive the parse: keep them in a shared_ptr
/// that the action captures.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  Command subcommand(const std::string& name, const std::string& help);
  /// `names` is "-o,--output", or "INPUT" for a positional argument. T is std::string, int,
  /// std::uint64_t, double or std::vector<std::string>; its value now is the default.
  template <class T>
  Option option(const std::string& names, T& value, const std::string& help);
  void flag(const std::string& names, bool& value, const std::string& help);
  /// Adds a flag after which the options that this command does not know are for another program.
  void passing_flag(const std::string& name, PassingCall& call, const std::string& help);
  /// Whether the command line has this option.
  bool has(const std::string& name) const;
  /// Adds --threads, and sends the runtime's progress and warnings to standard error.
  void threads_option(Runtime& runtime);
  /// Adds --memory, within which the action then runs.
  void memory_option(Runtime& runtime);
  /// Adds --format table|tsv|json.
  void format_option(TableFormat& format);
  /// What the command does. It reports failure by throwing.
  void action(std::function<void()> run);

 private:
  CLI::App* app_;
};

/// Parses the command line against the commands that `define` adds, and runs the chosen action.
/// Returns the exit status: 0, 1 for a failure, 2 for a wrong call.
int run_program(int argc, char** argv, const std::function<void(Command)>& define);

}  // namespace pds::cli
