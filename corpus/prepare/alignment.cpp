#include "corpus/prepare/alignment.hpp"

#include <algorithm>
#include <cstddef>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// The length of the start of `text` that spells `form`, whatever the spaces in either; else 0.
std::size_t spelled_length(std::string_view text, std::string_view form) {
  std::size_t at = 0;
  for (const char c : form) {
    if (is_blank(c)) continue;
    while (at < text.size() && is_blank(text[at])) ++at;
    if (at == text.size() || text[at++] != c) return 0;
  }
  return at;
}

/// Where the words and punctuation marks of the next few bytes start, after the first, and then
/// where the text ends if that is near.
std::vector<std::size_t> next_starts(std::string_view text) {
  constexpr std::size_t kLookAhead = 120;
  std::size_t size = std::min(text.size(), kLookAhead);
  while (size < text.size() && (text[size] & 0xc0) == 0x80) ++size;
  Skeleton skeleton;
  skeleton.assign(text.substr(0, size));
  const std::string& kinds = skeleton.text;
  std::vector<std::size_t> starts;
  for (std::size_t at = 1; at < kinds.size(); ++at) {
    const bool inside_word = is_alphanumeric(kinds[at - 1]) && is_alphanumeric(kinds[at]);
    if (kinds[at] != ' ' && !inside_word) starts.push_back(skeleton.offsets[at]);
  }
  if (size == text.size() || starts.empty()) starts.push_back(size);
  return starts;
}

/// So many bytes of the text stand for so many words.
struct Detour {
  std::size_t bytes;
  std::size_t words;
};

/// The nearest place at which the text spells one of the next words again.
Detour find_detour(std::string_view text, std::span<const AnnotatedWord> words) {
  const std::vector<std::size_t> starts = next_starts(text);
  for (const std::size_t start : starts) {
    if (start == text.size()) {
      if (starts.size() == 1) return {start, words.size()};
      break;
    }
    // Skipping no word is for text that the annotation leaves out.
    for (const std::size_t skipped : {1, 2, 3, 4, 0}) {
      if (skipped >= words.size()) continue;
      const std::size_t end = start + spelled_length(text.substr(start), words[skipped].form);
      const bool cuts_word = end < text.size() && is_letter(text[end - 1]) && is_letter(text[end]);
      if (end > start && !cuts_word) return {start, skipped};
    }
  }
  return {starts.front(), 1};
}

}  // namespace

std::vector<std::string_view> align_words(std::string_view text,
                                          std::span<const AnnotatedWord> words) {
  std::vector<std::string_view> places;
  while (places.size() < words.size()) {
    const std::string_view rest = trim(text);
    if (rest.empty()) {
      places.resize(words.size(), places.empty() ? rest : std::string_view(places.back()));
    } else if (const std::size_t length = spelled_length(rest, words[places.size()].form);
               length > 0) {
      places.push_back(rest.substr(0, length));
      text = rest.substr(length);
    } else {
      const Detour detour = find_detour(rest, words.subspan(places.size()));
      std::string_view place = trim(rest.substr(0, detour.bytes));
      // The word before has matched only the start of this one, as "zu" does in "zum".
      const bool fused = !places.empty() && rest.data() == text.data() && is_letter(rest.front()) &&
                         is_letter(places.back().back());
      if (fused && detour.words > 0)
        place = places.back() = {places.back().data(), place.data() + place.size()};
      places.insert(places.end(), detour.words, place);
      text = rest.substr(detour.bytes);
    }
  }
  return places;
}

}  // namespace pds
