#pragma once

#include <span>
#include <string>

#include "corpus/store/stored_corpus.hpp"

namespace pds {

/// How a dictionary would give the phrase that has these occurrences: as it is mostly written in
/// the singular ("red blood cell"), unless that is rare ("armed forces"), in the case that the
/// language cites ("Vereinigte Staaten"), and with its own capitals. There is at least one.
std::string dictionary_form(const StoredCorpus& corpus, std::span<const Span> occurrences);

}  // namespace pds
