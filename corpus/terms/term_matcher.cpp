#include "corpus/terms/term_matcher.hpp"

#include <algorithm>
#include <utility>

#include "corpus/characters.hpp"

namespace pds {

void TermMatcher::add(std::size_t term, const std::string& key,
                      std::span<const std::string> last_lemmas) {
  for (std::size_t space = 0; (space = key.find(' ', space + 1)) != std::string::npos;)
    beginnings_.insert(key.substr(0, space));
  endings_.emplace(key, Ending{term, false});
  for (const std::string& lemma : last_lemmas)
    endings_.emplace(key.substr(0, key.rfind(' ') + 1) + lemma, Ending{term, true});
  longest_key_ = std::max(longest_key_, key.size());
}

TermMatcher::Keys TermMatcher::keys_of(const SentenceWord& word) const {
  const auto key_of = [](std::string_view text) {
    return std::ranges::all_of(text, is_lower) ? std::string(text) : phrase_key(text);
  };
  if (word.lemma != kRareLemma) return {key_of(word.form), key_of(word.lemma)};
  return {key_of(word.form),
          key_of(split_token(language_.tokens(word.form, word.pos).front()).lemma)};
}

void TermMatcher::find_from(std::size_t begin, std::span<const SentenceWord> sentence,
                            std::span<const Keys> keys, std::vector<Match>& found) const {
  // The ways in which the tokens so far may be read as the start of a key.
  std::vector<std::string> readings;
  const auto extend = [&](const std::string& start, std::size_t at) {
    const auto& [form, lemma] = keys[at];
    for (const bool is_lemma : {true, false}) {
      if (!is_lemma && form == lemma) break;
      const std::string text = start + (is_lemma ? lemma : form);
      if (beginnings_.contains(text)) readings.push_back(text + ' ');
      if (at == begin) continue;
      for (auto [ending, last] = endings_.equal_range(text); ending != last; ++ending) {
        if (is_lemma || !ending->second.needs_lemma)
          found.push_back({ending->second.term, begin, at + 1});
      }
    }
    const SentenceWord& next = sentence[at + 1];
    if (next.glued && next.form != "-" && start.size() + form.size() < longest_key_)
      readings.push_back(start + form);
  };
  if (!keys[begin].form.empty()) extend("", begin);
  for (std::size_t at = begin + 1; !readings.empty() && at + 1 < sentence.size(); ++at) {
    if (sentence[at].form == "-" && sentence[at].glued) continue;
    if (sentence[at].form.empty()) continue;
    if (keys[at].form.empty()) return;
    for (const std::string& start : std::exchange(readings, {})) extend(start, at);
  }
}

std::vector<TermMatcher::Match> TermMatcher::find(std::span<const SentenceWord> sentence) const {
  std::vector<Keys> keys;
  keys.reserve(sentence.size());
  for (const SentenceWord& word : sentence) keys.push_back(keys_of(word));
  std::vector<Match> found;
  for (std::size_t begin = 1; begin + 1 < sentence.size(); ++begin)
    find_from(begin, sentence, keys, found);
  // A term may fit in several ways from one word on. The shortest counts.
  std::ranges::sort(found);
  const auto start_alike = [](const Match& a, const Match& b) {
    return a.term == b.term && a.begin == b.begin;
  };
  found.erase(std::unique(found.begin(), found.end(), start_alike), found.end());
  return found;
}

}  // namespace pds
