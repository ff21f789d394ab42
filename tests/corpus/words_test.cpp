#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

const CorpusSettings kLemmas{.min_count = 1};
const CorpusSettings kWrittenWords{.min_count = 1, .tagging = false};

PreparedCorpus corpus_of_text(std::string_view text, const CorpusSettings& settings = kLemmas) {
  const TempDir dir;
  const std::vector files = {dir.write("in.txt", text)};
  return prepare_corpus(files, settings, {});
}

/// The lemmas without their tags, with " | " between sentences.
std::string lemmas_in(const Corpus& corpus) {
  std::string text;
  for (const WordId id : corpus.tokens()) {
    if (id == kSentenceEnd || (id == kSentenceStart && text.empty())) continue;
    text.append(id == kSentenceStart ? "|" : corpus.vocabulary().lemma(id)).append(" ");
  }
  return std::string(trim(text));
}

std::string read_as(std::string_view text, const CorpusSettings& settings = kLemmas) {
  return lemmas_in(corpus_of_text(text, settings).corpus);
}

std::string fault_text(std::string_view name) {
  return read_file(source_path("tests/faults") / name);
}

using Readings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void expect_readings(Readings cases, const CorpusSettings& settings) {
  for (const auto& [text, words] : cases) EXPECT_EQ(read_as(text, settings), words);
}

TEST(Words, EscapeCodesAreNoText) {
  EXPECT_EQ(read_as(fault_text("colour-codes.txt")), "the firm grow .");
  expect_readings({{"It gr\x1b[01;31m\x1b[Kew\x1b(B\x1b[m. Then", "it grew . | then"},
                   {"a \x1b]8;;http://a.b\x1b\\link\x1b]8;;\x1b\\ here", "a link here"},
                   {"\x1b]0;title\aa b\x1b", "a b"},
                   {"a \x1b]never ended", "a never ended"}},
                  kWrittenWords);
}

TEST(Words, FootnoteMarkersAreLeftOut) {
  EXPECT_EQ(read_as(fault_text("footnotes.txt")),
            "the bridge fall in the flood . | nobody be hurt . | it be rebuild .");
  expect_readings(
      {{"He said “no.”12 It rose.4,5 It fell,4 which hurt.3",
        "he said \" no . \" | it rose . | it fell , which hurt ."},
       {"As shown [3–5], in 1998.[7][8] Li [1, 2] agrees", "as shown , in 1998 . | li agrees"},
       {"The flood⁴ left mud.¹² It dried.[citation needed]", "the flood left mud . | it dried ."},
       {"See Fig.4 And No.5 And v1.2 And 3.14 Or libc.so.6",
        "see fig.4 and no.5 and v1.2 and 3.14 or libc.so.6"},
       {"x[1] in [0, 1], 5 km², a man,21 years",
        "x [ 1 ] in [ 0 , 1 ] , 5 km ² , a man , 21 years"}},
      kWrittenWords);
}

TEST(Words, CliticsAreReadByWhatFollows) {
  EXPECT_EQ(
      read_as(fault_text("clitics.txt")),
      "she have already eat . | he have take the key . | she would eat anything . | he be tall .");
  EXPECT_EQ(read_as(fault_text("backtick.txt")), read_as("I don't think it's raining."));
  expect_readings({{"It’s been done.", "it have be do ."},
                   {"It's made of wood.", "it be make of wood ."},
                   {"He's called Tom.", "he be call tom ."},
                   {"John's taken them.", "john have take them ."},
                   {"He'd no idea.", "he have no idea ."},
                   {"Where'd you go?", "where do you go ?"}},
                  kLemmas);
  EXPECT_EQ(Preprocessor().analyze("She'd eaten.")[1].token, "have/VERB");
}

TEST(Words, TheCorpusDecidesBetweenLemmas) {
  EXPECT_EQ(
      read_as(fault_text("lemmas.txt")),
      "they be route the packet . | two fungus grow there . | we send emoji and take selfie .");
  expect_readings({{"The bacteria and the algae", "the bacterium and the alga"},
                   {"The gurus and the tofus", "the guru and the tofu"},
                   {"The zorbies ate a zorby.", "the zorby eat a zorby ."},
                   {"The zorbies ate a zorbie.", "the zorbie eat a zorbie ."}},
                  kLemmas);
  const PreparedCorpus battle = corpus_of_text("They were routing the army. We will rout them.");
  EXPECT_EQ(lemmas_in(battle.corpus), "they be rout the army . | we will rout them .");
  EXPECT_EQ(battle.preprocessor.analyze("He was routing them.")[2].token, "rout/VERB");
  EXPECT_EQ(battle.preprocessor.readings("routing/verb").back(), "rout/VERB");
  EXPECT_EQ(Preprocessor().readings("routing/verb").back(), "route/VERB");
  EXPECT_EQ(Preprocessor().readings("Fungi/noun").back(), "fungus/NOUN");
}

TEST(Words, AnEmojiIsOneToken) {
  EXPECT_EQ(read_as(fault_text("emoji.txt")),
            "we win 👍🏽 and go home 👨‍👩‍👧 to 🇳🇿 today .");
  EXPECT_EQ(read_as("won👍🏽👍🏽🇳🇿🇦🇺 1️⃣2️⃣", kWrittenWords),
            "won 👍🏽 👍🏽 🇳🇿 🇦🇺 1️⃣ 2️⃣");
  EXPECT_EQ(Preprocessor().analyze("We went to 🇳🇿 today")[3].token, "🇳🇿/SYM");
}

TEST(Words, OtherScriptsNeedNoLanguage) {
  EXPECT_TRUE(
      read_as(fault_text("turkish.txt"), kWrittenWords).starts_with("izmir büyük . | izmir"));
  EXPECT_EQ(read_as(fault_text("hebrew.txt"), kWrittenWords), "הוא אוהב ג׳ז וגם צ׳יפס .");
  EXPECT_EQ(read_as("צה״ל col·legi", kWrittenWords), "צה״ל col·legi");
  const std::string chinese = read_as(fault_text("chinese.txt"), kWrittenWords);
  EXPECT_TRUE(chinese.starts_with("我们 今天 去 ")) << chinese;
  EXPECT_TRUE(chinese.ends_with(" 。 | 他们 明天 去 学校 。")) << chinese;
  EXPECT_TRUE(read_as("ผมชอบกินข้าว", kWrittenWords).starts_with("ผม ชอบ "));
}

TEST(Words, ALongRunOfMarksIsNormalisedInParts) {
  const std::string text = fault_text("combining-marks.txt");
  const std::string normal = to_nfc(text);
  // Sorting the whole run, which takes quadratic time, would put every dot before every acute.
  EXPECT_LT(normal.find("\u0301"), normal.rfind("\u0323"));
  EXPECT_EQ(normal.size(), text.size());
  EXPECT_EQ(corpus_of_text(text).corpus.tokens().size(), 3);
}

TEST(Words, ASoftHyphenJoinsLines) {
  for (const LineEnds line_ends : {LineEnds::kSpace, LineEnds::kBreak}) {
    EXPECT_EQ(read_as("The govern\u00ad\nments fell.", {.min_count = 1, .line_ends = line_ends}),
              "the government fall .");
  }
}

}  // namespace
}  // namespace pds::test
