#pragma once

#include <functional>
#include <string>
#include <vector>

#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// In a search for another word, an occurrence of this one counts as `weight` of one.
struct Boost {
  WordId word;
  /// As the engine is to have it.
  std::string form;
  double weight;
};

/// Gives each single word with its boosts, strongest first: its derived forms, its neighbours and
/// the words that come with it. docs/search.md has the rules.
void find_boosts(const StoredThesaurus& thesaurus,
                 const std::function<void(const Word&, std::vector<Boost>)>& visit);

}  // namespace pds
