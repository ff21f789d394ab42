#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/html.hpp"
#include "corpus/readers/input_walk.hpp"
#include "corpus/readers/record_source.hpp"
#include "corpus/readers/registry.hpp"
#include "corpus/readers/table_records.hpp"

namespace pds {
namespace {

bool is_json(InputFormat format) {
  return format == InputFormat::kJson || format == InputFormat::kJsonLines;
}

std::unique_ptr<RecordSource> records_of(LineReader& lines, const InputFile& input) {
  if (!is_json(input.format)) return spreadsheet_records(lines, input);
  // People give both extensions to both forms.
  const std::string_view start = trim(input.bytes.peek(4));
  const bool by_line = input.format == InputFormat::kJsonLines && !start.starts_with('[') &&
                       !start.starts_with("{\n") && !start.starts_with("{\r");
  return (by_line ? json_lines_records : json_records)(lines, input.settings.text_field);
}

std::vector<Document> all_records(RecordSource& source, const std::string& file) {
  std::vector<Document> records;
  std::size_t bytes = 0;
  for (Document record{file}; source.next(record); records.push_back(record)) {
    for (const auto& [name, value] : record.fields) bytes += name.size() + value.size();
    if (bytes > kMaxDocumentBytes) throw too_large(file, kMaxDocumentBytes, "a table of fields");
  }
  return records;
}

/// Each record is a document, whose text is one of its fields.
class TableReader : public DocumentReader {
 public:
  explicit TableReader(InputFile& input)
      : input_(input),
        lines_(input.bytes, input.settings.encoding),
        source_(records_of(lines_, input)) {
    if (!take_sample()) return;
    text_field_ = choose_text_field(sample_, input);
    if (input.settings.text_field.empty() && to_lower(text_field_) != "text")
      watch_.emplace(sample_, text_field_);
  }

 private:
  static Fields::iterator text_in(Document& record, std::string_view name) {
    return std::ranges::find_if(record.fields,
                                [&](const auto& field) { return field.first == name; });
  }

  /// Up to the first record that has a text under the expected name. Records that lack the field
  /// which was asked for, or have no words at all, do not count, as long as they are not too many.
  bool take_sample() {
    constexpr std::size_t kSampleRecords = 100;
    constexpr std::size_t kMostBytes = 16 << 20;
    const std::string& given = input_.settings.text_field;
    std::size_t counted = 0;
    std::size_t bytes = 0;
    for (Document record{input_.name()};
         counted < kSampleRecords && bytes < kMostBytes && source_->next(record);) {
      sample_.push_back(record);
      const auto text = text_in(record, given.empty() ? "text" : given);
      if (text != record.fields.end() && !is_code(text->second)) break;
      bool has_words = false;
      for (const auto& [name, value] : record.fields) {
        bytes += sizeof(Fields::value_type) + name.size() + value.size();
        has_words = has_words || (given.empty() ? wordiness_of(value) != Wordiness::kNone
                                                : to_lower(name) == to_lower(given));
      }
      bytes += sizeof(record) + record.file.size();
      counted += has_words ? 1 : 0;
    }
    return !sample_.empty();
  }

  bool read_more(std::vector<Passage>& passages) override {
    Document record{input_.name()};
    if (sampled_ < sample_.size()) {
      record = std::move(sample_[sampled_++]);
    } else if (!source_->next(record)) {
      if (watch_) watch_->finish(input_.name());
      return false;
    }
    if (watch_) watch_->look_at(record);
    const auto field = text_in(record, text_field_);
    if (field == record.fields.end()) {
      input_.remarks.warn(
          "records without text",
          fmt::format("{}:{}: this record has nothing in the field '{:.60}', and is left out",
                      record.file, record.line, text_field_));
      return true;
    }
    const bool json = is_json(input_.format);
    std::uint64_t line = record.line;
    for (auto before = record.fields.begin(); before != field && !json; ++before) {
      line += std::ranges::count(before->second, '\n');
    }
    const std::string text = std::move(field->second);
    record.fields.erase(field);
    Passage model = start_of(std::move(record), input_.remarks);
    model.line = line;
    model.on_one_line = json;
    append_record_text(text, model, input_.settings.line_ends, passages);
    return true;
  }

  InputFile& input_;
  LineReader lines_;
  std::unique_ptr<RecordSource> source_;
  std::vector<Document> sample_;
  std::size_t sampled_ = 0;
  std::string text_field_;
  std::optional<TextFieldWatch> watch_;
};

/// Goes to the file, the member or the workbook that `path` names, or names a sheet of.
void walk_to(InputWalk& walk, const std::string& path) {
  while (walk.next()) {
    if (path == "-" || walk.name() == path) return;
    if (!path.starts_with(walk.name() + '/') || !Archive::starts(walk.bytes())) continue;
    if (is_any_of(extension_of(walk.name()), {"xlsx", "xlsm"})) return;
    walk.enter_archive();
  }
  throw Error("{}: no such file, or member of an archive; check the path", path);
}

}  // namespace

std::unique_ptr<PassageReader> open_table(InputFile& input) {
  return std::make_unique<TableReader>(input);
}

std::vector<TableRows> read_tables(const std::filesystem::path& path, const std::string& encoding) {
  std::error_code ignored;
  std::filesystem::path file = path;
  while (file.has_relative_path() && !std::filesystem::exists(file, ignored))
    file = file.parent_path();
  InputWalk walk(std::filesystem::is_regular_file(file, ignored) ? file : path);
  walk_to(walk, path.string());
  if (Archive::starts(walk.bytes())) {
    const std::string& whole = path.native();
    return read_workbook(walk.bytes(),
                         whole.substr(std::min(walk.name().size() + 1, whole.size())));
  }
  if (walk.bytes().peek(4) == "\xd0\xcf\x11\xe0") {
    throw Error(
        "{}: this is an old XLS workbook, or one that is locked with a password; save it as XLSX "
        "or CSV",
        walk.name());
  }
  const CorpusSettings settings{.encoding = encoding};
  Remarks remarks(silent_observer());
  InputFile input{walk.bytes(), settings, remarks, extension_of(walk.name())};
  const FormatEntry* named = format_of_extension(input.extension);
  const std::string_view start = input.bytes.peek(2);
  input.format = named != nullptr && named->open == open_table   ? named->format
                 : is_any_of(start, {"{\"", "[{", "[\n", "[\r"}) ? InputFormat::kJson
                                                                 : InputFormat::kCsv;
  // The encoding was named for the texts, which may be far older than their table.
  LineReader lines(input.bytes, shows_utf8(input.bytes, 1 << 20) ? "UTF-8" : encoding);
  std::vector<TableRows> tables;
  if (tables.emplace_back(all_records(*records_of(lines, input), input.name())).empty()) return {};
  return tables;
}

}  // namespace pds
