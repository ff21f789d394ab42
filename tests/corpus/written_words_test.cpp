#include "corpus/store/upgrade/written_words.hpp"

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/stored_corpus.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// What each token's quotation marks, in a stored sentence that other rules had split into
/// `tokens`.
std::string marks_in(std::string_view text, const std::string& tokens) {
  const Corpus corpus = corpus_from_sentences({&tokens, 1});
  const TempDir dir;
  ContainerWriter writer(dir / "corpus", {"corpus", 1}, {});
  corpus.vocabulary().write(writer);
  writer.add_compressed("tokens", corpus.tokens());
  Preprocessor().write(writer);
  RareWords().write(writer);
  TextBlocks blocks;
  blocks.add(TextBlocks::compress(fmt::format("@a.txt{0}1 {1}{0}", '\0', text)));
  blocks.write(writer, "sources");
  writer.add_value("sources.sentences", std::uint64_t{1});
  writer.commit();
  const StoredCorpus stored(Container(dir / "corpus", kCorpusFile), {});
  std::vector<std::string> marks;
  for (Position at = 1; at <= corpus.word_count(); ++at) {
    const auto [left, inside, right] = stored.quote(at, 1, 100).text;
    EXPECT_EQ(left + inside + right, text);
    EXPECT_EQ(stored.slot(at).written().inside, inside);
    marks.push_back(inside);
  }
  return fmt::format("{}", fmt::join(marks, "|"));
}

TEST(WrittenWords, AreFoundAfterTheTokeniserHasChanged) {
  // Today a footnote marker is left out, a hyphen stands alone, and Chinese is split.
  EXPECT_EQ(marks_in("It hurt[12] the geese.",
                     "it/PRON hurt/VERB [/PUNCT 12/NUM ]/PUNCT the/DET goose/NOUN ./PUNCT"),
            "It|hurt|[|12|]|the|geese|.");
  EXPECT_EQ(marks_in("A well-known firm went 我们今天去.",
                     "a/DET <rare>/ADJ firm/NOUN go/VERB <rare>/NOUN ./PUNCT"),
            "A|well-known|firm|went|我们今天去|.");
  // Here the two changes cancel out in the count of words.
  EXPECT_EQ(marks_in("A well-known firm shown[3] grew",
                     "a/DET well-known/ADJ firm/NOUN show/VERB [3/X ]/X grow/VERB"),
            "A|well-known|firm|shown|[3|]|grew");
}

TEST(WrittenWords, MarkNothingWhereTheyAreInDoubt) {
  EXPECT_EQ(marks_in("We saw ab-cd-ef there", "we/PRON see/VERB <rare>/X <rare>/X there/ADV"),
            "We|saw|||there");
}

TEST(WrittenWords, AreRightOrEmptyUnderAnotherTokeniser) {
  // That one splits at spaces only.
  const auto pieces = split("cat dog the sat cat-dog the-cat dog, (sat) don't flood.4 a/b", ' ');
  const Preprocessor preprocessor;
  Random random(1);
  int asked = 0;
  int found = 0;
  for (int trial = 0; trial < 500; ++trial) {
    OldSentence sentence;
    Vocabulary vocabulary;
    std::vector<WordId> tokens;
    const std::size_t rare = random.below(4);
    for (int word = 0; word < 10; ++word) {
      const std::size_t number = random.below(pieces.size());
      const std::string_view piece = pieces[number];
      sentence.text.append(word == 0 ? "" : " ").append(piece);
      tokens.push_back(vocabulary.add(number % 4 == rare ? kRareLemma : piece));
    }
    const auto right = split_words(sentence.text);
    const auto words = WrittenWords(preprocessor, vocabulary).find(sentence, tokens);
    ASSERT_EQ(words.size(), tokens.size());
    for (std::size_t i = 0; i < words.size(); ++i, ++asked) {
      if (words[i].empty()) continue;
      ++found;
      ASSERT_TRUE(words[i].data() == right[i].data() && words[i] == right[i])
          << sentence.text << ": word " << i << " is " << words[i];
    }
  }
  EXPECT_GT(found, 0.9 * asked);
}

TEST(NoSources, StillKeepWhatTheManualSays) {
  const TempDir dir;
  const std::vector files = {dir.write(
      "notes.jsonl", R"({"text": "The doctor saw Kowalczyk. The doctor saw it.", "ward": "B"})")};
  save_corpus(prepare_corpus(files, {.min_count = 2, .keep_sources = false}), dir / "corpus");
  const Container file(dir / "corpus", kCorpusFile);
  const StoredCorpus stored(file, {});
  const auto [left, inside, right] = stored.quote(2, 1, 100).text;
  EXPECT_EQ(left + inside + right, "the doctor see <rare> .");
  EXPECT_EQ(RareWords::read(file).count("kowalczyk/PROPN"), 1);
  EXPECT_EQ(stored.documents().document(0).file, files[0]);
  EXPECT_EQ(stored.documents().document(0).fields.at(0).second, "B");
}

}  // namespace
}  // namespace pds::test
