#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/prepare/encoder.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/stored_corpus.hpp"
#include "corpus/store/written_tokens.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

using Strings = std::vector<std::string>;
using enum InputFormat;

CorpusSettings every_word(InputFormat format = kText, bool tagging = true) {
  return {.format = format, .min_count = 1, .tagging = tagging};
}
const CorpusSettings kUntagged = every_word(kText, false);

struct Warnings : Observer {
  void warning(std::string_view message) override { text += message; }
  std::string text;
};

PreparedCorpus prepare_file(const std::filesystem::path& path, const CorpusSettings& settings,
                            const Runtime& runtime = {}) {
  return prepare_corpus(std::span(&path, 1), settings, runtime);
}

PreparedCorpus prepare(std::string_view text, const CorpusSettings& settings,
                       const Runtime& runtime = {}) {
  const TempDir dir;
  return prepare_file(dir.write("in.txt", text), settings, runtime);
}

std::string exported(const Corpus& corpus) {
  std::string text;
  export_corpus(corpus, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string tokens_of(std::string_view text, const CorpusSettings& settings = every_word()) {
  return exported(prepare(text, settings).corpus);
}

std::string refusal(std::string_view text, const CorpusSettings& settings = every_word()) {
  return error_of([&] { prepare(text, settings); });
}

/// "line: text"
std::string source(const Sources& sources, std::uint64_t number) {
  const SourceSentence sentence = sources.sentence(number);
  return fmt::format("{}: {}", sentence.line, sentence.text);
}

std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

/// Sentences of made-up words, one to a line, with more types than the smallest cache holds.
std::string made_up_prose(int sentences) {
  Random random(3);
  std::string text;
  for (int sentence = 0; sentence < sentences; ++sentence) {
    text += "The";
    for (std::uint64_t words = 3 + random.below(9); words > 0; --words) {
      text += ' ';
      for (std::uint64_t letters = 2 + random.below(6); letters > 0; --letters) {
        text += "aeiousnt"[random.below(8)];
      }
    }
    text += " runs.\n";
  }
  return text;
}

TEST(RawText, BecomesTaggedLemmas) {
  EXPECT_EQ(tokens_of("The sun shines on us. We don't have umbrellas."),
            "the/DET sun/NOUN shine/VERB on/ADP us/PRON ./PUNCT\n"
            "we/PRON do/VERB not/PART have/VERB umbrella/NOUN ./PUNCT\n");
  EXPECT_EQ(tokens_of("Die Häuser, ΟΔΟΣ!", kUntagged), "die häuser , οδος !\n");
}

TEST(RawText, GivesTheCleanResultHoweverItWasSaved) {
  const std::string clean = tokens_of("I don't like the café.\nIt costs 5 dollars.\n");
  for (const std::string_view text : {
           "\uFEFFI don't like the café.\r\nIt costs 5 dollars.",
           "I don’t like the cafe\u0301.\nIt costs 5\u00a0dol\u00adlars.\n",
           "I don't like the café. It costs 5 dollars.\n",
           "\n\n  I don't\tlike the café. \n\u00a0\nIt costs 5 dollars.\n\n",
           "I don't like\nthe café. It\ncosts 5\ndollars.\n",
       }) {
    EXPECT_EQ(tokens_of(text), clean) << text;
  }
  CorpusSettings windows = every_word();
  windows.encoding = "windows-1252";
  const std::string_view bytes = "I don\x92t like the caf\xE9.\nIt costs 5 dollars.\n";
  EXPECT_EQ(tokens_of(bytes, windows), clean);
  EXPECT_TRUE(contains(refusal(bytes), "in.txt:1: "));
  EXPECT_TRUE(contains(refusal(bytes), "--encoding"));
}

TEST(RawText, OneEndlessParagraphKeepsItsSentencesAndLines) {
  const std::string lines = made_up_prose(30'000);
  std::string one_line = lines;
  std::replace(one_line.begin(), one_line.end(), '\n', ' ');
  ASSERT_GT(one_line.size(), 1 << 20);
  std::string wrapped = one_line;
  for (std::size_t at = 70; (at = wrapped.find(' ', at)) != std::string::npos; at += 70) {
    wrapped[at] = '\n';
  }
  const Corpus clean = prepare(lines, kUntagged).corpus;
  EXPECT_EQ(prepare(one_line, kUntagged).corpus.fingerprint(), clean.fingerprint());
  const PreparedCorpus prepared = prepare(wrapped, kUntagged);
  ASSERT_EQ(prepared.corpus.fingerprint(), clean.fingerprint());
  const std::size_t last = lines.rfind("The");
  EXPECT_EQ(source(prepared.sources, clean.sentence_count() - 1),
            fmt::format("{}: {}", 1 + std::count(wrapped.data(), &wrapped[last], '\n'),
                        trim(lines.substr(last))));
}

TEST(RawText, ALineWithoutSentencesIsReadWholeWithAWarning) {
  Warnings warnings;
  const Corpus corpus =
      prepare(repeated("one two three ", 200'000), kUntagged, {.observer = &warnings}).corpus;
  EXPECT_EQ(corpus.word_count(), 600'000);
  EXPECT_EQ(corpus.vocabulary().size(), kFirstWord + 3);
  EXPECT_TRUE(contains(warnings.text, "in.txt:1: this sentence"));
}

TEST(RawText, OurOwnSymbolsStayTextAndSurviveExport) {
  for (const bool tagging : {true, false}) {
    const Corpus corpus =
        prepare("Put <s> or </s> and/or <unk> by _ and <rare> a/NOUN", every_word(kText, tagging))
            .corpus;
    EXPECT_EQ(corpus.sentence_count(), 1);
    EXPECT_EQ(corpus.vocabulary().count(kUnknownWord), 0);
    EXPECT_FALSE(corpus.vocabulary().find("_"));
    EXPECT_EQ(prepare(exported(corpus), every_word(kTokens)).corpus.fingerprint(),
              corpus.fingerprint());
  }
}

TEST(RawText, RefusesAnOverlongWordAndNoWords) {
  EXPECT_TRUE(contains(refusal("Fine.\n" + std::string(kMaxTokenBytes + 1, 'x')), "in.txt:2: "));
  EXPECT_EQ(prepare(std::string(kMaxTokenBytes, 'x'), every_word()).corpus.word_count(), 1);
  EXPECT_TRUE(contains(refusal(" \n\n"), "no words"));
}

TEST(Tokens, StandAsTheyAreAndAreNotWrappedTwice) {
  const PreparedCorpus prepared =
      prepare("<s> A/DET and/or <unk> </s>\n\n<s> </s>\nb </s> <s> c\n", every_word(kTokens));
  EXPECT_EQ(exported(prepared.corpus), "A/DET and/or <unk>\nb\nc\n");
  EXPECT_EQ(prepared.corpus.vocabulary().count(kUnknownWord), 1);
  EXPECT_EQ(source(prepared.sources, 2), "4: c");
}

TEST(Tokens, AgreeWithThePlainEncoderBeyondSixteenBits) {
  Strings sentences = random_sentences(5, {.words = 500, .sentences = 3000});
  for (int word = 0; word < 70'000; ++word) sentences.push_back("x" + std::to_string(word));
  std::string text;
  for (const std::string& sentence : sentences) text += sentence + '\n';
  EXPECT_EQ(prepare(text, every_word(kTokens), {.threads = 3}).corpus.fingerprint(),
            corpus_from_sentences(sentences).fingerprint());
}

TEST(RareWords, BecomeClassesAndKeepTheirCounts) {
  const PreparedCorpus prepared = prepare("a/DET a/DET a/DET b/NOUN b/NOUN <rare>/NOUN c <unk>",
                                          {.format = kTokens, .min_count = 3});
  EXPECT_EQ(exported(prepared.corpus),
            "a/DET a/DET a/DET <rare>/NOUN <rare>/NOUN <rare>/NOUN <rare> <unk>\n");
  EXPECT_EQ(prepared.rare_words.count("b/NOUN"), 2);
  EXPECT_EQ(prepared.rare_words.count("a/DET"), 0);
  const Vocabulary& vocabulary = prepared.corpus.vocabulary();
  EXPECT_EQ(vocabulary.count(encode_token(vocabulary, "new/NOUN")), 3);
  EXPECT_EQ(encode_token(vocabulary, "new/VERB"), kUnknownWord);
}

TEST(RareWords, MinCountFollowsTheSize) {
  EXPECT_EQ(prepare("a a b", {.format = kTokens}).settings.min_count, 2);
  EXPECT_EQ(min_count_for(1'000'000), 10);
  EXPECT_EQ(min_count_for(100'000'000), 100);
}

constexpr std::string_view kGerman =
    "# text = Er ging zum Haus.\n"
    "1\tEr\ter\tPRON\n2\tging\tgehen\tVERB\n2.1\tging\tgehen\tVERB\n3-4\tzum\t_\t_\n"
    "3\tzu\tzu\tADP\n4\tdem\tder\tDET\n5\tHaus\tHaus\tNOUN\n6\t.\t.\tPUNCT\n\n"
    "1\t10 000\t_\tNUM\n2\tHäuser\tHaus\tNOUN\t_\t_\t_\t_\t_\tSpaceAfter=No\n3\t#\t#\tSYM";

TEST(Inputs, AreSortedAndTakenOnce) {
  const TempDir dir;
  std::filesystem::create_directories(dir / "mes données/sub");
  std::filesystem::create_directory_symlink(dir / "mes données", dir / "mes données/sub/loop");
  const std::vector files = {dir.write("mes données/a [1].txt", "One."),
                             dir.write("mes données/b.txt", ""),
                             dir.write("mes données/sub/c.txt", "Two.")};
  dir.write("mes données/.hidden", "No.");
  EXPECT_EQ(expand_inputs(Strings{dir / "*/b.t?t", files[0], dir / "mes données"}), files);
  const PreparedCorpus prepared = prepare_corpus(files, kUntagged);
  EXPECT_EQ(exported(prepared.corpus), "one .\ntwo .\n");
  EXPECT_EQ(prepared.sources.sentence(1).file, files[2]);
  EXPECT_TRUE(contains(error_of([&] { expand_inputs(Strings{dir / "*.gz"}); }), "no such file"));
  const auto before = fingerprint_inputs(files);
  dir.write("mes données/b.txt", "Three.");
  EXPECT_NE(fingerprint_inputs(files), before);
  EXPECT_FALSE(fingerprint_inputs(expand_inputs(Strings{"-"})));
}

TEST(CorpusFile, HasTheSameBytesAtAnyThreadCount) {
  const TempDir dir;
  const auto input = dir.write("in.txt", made_up_prose(15'000));
  const auto bytes = [&](const Runtime& runtime) {
    save_corpus(prepare_file(input, {}, runtime), dir / "corpus", 0, runtime);
    return read_file(dir / "corpus");
  };
  EXPECT_TRUE(bytes({.threads = 1}) == bytes({.threads = 4}));
}

TEST(BatchEncoder, AgreesWithThePreprocessorEvenWhenItsCacheOverflows) {
  const std::string text = made_up_prose(8000);
  const CorpusSettings settings;
  const Preprocessor preprocessor;
  SeenStrings seen;
  const std::vector<Passage> passages = {{"in.txt", 1, text}};
  const EncodedBatch batch =
      BatchEncoder::make(settings, preprocessor, seen, BatchEncoder::kFewestCachedWords)
          ->encode(passages);
  ASSERT_GT(seen.tokens.size(), BatchEncoder::kFewestCachedWords);
  auto id = batch.tokens.begin();
  for (const std::string_view line : split(trim(text), '\n')) {
    ASSERT_EQ(*id++, kSentenceStart);
    for (const QueryToken& word : preprocessor.analyze(line)) {
      // An open choice is the word's form and then its tokens, the likeliest first.
      const WrittenToken written = WrittenToken::from_key(seen.written.finished(), *id++);
      ASSERT_EQ(written.form, line.substr(word.begin, word.end - word.begin));
      const auto fields = split(seen.tokens.finished().token(written.word), '\t');
      ASSERT_EQ(fields[fields.size() > 1 ? 1 : 0], word.token);
    }
    ASSERT_EQ(*id++, kSentenceEnd);
  }
}

TEST(CorpusFile, GivesBackEveryPart) {
  const TempDir dir;
  const PreparedCorpus prepared = prepare(kGerman, {.format = kConllu});
  save_corpus(prepared, dir / "corpus");
  EXPECT_EQ(load_corpus(dir / "corpus").fingerprint(), prepared.corpus.fingerprint());
  const Container container(dir / "corpus", kCorpusFile);
  EXPECT_EQ(stored_min_count(container), 2);
  EXPECT_EQ(RareWords::read(container).count("gehen/VERB"), 1);
  EXPECT_EQ(source(StoredCorpus(container, {}).sources(), 0), "2: Er ging zum Haus.");
  const Preprocessor preprocessor = Preprocessor::read(container);
  EXPECT_EQ(preprocessor.readings("Häuser/noun"), (Strings{"häuser/NOUN", "haus/NOUN"}));
  EXPECT_EQ(preprocessor.analyze("Er ging.")[1].token, "gehen/VERB");
}

TEST(CorpusFile, NeverGivesADamagedSentence) {
  const TempDir dir;
  save_corpus(prepare("Quick brown foxes.", kUntagged), dir / "corpus");
  std::string bytes = read_file(dir / "corpus");
  bytes.at(bytes.find("Quick")) ^= 1;
  const StoredCorpus stored(Container(dir.write("corpus", bytes), kCorpusFile), {});
  EXPECT_THROW(stored.sources().sentence(0), DamagedFile);
}

TEST(Preprocessor, ReadsWordsAsPeopleTypeThem) {
  const Preprocessor english;
  for (const std::string_view word : {"Acquired", "acquire", " acquire/VERB", "ACQUIRES/verb"}) {
    EXPECT_EQ(std::ranges::count(english.readings(word), "acquire/VERB"), 1) << word;
  }
  EXPECT_EQ(english.readings("saw/VERB"), (Strings{"saw/VERB", "see/VERB"}));
  EXPECT_EQ(Preprocessor(kUntagged).readings("Cafe\u0301s"), Strings{"cafés"});
  const QueryToken word = english.analyze("The café acquired it.").at(2);
  EXPECT_EQ(fmt::format("{} {} {}", word.begin, word.end, word.token), "10 18 acquire/VERB");
  EXPECT_THROW(english.readings("caf\xE9"), UsageError);

  const Preprocessor split =
      prepare("run/NOUN run/VERB run/VERB US us us", every_word(kTokens)).preprocessor;
  Strings tokens;
  for (const QueryToken& token : split.analyze("Run run/NOUN US Us new"))
    tokens.push_back(token.token);
  EXPECT_EQ(tokens, (Strings{"run/VERB", "run/NOUN", "US", "us", "new"}));
}

TEST(RawText, EndsASentenceAtTheMarksOfOtherScripts) {
  EXPECT_EQ(tokens_of("यह घर है। वह पेड़ है।", kUntagged), "यह घर है ।\nवह पेड़ है ।\n");
}

}  // namespace
}  // namespace pds::test
