#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/document.hpp"
#include "corpus/fields/condition.hpp"
#include "corpus/store/text_blocks.hpp"

namespace pds {

/// The documents of a corpus, numbered from 0 in the order of their sentences. Safe to share
/// between threads.
///
/// They are kept in groups of about a thousand, with a block of text for each column of a group:
/// the file, the line, and each field. A condition therefore reads one column, and a document one
/// group.
class Documents {
 public:
  /// The most distinct field names of a collection.
  static constexpr std::size_t kMaxFields = 2'000;

  Documents();

  std::size_t size() const { return sentence_ends_.size(); }
  /// In the order in which they first occur. Names that differ only in case are one field.
  const std::vector<std::string>& field_names() const { return names_; }
  /// The document that holds a sentence.
  std::size_t of_sentence(std::uint64_t number) const;
  /// The number of a document's first sentence; for `size()`, the count of all the sentences.
  std::uint64_t first_sentence(std::size_t index) const {
    return index == 0 ? 0 : sentence_ends_[index - 1];
  }
  /// With the fields that it has, in the order of `field_names`, each value as FieldType spells it.
  /// Fastest in rising order.
  Document document(std::size_t index) const;

  /// Calls `visit(index, value)` for each document that has the field with this place in
  /// `field_names`. The value is as it was written.
  void for_each_value(std::size_t field,
                      const std::function<void(std::size_t, std::string_view)>& visit) const;
  /// From all the values. Throws an Error that lists the fields if there is no such one.
  FieldType type_of(const FieldRef& field) const;
  /// The number and the first line of each document of a file.
  std::vector<std::pair<std::size_t, std::uint64_t>> of_file(std::string_view file) const;
  /// Whether each document meets all the conditions. Throws an Error if none does, if a field is
  /// unknown, or if its type leaves the answer in doubt.
  std::vector<bool> select(std::span<const Condition> conditions) const;

  /// As the sections "documents.*".
  void write(ContainerWriter& writer) const;
  static Documents read(const Container& container);

 private:
  friend class DocumentsBuilder;
  /// The counts of documents and of blocks up to the end of a group.
  struct GroupEnd {
    std::uint64_t documents = 0;
    std::uint64_t blocks = 0;
  };
  struct Cache;

  GroupEnd start_of(std::size_t group) const {
    return group == 0 ? GroupEnd() : groups_[group - 1];
  }
  /// A value for each document of the group, as views of `text`.
  std::vector<std::string_view> column(std::size_t group, std::size_t number,
                                       std::string& text) const;
  /// The same for a field, which may have several columns.
  std::vector<std::string_view> field_values(std::size_t group, std::size_t field,
                                             std::vector<std::string>& texts) const;
  /// Gathers the columns whose names differ only in case.
  void find_fields();
  bool contradict(std::size_t column_a, std::size_t column_b) const;

  std::vector<std::string> column_names_;  ///< As they are stored.
  std::vector<std::string> names_;
  /// By field. A document's value is in the first of them that has one.
  std::vector<std::vector<std::size_t>> columns_;
  std::vector<std::uint32_t> sentence_ends_;
  std::vector<GroupEnd> groups_;
  TextBlocks blocks_;
  std::shared_ptr<Cache> cache_;
};

/// Makes Documents, compressing them as they come.
class DocumentsBuilder {
 public:
  /// A field with an empty value is one that the document lacks.
  void add(std::string_view file, std::uint64_t line, const Fields& fields);
  /// What the finished groups hold.
  std::uint64_t bytes() const { return bytes_; }
  /// Once all are added: one more field, with a value for each document by its number.
  void add_field(const std::string& name,
                 const std::function<std::string_view(std::size_t)>& value);
  /// `sentence_ends` has the count of sentences up to the end of each document.
  Documents finish(std::vector<std::uint32_t> sentence_ends);

 private:
  struct Column {
    std::string text;
    std::size_t values = 0;
  };

  void put(std::size_t number, std::string_view value);
  void end_group();

  Documents documents_;
  std::map<std::string, std::size_t> numbers_;  ///< Of the fields' columns.
  std::vector<Column> columns_;
  std::size_t group_size_ = 0;
  std::size_t group_bytes_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace pds
