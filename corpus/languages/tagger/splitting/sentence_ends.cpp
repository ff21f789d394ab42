#include "corpus/languages/tagger/splitting/sentence_ends.hpp"

#include <algorithm>

#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

bool is_final_mark(const TextPiece& token) {
  const auto is_final = [](char c) { return is_any_of(c, ".!?") || c == kEllipsis; };
  return is_final(token.first) && !is_alphanumeric(token.last);
}

bool closes(std::span<const TextPiece> tokens, std::size_t at) {
  const TextPiece& token = tokens[at];
  if (is_final_mark(token) || is_any_of(token.first, ")]")) return true;
  if (!is_any_of(token.first, "\"'") || is_alphanumeric(token.last)) return false;
  // French puts a space before its closing quote.
  const bool before_space = at + 1 == tokens.size() || tokens[at + 1].follows_space ||
                            !is_alphanumeric(tokens[at + 1].first);
  return !token.follows_space || (before_space && (token.text == "»" || token.text == "''"));
}

}  // namespace

std::size_t first_sentence_length(std::span<const TextPiece> tokens) {
  constexpr std::size_t kMostOpeners = 3;
  bool has_word = false;
  for (std::size_t at = 0; at < tokens.size();) {
    const TextPiece& mark = tokens[at++];
    has_word = has_word || is_alphanumeric(mark.first);
    if (!has_word || !is_final_mark(mark)) continue;
    while (at < tokens.size() && closes(tokens, at)) ++at;
    if (at == tokens.size()) break;
    if (is_any_of(tokens[at].first, ",;:")) continue;
    const auto following = tokens.subspan(at, std::min(tokens.size() - at, kMostOpeners + 1));
    const auto word = std::ranges::find_if(following, is_alphanumeric, &TextPiece::first);
    const bool goes_on =
        word != following.end() && is_lower(word->first) && !starts_without_case(word->text);
    if (!goes_on || (tokens[at - 1].text == "." && &tokens[at - 2] != &mark &&
                     word == following.begin() && word->follows_space))
      return at;
  }
  return tokens.size();
}

}  // namespace pds
