#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "corpus/store/documents.hpp"

namespace pds {

/// Documents were judged by a type that later values overturned, so they must be read again.
class Misjudged : public Error {
 public:
  Misjudged(const Error& error, std::vector<bool> right, std::string notation = "")
      : Error(error), chosen(std::move(right)), date_notation(std::move(notation)) {}
  /// For the second reading, one of these: the DocumentFilter's verdicts, or the Catalog's
  /// notation.
  std::vector<bool> chosen;
  std::string date_notation;
};

/// Applies conditions to documents as they are read, by the types that the values so far give their
/// fields. It keeps those values, and at the end holds its verdicts against Documents::select.
class DocumentFilter {
 public:
  /// With `chosen`, it gives those verdicts.
  explicit DocumentFilter(std::span<const std::string> where, std::vector<bool> chosen = {});

  bool has_conditions() const { return !conditions_.empty(); }
  /// Whether each of the next documents meets the conditions.
  std::vector<bool> judge(std::span<const Document> documents);
  std::uint64_t bytes() const { return tested_.bytes() + taken_.size() * sizeof(std::uint32_t); }
  /// Throws what Documents::select does, or Misjudged.
  void finish();

 private:
  struct TestedField {
    FieldRef field;
    FieldType type;
  };

  const FieldType& type_of(const FieldRef& field) const;

  std::vector<Condition> conditions_;
  std::vector<TestedField> fields_;
  std::vector<bool> chosen_;
  std::vector<bool> taken_;
  DocumentsBuilder tested_;  ///< All the documents, with the tested fields.
  std::set<std::string> field_names_;
};

}  // namespace pds
