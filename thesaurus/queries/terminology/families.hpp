#pragma once

#include <string>
#include <vector>

#include "thesaurus/stated/stated_pairs.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

/// The words and terms that are variants of one term.
struct Family {
  std::vector<WordId> members;
  /// The pairs that name a member, each with whether that is its second name.
  std::vector<std::pair<const StatedPair*, bool>> stated;
};

/// Spellings are one family, and so are an acronym and the full form that it mostly stands for.
class Families {
 public:
  explicit Families(const StoredThesaurus& thesaurus);

  /// The commonest spelling of the full form.
  WordId head_of(WordId id) const { return heads_[id]; }
  const Family& of(WordId head) const { return families_[head]; }

 private:
  std::vector<WordId> heads_;
  /// By head.
  std::vector<Family> families_;
};

}  // namespace pds
