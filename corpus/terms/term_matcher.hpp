#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "corpus/languages/language.hpp"
#include "corpus/terms/sentence_words.hpp"

namespace pds {

/// Finds the terms of a list in sentences, in a time that does not depend on how many of them
/// start alike. Hyphens do not count, and each word of the text may be an inflection of the listed
/// one. A token may be several of a term's words ("non-coding"), or a part of one ("Broca", "'s").
class TermMatcher {
 public:
  struct Match {
    std::size_t term;
    std::size_t begin;
    std::size_t end;

    auto operator<=>(const Match&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  explicit TermMatcher(const Language& language) : language_(language) {}

  /// `key` is a `phrase_key` of several words, whose last may have any of `last_lemmas`.
  void add(std::size_t term, const std::string& key, std::span<const std::string> last_lemmas);
  /// The occurrences of two tokens or more, sorted. `sentence` runs from <s> to </s>.
  std::vector<Match> find(std::span<const SentenceWord> sentence) const;

 private:
  /// A token's form and its lemma, as keys.
  struct Keys {
    std::string form;
    std::string lemma;
  };
  struct Ending {
    std::size_t term;
    bool needs_lemma;
  };

  Keys keys_of(const SentenceWord& word) const;
  void find_from(std::size_t begin, std::span<const SentenceWord> sentence,
                 std::span<const Keys> keys, std::vector<Match>& found) const;

  const Language& language_;
  std::unordered_set<std::string> beginnings_;  ///< The keys less one or more of their last words.
  std::unordered_multimap<std::string, Ending> endings_;
  std::size_t longest_key_ = 0;
};

}  // namespace pds
