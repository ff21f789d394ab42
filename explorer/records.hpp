#pragma once

#include "base/json.hpp"
#include "thesaurus/browse/browsable.hpp"

// The answers of a thesaurus as JSON. docs/explorer.md and page/types.d.ts describe the same.
namespace pds::explorer {

Json as_json(const Word& word);
Json as_json(const ScoredWord& entry);
Json as_json(const WordList& list);
Json as_json(const ConcordanceLine& line);
Json as_json(const MarkedExplanation& marked);
Json as_json(const DocumentPage& page);
Json as_json(const FieldOutline& field);
Json as_json(const Sense& sense);
Json as_json(const WordSenses& senses);
Json as_json(const Change& change);
Json as_json(const PartOfUse& part);
Json as_json(const WordComparison& comparison);
Json as_json(const Term& term);
Json as_json(const SynonymCandidate& candidate);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class T>
Json as_json(const std::vector<T>& items) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(as_json(item));
  return array;
}

}  // namespace pds::explorer
