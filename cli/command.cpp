#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"

namespace pds::cli {
namespace {

constexpr int kMaxThreads = 1024;
constexpr int kFailure = 1;
constexpr int kWrongCall = 2;

int report(std::string_view message, int status) {
  end_progress_line();
  std::fputs(fmt::format("pds: error: {}\n", printable(message, "\n")).c_str(), stderr);
  return status;
}

/// The innermost command on the command line, and its full name: "pds lm".
std::pair<const CLI::App*, std::string> chosen_command(const CLI::App& program) {
  const CLI::App* command = &program;
  std::string name = program.get_name();
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    name += " " + command->get_name();
  }
  return {command, name};
}

std::string describe(const CLI::App& program, const CLI::ParseError& error) {
  const auto [command, name] = chosen_command(program);
  std::vector<std::string> subcommands;
  for (const auto* known : command->get_subcommands({})) subcommands.push_back(known->get_name());
  const auto unknown = command->remaining();
  std::string problem = error.what();
  if (!unknown.empty() && unknown.front().starts_with('-')) {
    problem = fmt::format("unknown option '{}'", unknown.front());
  } else if (!unknown.empty() && !subcommands.empty()) {
    problem = fmt::format("unknown command '{}' (did you mean '{}'?)", unknown.front(),
                          nearest_spelling(unknown.front(), subcommands));
  }
  return fmt::format("{}; see '{} --help'", problem, name);
}

/// The passing flags of the program that is running, and where their calls go.
std::map<const CLI::Option*, PassingCall*> passing_calls;
/// Of the commands that have --memory.
std::map<const CLI::App*, const Runtime*> limited_runtimes;
std::vector<std::shared_ptr<void>> bound_variables;

/// The words before the arguments, which name an interpreter too if there is one.
std::vector<std::string> launcher_of(const std::vector<std::string>& arguments, const char* name) {
  std::ifstream file("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(file, word, '\0');) words.push_back(word);
  if (words.size() <= arguments.size() ||
      !std::equal(arguments.rbegin(), arguments.rend(), words.rbegin())) {
    return {name};
  }
  words.resize(words.size() - arguments.size());
  return words;
}

/// The arguments, less those that a passing flag hands on: the unknown options after it with their
/// values, and all that follows "--". CLI11 would take such a value for a positional argument.
std::vector<std::string> own_arguments(const CLI::App& program, int argc, char** argv) {
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  const auto commands = program.get_subcommands(
      [&](const CLI::App* known) { return !words.empty() && known->check_name(words[0]); });
  if (commands.empty()) return words;
  std::vector<std::string> kept = {words[0]};
  PassingCall call;
  PassingCall* wanted = nullptr;
  for (auto word = words.begin() + 1; word != words.end();) {
    const bool is_option = word->size() > 1 && word->starts_with('-');
    const auto name = word->substr(0, word->starts_with("--") ? word->find('=') : 2);
    const CLI::Option* option = is_option ? commands[0]->get_option_no_throw(name) : nullptr;
    auto end = *word == "--" ? words.end() : word + 1;
    if (is_option && name == *word && end != words.end() &&
        (option ? option->get_items_expected_max() > 0 : !end->starts_with('-'))) {
      ++end;
    }
    if (wanted != nullptr && is_option && option == nullptr) {
      // Whether such an option takes a value is unknown here, and an input must not get lost.
      std::error_code unreadable;
      if (*word != "--" && end == word + 2 && std::filesystem::exists(word[1], unreadable)) {
        throw UsageError(
            "'{}' may be an input or the value of {}; put inputs first, and join a value to its "
            "option, as in --partition=short",
            word[1], *word);
      }
      call.passed.insert(call.passed.end(), *word == "--" ? word + 1 : word, end);
    } else {
      kept.insert(kept.end(), word, end);
      if (passing_calls.contains(option)) {
        if (name != *word) throw UsageError("{} takes no value; put a space in place of =", name);
        wanted = passing_calls.at(option);
      } else if (name != "--dry-run") {
        call.own.insert(call.own.end(), word, end);
      }
    }
    word = end;
  }
  if (wanted == nullptr) return kept;
  call.command = launcher_of(words, argv[0]);
  call.command.push_back(words[0]);
  *wanted = std::move(call);
  return kept;
}

/// CLI11 takes a value in square brackets, such as a pattern in CQL, for a list to be split at its
/// commas. A final byte that no argument can have keeps it whole, until its option takes that off.
void guard_brackets(std::vector<std::string>& arguments) {
  for (std::string& argument : arguments) {
    if (argument.starts_with('[') && argument.ends_with(']')) argument += '\0';
  }
}

std::string unguarded(std::string value) {
  if (value.ends_with('\0')) value.pop_back();
  return value;
}

}  // namespace

Option Option::required() {
  return Option(option_->required()->default_str(""));
}

Option Option::choices(const std::vector<std::string>& allowed) {
  return Option(option_->transform(CLI::IsMember(allowed, CLI::ignore_case)));
}

Option Option::range(std::int64_t least, std::int64_t most) {
  return Option(option_->check(CLI::Range(least, most).description("")));
}

Option Option::value_name(const std::string& name) {
  return Option(option_->type_name(name));
}

Option Option::hidden() {
  return Option(option_->group(""));
}

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(1);
  return Command(app_->add_subcommand(name, help)->require_subcommand(0, 0));
}

template <class T>
Option Command::option(const std::string& names, T& value, const std::string& help) {
  CLI::Option* added = app_->add_option(names, value, help)->transform(unguarded);
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    // "--set a=1 FILE" must leave FILE alone.
    if (names.starts_with('-')) added->allow_extra_args(false);
  } else {
    added->capture_default_str();
  }
  if constexpr (std::is_integral_v<T>) {
    // CLI11 would read 010 as octal.
    added->transform([](const std::string& text) {
      if (const auto number = parse_number<T>(text)) return std::to_string(*number);
      throw CLI::ValidationError(fmt::format("'{}' is not a whole number from {} to {}", text,
                                             std::numeric_limits<T>::min(),
                                             std::numeric_limits<T>::max()));
    });
  }
  return Option(added);
}

template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, int&, const std::string&);
template Option Command::option(const std::string&, std::uint64_t&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);

void Command::keep(std::shared_ptr<void> variable) {
  bound_variables.push_back(std::move(variable));
}

const std::string& Command::text(const std::string& names, const std::string& help,
                                 const std::string& value_name, const std::string& first) {
  std::string& value = make(first);
  option(names, value, help).value_name(value_name);
  return value;
}

const std::string& Command::required(const std::string& names, const std::string& help,
                                     const std::string& value_name) {
  auto& value = make<std::string>();
  option(names, value, help).value_name(value_name).required();
  return value;
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::passing_flag(const std::string& name, PassingCall& call, const std::string& help) {
  passing_calls[app_->add_flag(name, help)] = &call;
}

bool Command::has(const std::string& name) const {
  return app_->count(name) > 0;
}

Runtime& Command::threads_option() {
  auto& runtime = make<Runtime>({.threads = available_threads(), .observer = &console_observer()});
  option("--threads", runtime.threads, "Threads to compute with").range(1, kMaxThreads);
  return runtime;
}

Runtime& Command::threads_and_memory_options() {
  Runtime& runtime = threads_option();
  runtime.memory = available_memory();
  limited_runtimes[app_] = &runtime;
  app_->add_option_function<std::string>(
          "--memory", [&runtime](const std::string& size) { runtime.memory = parse_bytes(size); },
          "The most memory to use, such as 16G or 500M; by default the limit of the cgroup")
      ->type_name("SIZE");
  app_->add_option("--scratch", runtime.scratch,
                   "The folder for what does not fit in --memory; by default $TMPDIR or /var/tmp")
      ->type_name("DIR");
  return runtime;
}

const TableFormat& Command::format_option() {
  TableFormat& format = make(TableFormat::kTable);
  static const std::map<std::string, TableFormat> kFormats = {
      {"table", TableFormat::kTable}, {"tsv", TableFormat::kTsv}, {"json", TableFormat::kJson}};
  Option(app_->add_option_function<std::string>(
             "--format", [&format](const std::string& name) { format = kFormats.at(name); },
             "How to print the results"))
      .choices({"table", "tsv", "json"});
  return format;
}

void Command::action(std::function<void()> run) {
  app_->callback([app = app_, run = std::move(run)] {
    within_budget(limited_runtimes.contains(app) ? *limited_runtimes.at(app) : Runtime(), run);
  });
}

int run_program(int argc, char** argv, const std::function<void(Command)>& define) {
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the program quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit becomes a failed write, with a message.
  CLI::App program("Which words mean alike, from nothing but text.", "pds");
  program.set_version_flag("--version", "pds " PDS_VERSION);
  try {
    passing_calls.clear();
    limited_runtimes.clear();
    bound_variables.clear();
    define(Command(&program));
    try {
      std::vector<std::string> arguments = own_arguments(program, argc, argv);
      guard_brackets(arguments);
      program.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      program.exit(request, text, text);
      print(text.str());
    }
    flush_output();
    return 0;
  } catch (const CLI::ParseError& error) {
    return report(describe(program, error), kWrongCall);
  } catch (const UsageError& error) {
    return report(error.what(), kWrongCall);
  } catch (const std::bad_alloc&) {
    return report("out of memory; use a smaller input, or a machine with more", kFailure);
  } catch (const std::exception& error) {
    return report(error.what(), kFailure);
  }
}

}  // namespace pds::cli
