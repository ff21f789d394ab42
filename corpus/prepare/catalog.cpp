#include "corpus/prepare/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/condition.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/registry.hpp"
#include "corpus/readers/table_records.hpp"

namespace pds {
namespace {

/// Such as metadata.csv or novels-metadata.tsv.gz.
bool is_called_metadata(const std::string& file) {
  const std::string extension = extension_of(file);
  return (extension == "csv" || extension == "tsv") &&
         to_lower(bare_name(file)).ends_with("metadata");
}

void add_missing(Fields& fields, const Fields& more) {
  // Each source has a name once, so only the earlier sources' need be searched.
  const std::ptrdiff_t earlier = std::ssize(fields);
  for (const auto& [written, value] : more) {
    std::string name = field_name(written);
    const auto end = fields.begin() + earlier;
    if (!value.empty() &&
        std::ranges::find(fields.begin(), end, name, &Fields::value_type::first) == end) {
      fields.emplace_back(std::move(name), value);
    }
  }
}

}  // namespace

Catalog::Catalog(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
                 const Runtime& runtime) {
  if (!settings.path_pattern.empty()) pattern_.emplace(settings.path_pattern);
  std::vector<std::string> names;
  Progress progress(runtime, "listing the files", 0);
  list_files(files, [&](const std::string& name) {
    names.push_back(name);
    if (names.size() % 1024 == 0) progress.advance(1024);
  });
  if (!settings.metadata.empty()) {
    join_named(settings.metadata, names, settings.encoding, *runtime.observer);
  } else if (settings.format != InputFormat::kText) {
    join_found(names, settings.encoding, *runtime.observer);
  }
  paths_.emplace(names);
}

void Catalog::join_named(std::filesystem::path table, std::vector<std::string>& names,
                         const std::string& encoding, Observer& observer) {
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

  std::vector<Document> rows = read_table(table, encoding);
  if (rows.empty()) throw Error("{}: the table has no rows below its header", table.string());
  std::optional<Metadata> metadata = Metadata::join(rows, names);
  if (!metadata) {
    throw Error("{}: no column names any of the files; add one with their names{}", table.string(),
                names.empty() ? "" : fmt::format(", such as '{}'", bare_name(names.front())));
  }
  add_table(std::move(*metadata), "", observer);
}

void Catalog::join_found(std::vector<std::string>& names, const std::string& encoding,
                         Observer& observer) {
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
    std::vector<Document> rows = read_table(table, encoding);
    if (std::optional<Metadata> metadata = Metadata::join(rows, described)) {
      table_names_.insert(table);
      add_table(std::move(*metadata), folder, observer);
    } else {
      observer.warning(table +
                       ": this is not used as metadata, since no column names any of the files");
    }
  }
}

void Catalog::add_table(Metadata metadata, std::string folder, Observer& observer) {
  observer.note(fmt::format("{}: joined to the files as their metadata, by the column '{}'",
                            metadata.name(), metadata.key_column()));
  tables_.push_back({std::move(metadata), std::move(folder)});
}

void Catalog::enter_file(const std::string& file) {
  file_ = file;
  from_table_.clear();
  from_name_.clear();
  bool has_row = false;
  for (auto& [metadata, folder] : tables_) {
    const Fields* row = file.starts_with(folder) ? metadata.use(file) : nullptr;
    if (row == nullptr) continue;
    has_row = true;
    // Neither the column of names, often "id", nor R's "NA" may hide a document's own field.
    for (const auto& field : *row) {
      const bool yields = field.first == metadata.key_column() || field.second == "NA";
      add_missing(yields ? from_name_ : from_table_, {field});
    }
  }
  if (!tables_.empty() && !has_row) without_row_.add(file);
  const std::string path = to_nfc(file);
  if (pattern_) {
    const std::optional<Fields> named = pattern_->match(path);
    if (named)
      add_missing(from_name_, *named);
    else
      outside_pattern_.add(file);
  }
  from_path_ = paths_->of(path);
}

Fields Catalog::fields_of(const Document& document) {
  if (paths_ && document.file != file_) enter_file(document.file);
  Fields fields = from_table_;
  add_missing(fields, document.fields);
  add_missing(fields, from_name_);
  if (const auto year = lone_year(value_of(fields, "date"), 1000))
    add_missing(fields, {{"year", *year}});
  add_missing(fields, from_path_);
  return fields;
}

void Catalog::report(Observer& observer) const {
  for (const Table& table : tables_) table.metadata.report(observer);
  without_row_.report("files that match no row of the metadata", observer);
  outside_pattern_.report("files that do not match the path pattern", observer);
}

}  // namespace pds
