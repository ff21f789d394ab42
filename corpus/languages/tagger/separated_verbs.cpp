#include "corpus/languages/tagger/separated_verbs.hpp"

#include <algorithm>

#include "corpus/languages/tagger/letters.hpp"

namespace pds {
namespace {

bool makes_known_verb(const std::string& particle, std::string_view verb,
                      const Morphology& morphology) {
  const Dictionary& dictionary = morphology.dictionary();
  const std::string lemma = morphology.lemmas(dictionary.key(verb), Pos::kVerb).front().lemma;
  const Dictionary::FormCounts* counts = dictionary.form_counts(particle + lemma);
  return counts != nullptr && (*counts)[static_cast<std::size_t>(Pos::kVerb)] > 0;
}

}  // namespace

std::vector<SeparatedVerb> find_separated_verbs(std::span<const std::string_view> forms,
                                                std::span<const Pos> tags,
                                                std::span<const std::string> particles,
                                                const Morphology& morphology) {
  using enum Pos;
  constexpr std::size_t kFarthestVerb = 30;
  std::vector<SeparatedVerb> found;
  for (std::size_t at = 1; at < forms.size() && !particles.empty(); ++at) {
    if (tags[at] != kAdp && tags[at] != kAdv && tags[at] != kAdj && tags[at] != kPart) continue;
    const Pos next = at + 1 < tags.size() ? tags[at + 1] : kPunct;
    const bool ends_clause = next == kPunct || next == kCconj || next == kSconj;
    // "hing ab von", "fing an zu weinen"
    if (!ends_clause && !(tags[at] == kAdp && (next == kAdp || next == kPart))) continue;
    const std::string particle = simple_lower(forms[at]);
    if (starts_with_capital(forms[at]) || !std::ranges::binary_search(particles, particle))
      continue;
    bool is_same_clause = true;
    for (std::size_t verb = at; verb-- > 0 && at - verb <= kFarthestVerb;) {
      if (!found.empty() && found.back().verb == verb) break;
      if (tags[verb] == kAux && is_same_clause) break;
      is_same_clause = is_same_clause && tags[verb] != kPunct;
      if (tags[verb] != kVerb) continue;
      if ((is_same_clause && ends_clause && tags[at] == kAdp) ||
          makes_known_verb(particle, forms[verb], morphology)) {
        found.push_back({verb, at});
        break;
      }
      if (is_same_clause) break;
    }
  }
  return found;
}

}  // namespace pds
