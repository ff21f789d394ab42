#include "thesaurus/queries/query.hpp"

// In the order of `pds --help`.
#define PDS_QUERIES(QUERY) \
  QUERY(similar)           \
  QUERY(score)             \
  QUERY(explain)           \
  QUERY(substitute)        \
  QUERY(concordance)       \
  QUERY(frequency)         \
  QUERY(collocations)      \
  QUERY(keywords)          \
  QUERY(terms)             \
  QUERY(glossary)          \
  QUERY(unusual)           \
  QUERY(senses)            \
  QUERY(compare)           \
  QUERY(compare_word)      \
  QUERY(follow)            \
  QUERY(stated)            \
  QUERY(candidates)        \
  QUERY(synonyms)          \
  QUERY(edit)              \
  QUERY(edits)             \
  QUERY(decide)            \
  QUERY(decisions)         \
  QUERY(overview)          \
  QUERY(complete)          \
  QUERY(document)

namespace pds::queries {

#define PDS_DECLARE(name) Query name();
PDS_QUERIES(PDS_DECLARE)

std::span<const QueryMaker> registry() {
#define PDS_LIST(name) name,
  static constexpr QueryMaker kMakers[] = {PDS_QUERIES(PDS_LIST)};
  return kMakers;
}

}  // namespace pds::queries
