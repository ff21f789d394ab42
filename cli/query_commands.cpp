// A command for each registered query. Queries that name the same command share its options, and
// the first of them that takes all that was given answers.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/layouts.hpp"

namespace pds::cli {
namespace {

using queries::Query;
constexpr auto kShell = queries::Face::kShell;

std::vector<std::string> formats_of(const Query& query) {
  if (const queries::Option* own = query.option("format", kShell)) return own->choices;
  std::vector<std::string> formats = {"table", "tsv", "json"};
  for (const Layout& layout : layouts()) {
    if (layout.query == query.name && layout.format != "table") formats.emplace_back(layout.format);
  }
  return formats;
}

/// "DIR WORD --by FIELD [--top K] [--format table|tsv]"
std::string usage_of(const Query& query) {
  std::string usage = "DIR";
  for (const queries::Option& option : query.options) {
    if (!option.is_in(kShell) || option.name == "format") continue;
    std::string words = option.name_in(kShell);
    if (!option.is(queries::kPositional) && !option.is_switch())
      words += fmt::format(" {}", option.value_name);
    usage += option.is(queries::kRequired) ? " " + words : " [" + words + "]";
  }
  return fmt::format("{} [--format {}]", usage, fmt::join(formats_of(query), "|"));
}

void print_answer(const Query& query, const Asked& asked, std::string_view format) {
  for (const Layout& layout : layouts()) {
    if (layout.query == query.name && layout.format == format) return layout.print(asked);
  }
  const TableFormat other = format == "json" ? TableFormat::kJson : TableFormat::kTable;
  write_table(asked.answer.table, format == "tsv" ? TableFormat::kTsv : other, print);
}

class QueryCommand {
 public:
  QueryCommand(Command command, std::string_view name, std::vector<Query> all)
      : command_(command),
        name_(name),
        queries_(std::move(all)),
        folder_(command_.required("DIR", "A thesaurus from 'pds build'")),
        runtime_(std::ranges::any_of(queries_, &Query::takes_memory)
                     ? command_.threads_and_memory_options()
                     : command_.threads_option()) {
    std::vector<std::string> formats;
    for (const Query& query : queries_) {
      for (const queries::Option& option : query.options) {
        if (option.is_in(kShell) && option.name != "format" && !options_.contains(option.name))
          add(option);
      }
      for (const std::string& format : formats_of(query)) {
        if (std::ranges::count(formats, format) == 0) formats.push_back(format);
      }
    }
    format_ = formats.front();
    command_.option("--format", format_, "What to print, and how").choices(formats);
  }

  void run() {
    const auto query = std::ranges::find_if(queries_, [&](const Query& one) { return fits(one); });
    if (query == queries_.end()) {
      std::string usages;
      for (const Query& one : queries_)
        usages += fmt::format("\n  pds {} {}", name_, usage_of(one));
      throw UsageError("give the arguments in one of these ways:{}", usages);
    }
    queries::Arguments arguments = {{"format", {format_}}};
    for (const auto& [name, bound] : options_) {
      auto& values = arguments[std::string(name)] = bound.texts;
      if (bound.is_on) values = {"true"};
      if (!bound.text.empty() || (values.empty() && command_.has(bound.flag)))
        values = {bound.text};
    }
    query->read(arguments, kShell);
    const Thesaurus thesaurus(folder_, runtime_);
    if (query->write) return query->write(thesaurus, print);
    const queries::Answer answer = query->answer(thesaurus);
    print_answer(*query, {thesaurus, arguments, answer}, format_);
    flush_output();
    if (!answer.note.empty()) console_observer().note(answer.note);
  }

 private:
  /// An option's value goes into one of the last three.
  struct Bound {
    std::string flag;
    std::string text;
    std::vector<std::string> texts;
    bool is_on = false;
  };

  void add(const queries::Option& option) {
    Bound& bound = options_[option.name] = {option.name_in(kShell)};
    const std::string help =
        fmt::format("{}{}", option.help, option.is(queries::kTakesAll) ? "; 0 is all" : "");
    if (option.is_switch()) return command_.flag(bound.flag, bound.is_on, help);
    bound.text = option.value().text();
    Option added = option.is_list() ? command_.option(bound.flag, bound.texts, help)
                                    : command_.option(bound.flag, bound.text, help);
    if (!option.is(queries::kPositional) && option.choices.empty())
      added.value_name(std::string(option.value_name));
    if (!option.choices.empty()) added.choices(option.choices);
    if (option.is(queries::kRequired) && queries_.size() == 1) added.required();
  }

  bool fits(const Query& query) const {
    return std::ranges::count(formats_of(query), format_) > 0 &&
           std::ranges::all_of(options_, [&](const auto& named) {
             const queries::Option* own = query.option(named.first, kShell);
             if (command_.has(named.second.flag)) return own != nullptr;
             return own == nullptr || !own->is(queries::kRequired);
           });
  }

  Command command_;
  std::string_view name_;
  std::vector<Query> queries_;
  const std::string& folder_;
  const Runtime& runtime_;
  std::map<std::string_view, Bound> options_;
  std::string format_;
};

}  // namespace

void add_query_commands(Command program) {
  std::vector<Query> all;
  for (const queries::QueryMaker make : queries::registry()) all.push_back(make());
  all.push_back(queries::export_lists());
  for (const Query& first : all) {
    if (!first.command.empty()) continue;
    std::vector<Query> sharing = {first};
    std::ranges::copy_if(all, std::back_inserter(sharing),
                         [&](const Query& one) { return one.command == first.name; });
    Command command = program.subcommand(std::string(first.name), std::string(first.help));
    command.action([own = std::make_shared<QueryCommand>(command, first.name, std::move(sharing))] {
      own->run();
    });
  }
}

}  // namespace pds::cli
