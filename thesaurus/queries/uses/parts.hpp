#pragma once

#include "corpus/store/stored_corpus.hpp"

namespace pds {

/// Sets of documents that do not overlap.
struct CorpusParts {
  static constexpr std::uint8_t kInNone = UINT8_MAX;

  std::vector<std::string> names;
  std::vector<std::uint64_t> tokens;
  std::vector<std::uint64_t> documents;
  /// By document.
  std::vector<std::uint8_t> part_of;
};

/// One part as CompareOptions gives it. Throws if it is empty.
std::vector<bool> select_documents(const Documents& documents,
                                   const std::vector<std::string>& given);
/// As CompareOptions gives them. Throws if they overlap, or one is empty.
CorpusParts two_parts(const StoredCorpus& corpus, const std::vector<std::string>& a,
                      const std::vector<std::string>& b);
/// See Thesaurus::follow. Of many values that are no numbers, the rarest make one part.
CorpusParts parts_by_field(const StoredCorpus& corpus, std::string_view field,
                           const std::vector<std::string>& where);

/// "; the values of year are ...", for each field that the conditions test.
std::string values_tested(const Documents& documents, const std::vector<std::string>& conditions);

}  // namespace pds
