#include "similarity/similarity.hpp"

#include <algorithm>

namespace pds {

std::optional<TargetIndex> TargetSet::index_of(WordId word) const {
  const auto found = std::lower_bound(words.begin(), words.end(), word);
  if (found == words.end() || *found != word) return std::nullopt;
  return static_cast<TargetIndex>(found - words.begin());
}

}  // namespace pds
