#include "lm/arpa/arpa.hpp"

#include <fmt/format.h>

#include <map>

#include "base/budget.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "lm/estimation/kneser_ney.hpp"
#include "lm/ngram/batch_scoring.hpp"
#include "lm/ngram/scoring.hpp"
#include "lm/ngram/sentence_scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

const std::string kClean =
    "\\data\\\nngram 1=5\nngram 2=3\nngram 3=1\n"
    "\n\\1-grams:\n-2\t<unk>\t0\n-99\t<s>\t-0.5\n-1\t</s>\t0\n-0.5\ta\t-0.25\n-0.75\tb\t0.125\n"
    "\n\\2-grams:\n-0.25\t<s> a\t-1.5\n-0.375\ta b\t-99\n-0.625\tb <unk>\t0\n"
    "\n\\3-grams:\n-0.125\t<s> a b\n"
    "\n\\end\\\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_TRUE(contains(text, from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

LanguageModel imported(std::string_view text, const Runtime& runtime = {}) {
  return read_arpa(TempDir().write("model.arpa", text), runtime);
}

std::string exported(const LanguageModel& model, int threads = 1) {
  std::string text;
  write_arpa(model, [&](std::string_view piece) { text += piece; }, {.threads = threads});
  return text;
}

SentenceScore score_of(const LanguageModel& model, const std::string& sentence) {
  return score_sentences(model, std::span(&sentence, 1)).front();
}

TEST(Arpa, ScoresAsWorkedOutOnPaper) {
  const LanguageModel model = imported(kClean);
  EXPECT_EQ(score_of(model, "a b").log10_probability, -0.25 - 0.125 + (-99 + 0.125 - 1));
  EXPECT_EQ(score_of(model, "<s> a b </s>").log10_probability, -100.25);
  EXPECT_EQ(score_of(model, "<s> </s>").log10_probability, -0.5 - 1);
  EXPECT_EQ(score_of(model, " ").tokens, 0);
  const SentenceScore score = score_of(model, "b zebra");
  EXPECT_EQ(score.log10_probability, (-0.5 - 0.75) - 0.625 - 1);
  EXPECT_EQ(score.tokens, 3);
  EXPECT_EQ(score.unknown, 1);
}

TEST(Arpa, ReadsEveryVariantAsTheCleanFile) {
  const std::vector<std::string> variants = {
      kClean,
      "\n\n# Input file: x\nMade by some toolkit\n" + kClean + "\n# done\n",
      "\xEF\xBB\xBF" + replaced(kClean, "\n", "\r\n"),
      replaced(kClean, "\n\n", "\n"),
      replaced(kClean, "\n", " \n\n"),
      replaced(kClean, "\t", "  "),
      replaced(kClean, "\t0\n", "\n"),
      replaced(kClean, "\t0\n", "\t1e-60\n"),
      replaced(kClean, "\t0.125", "\t+1.25E-1"),
      replaced(kClean, "<s> a b\n", "<s> a b\t-0.7\n"),
      replaced(kClean, "<unk>", "<UNK>"),
      replaced(kClean, "-99", "-inf"),
      replaced(kClean, "ngram 2=3", "NGRAM  2 =   3"),
      replaced(kClean, "\\end\\\n", "\\END\\"),
      replaced(kClean, "-0.5\ta\t-0.25\n-0.75\tb\t0.125\n", "-0.75\tb\t0.125\n-0.5\ta\t-0.25\n"),
      replaced(kClean, "-0.25\t<s> a\t-1.5\n-0.375\ta b\t-99\n",
               "-0.375\ta b\t-99\n-0.25\t<s> a\t-1.5\n"),
  };
  for (const std::string& text : variants) EXPECT_EQ(exported(imported(text)), kClean) << text;
}

TEST(Arpa, IgnoresTheProbabilityOfTheSentenceStart) {
  EXPECT_EQ(score_of(imported(replaced(kClean, "-99\t<s>", "0\t<s>")), "a b").log10_probability,
            -100.25);
}

TEST(Arpa, KeepsTheBackoffsBelowAnEmptyTopOrder) {
  const std::string emptied = replaced(replaced(kClean, "3=1", "3=0"), "-0.125\t<s> a b\n", "");
  for (const std::string& text : {emptied, replaced(emptied, "\\3-grams:\n", "")}) {
    const LanguageModel model = imported(text);
    EXPECT_EQ(exported(model), emptied);
    EXPECT_EQ(score_of(model, "a b").log10_probability, -0.25 + (-1.5 - 0.375) + (-99 + 0.125 - 1));
  }
}

TEST(Arpa, SuppliesAMissingUnknownWordAndSaysSo) {
  struct Warnings : Observer {
    void warning(std::string_view message) override { text += message; }
    std::string text;
  } warnings;
  const std::string text =
      "\\data\\\nngram 1=3\n\n\\1-grams:\n0\t<s>\n-1\t</s>\n-2\ta\n\n\\end\\\n";
  const LanguageModel model = imported(text, {.observer = &warnings});
  EXPECT_TRUE(contains(warnings.text, "has no <unk>"));
  EXPECT_EQ(score_of(model, "zebra a").log10_probability, -103);
  EXPECT_EQ(exported(model), text);
}

TEST(Arpa, OnlySpacesAndTabsSeparateFields) {
  const LanguageModel model = read_arpa(source_path("tests/faults/vertical-tab.arpa"));
  EXPECT_EQ(model.vocabulary().size(), 5);
  EXPECT_TRUE(model.vocabulary().find("a\vb") && model.vocabulary().find("c\fd"));
  for (const std::string word : {"\f", "b\v", "\u00a0", "b\u2028"}) {
    const std::string text = replaced(replaced(kClean, " b", " " + word), "\tb", "\t" + word);
    EXPECT_EQ(exported(imported(text)), text);
  }
}

TEST(Arpa, AQueryGetsTheWordInNfc) {
  const std::string both = read_file(source_path("tests/faults/two-normal-forms.arpa"));
  const LanguageModel model = imported(replaced(both, "-0.7\tcaf\u00e9", "-2\tcaf\u00e9"));
  EXPECT_EQ(imported(both).vocabulary().size(), 5);
  EXPECT_TRUE(model.vocabulary().find("cafe\u0301"));
  EXPECT_NEAR(score_of(model, "caf\u00e9").log10_probability, -2.7, 1e-6);
  const std::string decomposed = replaced(replaced(kClean, " b", " e\u0301"), "\tb", "\te\u0301");
  EXPECT_EQ(score_of(imported(decomposed), "a \u00e9").log10_probability, -100.25);
}

TEST(Arpa, NamesTheLineAndTheCauseOfAFault) {
  std::string deep = "\\data\\\n";
  for (int length = 1; length <= 17; ++length) deep += fmt::format("ngram {}=1\n", length);
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"", "is not an ARPA file"},
      {"some text\n", "is not an ARPA file"},
      {kClean.substr(0, kClean.find("\\end")), "cut short"},
      {read_file(source_path("tests/faults/irstlm.arpa")), ":1: this is IRSTLM's iARPA format"},
      {"qARPA 3 256 256 256\n" + kClean, "qARPA format, not ARPA; convert the model that it was"},
      {"\niARPA\r\n" + kClean, "IRSTLM's 'compile-lm"},
      {kClean + kClean, ":22: there is text after"},
      {deep, ":18: the model's order is above the limit of 16"},
      {replaced(kClean, "2=3", "2=2"),
       ":18: the header announces 2 2-grams, but the section that ends here has 3"},
      {replaced(kClean, "2=3", "2=4000000000"), "announces 4000000000 2-grams"},
      {replaced(kClean, "2=3", "2=99999999999999999999"), ":3: the number of 2-grams must be"},
      {replaced(kClean, "2=3", "2=-3"), "limit of 4000000000"},
      {replaced(kClean, "ngram 2=3\n", ""), ":3: expected 'ngram 2=COUNT'"},
      {replaced(kClean, "ngram 3=1\n", ""), "expected \\end\\ here"},
      {replaced(kClean, "\\2-grams", "\\3-grams"), ":13: expected \\2-grams: here"},
      {replaced(kClean, "\tb\t", "\ta\t"), ":11: an earlier line has the same n-gram"},
      {replaced(kClean, "b <unk>", "a b"), ":16: an earlier line"},
      {replaced(kClean, "b <unk>", "b c"), ":16: 'c' is not among the 1-grams"},
      {replaced(kClean, "<s> a b", "<s> a"), ":19: expected a log10 probability, a 3-gram"},
      {replaced(kClean, "-0.375", "-0,375"), ":15: '-0,375' is not a log10 probability"},
      {replaced(kClean, "-0.375", "0.375"), "at most 0"},
      {replaced(kClean, "-0.375", "nan"), "'nan' is not a log10 probability"},
      {replaced(kClean, "-1.5", "inf"), "'inf' is not a log10 back-off"},
  };
  for (const auto& fault : faults) {
    EXPECT_TRUE(contains(error_of([&] { imported(fault.first); }), fault.second));
  }
  within_budget({.memory = 8ULL << 30}, [] {
    EXPECT_TRUE(contains(error_of([] { imported(replaced(kClean, "2=3", "2=1000000000")); }),
                         "does not fit in memory, and the limit is 8.0 GB"));
  });
}

/// Random n-grams with random values, most of which lack their prefix or their suffix.
struct RaggedModel {
  static constexpr std::size_t kOrder = 5;
  using Words = std::vector<std::string>;
  const Words words = {"<unk>", "a", "b", "c", "</s>", "<s>"};
  std::map<Words, std::pair<double, double>> values;
  std::string text = "\\data\\\n";

  explicit RaggedModel(Random& random) {
    std::string body;
    for (std::size_t length = 1; length <= kOrder; ++length) {
      body += fmt::format("\\{}-grams:\n", length);
      const std::size_t shorter = values.size();
      for (std::size_t draw = 0; draw < (length == 1 ? words.size() : length * length * length);
           ++draw) {
        Words ngram(length);
        for (std::string& word : ngram) word = words[length == 1 ? draw : random.below(4)];
        const std::pair drawn(-3 * random.uniform(), 2 * random.uniform() - 1.5);
        if (!values.emplace(ngram, drawn).second) continue;
        body += fmt::format("{}", drawn.first);
        for (const std::string& word : ngram) body += " " + word;
        body += fmt::format(" {}\n", drawn.second);
      }
      text += fmt::format("ngram {}={}\n", length, values.size() - shorter);
    }
    text += body + "\\end\\\n";
  }

  double log10_probability(const Words& ngram) const {
    if (values.contains(ngram)) return values.at(ngram).first;
    const auto context = values.find({ngram.begin(), ngram.end() - 1});
    return (context != values.end() ? context->second.second : 0) +
           log10_probability({ngram.begin() + 1, ngram.end()});
  }
};

TEST(Arpa, FillsInMissingPrefixesAndSuffixesWithoutChangingAScore) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const RaggedModel plain(random);
    const LanguageModel model = imported(plain.text, {.threads = 2});
    EXPECT_GT(model.ngram_count(), plain.values.size());
    EXPECT_EQ(std::ranges::count(exported(model), '\n'),
              plain.values.size() + 3 * RaggedModel::kOrder + 3);

    RaggedModel::Words window;
    std::vector<WordId> tokens;
    std::vector<float> scores;
    WordScorer scorer(model);
    while (tokens.size() < 600) {
      if (window.size() == RaggedModel::kOrder) window.erase(window.begin());
      window.push_back(plain.words[random.below(4)]);
      tokens.push_back(*model.vocabulary().find(window.back()));
      scores.push_back(scorer.score(tokens.back()));
      ASSERT_NEAR(scores.back(), plain.log10_probability(window), 2e-6);
      for (std::size_t length = 2; length <= window.size(); ++length) {
        if (model.find(std::span(tokens).last(length)) == kNoNode) continue;
        ASSERT_NE(model.find(std::span(tokens).last(length - 1)), kNoNode);
      }
    }
    std::vector<float> batched(tokens.size());
    score_tokens(model, tokens, batched);
    EXPECT_EQ(batched, scores);
  }
}

TEST(Arpa, ExportAndImportLoseNothing) {
  const Corpus corpus = random_corpus(2, {.words = 300, .sentences = 6000});
  const LanguageModel trained = estimate_kneser_ney(corpus, {});
  const std::string text = exported(trained, 3);
  EXPECT_TRUE(text == exported(trained, 1));
  const LanguageModel model = imported(text, {.threads = 2});
  EXPECT_EQ(model.ngram_count(), trained.ngram_count());
  const auto sentences = random_sentences(3, {.words = 310});
  const auto expected = score_sentences(trained, sentences);
  TextScorer scorer(StoredModel(model), 2);
  // Long enough for the scorer to move from the model's own pages to its copy.
  for (std::uint64_t tokens = 0, rounds = 0; tokens < model.bytes() / 8 || rounds < 2; ++rounds) {
    const auto scores = scorer.score(sentences);
    for (std::size_t index = 0; index < sentences.size(); ++index) {
      ASSERT_EQ(scores[index].log10_probability, expected[index].log10_probability) << rounds;
      tokens += scores[index].tokens;
    }
  }
}

TEST(Arpa, ScoresAsKenLmDoes) {
  SKIP_WITHOUT_SHARED();
  const LanguageModel model = read_arpa(shared_path("reference/tiny.3.arpa"));
  const std::string table = read_file(shared_path("reference/tiny.scores.tsv"));
  const auto rows = split(trim(table), '\n');
  ASSERT_GT(rows.size(), 20);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const auto cells = split(row, '\t');
    EXPECT_NEAR(score_of(model, std::string(cells[0])).log10_probability,
                *parse_number<double>(cells[1]), 1e-4)
        << row;
  }
}

}  // namespace
}  // namespace pds::test
