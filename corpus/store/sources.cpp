#include "corpus/store/sources.hpp"

#include <algorithm>
#include <utility>

namespace pds {

std::vector<std::string_view> spell_out(const TokenPages& tokens, Position start,
                                        std::string& text) {
  const Lexicon& lexicon = tokens.lexicon();
  Position end = start + 1;
  std::size_t size = 0;
  for (TokenId id = 0; (id = tokens.token(end)) != kSentenceEnd; ++end) {
    const Lexicon::Token& token = lexicon.tokens()[id];
    size += lexicon.text(token.gap).size() + lexicon.text(token.shown).size();
  }
  text.clear();
  text.reserve(size);  // So that the views last.
  std::vector<std::string_view> places;
  places.reserve(end - start - 1);
  for (Position at = start + 1; at < end; ++at) {
    const Lexicon::Token& token = lexicon.tokens()[tokens.token(at)];
    const std::string_view gap = lexicon.text(token.gap);
    const std::string_view shown = lexicon.text(token.shown);
    const std::string_view form = lexicon.text(token.form);
    // A sentence's first word has a space before it, like the same word elsewhere.
    text.append(gap.substr(places.empty() && !gap.empty() ? 1 : 0)).append(shown);
    const std::string_view place = std::string_view(text).substr(text.size() - shown.size());
    places.push_back(form.empty() && !places.empty() ? std::string_view(places.back()) : place);
  }
  return places;
}

SourceSentence Sources::sentence(std::uint64_t number) const {
  auto [file, line, page] = citations.of(number);
  SourceSentence found{std::move(file), line, {}, std::move(page)};
  spell_out(tokens, tokens.start_of_sentence(number), found.text);
  return found;
}

}  // namespace pds
