#include "similarity/masked/cover.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "lm/kernel/window_model.hpp"
#include "similarity/groups.hpp"
#include "tests/support/support.hpp"

namespace pds {
namespace {

TEST(Cover, GivesEachWordEnoughDistinctContextsFromLittleText) {
  for (int seed = 0; seed < 5; ++seed) {
    const Corpus corpus =
        test::random_corpus(seed, {.words = 60, .sentences = 3000, .longest_sentence = 30});
    const auto tokens = corpus.tokens();
    std::vector<WordId> words;
    for (WordId word = kFirstWord; word < corpus.vocabulary().size(); word += 2)
      words.push_back(word);

    std::map<WordId, std::set<std::uint64_t>> contexts;
    std::size_t read = 0;
    for (const auto& [begin, end, slots] : cover_words(corpus, words, 5, 4, seed)) {
      read += end - begin;
      EXPECT_TRUE(std::ranges::all_of(tokens.subspan(begin, end - begin), is_filler));
      for (const Position at : slots) {
        EXPECT_TRUE(at >= begin + 2 || tokens[begin - 1] == kSentenceStart);
        EXPECT_TRUE(at + 2 < end || tokens[end] == kSentenceEnd);
        EXPECT_TRUE(contexts[tokens[at]].insert(context_identity(tokens, at)).second);
      }
    }
    ASSERT_EQ(contexts.size(), words.size());
    for (const WordId word : words) {
      EXPECT_GE(contexts[word].size(), 5);
      EXPECT_LE(contexts[word].size(), 10);
    }
    EXPECT_LT(read, words.size() * 5 * 6);
  }
}

}  // namespace
}  // namespace pds
