#include "corpus/store/documents.hpp"

#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/fields/path_fields.hpp"

// A block has the values of a column, each ended by a zero byte. It may stop before the group does,
// and a group may lack its last columns: those values are empty.
namespace pds {
namespace {

constexpr std::size_t kFileColumn = 0;
constexpr std::size_t kLineColumn = 1;
constexpr std::size_t kFirstFieldColumn = 2;
constexpr std::size_t kGroupDocuments = 1024;
constexpr std::size_t kGroupBytes = 1 << 20;

}  // namespace

struct Documents::Cache {
  std::recursive_mutex mutex;
  std::map<std::pair<std::size_t, std::string>, FieldType> types;  ///< By field and notation.
  // The group that was read last.
  std::size_t group = SIZE_MAX;
  std::vector<std::string> texts;  ///< By column.
  std::vector<std::string_view> files;
  std::vector<std::string_view> lines;
  std::vector<std::vector<std::string_view>> fields;
};

Documents::Documents() : cache_(std::make_shared<Cache>()) {}

void Documents::find_fields() {
  std::map<std::string, std::size_t> places;
  for (std::size_t at = 0; at < column_names_.size(); ++at) {
    const std::size_t column = kFirstFieldColumn + at;
    std::string name = column_names_[at];
    // Files of release 0.1 may have two values for one name. A guess from the path gives way, and
    // any other second value gets a field of its own.
    auto place = places.find(field_key(name));
    while (place != places.end() && !is_path_field(place->first) &&
           contradict(columns_[place->second].front(), column))
      place = places.find(field_key(name += '_'));
    if (place == places.end()) {
      places.emplace(field_key(name), names_.size());
      names_.push_back(name);
      columns_.push_back({column});
    } else if (std::vector<std::size_t>& columns = columns_[place->second];
               is_path_field(names_[place->second])) {
      names_[place->second] = name;
      columns.insert(columns.begin(), column);
    } else {
      columns.push_back(column);
    }
  }
}

bool Documents::contradict(std::size_t column_a, std::size_t column_b) const {
  const auto agree = [](std::string_view a, std::string_view b) {
    return a.empty() || b.empty() || a == b;
  };
  std::string text_a;
  std::string text_b;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (!std::ranges::equal(column(group, column_a, text_a), column(group, column_b, text_b),
                            agree))
      return true;
  }
  return false;
}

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

std::vector<std::string_view> Documents::field_values(std::size_t group, std::size_t field,
                                                      std::vector<std::string>& texts) const {
  texts.resize(kFirstFieldColumn + column_names_.size());
  std::vector<std::string_view> values;
  for (const std::size_t number : columns_[field]) {
    std::vector<std::string_view> more = column(group, number, texts[number]);
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (!values[row].empty()) more[row] = values[row];
    }
    values = std::move(more);
  }
  return values;
}

Document Documents::document(std::size_t index) const {
  const std::size_t group =
      std::ranges::upper_bound(groups_, index, {}, &GroupEnd::documents) - groups_.begin();
  Cache& cache = *cache_;
  const std::scoped_lock lock(cache.mutex);
  if (cache.group != group) {
    cache.group = SIZE_MAX;
    cache.texts.resize(kFirstFieldColumn + column_names_.size());
    cache.files = column(group, kFileColumn, cache.texts[kFileColumn]);
    cache.lines = column(group, kLineColumn, cache.texts[kLineColumn]);
    cache.fields.clear();
    for (std::size_t field = 0; field < names_.size(); ++field)
      cache.fields.push_back(field_values(group, field, cache.texts));
    cache.group = group;
  }
  const std::size_t row = index - start_of(group).documents;
  Document found{
      std::string(cache.files[row]), parse_number<std::uint64_t>(cache.lines[row]).value_or(0), {}};
  for (std::size_t field = 0; field < names_.size(); ++field) {
    const std::string& name = names_[field];
    const std::string_view value = cache.fields[field][row];
    if (value.empty()) continue;
    // Finding a type reads the field's whole column, which few values need.
    found.fields.emplace_back(
        name, FieldType::may_respell(name, value) ? type_of({name}).spelling(value) : value);
  }
  return found;
}

FieldType Documents::type_of(const FieldRef& field) const {
  const std::pair key(find_field(names_, field.name), field.notation);
  const std::scoped_lock lock(cache_->mutex);
  if (const auto known = cache_->types.find(key); known != cache_->types.end())
    return known->second;
  FieldType type({names_[key.first], field.notation});
  for_each_value(key.first,
                 [&](std::size_t /*index*/, std::string_view value) { type.add(value); });
  return cache_->types.emplace(key, type).first->second;
}

void Documents::for_each_value(
    std::size_t field, const std::function<void(std::size_t, std::string_view)>& visit) const {
  std::vector<std::string> texts;
  for (std::size_t group = 0, index = 0; group < groups_.size(); ++group) {
    for (const std::string_view value : field_values(group, field, texts)) {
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

void Documents::write(ContainerWriter& writer) const {
  std::string names;
  for (const std::string& name : column_names_) names.append(name).push_back('\0');
  writer.add("documents.fields", names);
  writer.add("documents.sentences", sentence_ends_);
  writer.add("documents.groups", groups_);
  blocks_.write(writer, "documents");
}

Documents Documents::read(const Container& container) {
  Documents documents;
  const auto names = split(container.read_text("documents.fields"), '\0');
  const auto ends = container.read<std::uint32_t>("documents.sentences");
  const auto groups = container.read<GroupEnd>("documents.groups");
  documents.column_names_.assign(names.begin(), names.end() - 1);
  documents.sentence_ends_.assign(ends.begin(), ends.end());
  documents.groups_.assign(groups.begin(), groups.end());
  documents.blocks_ = TextBlocks::read(container, "documents");
  GroupEnd last;
  bool fits = std::ranges::is_sorted(ends) && documents.column_names_.size() <= kMaxFields;
  for (const GroupEnd& end : groups) {
    fits = fits && end.documents - last.documents <= kGroupDocuments && end.blocks >= last.blocks &&
           end.documents > last.documents;
    last = end;
  }
  container.require(
      fits && last.documents == ends.size() && last.blocks == documents.blocks_.size(),
      "the documents contradict each other");
  documents.find_fields();
  return documents;
}

void DocumentsBuilder::add(std::string_view file, std::uint64_t line, const Fields& fields) {
  put(kFileColumn, file);
  put(kLineColumn, std::to_string(line));
  std::vector<std::string>& names = documents_.column_names_;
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

void DocumentsBuilder::add_field(const std::string& name,
                                 const std::function<std::string_view(std::size_t)>& value) {
  if (group_size_ > 0) end_group();
  std::vector<std::string>& names = documents_.column_names_;
  if (names.size() == Documents::kMaxFields ||
      std::ranges::count(names, field_key(name), field_key) > 0)
    return;
  TextBlocks blocks;
  Documents::GroupEnd start;
  for (Documents::GroupEnd& end : documents_.groups_) {
    for (std::size_t column = 0; column < kFirstFieldColumn + names.size(); ++column) {
      const std::size_t block = start.blocks + column;
      blocks.add(TextBlocks::compress(block < end.blocks ? documents_.blocks_.text(block) : ""));
    }
    std::string values;
    for (std::size_t index = start.documents; index < end.documents; ++index)
      values.append(value(index)).push_back('\0');
    blocks.add(TextBlocks::compress(values));
    start = end;
    end.blocks = blocks.size();
  }
  documents_.blocks_ = std::move(blocks);
  names.push_back(name);
}

Documents DocumentsBuilder::finish(std::vector<std::uint32_t> sentence_ends) {
  if (group_size_ > 0) end_group();
  documents_.sentence_ends_ = std::move(sentence_ends);
  documents_.find_fields();
  return std::move(documents_);
}

}  // namespace pds
