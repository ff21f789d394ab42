// Scoring from a state and in batches, held against the definition.

#include "lm/ngram/text_state.hpp"

#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/dense_conversion.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

std::vector<StoredModel> in_both_layouts(const LanguageModel& model, const TempDir& dir) {
  pack_densely(model, {}).save(dir / "dense");
  return {StoredModel(model), StoredModel(dir / "dense")};
}

TEST(TextState, GivesTheScoreAndLengthOfTheDefinition) {
  for (const int order : {1, 2, 5}) {
    const TempDir dir;
    const LanguageModel plain =
        estimate_kneser_ney(random_corpus(order, {.words = 20, .sentences = 300}), {order});
    for (const StoredModel& model : in_both_layouts(plain, dir)) {
      for (const std::string& sentence : random_sentences(7, {.words = 22, .sentences = 50})) {
        std::vector<WordId> tokens;
        append_text(plain.vocabulary(), sentence, {.start = sentence.size() % 2 == 0}, tokens);
        TextState state(model);
        std::vector<WordScore> together(tokens.size());
        score_each(model, tokens, together);
        for (std::size_t at = 0; at < tokens.size(); ++at) {
          const auto text = std::span(tokens).first(at + 1);
          const auto [log10_probability, length] = state.score(tokens[at]);
          ASSERT_EQ(together[at].length, length);
          ASSERT_EQ(together[at].log10_probability, log10_probability);
          if (tokens[at] == kSentenceStart) continue;
          std::size_t longest = text.size();
          while (plain.find(text.last(longest)) == kNoNode) --longest;
          ASSERT_EQ(length, longest);
          ASSERT_NEAR(log10_probability, plain.log10_probability(text.first(at), tokens[at]), 1e-5);
          ASSERT_TRUE(std::ranges::equal(state.words(),
                                         text.last(std::min<std::size_t>(longest, order - 1))));
        }
      }
    }
  }
}

TEST(TextState, AgreesWithABatchOnAnyThreads) {
  const TempDir dir;
  const LanguageModel plain =
      estimate_kneser_ney(random_corpus(1, {.words = 20, .sentences = 300}), {4});
  std::vector<std::string> sentences = random_sentences(2, {.words = 22, .sentences = 200});
  sentences.insert(sentences.begin() + 9, {"", "<s> w1 </s>", " \t", "w1 <s> w2"});
  const std::vector<std::string_view> texts(sentences.begin(), sentences.end());
  for (const StoredModel& model : in_both_layouts(plain, dir)) {
    for (const Boundaries boundaries :
         {Boundaries{}, {true, false}, {false, true}, {false, false}}) {
      UnknownShare share;
      const std::vector<double> scores =
          log10_of_texts(model, texts, boundaries, {.threads = 3}, share);
      EXPECT_FALSE(share.is_nearly_all());
      for (std::size_t text = 0; text < texts.size(); ++text) {
        std::vector<WordId> tokens;
        append_text(plain.vocabulary(), texts[text], boundaries, tokens);
        ASSERT_NEAR(scores[text], log10_of_tokens(model, tokens), 1e-4) << texts[text];
      }
    }
  }
}

}  // namespace
}  // namespace pds::test
