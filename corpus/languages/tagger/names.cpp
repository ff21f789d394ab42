#include <unordered_map>

#include "corpus/languages/tagger/letters.hpp"
#include "corpus/languages/tagger/trained_language.hpp"

namespace pds {
namespace {

/// What the tagger made of one spelling.
struct NominalUses {
  SpelledToken noun;
  SpelledToken name;

  std::uint64_t total() const { return noun.count + name.count; }
};

}  // namespace

std::map<std::size_t, std::string> TrainedLanguage::merge_names(
    std::span<const SpelledToken> words) const {
  std::unordered_map<std::string_view, NominalUses> spellings;
  for (const SpelledToken& word : words) {
    const Pos pos = word.spelling.empty() ? Pos::kNone : split_token(word.token).pos;
    if (!is_nominal(pos)) continue;
    NominalUses& uses = spellings[word.spelling];
    SpelledToken& own = pos == Pos::kNoun ? uses.noun : uses.name;
    own = {word.spelling, word.token, own.count + word.count};
  }
  std::map<std::size_t, std::string> retagged;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const SpelledToken& word = words[index];
    if (word.spelling.empty() || !is_nominal(split_token(word.token).pos)) continue;
    const NominalUses& uses = spellings.at(word.spelling);
    if (uses.noun.count == 0 || uses.name.count == 0) continue;
    const bool has_capital = starts_with_capital(word.spelling);
    const bool is_name = has_capital && uses.name.count > uses.noun.count;
    if (is_name) {
      const auto lower = spellings.find(simple_lower(word.spelling));
      if (lower != spellings.end() && lower->second.total() > uses.noun.count) continue;
    }
    const std::string_view token = is_name ? uses.name.token : uses.noun.token;
    if (token != word.token) retagged.emplace(index, token);
  }
  return retagged;
}

}  // namespace pds
