#pragma once

#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "corpus/store/documents.hpp"
#include "corpus/store/token_pages.hpp"

namespace pds {

/// Reads the parts of a corpus file that differ between its versions, each in today's form.
struct CorpusLayout {
  /// Their ids are not checked.
  BigVector<WordId> (*tokens)(const Container&, const Runtime&);
  TokenPages (*pages)(const Container&, const Runtime&);
  Documents (*documents)(const Container&);
  /// If not, documents have only the fields that their files' names give.
  bool keeps_fields;
};

/// The one place that asks a corpus for its version. An old part is upgraded when it is read, since
/// that can take seconds and most queries need neither.
const CorpusLayout& layout_of(const Container& file);

}  // namespace pds
