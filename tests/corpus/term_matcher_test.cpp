#include "corpus/terms/term_matcher.hpp"

#include <algorithm>
#include <set>

#include "base/random.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

struct OracleTerm {
  std::string key;
  std::vector<std::string> last_lemmas;
};

/// Where the term ends if what is left of its key starts at the token `at`; 0 if it does not.
std::size_t end_by_trial(const OracleTerm& term, std::string_view rest,
                         std::span<const SentenceWord> sentence, std::size_t at, bool is_first) {
  const SentenceWord& word = sentence[at];
  if (word.id == kSentenceEnd) return 0;
  if (!is_first && word.form == "-" && word.glued)
    return end_by_trial(term, rest, sentence, at + 1, false);
  const std::string form = phrase_key(word.form);
  if (form.empty()) return 0;
  const std::string lemma = phrase_key(word.lemma);
  std::set<std::size_t> ends;
  for (const std::string& last : term.last_lemmas) {
    const std::size_t before = term.key.size() - term.key.rfind(' ') - 1;
    if (rest.size() >= before && std::string(rest.substr(0, rest.size() - before)) + last == lemma)
      ends.insert(at + 1);
  }
  for (const std::string& words : {form, lemma}) {
    if (rest == words) ends.insert(at + 1);
    if (rest.starts_with(words + ' '))
      ends.insert(end_by_trial(term, rest.substr(words.size() + 1), sentence, at + 1, false));
  }
  if (rest.starts_with(form) && sentence[at + 1].glued && sentence[at + 1].form != "-")
    ends.insert(end_by_trial(term, rest.substr(form.size()), sentence, at + 1, false));
  ends.erase(0);
  if (is_first) ends.erase(at + 1);
  return ends.empty() ? 0 : *ends.begin();
}

TEST(TermMatcher, FindsWhatTryingEachTermAtEachWordFinds) {
  constexpr std::pair<std::string_view, std::string_view> kTokens[] = {
      {"the", "the"}, {"the", "the"},    {"cell", "cell"}, {"cells", "cell"},
      {"red", "red"}, {"mice", "mouse"}, {"-", "-"},       {"red-cell", "red-cell"},
      {"'s", "'s"},   {"broca", "broca"}};
  constexpr std::string_view kListed[] = {"the", "the", "cell", "cells", "red", "mouse", "broca's"};
  std::size_t matches = 0;
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    std::vector<OracleTerm> terms(40);
    TermMatcher matcher(language_of("en"));
    for (std::size_t number = 0; number < terms.size(); ++number) {
      auto& [key, last_lemmas] = terms[number];
      for (std::size_t left = 2 + random.below(3); left > 0; --left)
        key.append(key.empty() ? "" : " ").append(kListed[random.below(std::size(kListed))]);
      if (key.ends_with("cells")) last_lemmas = {"cell"};
      matcher.add(number, key, last_lemmas);
    }
    std::vector<SentenceWord> sentence = {{kSentenceStart, Pos::kNone, "<s>", "<s>", false}};
    while (sentence.size() < 400) {
      const auto [form, lemma] = kTokens[random.below(std::size(kTokens))];
      sentence.push_back({kFirstWord, Pos::kNoun, lemma, form, random.below(3) == 0});
    }
    sentence.push_back({kSentenceEnd, Pos::kNone, "</s>", "</s>", false});
    std::vector<TermMatcher::Match> expected;
    for (std::size_t term = 0; term < terms.size(); ++term) {
      for (std::size_t begin = 1; begin + 1 < sentence.size(); ++begin) {
        const std::size_t end = end_by_trial(terms[term], terms[term].key, sentence, begin, true);
        if (end != 0) expected.push_back({term, begin, end});
      }
    }
    EXPECT_TRUE(matcher.find(sentence) == expected) << seed;
    matches += expected.size();
  }
  EXPECT_GT(matches, 1000);
}

TEST(TermMatcher, LemmatisesARareWord) {
  TermMatcher matcher(language_of("en"));
  matcher.add(7, "wild goose", {});
  const std::vector<SentenceWord> sentence = {{kSentenceStart, Pos::kNone, "<s>", "<s>", false},
                                              {3, Pos::kAdj, "wild", "wild", false},
                                              {4, Pos::kNoun, kRareLemma, "geese", false},
                                              {kSentenceEnd, Pos::kNone, "</s>", "</s>", false}};
  EXPECT_TRUE(matcher.find(sentence) == (std::vector<TermMatcher::Match>{{7, 1, 3}}));
}

}  // namespace
}  // namespace pds::test
