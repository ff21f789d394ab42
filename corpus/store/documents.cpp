#include "corpus/store/documents.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/path_fields.hpp"
#include "corpus/store/sources.hpp"
#include "corpus/vocabulary.hpp"

// A block has the values of a column, each ended by a zero byte. It may stop before the group does,
// and a group may lack its last columns: those values are empty.
namespace pds {
namespace {

constexpr std::size_t kFileColumn = 0;
constexpr std::size_t kLineColumn = 1;
constexpr std::size_t kFirstFieldColumn = 2;
constexpr std::size_t kGroupDocuments = 1024;
constexpr std::size_t kGroupBytes = 1 << 20;

Documents documents_of_files(const Container& container) {
  const Sources sources = Sources::read(container);
  std::vector<std::string> files;
  std::vector<std::uint32_t> ends;
  for (const auto& [file, end] : sources.files()) {
    files.push_back(file);
    ends.push_back(static_cast<std::uint32_t>(end));
  }
  DocumentsBuilder builder;
  const PathFields paths(files);
  for (const std::string& file : files) builder.add(file, 1, paths.of(file));
  if (files.empty()) {
    builder.add("", 0, {});
    ends = {static_cast<std::uint32_t>(Vocabulary::read(container).count(kSentenceStart))};
  }
  return builder.finish(std::move(ends));
}

}  // namespace

struct Documents::LastGroup {
  std::mutex mutex;
  std::size_t number = SIZE_MAX;
  std::vector<std::string> texts;
  std::vector<std::vector<std::string_view>> columns;
};

Documents::Documents() : last_(std::make_shared<LastGroup>()) {}

std::size_t Documents::of_sentence(std::uint64_t number) const {
  const std::size_t index =
      std::ranges::upper_bound(sentence_ends_, number) - sentence_ends_.begin();
  blocks_.require(index < size());
  return index;
}

std::vector<std::string_view> Documents::column(std::size_t group, std::size_t number,
                                                std::string& text) const {
  const GroupEnd start = start_of(group);
  text = start.blocks + number < groups_[group].blocks ? blocks_.text(start.blocks + number) : "";
  std::vector<std::string_view> values = split(text, '\0');
  values.resize(groups_[group].documents - start.documents);
  return values;
}

Document Documents::document(std::size_t index) const {
  const std::size_t group =
      std::ranges::upper_bound(groups_, index, {}, &GroupEnd::documents) - groups_.begin();
  const std::scoped_lock lock(last_->mutex);
  auto& columns = last_->columns;
  if (last_->number != group) {
    last_->number = SIZE_MAX;
    last_->texts.resize(kFirstFieldColumn + names_.size());
    columns.clear();
    for (std::string& text : last_->texts) columns.push_back(column(group, columns.size(), text));
    last_->number = group;
  }
  const std::size_t row = index - start_of(group).documents;
  Document found{std::string(columns[kFileColumn][row]),
                 parse_number<std::uint64_t>(columns[kLineColumn][row]).value_or(0),
                 {}};
  for (std::size_t field = 0; field < names_.size(); ++field) {
    const std::string_view value = columns[kFirstFieldColumn + field][row];
    if (!value.empty()) found.fields.emplace_back(names_[field], value);
  }
  return found;
}

void Documents::for_each_value(
    std::size_t field, const std::function<void(std::size_t, std::string_view)>& visit) const {
  std::string text;
  for (std::size_t group = 0, index = 0; group < groups_.size(); ++group) {
    for (const std::string_view value : column(group, kFirstFieldColumn + field, text)) {
      if (!value.empty()) visit(index, value);
      ++index;
    }
  }
}

std::vector<std::pair<std::size_t, std::uint64_t>> Documents::of_file(std::string_view file) const {
  std::vector<std::pair<std::size_t, std::uint64_t>> found;
  std::string file_text;
  std::string line_text;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    const std::vector<std::string_view> files = column(group, kFileColumn, file_text);
    if (std::ranges::count(files, file) == 0) continue;
    const std::vector<std::string_view> lines = column(group, kLineColumn, line_text);
    for (std::size_t row = 0; row < files.size(); ++row) {
      if (files[row] != file) continue;
      found.emplace_back(start_of(group).documents + row,
                         parse_number<std::uint64_t>(lines[row]).value_or(0));
    }
  }
  return found;
}

std::vector<bool> Documents::select(std::span<const Condition> conditions) const {
  require_fields(conditions, names_);
  const auto field_of = [&](const Condition& condition) {
    return static_cast<std::size_t>(std::ranges::find(names_, condition.field()) - names_.begin());
  };
  std::vector<bool> chosen(size(), true);
  for (const Condition& condition : conditions) {
    std::vector<bool> passed(size(), condition.accepts(""));
    for_each_value(field_of(condition), [&](std::size_t index, std::string_view value) {
      passed[index] = chosen[index] && condition.accepts(value);
    });
    for (std::size_t index = 0; index < size(); ++index) {
      if (!passed[index]) chosen[index] = false;
    }
  }
  if (conditions.empty() || std::find(chosen.begin(), chosen.end(), true) != chosen.end()) {
    return chosen;
  }
  std::vector<std::vector<std::string>> values;
  for (const Condition& condition : conditions) {
    std::set<std::string> distinct;
    for_each_value(field_of(condition),
                   [&](std::size_t /*index*/, std::string_view value) { distinct.emplace(value); });
    values.emplace_back(distinct.begin(), distinct.end());
  }
  fail_to_match(conditions, std::move(values));
}

void Documents::write(ContainerWriter& writer) const {
  std::string names;
  for (const std::string& name : names_) names.append(name).push_back('\0');
  writer.add("documents.fields", names);
  writer.add("documents.sentences", sentence_ends_);
  writer.add("documents.groups", groups_);
  blocks_.write(writer, "documents");
}

Documents Documents::read(const Container& container) {
  if (container.version() == 1) return documents_of_files(container);
  Documents documents;
  const auto names = split(container.read_text("documents.fields"), '\0');
  const auto ends = container.read<std::uint32_t>("documents.sentences");
  const auto groups = container.read<GroupEnd>("documents.groups");
  documents.names_.assign(names.begin(), names.end() - 1);
  documents.sentence_ends_.assign(ends.begin(), ends.end());
  documents.groups_.assign(groups.begin(), groups.end());
  documents.blocks_ = TextBlocks::read(container, "documents");
  GroupEnd last;
  bool fits = std::ranges::is_sorted(ends) && documents.names_.size() <= kMaxFields;
  for (const GroupEnd& end : groups) {
    fits = fits && end.documents - last.documents <= kGroupDocuments && end.blocks >= last.blocks &&
           end.documents > last.documents;
    last = end;
  }
  container.require(
      fits && last.documents == ends.size() && last.blocks == documents.blocks_.size(),
      "the documents contradict each other");
  return documents;
}

void DocumentsBuilder::add(std::string_view file, std::uint64_t line, const Fields& fields) {
  put(kFileColumn, file);
  put(kLineColumn, std::to_string(line));
  std::vector<std::string>& names = documents_.names_;
  for (const auto& [name, value] : fields) {
    if (value.empty()) continue;
    const auto [entry, is_new] = numbers_.try_emplace(name, kFirstFieldColumn + names.size());
    if (is_new) std::ranges::replace(names.emplace_back(name), '\0', ' ');
    if (names.size() > Documents::kMaxFields) {
      throw error_at(file, line,
                     fmt::format("with '{}', the documents have more than the limit of {} field "
                                 "names; remove the fields that you do not need",
                                 name, Documents::kMaxFields));
    }
    put(entry->second, value);
  }
  if (++group_size_ == kGroupDocuments || group_bytes_ >= kGroupBytes) end_group();
}

void DocumentsBuilder::put(std::size_t number, std::string_view value) {
  if (number >= columns_.size()) columns_.resize(number + 1);
  auto& [text, values] = columns_[number];
  if (values > group_size_) return;  // Of two fields with one name, the first counts.
  text.append(group_size_ - values, '\0').append(value);
  std::replace(text.end() - std::ssize(value), text.end(), '\0', ' ');
  text.push_back('\0');
  values = group_size_ + 1;
  group_bytes_ += value.size();
}

void DocumentsBuilder::end_group() {
  for (const Column& column : columns_) {
    const std::string block = TextBlocks::compress(column.text);
    documents_.blocks_.add(block);
    bytes_ += block.size() + sizeof(std::uint64_t);
  }
  const std::uint64_t before = documents_.start_of(documents_.groups_.size()).documents;
  documents_.groups_.push_back({before + group_size_, documents_.blocks_.size()});
  columns_.clear();
  group_size_ = group_bytes_ = 0;
}

Documents DocumentsBuilder::finish(std::vector<std::uint32_t> sentence_ends) {
  if (group_size_ > 0) end_group();
  documents_.sentence_ends_ = std::move(sentence_ends);
  return std::move(documents_);
}

}  // namespace pds
