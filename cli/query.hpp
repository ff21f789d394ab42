#pragma once

#include <limits>
#include <memory>

#include "cli/command.hpp"
#include "thesaurus/thesaurus.hpp"

// The arguments that the commands on a thesaurus share.
namespace pds::cli {

inline constexpr std::int64_t kMostRows = std::numeric_limits<int>::max();

struct Query {
  std::string folder;
  std::string a;
  std::string b;
  std::string pos;
  int top = 10;
  /// 0 for all.
  int sense = 0;
  TableFormat format = TableFormat::kTable;
  Runtime runtime;

  Thesaurus open() const { return Thesaurus(folder, runtime); }
  /// For a command in which `--top 0` is all.
  std::size_t top_or_all() const { return top > 0 ? top : SIZE_MAX; }
};

inline std::shared_ptr<Query> add_folder(Command& command) {
  auto query = std::make_shared<Query>();
  command.option("DIR", query->folder, "A thesaurus from 'pds build'").required();
  command.threads_option(query->runtime);
  return query;
}

inline void add_pos(Command& command, Query& query) {
  command.option("--pos", query.pos, "Take words as this part of speech, such as VERB")
      .value_name("TAG");
}

inline std::shared_ptr<Query> add_query(Command& command) {
  auto query = add_folder(command);
  add_pos(command, *query);
  command.format_option(query->format);
  return query;
}

/// For a command that has more formats than these.
inline TableFormat table_format(std::string_view name) {
  return name == "tsv"    ? TableFormat::kTsv
         : name == "json" ? TableFormat::kJson
                          : TableFormat::kTable;
}

inline void add_top_or_all(Command& command, Query& query, int usual, const std::string& help) {
  query.top = usual;
  command.option("--top", query.top, help + "; 0 is all").range(0, kMostRows).value_name("K");
}

}  // namespace pds::cli
