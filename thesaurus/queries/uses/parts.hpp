#pragma once

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// Sets of documents that do not overlap.
struct CorpusParts {
  static constexpr std::uint8_t kInNone = UINT8_MAX;

  /// As in PartOfUse.
  struct Bounds {
    std::vector<std::string> where;
    std::optional<double> from;
    std::optional<double> to;
  };

  std::vector<std::string> names;
  std::vector<Bounds> bounds;
  std::vector<std::uint64_t> tokens;
  std::vector<std::uint64_t> documents;
  /// By document.
  std::vector<std::uint8_t> part_of;
  std::optional<std::size_t> step;
  bool is_by_field = false;
};

/// One part as CompareOptions gives it. Throws if it is empty.
std::vector<bool> select_documents(const Documents& documents,
                                   const std::vector<std::string>& given);
/// As CompareOptions gives them. Throws if they overlap, or one is empty.
CorpusParts two_parts(const StoredCorpus& corpus, const std::vector<std::string>& a,
                      const std::vector<std::string>& b);
/// For Thesaurus::follow, of a word with these occurrences. Documents that lack the field are in
/// none.
CorpusParts parts_by_field(const StoredThesaurus& thesaurus, const FollowOptions& options,
                           std::span<const Span> occurrences);

/// "; the values of year are ...", for each field that the conditions test.
std::string values_tested(const Documents& documents, const std::vector<std::string>& conditions);

}  // namespace pds
