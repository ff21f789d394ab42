#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"
#include "base/text.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/terms/finding.hpp"
#include "corpus/terms/joined_corpus.hpp"
#include "corpus/terms/variants.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// Seeded sentences as a stored corpus, and a list of overlapping runs of their words.
class RandomTerms : public ::testing::TestWithParam<int> {
 protected:
  RandomTerms() {
    const auto sentences = random_sentences(GetParam(), {.words = 12, .sentences = 500});
    const std::vector files = {dir.write("text", fmt::format("{}\n", fmt::join(sentences, "\n")))};
    save_corpus(prepare_corpus(files, {.format = InputFormat::kTokens, .min_count = 1}),
                dir / "corpus");
    plain.emplace(load_corpus(dir / "corpus"));
    Random random(GetParam());
    std::set<std::string> keys;
    while (keys.size() < 40) {
      const Span span{static_cast<Position>(random.below(plain->tokens().size() - 4)),
                      static_cast<std::uint32_t>(2 + random.below(3))};
      if (spelling(span).find('<') == std::string::npos) keys.insert(spelling(span));
    }
    list.assign(keys.begin(), keys.end());
  }

  std::string spelling(Span span) const {
    std::vector<std::string_view> lemmas;
    for (const WordId word : plain->tokens().subspan(span.start, span.length))
      lemmas.push_back(plain->vocabulary().lemma(word));
    return fmt::format("{}", fmt::join(lemmas, " "));
  }
  Corpus joined() const {
    return join_terms(*plain, find_listed_terms(*plain, list, Preprocessor(), {}), kEnough);
  }

  static constexpr std::uint64_t kEnough = 5;
  TempDir dir;
  std::optional<Corpus> plain;
  std::vector<std::string> list;
};
INSTANTIATE_TEST_SUITE_P(Seeds, RandomTerms, ::testing::Values(1, 2));

TEST_P(RandomTerms, OccurWhereAPlainSearchFindsThem) {
  std::map<std::string, std::vector<Span>> expected;
  for (Position at = 0; at < plain->tokens().size(); ++at) {
    for (std::uint32_t length = 2; length <= 4 && at + length <= plain->tokens().size(); ++length)
      expected[spelling({at, length})].push_back({at, length});
  }
  const Corpus corpus = joined();
  const Terms& terms = *corpus.terms();
  ASSERT_EQ(std::set(terms.table.keys.begin(), terms.table.keys.end()),
            std::set(list.begin(), list.end()));
  for (std::size_t term = 0; term < list.size(); ++term) {
    const std::vector<Span>& spans = expected[terms.table.keys[term]];
    EXPECT_TRUE(terms.occurrences[term] == spans) << terms.table.keys[term];
    EXPECT_EQ(terms.vocabulary.count(terms.table.first + term), spans.size());
  }
}

TEST_P(RandomTerms, AreJoinedWithoutLosingTextOrWords) {
  const Corpus corpus = joined();
  const Terms& terms = *corpus.terms();
  ASSERT_GT(terms.joins.size(), 100);
  Position next = 0;
  for (Position at = 0; at < corpus.tokens().size(); ++at) {
    const Span span = plain_span(terms.joins, at);
    ASSERT_EQ(span.start, std::exchange(next, span.start + span.length));
    const WordId token = corpus.tokens()[at];
    ASSERT_EQ(spelling(span), phrase_key(corpus.vocabulary().lemma(token)));
  }
  EXPECT_EQ(next, plain->tokens().size());
  for (WordId word = kFirstWord; word < terms.table.first; ++word) {
    EXPECT_GE(corpus.vocabulary().count(word),
              std::min(kEnough, plain->vocabulary().count(word) / 3));
  }
}

TEST_P(RandomTerms, GiveTheSameSlotsFromTheStoredPlainText) {
  const Corpus corpus = joined();
  const Terms& terms = *corpus.terms();
  const StoredCorpus stored(Container(dir / "corpus", kCorpusFile), {});
  const JoinedCorpus read(stored, terms.joins);
  for (Position at = 0, sentence = 0; at < corpus.tokens().size(); ++at) {
    if (corpus.tokens()[at] == kSentenceStart) {
      ASSERT_EQ(stored.tokens().start_of_sentence(sentence++), read.span_of(at).start);
    }
    if (corpus.tokens()[at] < kFirstWord) continue;
    const Slot expected = corpus.slot(at);
    const Slot slot = read.slot(at);
    ASSERT_EQ(slot.sentence, expected.sentence);
    ASSERT_EQ(std::tie(slot.begin, slot.end, slot.position),
              std::tie(expected.begin, expected.end, expected.position));
  }
  EXPECT_EQ(stored.tokens().start_of_sentence(plain->sentence_count()), plain->tokens().size());

  // An occurrence that lost to another term is still one token of its own slot.
  const auto text_of = [&](const Slot& slot) {
    std::string text;
    for (const WordId token : slot.sentence)
      text += phrase_key(terms.vocabulary.lemma(token)) + ' ';
    return text;
  };
  for (WordId term = terms.table.first; term < terms.vocabulary.size(); ++term) {
    for (const Span span : terms.occurrences[term - terms.table.first]) {
      const Slot slot = read.slot_around(span, term);
      ASSERT_EQ(slot.sentence[slot.begin], term);
      ASSERT_EQ(text_of(slot), text_of(plain->slot(span.start)));
      const auto join = std::ranges::find(terms.joins, span, &Join::plain);
      ASSERT_EQ(slot.position,
                join == terms.joins.end() ? std::nullopt : std::optional(join->joined));
    }
  }
}

// Over two of the finder's tasks, and with a count at which it passes over rare pairs of words.
TEST(FoundTerms, AreThePlantedOnesAtAnyThreadCount) {
  const std::map<std::string, std::string> planted = {
      {"red blood cell", "red/ADJ blood/NOUN cell/NOUN"},
      {"balance of trade", "balance/NOUN of/ADP trade/NOUN"},
      {"t helper", "t/NOUN -/PUNCT helper/NOUN"}};
  Random random(1);
  std::vector<std::string> sentences;
  std::map<std::string, std::size_t> counts;
  for (int i = 0; i < 5000; ++i) {
    std::string phrase = fmt::format("a{}/ADJ n{}/NOUN", random.below(9), random.below(9));
    if (random.below(20) == 0) {
      const auto& [key, tokens] = *std::next(planted.begin(), random.below(planted.size()));
      phrase = tokens;
      ++counts[key];
    }
    sentences.push_back(fmt::format("the/DET {} be/VERB", phrase));
  }
  const Corpus corpus = corpus_from_sentences(sentences);
  const std::vector<Phrase> terms = find_terms(corpus, 30, {.threads = 1});
  const std::vector<Phrase> again = find_terms(corpus, 30, {.threads = 3});
  ASSERT_EQ(terms.size(), again.size());
  std::map<std::string, std::size_t> found;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    found[terms[i].key] = terms[i].occurrences.size();
    EXPECT_TRUE(terms[i].occurrences == again[i].occurrences);
  }
  // Chance brings each adjective and noun together over thirty times, but that makes no term.
  EXPECT_EQ(found, counts);
}

TEST(TermList, IsReadAsPeopleSaveIt) {
  const TempDir dir;
  const std::vector<std::string> expected = {"red blood cell", "T-cell", "+ strand"};
  for (const char* text :
       {"red blood cell\nT-cell\n\nt cell\n+ strand",
        "\xef\xbb\xbfTerms\r\nred\u00a0blood  cell\r\nT-cell\r\n'+ strand\r\n",
        "Glossary;;\n;;\nid;TERM;note\n1;red blood cell;a, b\n2;T-cell;\n3;;x\n4;+ strand;\n",
        "term,note\n\"red blood\ncell\",a\nT-cell,\"b\"\"\"\n+ strand,\n"}) {
    EXPECT_EQ(read_term_list(dir.write("list", text)), expected) << text;
  }
  EXPECT_EQ(read_term_list(dir.write("list", "bail\nfine\nlien\nparole\nterm\nwrit\n")).size(), 6);
  EXPECT_TRUE(contains(error_of([&] { read_term_list(dir.write("list", "a,b\nc,d\n")); }),
                       "list:1: no row at the top names the column 'term'"));
  EXPECT_TRUE(contains(error_of([&] { read_term_list(dir.write("list.XLSX", "PK")); }),
                       "save its sheet as 'CSV UTF-8'"));
  EXPECT_TRUE(
      contains(error_of([&] { read_term_list(dir.write("list", "\n")); }), "there are no terms"));
}

TEST(TermVariants, AreSpellingsAndInitials) {
  EXPECT_EQ(variant_key("Tumour-cell", language_of("en")),
            variant_key("tumor cell", language_of("en")));
  EXPECT_EQ(variant_key("haemo globin", language_of("en")),
            variant_key("hemoglobin", language_of("en")));
  EXPECT_NE(variant_key("four", language_of("en")), variant_key("for", language_of("en")));
  EXPECT_TRUE(abbreviates("atp", "adenosine triphosphate"));
  EXPECT_TRUE(abbreviates("bp", "balance of payments"));
  EXPECT_FALSE(abbreviates("rbc", "white blood cell"));
  EXPECT_FALSE(abbreviates("rb", "red blood cell"));
}

TEST(Antonyms, ComeFromWordNet) {
  EXPECT_EQ(english().antonymy("increase", "decrease", Pos::kVerb), Antonymy::kDirect);
  EXPECT_EQ(english().antonymy("huge", "tiny", Pos::kAdj), Antonymy::kIndirect);
  EXPECT_EQ(english().antonymy("huge", "large", Pos::kAdj), Antonymy::kNone);
  EXPECT_EQ(english().antonymy("car", "automobile", Pos::kNoun), Antonymy::kNone);
}

}  // namespace
}  // namespace pds::test
