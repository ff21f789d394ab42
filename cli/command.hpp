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

 private:
  CLI::Option* option_;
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
  /// Adds --threads, and sends the runtime's progress and warnings to standard error.
  void threads_option(Runtime& runtime);
  /// Adds --memory.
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
