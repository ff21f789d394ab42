#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/runtime.hpp"

namespace pds {

/// A value of a field, and how much of the corpus has it.
struct FieldValue {
  std::string value;
  std::uint64_t documents = 0;
  std::uint64_t tokens = 0;
};

struct CorpusField {
  std::string name;
  /// Numbers and dates in their order, and then text.
  std::vector<FieldValue> values;
};

struct CorpusInfo {
  std::uint64_t documents = 0;
  std::uint64_t sentences = 0;
  std::uint64_t tokens = 0;
  std::vector<CorpusField> fields;
};

/// What a stored corpus holds, or the corpus of a thesaurus folder.
CorpusInfo corpus_info(const std::filesystem::path& path, const Runtime& runtime = {});

}  // namespace pds
