#include <algorithm>

#include "corpus/characters.hpp"
#include "corpus/languages/english/abbreviations.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

using Tokens = std::span<const std::string_view>;

/// The token's first character, as in a Skeleton.
char initial(std::string_view token) {
  if (is_ascii(token.front())) return token.front();
  Skeleton skeleton;
  skeleton.assign(token);
  return skeleton.text.front();
}

bool touches_previous(Tokens tokens, std::size_t index) {
  return tokens[index - 1].data() + tokens[index - 1].size() == tokens[index].data();
}

/// Words that are capitalised only at the start of a sentence.
bool is_opener(std::string_view word) {
  return is_any_of(word, {"The", "A",     "An",    "This", "That",  "These", "Those",   "There",
                          "He",  "She",   "It",    "We",   "They",  "You",   "His",     "Her",
                          "Its", "Our",   "Their", "My",   "But",   "And",   "However", "In",
                          "On",  "At",    "For",   "As",   "If",    "When",  "While",   "What",
                          "So",  "After", "Some",  "Many", "Since", "Then",  "Although"});
}

bool is_smiley(std::string_view token) {
  return token.size() > 1 && is_any_of(token[0], ":;");
}

/// Whether the sentence ends with the token at `mark` and the closing quotes before `next`.
bool ends_sentence(Tokens tokens, std::size_t mark, std::size_t next) {
  const std::string_view token = tokens[mark];
  const char following = initial(tokens[next]);
  if (is_any_of(following, ",;:.!?)") || following == kEllipsis) return false;
  if (next + 1 == tokens.size() && is_any_of(following, "\"'")) return false;
  if (is_alphanumeric(initial(token))) {
    return is_opener(tokens[next]) &&
           abbreviation_kind(token.substr(0, token.size() - 1)) == Abbreviation::kPlain;
  }
  if (token.starts_with("..") || initial(token) == kEllipsis) {
    return is_upper(following) && tokens[next] != "I";
  }
  // Scripts that have marks of their own, such as the danda and "。", have no capitals.
  if (!is_ascii(token[0]) && !is_ascii(tokens[next][0])) return true;
  if (token != ".") return !is_lower(following) || starts_without_case(tokens[next]);
  if (mark == 1 && is_digit(tokens[0][0]) && tokens[0].size() <= 2) return false;  // A list item.
  if (is_lower(following)) return next == mark + 1 && !touches_previous(tokens, next);
  return true;
}

bool may_end_sentence(std::string_view token) {
  if (is_ascii(token.back())) return is_any_of(token.back(), ".!?") || is_smiley(token);
  const char first = initial(token);
  return first == kEllipsis || first == '!';
}

/// How many of a paragraph's tokens make its first sentence.
std::size_t first_sentence_length(Tokens tokens) {
  for (std::size_t mark = 0; mark + 1 < tokens.size(); ++mark) {
    if (is_lower(tokens[mark].back()) || !may_end_sentence(tokens[mark])) continue;
    std::size_t next = mark + 1;
    // Chinese leaves no space before an opening quote.
    const bool unspaced = !is_ascii(tokens[mark][0]) && initial(tokens[mark]) == '!';
    while (next < tokens.size() && !(unspaced && is_any_of(tokens[next], {"“", "‘"})) &&
           is_any_of(initial(tokens[next]), touches_previous(tokens, next) ? "\"')]" : ")]")) {
      ++next;
    }
    if (next < tokens.size() && mark > 0 && ends_sentence(tokens, mark, next)) return next;
  }
  return tokens.size();
}

}  // namespace

void English::split(std::string_view text, std::vector<std::string_view>& words,
                    std::vector<std::size_t>& lengths) const {
  words.clear();
  lengths.clear();
  tokenize(text, words);
  for (Tokens rest = words; !rest.empty(); rest = rest.subspan(lengths.back()))
    lengths.push_back(first_sentence_length(rest));
}

}  // namespace pds
