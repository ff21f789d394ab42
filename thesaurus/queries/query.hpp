#pragma once

#include <any>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "thesaurus/queries/records.hpp"
#include "thesaurus/thesaurus.hpp"

// A query as the shell, Python and HTTP see it: a table of options, and a function that gives
// records. docs/development.md says how to add one.
namespace pds::queries {

enum class Face { kShell, kPython, kHttp };

enum Trait : unsigned {
  kRequired = 1,
  /// In the shell, it has no flag.
  kPositional = 2,
  /// A count that may be "all", which is SIZE_MAX.
  kTakesAll = 4,
  /// Not for HTTP: it reads a file, or takes very long.
  kLocal = 8,
  /// For HTTP alone, where it is the body of a POST.
  kBody = 16,
};

struct Option {
  /// "min_confidence", as HTTP has it.
  std::string_view name;
  /// A member of the query's struct of options. Its first value is the default.
  std::variant<std::string*, std::filesystem::path*, std::vector<std::string>*, std::size_t*,
               std::optional<std::size_t>*, double*, bool*>
      place;
  /// What --help calls the value.
  std::string_view value_name;
  std::string_view help;
  unsigned traits = 0;
  /// Of a count, over HTTP.
  std::size_t most_served = SIZE_MAX;
  /// If there are none, any text will do.
  std::vector<std::string> choices;

  bool is(Trait trait) const { return (traits & trait) != 0; }
  bool is_in(Face face) const { return !is(face == Face::kHttp ? kLocal : kBody); }
  bool is_list() const { return std::holds_alternative<std::vector<std::string>*>(place); }
  bool is_switch() const { return std::holds_alternative<bool*>(place); }
  /// "--min-confidence", "topn".
  std::string name_in(Face face) const;
  /// As it stands now. Empty text and a count of all are missing.
  Value value() const;
};

// The options that many queries have.
Option word_option(std::string& word, std::string_view help);
Option top_option(std::size_t& top, std::string_view help);
/// For a list that may be long, or whole.
Option long_top_option(std::size_t& top, std::string_view help);
Option pos_option(std::string& pos);
Option sense_option(std::optional<std::size_t>& sense);
Option where_option(std::vector<std::string>& where);
/// For a query that writes text.
Option format_option(std::string& format, std::vector<std::string> choices);

/// The values that a caller gave, as text, by the options' names.
using Arguments = std::map<std::string, std::vector<std::string>, std::less<>>;

struct Answer {
  /// For HTTP and Python.
  Record record;
  /// For the shell: the same records, as rows.
  Table table;
  /// What Thesaurus gave, if a layout for people needs it.
  std::any result;
  /// For the shell, what its rows cannot show.
  std::string note;
};

/// An answer that is mainly one list, whose records' own columns make its table.
template <class T>
Answer list_answer(std::string_view name, std::vector<T> items,
                   const std::vector<Member>& more = {}) {
  const Value list = std::move(items);
  return {{.columns = {{name, list}}, .details = more}, {record_of(T()).column_names(), list}};
}

/// One asking of a query. It owns the struct that its options point into.
struct Query {
  /// "compare-word"
  std::string_view name;
  /// In the shell, if not its name. Queries may share one, and are told apart by their options.
  std::string_view command;
  std::string_view help;
  std::vector<Option> options;
  /// The member of the answer that Python's method returns, if not the whole.
  std::string_view gives;
  /// The server runs it as a job.
  bool is_slow = false;
  /// The sheet of the reader's edits that a job's answer depends on, if any.
  std::string_view obeys;
  /// It changes those edits. Over HTTP it is a POST, with its options as one JSON object.
  bool saves = false;
  /// In the shell it takes --memory.
  bool takes_memory = false;
  /// It has one of these two.
  std::function<Answer(const Thesaurus&)> answer;
  std::function<void(const Thesaurus&, const TextSink&)> write;

  /// Null if this face has none of that name.
  const Option* option(std::string_view option_name, Face face) const;
  /// Sets the options, or throws a UsageError in the words of `face`. Other names are ignored.
  void read(const Arguments& arguments, Face face);
  /// What a query writes becomes the member "text".
  Answer ask(const Thesaurus& thesaurus) const;
};

using QueryMaker = Query (*)();

std::span<const QueryMaker> registry();
/// Null if there is none.
QueryMaker find_query(std::string_view name);
/// `pds export`. Its output can be binary and of any size, so it is the shell's alone.
Query export_lists();

}  // namespace pds::queries
