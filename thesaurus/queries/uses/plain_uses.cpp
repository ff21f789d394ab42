#include "thesaurus/queries/uses/plain_uses.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {

PlainUses::PlainUses(const StoredCorpus& corpus) : tokens_(corpus.tokens()) {
  std::array<std::int64_t, UINT8_MAX + 1> lead_of_small{};
  for (const Lexicon::Token& token : tokens_.lexicon().tokens()) {
    const auto tag = static_cast<std::uint8_t>(tokens_.lexicon().lemmas()[token.lemma].pos);
    lead_of_small[tag] += (token.form == token.folded ? 1 : -1) * std::int64_t{token.count};
  }
  std::ranges::transform(lead_of_small, capitals_tell_.begin(),
                         [](std::int64_t lead) { return lead > 0; });
}

bool PlainUses::follows_at_once(Position at) const {
  const Lexicon& lexicon = tokens_.lexicon();
  return tokens_.token(at) != kSentenceEnd && tokens_.token(at - 1) != kSentenceStart &&
         lexicon.text(lexicon.tokens()[tokens_.token(at)].gap).empty();
}

bool PlainUses::is_joined(Position at, std::string_view mark) const {
  return tokens_.lexicon().form(tokens_.token(at)) == mark && follows_at_once(at);
}

bool PlainUses::has_hyphen(Span use) const {
  return tokens_.lexicon().form(tokens_.token(use.start)).find('-') != std::string_view::npos ||
         (use.length > 1 && is_joined(use.start + 1, "-"));
}

bool PlainUses::has(Span use) const {
  const Lexicon& lexicon = tokens_.lexicon();
  const Position end = use.start + use.length;
  if ((is_joined(use.start - 1, "-") && follows_at_once(use.start)) ||
      (is_joined(end, "-") && follows_at_once(end + 1)))
    return false;
  for (Position at = use.start; at < end; ++at) {
    const Lexicon::Token& token = lexicon.tokens()[tokens_.token(at)];
    const Pos tag = lexicon.lemmas()[token.lemma].pos;
    const bool is_capital = token.form != token.folded && tokens_.token(at - 1) != kSentenceStart;
    if (use.length > 1 && tag == Pos::kPropn) return false;
    if (is_capital && capitals_tell_[static_cast<std::uint8_t>(tag)]) return false;
  }
  const std::string_view form = lexicon.form(tokens_.token(use.start));
  return use.length > 1 || (form.size() > 1 && !form.ends_with('.') && !is_digit(form[0]));
}

bool are_spelt_alike(std::string_view a, std::string_view b) {
  constexpr std::size_t kShortest = 5;
  constexpr std::size_t kSharedStart = 4;
  const auto letters = [](std::string_view lemma) {
    std::string kept(lemma);
    std::erase_if(kept, [](char byte) { return byte == '-' || byte == '_' || byte == ' '; });
    return kept;
  };
  if (a.substr(0, 1) != b.substr(0, 1)) return false;
  const std::string first = letters(a);
  const std::string second = letters(b);
  if (std::min(first.size(), second.size()) < kShortest) return first == second;
  const bool start_alike = first.compare(0, kSharedStart, second, 0, kSharedStart) == 0;
  return edit_distance(first, second) <= (start_alike ? 2 : 1);
}

}  // namespace pds
