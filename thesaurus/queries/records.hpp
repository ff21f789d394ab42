#pragma once

#include <string>

#include "thesaurus/answers.hpp"
#include "thesaurus/queries/value.hpp"

// The records that several queries give. Each of the others is in its query's file.
namespace pds {

/// With the word in square brackets.
std::string marked_sentence(const ConcordanceLine& line);

namespace queries {

template <>
Record record_of(const Word& word);
template <>
Record record_of(const ScoredWord& entry);
template <>
Record record_of(const ConcordanceLine& line);
template <>
Record record_of(const StatedSynonym& pair);

}  // namespace queries
}  // namespace pds
