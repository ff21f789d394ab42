#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/spelling.hpp"
#include "corpus/string_map.hpp"

namespace pds {
namespace {

/// The tagger seldom takes a real name for a noun, so this share of NOUN marks an acronym as a
/// term.
constexpr double kNounShareOfTerms = 0.02;

/// What the tagger made of one spelling.
struct SpellingUses {
  std::uint64_t nouns = 0;
  std::uint64_t names = 0;
  std::string_view noun_token;

  std::uint64_t total() const { return nouns + names; }
};

/// True for "RNA", "mRNA", "NaCl" and "CO2"; false for "London", "McDonald" and "U.S.".
bool is_spelled_like_a_term(std::string_view spelling) {
  constexpr std::size_t kLongestAcronym = 6;
  if (std::ranges::none_of(spelling, is_upper)) return false;
  if (spelling.size() > kLongestAcronym && std::ranges::all_of(spelling, is_upper)) return false;
  if (spelling.size() < 2 || spelling.find_first_of(".'&") != std::string_view::npos) return false;
  const auto last = std::find_if(spelling.rbegin(), spelling.rend() - 1,
                                 [](char c) { return is_upper(c) || is_digit(c); });
  return last != spelling.rend() - 1 && last - spelling.rbegin() < 3;
}

class Spellings {
 public:
  explicit Spellings(std::span<const SpelledToken> words) : uses_(words.size()) {
    for (const auto& [spelling, token, count] : words) {
      const Pos pos = spelling.empty() ? Pos::kNone : split_token(token).pos;
      if (!is_nominal(pos)) continue;
      SpellingUses& uses = uses_.find_or_add(spelling, [] { return SpellingUses(); });
      (pos == Pos::kNoun ? uses.nouns : uses.names) += count;
      if (pos == Pos::kNoun) uses.noun_token = std::max(uses.noun_token, token);
    }
  }

  /// The one token that a spelling is to have, if it is not to stay as it was tagged.
  std::optional<std::string> token_of(std::string_view spelling) const {
    // "RNAs" goes with "RNA".
    if (const std::string_view singular = spelling.substr(0, spelling.size() - 1);
        spelling.size() > 2 && spelling.ends_with('s') && is_upper(singular.back()) &&
        (is_term(singular) || is_term(spelling))) {
      return make_token(singular, Pos::kNoun);
    }
    const SpellingUses uses = of(spelling);
    if (uses.names > 0 && is_term(spelling)) return make_token(spelling, Pos::kNoun);
    if (uses.nouns == 0 || uses.names == 0) return std::nullopt;
    const std::string lower = to_lower(spelling);
    if (lower == spelling)
      return uses.nouns >= uses.names ? std::optional(std::string(uses.noun_token)) : std::nullopt;
    // Where "bush" occurs, "Bush" may be either, and the tagger knows best.
    const bool is_name = uses.names >= uses.nouns && of(lower).nouns == 0;
    return is_name ? std::optional(make_token(spelling, Pos::kPropn)) : std::nullopt;
  }

 private:
  SpellingUses of(std::string_view spelling) const {
    const SpellingUses* found = uses_.find(spelling);
    return found == nullptr ? SpellingUses() : *found;
  }

  bool is_term(std::string_view spelling) const {
    if (!is_spelled_like_a_term(spelling)) return false;
    const SpellingUses uses = of(spelling);
    // A heading has "LONDON" or "BILL" for a word that is mostly spelled otherwise.
    std::string usual = to_lower(spelling);
    std::uint64_t otherwise = usual == spelling ? 0 : of(usual).total();
    usual[0] = spelling[0];
    if (is_upper(usual[0]) && usual != spelling) otherwise += of(usual).total();
    if (otherwise >= uses.total()) return false;
    // Names have no plural.
    const std::uint64_t nouns = uses.nouns + of(std::string(spelling) + 's').total();
    return static_cast<double>(nouns) >= kNounShareOfTerms * static_cast<double>(uses.total());
  }

  StringMap<std::string_view, SpellingUses> uses_;
};

}  // namespace

std::map<std::size_t, std::string> English::merge_names(std::span<const SpelledToken> words) const {
  const Spellings spellings(words);
  std::map<std::size_t, std::string> retagged;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const SpelledToken& word = words[index];
    if (word.spelling.empty() || !is_nominal(split_token(word.token).pos)) continue;
    std::optional<std::string> token = spellings.token_of(word.spelling);
    if (token && *token != word.token) retagged.emplace(index, std::move(*token));
  }
  return retagged;
}

}  // namespace pds
