#include "corpus/store/token_pages.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

std::filesystem::path write_pages(const TempDir& dir, const Corpus& corpus, int threads = 1) {
  ContainerWriter writer(dir / "pages", kCorpusFile, {});
  corpus.vocabulary().write(writer);
  TokenPages(corpus, {threads}).write(writer);
  writer.commit();
  return dir / "pages";
}

TEST(TokenPages, AnswerAsAScanOfTheTokensDoes) {
  for (const CorpusShape& shape : {CorpusShape{1, 1}, {13, 700}, {5000, 20'000}}) {
    const TempDir dir;
    const Corpus corpus = random_corpus(shape.words, shape);
    const auto tokens = corpus.tokens();
    const std::string on_three = read_file(write_pages(dir, corpus, 3));
    ASSERT_EQ(read_file(write_pages(dir, corpus)), on_three);
    const TokenPages pages{Container(dir / "pages")};
    ASSERT_TRUE(std::ranges::equal(pages.unpack({2}), tokens));

    const auto last = static_cast<WordId>(corpus.vocabulary().size() - 1);
    const std::vector<WordId> wanted = {kUnknownWord, last, std::max(kFirstWord, last / 3)};
    std::vector<Position> expected;
    std::uint64_t sentences = 0;
    for (Position at = 0; at < tokens.size(); ++at) {
      sentences += tokens[at] == kSentenceStart ? 1 : 0;
      if (std::ranges::count(wanted, tokens[at]) > 0) expected.push_back(at);
      if (at % 97 != 0 && at % TokenPages::kPageTokens != 0) continue;
      ASSERT_EQ(pages[at], tokens[at]);
      ASSERT_EQ(pages.sentence_of(at), sentences - 1);
    }
    std::vector<Position> found;
    pages.find(wanted, [&](Position at) { return found.push_back(at), true; });
    EXPECT_EQ(found, expected);
    EXPECT_THROW(pages[tokens.size()], DamagedFile);
  }
}

TEST(TokenPages, HoldMoreDistinctTokensThanThereAreCodes) {
  std::vector<std::string> sentences;
  for (int word = 0; word < 70'000; word += 2)
    sentences.push_back(fmt::format("w{} the w{}", word * 7 % 70'000, (word + 1) * 7 % 70'001));
  for (int word = 0; word < 70'000; ++word) sentences[word % 1000] += fmt::format(" x{}", word);
  const Corpus corpus = corpus_from_sentences(sentences);
  ASSERT_GT(corpus.vocabulary().size(), 1 << 16);
  const TempDir dir;
  const TokenPages pages{Container(write_pages(dir, corpus, 2))};
  ASSERT_TRUE(std::ranges::equal(pages.unpack({2}), corpus.tokens()));
  std::vector<WordId> wanted;
  for (WordId word = kFirstWord; word < corpus.vocabulary().size(); word += 1000)
    wanted.push_back(word);
  std::vector<Position> expected;
  for (Position at = 0; at < corpus.tokens().size(); ++at) {
    ASSERT_EQ(pages[at], corpus.tokens()[at]);
    if (pages[at] % 1000 == kFirstWord) expected.push_back(at);
  }
  std::vector<Position> found;
  pages.find(wanted, [&](Position at) { return found.push_back(at), true; });
  EXPECT_EQ(found, expected);
}

TEST(TokenPages, CheckOnlyThePagesThatAreReadAndNeverGiveADamagedOne) {
  const TempDir dir;
  const Corpus corpus = random_corpus(1, {.sentences = 1000});
  std::string bytes = read_file(write_pages(dir, corpus));
  const Container sound(dir / "pages");
  const auto packed = sound.map<char>("tokens.codes");
  bytes.at(bytes.find(std::string_view(packed.data(), 64)) + 9) ^= 1;
  const TokenPages pages{Container(dir.write("damaged", bytes))};
  EXPECT_EQ(pages[TokenPages::kPageTokens], corpus.tokens()[TokenPages::kPageTokens]);
  EXPECT_THROW(pages[0], DamagedFile);
  EXPECT_THROW(pages.unpack({}), DamagedFile);
}

TEST(CorpusFile, RefusesTokensThatDoNotFitTheVocabulary) {
  const TempDir dir;
  const Corpus sound = corpus_from_sentences(std::vector<std::string>{"a b", "a"});
  const auto load = [&](const std::vector<WordId>& tokens, int threads) {
    ContainerWriter writer(dir / "corpus", {"corpus", 1}, {});
    sound.vocabulary().write(writer);
    writer.add_compressed("tokens", tokens);
    Preprocessor().write(writer);
    writer.commit();
    return load_corpus(dir / "corpus", {threads});
  };
  // 1 and 2 are <s> and </s>, 3 and 4 are a and b.
  const std::vector<WordId> forged[] = {
      {1, 3, 3, 2, 1, 3, 2},  // Other counts than the vocabulary's.
      {1, 3, 4, 2, 1, 5, 2}, {1, 2, 1, 3, 4, 3, 2}, {1, 3, 1, 4, 2, 3, 2},
      {3, 1, 4, 2, 1, 3, 2}, {1, 3, 4, 3, 2}};
  for (const int threads : {1, 3}) {
    EXPECT_EQ(load({1, 3, 4, 2, 1, 3, 2}, threads).fingerprint(), sound.fingerprint());
    for (const auto& tokens : forged) EXPECT_THROW(load(tokens, threads), DamagedFile);
  }
}

}  // namespace
}  // namespace pds::test
