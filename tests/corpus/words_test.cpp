#include <fmt/ranges.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/prepare/alignment.hpp"
#include "corpus/prepare/draft.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/spelling.hpp"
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

TEST(Words, AHardHyphenJoinsLinesIfTheWordOccursElsewhere) {
  const std::string read = read_as(fault_text("hyphens.txt"));
  EXPECT_TRUE(contains(read,
                       "the government grant , and the member ask for more information about the "
                       "well - know contractor"));
  const CorpusSettings wrapped{.min_count = 1, .line_ends = LineEnds::kSpace};
  expect_readings({{"Two har- \n  bours.\n\nOne harbour.", "two harbour . | one harbour ."},
                   {"Two har-\nbours.", "two har - bour ."},
                   {"A non-\nprofit firm.", "a non-profit firm ."},
                   {"The govern\u00ad\n  ment fell.", "the government fall ."}},
                  wrapped);
  const PreparedCorpus prepared = corpus_of_text("A har-\nbour. A harbour.", wrapped);
  const Vocabulary& vocabulary = prepared.corpus.vocabulary();
  EXPECT_EQ(vocabulary.count(vocabulary.find("harbour/NOUN").value()), 2);
  EXPECT_FALSE(vocabulary.find("-/PUNCT"));
}

/// As a query sees it, after it has been stored.
Preprocessor stored_preprocessor(const PreparedCorpus& prepared) {
  const TempDir dir;
  save_corpus(prepared, dir / "corpus");
  return Preprocessor::read(Container(dir / "corpus", kCorpusFile));
}

std::string analyzed(const Preprocessor& preprocessor, std::string_view sentence) {
  std::string tokens;
  for (const QueryToken& word : preprocessor.analyze(sentence)) tokens += word.token + ' ';
  return std::string(trim(tokens));
}

TEST(Languages, SplitAndFoldByTheirOwnRules) {
  const PreparedCorpus turkish =
      corpus_of_text(fault_text("turkish.txt"), {.min_count = 1, .language = "tr"});
  EXPECT_TRUE(lemmas_in(turkish.corpus).starts_with("izmir büyük ."));
  EXPECT_TRUE(lemmas_in(turkish.corpus).ends_with("| ılık su , ılık çay ."));
  const Preprocessor queries = stored_preprocessor(turkish);
  EXPECT_EQ(queries.readings("ILIK"), std::vector<std::string>{"ılık"});
  EXPECT_EQ(analyzed(queries, "İzmir'de ILIK."), "izmir'de ılık .");

  const CorpusSettings german{
      .min_count = 1, .line_ends = LineEnds::kSpace, .tagging = false, .language = "de-AT"};
  EXPECT_EQ(read_as("Das sagt Dr. Huber\nheute. Geht’s gut?", german),
            "das sagt dr . huber heute . | geht's gut ?");
  EXPECT_EQ(read_as("Oui\u202f! Non.", {.min_count = 1, .language = "fr"}), "oui ! | non .");
  EXPECT_EQ(read_as("He's gone home.", {.min_count = 1, .language = "en_GB"}), "he have go home .");
  for (const char* code : {"xx", "german", "de!"}) {
    EXPECT_TRUE(contains(error_of([&] { Preprocessor({.language = code}); }), "unknown language"));
  }
}

TEST(Languages, SayThatTheyAreNotTagged) {
  struct Notes : Observer {
    void note(std::string_view message) override { text += message; }
    std::string text;
  } notes;
  const TempDir dir;
  const std::vector files = {dir.write("in.txt", "Husen står.")};
  const PreparedCorpus prepared =
      prepare_corpus(files, {.min_count = 1, .language = "sv"}, {.observer = &notes});
  EXPECT_TRUE(prepared.corpus.vocabulary().find("husen"));
  EXPECT_TRUE(contains(notes.text, "left without tags"));
  EXPECT_TRUE(contains(notes.text, "pds tagger train"));
}

TEST(Language, EndsAGermanSentenceAfterAWordButNotAnAbbreviationOrAnOrdinal) {
  std::vector<std::string_view> words;
  std::vector<std::size_t> lengths;
  plain_language("de").split(
      "Der Mann starb. Es war. Am 3. Oktober kam Dr. Meier. Das war 1621. Am 4.", words, lengths);
  EXPECT_EQ(lengths, (std::vector<std::size_t>{4, 3, 9, 4, 3}));
}

TEST(Html, LeavesOutTheMarkersOfFootnotesButNotPowers) {
  const TempDir dir;
  const std::vector files = {dir.write(
      "a.html",
      "<p>a flood<sup><a href='#fn1'>1</a></sup> of rain<sup>12</sup> on km<sup>2</sup></p>")};
  const PreparedCorpus prepared = prepare_corpus(files, {.min_count = 1, .tagging = false});
  EXPECT_EQ(prepared.sources.sentence(0).text, "a flood of rain on km2");
}

TEST(Names, ATermGetsOneTagAndANameKeepsItsOwn) {
  const std::vector<SpelledToken> words = {
      {"RNA", "rna/NOUN", 18},      {"RNA", "rna/PROPN", 399},   {"RNAs", "rnas/PROPN", 9},
      {"AIDS", "aid/NOUN", 5},      {"AIDS", "aids/PROPN", 30},  {"aids", "aid/NOUN", 3},
      {"Bush", "bush/PROPN", 90},   {"Bush", "bush/NOUN", 4},    {"bush", "bush/NOUN", 20},
      {"BUSH", "bush/PROPN", 3},    {"BUSH", "bush/NOUN", 1},    {"London", "london/PROPN", 50},
      {"London", "london/NOUN", 3}, {"NATO", "nato/PROPN", 200}, {"NATO", "nato/NOUN", 1},
      {"", "paris/PROPN", 5}};
  EXPECT_EQ(english().merge_names(words), (std::map<std::size_t, std::string>{{1, "rna/NOUN"},
                                                                              {2, "rna/NOUN"},
                                                                              {3, "aids/NOUN"},
                                                                              {4, "aids/NOUN"},
                                                                              {12, "london/PROPN"},
                                                                              {14, "nato/PROPN"}}));
}

TEST(Names, QueriesFollowTheMerge) {
  const std::string text =
      "The RNA is long. Cells make RNA and DNA. Two RNAs bind. An RNA molecule folds. Bush saw a "
      "bush.";
  const PreparedCorpus apart = corpus_of_text(text, {.min_count = 1, .merge_names = false});
  ASSERT_TRUE(apart.corpus.vocabulary().find("rna/PROPN"));
  const PreparedCorpus merged = corpus_of_text(text);
  const Vocabulary& vocabulary = merged.corpus.vocabulary();
  EXPECT_EQ(vocabulary.count(vocabulary.find("rna/NOUN").value()), 4);
  EXPECT_FALSE(vocabulary.find("rna/PROPN"));
  EXPECT_TRUE(vocabulary.find("bush/PROPN") && vocabulary.find("bush/NOUN"));
  EXPECT_TRUE(
      contains(analyzed(stored_preprocessor(merged), "Cells make RNA and DNA."), "rna/NOUN"));
}

PreparedCorpus corpus_of_passages(std::span<const Passage> passages,
                                  const CorpusSettings& settings) {
  const Preprocessor preprocessor(settings);
  SeenStrings seen;
  Draft draft{Runtime()};
  draft.append(BatchEncoder::make(settings, preprocessor, seen, BatchEncoder::kFewestCachedWords)
                   ->encode(passages));
  return draft.finish(seen, settings, preprocessor);
}

std::string places_in(const PreparedCorpus& prepared, std::uint64_t number) {
  const TokenPages& tokens = prepared.sources.tokens;
  std::string text;
  return fmt::format("{}",
                     fmt::join(spell_out(tokens, tokens.start_of_sentence(number), text), "|"));
}

TEST(Passages, OfAllKindsMakeOneCorpus) {
  const std::vector<Passage> passages = {
      {.file = "a", .text = "Dogs don't bark."},
      {.file = "b",
       .text = "Kine low.",
       .words = {{"Kine", "cow", Pos::kNoun}, {"low", "", Pos::kVerb}, {".", "", Pos::kPunct}}},
      {.file = "c", .text = "U.S./X can't/AUX", .is_tokens = true}};
  const PreparedCorpus mixed = corpus_of_passages(passages, kLemmas);
  EXPECT_EQ(lemmas_in(mixed.corpus), "dog do not bark . | cow low . | U.S. can't");
  EXPECT_EQ(places_in(mixed, 0), "Dogs|do|n't|bark|.");
  EXPECT_EQ(places_in(mixed, 1), "Kine|low|.");
  EXPECT_EQ(places_in(mixed, 2), "U.S./X|can't/AUX");
  const Preprocessor queries = stored_preprocessor(mixed);
  for (const auto& [typed, token] :
       Readings{{"dogs", "dog/NOUN"}, {"kine", "cow/NOUN"}, {"u.s.", "U.S./X"}}) {
    EXPECT_EQ(std::ranges::count(queries.readings(typed), token), 1) << typed;
  }
  // Whatever the settings call the format, annotated text alone is not tagged by us.
  const PreparedCorpus annotated = corpus_of_passages(std::span(passages).subspan(1, 1), kLemmas);
  EXPECT_EQ(analyzed(stored_preprocessor(annotated), "Kine bark"), "cow/NOUN bark");
}

TEST(Places, OfAnnotatedWordsFollowTheText) {
  const auto aligned = [](std::string_view text, std::string_view forms) {
    std::vector<AnnotatedWord> words;
    for (const std::string_view form : split(forms, '|')) words.push_back({std::string(form)});
    return fmt::format("{}", fmt::join(align_words(text, words), "|"));
  };
  EXPECT_EQ(aligned("Er ging zum Haus im  Wald.", "Er|ging|zu|dem|Haus|in|dem|Wald|."),
            "Er|ging|zum|zum|Haus|im|im|Wald|.");
  EXPECT_EQ(aligned("“10 000” isn't", "``|10000|''|is|n't"), "“|10 000|”|is|n't");
  EXPECT_EQ(aligned("a (sic) b du", "a|b|de|le"), "a|b|du|du");
  EXPECT_EQ(aligned("a", "a|b"), "a|a");
}

TEST(Places, AreExactForEveryTokenOfAnyText) {
  const auto pieces = split(
      "flood|The|It|No|ab|cd|abcd|non|n't|'s|4|12|.|.|. |,|!|-|-\n|-\n |\u00ad\n|\n| | | | "
      "|\"|”|(|)|[3]|[|]|⁴|:|語|。|👍🏽|\x1b[1m|\u00a0",
      '|');
  Random random(3);
  std::vector<Passage> passages(1500);
  for (Passage& passage : passages) {
    for (int piece = 0; piece < 25; ++piece) passage.text += pieces[random.below(pieces.size())];
  }
  const auto letters = [](std::string_view text) {
    std::string token = make_token(text, Pos::kNone);
    std::erase_if(token, [](char c) { return c == '-' || c == '_'; });
    return token;
  };
  for (const CorpusSettings& settings :
       {kWrittenWords, kLemmas, CorpusSettings{.min_count = 1, .language = "de"},
        CorpusSettings{.min_count = 1, .language = "sv"}}) {
    const PreparedCorpus prepared = corpus_of_passages(passages, settings);
    auto token = prepared.corpus.tokens().begin();
    for (std::uint64_t number = 0; token != prepared.corpus.tokens().end(); ++number) {
      SourceSentence sentence{};
      const TokenPages& pages = prepared.sources.tokens;
      ASSERT_EQ(*token++, kSentenceStart);
      for (const std::string_view word :
           spell_out(pages, pages.start_of_sentence(number), sentence.text)) {
        ASSERT_NE(*token, kSentenceEnd) << sentence.text;
        const std::string& stored = prepared.corpus.vocabulary().token(*token++);
        if (prepared.preprocessor.tags_raw_text()) continue;
        ASSERT_EQ(letters(word), letters(stored)) << sentence.text;
      }
      ASSERT_EQ(*token++, kSentenceEnd) << sentence.text;
    }
  }
}

TEST(Citations, ServeManyThreadsInAnyOrder) {
  constexpr std::size_t kBlocks = 5;
  constexpr std::size_t kSentences = 20;
  Citations citations;
  for (std::size_t first = 0; first < kBlocks * kSentences; first += kSentences) {
    CitationBlock block;
    for (std::size_t at = first; at < first + kSentences; ++at)
      block.add(std::to_string(at / 3), at + 1);
    block.compress();
    citations.add(block);
  }
  parallel_for(2000, 4, [&](std::size_t index, int /*worker*/) {
    const std::size_t number = index * 7 % (kBlocks * kSentences);
    const auto [file, line, page] = citations.of(number);
    EXPECT_EQ(file, std::to_string(number / 3));
    EXPECT_EQ(line, number + 1);
  });
}

}  // namespace
}  // namespace pds::test
