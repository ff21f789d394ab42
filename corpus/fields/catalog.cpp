#include "corpus/fields/catalog.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/document_filter.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/registry.hpp"

namespace pds {
namespace {

/// Such as metadata.csv or novels-metadata.tsv.gz.
bool is_called_metadata(const std::string& file) {
  const std::string extension = extension_of(file);
  return is_any_of(extension, {"csv", "tsv", "xlsx"}) &&
         to_lower(bare_name(file)).ends_with("metadata");
}

Error fits_nothing(const Metadata& metadata) {
  return Error(
      "{}: by {}, no row matches a document; add a column 'file' with the files' names, or name "
      "the parts to go by with --path-pattern",
      metadata.name(), metadata.join().description);
}

/// Gathers fields from one source after another. The first to give a name keeps it.
class FieldGatherer {
 public:
  /// Of two names in one source that differ only in case, and have different values, the second
  /// gets a final '_'.
  void add(const Fields& source) {
    const std::size_t earlier = fields.size();
    for (const auto& [written, value] : source) {
      if (value.empty()) continue;
      for (std::string name = field_name(written);; name += '_') {
        const auto [place, is_new] = places_.try_emplace(field_key(name), fields.size());
        if (is_new) fields.emplace_back(name, value);
        if (place->second < earlier || fields[place->second].second == value) break;
      }
    }
  }

  /// Empty if there is no such field.
  std::string_view value(const std::string& key) const {
    const auto place = places_.find(key);
    return place == places_.end() ? std::string_view() : fields[place->second].second;
  }

  Fields fields;

 private:
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

Catalog::Catalog(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
                 const Runtime& runtime, const std::string& date_notation)
    : observer_(runtime.observer),
      is_table_named_(!settings.metadata.empty()),
      dates_({"date", date_notation}) {
  if (!settings.path_pattern.empty()) pattern_.emplace(settings.path_pattern);
  std::vector<std::string> names;
  Progress progress(runtime, "listing the files", 0);
  list_files(files, [&](const std::string& name) {
    names.push_back(name);
    if (names.size() % 1024 == 0) progress.advance(1024);
  });
  if (is_table_named_) {
    read_named(settings.metadata, names, settings.encoding);
    join_sheets([&](const TableRows& rows) { return join_by_name(rows, names); }, "");
  } else if (settings.format != InputFormat::kText) {
    join_found(names, settings.encoding);
  }
  paths_.emplace(names);
  if (!sheets_.empty()) files_ = std::move(names);
}

void Catalog::read_named(std::filesystem::path table, std::vector<std::string>& names,
                         const std::string& encoding) {
  std::error_code ignored;
  const bool on_disk = std::filesystem::exists(table, ignored);
  const std::string end = '/' + table.filename().string();
  const auto is_table = [&](const std::string& name) {
    if (!on_disk) return name == table || name.ends_with('/' + table.string());
    return ('/' + name).ends_with(end) && std::filesystem::equivalent(name, table, ignored);
  };
  std::ranges::copy_if(names, std::inserter(table_names_, table_names_.end()), is_table);
  std::erase_if(names, [&](const std::string& name) { return table_names_.contains(name); });
  // A member of an archive among the inputs may be given by the end of its path.
  if (!on_disk && table_names_.size() == 1) table = *table_names_.begin();

  sheets_ = read_tables(table, encoding);
  if (sheets_.empty()) throw Error("{}: the table has no rows below its header", table.string());
}

void Catalog::join_found(std::vector<std::string>& names, const std::string& encoding) {
  std::vector<std::string> found;
  std::ranges::copy_if(names, std::back_inserter(found), is_called_metadata);
  std::erase_if(names, is_called_metadata);
  for (const std::string& table : found) {
    // One table is about all the files; of several, each is about its own folder.
    const std::string folder = found.size() == 1 ? "" : table.substr(0, table.rfind('/') + 1);
    std::vector<std::string> described;
    std::ranges::copy_if(names, std::back_inserter(described),
                         [&](const std::string& name) { return name.starts_with(folder); });
    if (described.empty()) continue;
    sheets_ = read_tables(table, encoding);
    const std::size_t joined = tables_.size();
    join_sheets([&](const TableRows& rows) { return join_by_name(rows, described); }, folder);
    sheets_.clear();
    if (tables_.size() > joined) {
      table_names_.insert(table);
    } else {
      observer_->warning(table +
                         ": this is not used as metadata, since no column names any of the files; "
                         "to join it by their fields, name it with --metadata");
    }
  }
}

/// If any of the sheets can be joined, they are all done with.
void Catalog::join_sheets(const std::function<std::optional<TableJoin>(const TableRows&)>& join,
                          const std::string& folder) {
  std::vector<std::string> others;
  for (TableRows& rows : sheets_) {
    std::optional<TableJoin> found = join(rows);
    if (!found) {
      others.push_back(rows.front().file);
      continue;
    }
    observer_->note(fmt::format("{}: joined to the files as their metadata, by {}",
                                rows.front().file, found->description));
    for (const std::string& name : found->namesakes) {
      observer_->note(
          fmt::format("{0}: the column '{1}' is the field {1}_, since {1} is a part of the paths",
                      rows.front().file, name));
    }
    tables_.push_back({Metadata(std::move(rows), std::move(*found)), folder});
  }
  if (others.size() == sheets_.size()) return;
  for (const std::string& sheet : others)
    observer_->warning(sheet + ": this sheet is not used, since it does not name the files");
  sheets_.clear();
}

void Catalog::enter_file(const Document& document) {
  if (!sheets_.empty()) {
    join_sheets(
        [&](const TableRows& rows) {
          return join_by_fields(rows, files_, pattern_ ? &*pattern_ : nullptr, document);
        },
        "");
    // Where the names decide, a table that fits none is refused before the text is read.
    const auto may_fit = [&](const Table& table) {
      const TableJoin& join = table.metadata.join();
      return join.is_by_document || std::ranges::any_of(files_, [&](const std::string& file) {
               return !join.find({file}).empty();
             });
    };
    if (!tables_.empty() && std::ranges::none_of(tables_, may_fit))
      throw fits_nothing(tables_.front().metadata);
    files_ = {};
  }
  if (!sheets_.empty()) {
    throw Error(
        "{}: no column names any of the files, or holds a part of their names; add one with their "
        "names, such as '{}', or name the parts with --path-pattern. The columns are {:.400}",
        sheets_[0][0].file, bare_name(document.file),
        fmt::to_string(fmt::join(columns_of(sheets_[0]), ", ")));
  }
  file_ = document.file;
  const std::string path = to_nfc(file_);
  const std::optional<Fields> named = pattern_ ? pattern_->match(path) : Fields();
  if (!named) outside_pattern_.add(file_);
  from_pattern_ = named.value_or(Fields());
  from_path_ = paths_->of(path);
}

void Catalog::find_rows(const Document& document) {
  from_table_.clear();
  yielding_.clear();
  const Document* earlier = nullptr;
  bool is_by_document = false;
  for (auto& [metadata, folder] : tables_) {
    const TableJoin& join = metadata.join();
    is_by_document = is_by_document || join.is_by_document;
    const Document* row = file_.starts_with(folder) ? metadata.use(document) : nullptr;
    if (row == nullptr) continue;
    for (auto [name, value] : row->fields) {
      if (std::ranges::count(join.namesakes, field_key(name)) > 0) name += '_';
      // Neither the columns of the join, often "id", nor R's "NA" may hide a document's own field.
      const bool yields = std::ranges::count(join.columns, name) > 0 || value == "NA";
      const std::string_view known =
          earlier == nullptr || yields ? "" : value_of(from_table_, name);
      if (!known.empty() && known != value) {
        throw error_at(row->file, row->line,
                       fmt::format("this row and {}:{} give {} different values of {}; mend one, "
                                   "or name one table or sheet, as in --metadata '{}'",
                                   earlier->file, earlier->line, file_, name, row->file));
      }
      (yields ? yielding_ : from_table_).emplace_back(std::move(name), std::move(value));
    }
    earlier = row;
  }
  if (!tables_.empty() && earlier == nullptr)
    without_row_.add(is_by_document ? fmt::format("{}:{}", file_, document.line) : file_);
}

/// Empty if the date names none.
std::string Catalog::year_of_date(std::string_view date) {
  if (parse_number<double>(date)) {
    dates_.add(date);
    const std::string_view before = std::exchange(date_notation_, dates_.notation());
    has_redated_ = has_redated_ || (!before.empty() && before != date_notation_);
    const auto meaning = dates_.kind() == FieldType::Kind::kDate ? dates_.read(date) : std::nullopt;
    return meaning ? std::to_string(year_of(meaning->by_custom[0])) : "";
  }
  const std::string plain = with_ascii_digits(date);
  const auto [day_first, month_first] = read_date(plain);
  if (const auto extent = day_first ? day_first : month_first ? month_first : read_years(plain))
    return std::to_string(year_of(*extent));
  // "before 1850" is not of that year. As it stands, a condition on it is refused.
  return std::string(year_in(date) ? date : "");
}

Fields Catalog::fields_of(const Document& document) {
  const bool is_new_file = paths_ && document.file != file_;
  if (is_new_file) enter_file(document);
  const auto is_by_document = [](const Table& table) {
    return table.metadata.join().is_by_document;
  };
  if (is_new_file || std::ranges::any_of(tables_, is_by_document)) find_rows(document);
  FieldGatherer all;
  for (const Fields* source :
       std::initializer_list<const Fields*>{is_table_named_ ? &from_table_ : &from_pattern_,
                                            is_table_named_ ? &from_pattern_ : &from_table_,
                                            &document.fields, &yielding_, &from_path_}) {
    if (source->empty()) continue;
    const bool had_date = !all.value("date").empty();
    all.add(*source);
    if (had_date || all.value("date").empty() || !all.value("year").empty()) continue;
    all.add({{"year", year_of_date(all.value("date"))}});
  }
  return std::move(all.fields);
}

void Catalog::report() const {
  if (has_redated_ && date_notation_ == dates_.time_notation()) {
    throw Misjudged(Error("the first documents did not show that their dates count {}, and this "
                          "input cannot be read twice; write the dates as 1901-03-04",
                          date_notation_),
                    {}, std::string(date_notation_));
  }
  const auto is_used = [](const Table& table) { return table.metadata.is_used(); };
  for (const Table& table : tables_) table.metadata.report(*observer_);
  without_row_.report("files that match no row of the metadata", *observer_);
  outside_pattern_.report("files that do not match the path pattern", *observer_);
  if (is_table_named_ && !tables_.empty() && std::ranges::none_of(tables_, is_used))
    throw fits_nothing(tables_.front().metadata);
}

}  // namespace pds
