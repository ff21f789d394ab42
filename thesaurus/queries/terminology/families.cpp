#include "thesaurus/queries/terminology/families.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "corpus/terms/variants.hpp"
#include "thesaurus/queries/synonyms/stated.hpp"

namespace pds {

Families::Families(const StoredThesaurus& thesaurus)
    : heads_(thesaurus.index().vocabulary().size()), families_(heads_.size()) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const Language& language = thesaurus.index().preprocessor().language();
  std::iota(heads_.begin(), heads_.end(), 0);
  std::vector<WordId> by_count = heads_;
  std::ranges::stable_sort(by_count, std::greater(),
                           [&](WordId id) { return vocabulary.count(id); });
  std::map<std::pair<std::string, Pos>, WordId> by_spelling;
  for (const WordId id : by_count) {
    const Pos pos = vocabulary.pos(id) == Pos::kPropn ? Pos::kNoun : vocabulary.pos(id);
    heads_[id] = by_spelling.try_emplace({variant_key(vocabulary.lemma(id), language), pos}, id)
                     .first->second;
    families_[heads_[id]].members.push_back(id);
  }

  const std::vector<StatedPair>& pairs = stated_pairs(thesaurus).pairs;
  for (const auto& [full, brief, kind] : pairs) {
    if (kind != StatedKind::kAbbreviation || full.entry == kUnknownWord ||
        brief.entry == kUnknownWord)
      continue;
    const WordId head = heads_[full.entry];
    for (const WordId member : std::exchange(families_[heads_[brief.entry]].members, {})) {
      heads_[member] = head;
      families_[head].members.push_back(member);
    }
  }
  for (const StatedPair& pair : pairs) {
    for (const bool is_second : {false, true}) {
      const WordId entry = (is_second ? pair.second : pair.first).entry;
      if (entry != kUnknownWord) families_[heads_[entry]].stated.emplace_back(&pair, is_second);
    }
  }
}

}  // namespace pds
