#include "thesaurus/thesaurus.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <thread>

#include "baselines/imported/vector_file.hpp"
#include "lm/arpa/arpa.hpp"
#include "similarity/dense/unit_length.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

namespace fs = std::filesystem;

class BuiltThesaurus : public ::testing::Test {
 protected:
  Thesaurus of_tokens(BuildOptions options, int threads = 1) {
    std::string text;
    for (const auto& line : random_sentences(1, {.words = 45, .sentences = 600}))
      text += line + '\n';
    options.corpus = {.format = InputFormat::kTokens, .min_count = 1};
    return build(text, options, threads);
  }
  /// Two words that share their contexts, but for one each.
  Thesaurus of_prose(BuildOptions options = {}) {
    std::string text;
    for (const char* thing : {"rival", "bank", "company", "factory"}) {
      for (const char* verb : {"acquired", "bought", "sold"}) {
        text += fmt::format("The firm {0} a {1} in May.\nOur friends {0} the {1}.\n", verb, thing);
      }
      text += "Children have acquired some new skills.\nShe has not bought it.\n";
      text += "They walk to the shop.\nThe walk was long.\n";
    }
    options.corpus.min_count = 2;
    return build(text + "He purchased it.\n", options, 1);
  }
  Thesaurus build(const std::string& text, const BuildOptions& options, int threads) {
    const fs::path folder = dir / fmt::format("thesaurus {}", ++built);
    build_thesaurus({dir.write("téxt.txt", text)}, folder, options, {.threads = threads});
    return Thesaurus(folder);
  }

  TempDir dir;
  int built = 0;
};

std::string exported(const Thesaurus& thesaurus, std::string_view format = "tsv") {
  std::string text;
  thesaurus.export_to([&](std::string_view piece) { text += piece; }, format);
  return text;
}

TEST_F(BuiltThesaurus, ScoresAnUnlistedPairAsALongerListDoes) {
  const std::vector<BuildOptions> methods = {
      {.method = "pds"},
      {.method = "pds", .set = {"exclude_observed=true", "contexts=50", "temperature=3"}},
      {.method = "pds", .set = {"model=count-ratio", "window=1"}},
      {.method = "pds-plus"},
      {.method = "pds-plus", .set = {"cbow.weight=2", "cbow.dimensions=8"}},
      {.method = "ifv", .set = {"hubness=3"}},
      {.method = "cfv", .window = 1},
      {.method = "skip", .set = {"dimensions=8"}}};
  for (BuildOptions options : methods) {
    const Thesaurus whole = of_tokens(options);
    options.neighbors = 1;
    const Thesaurus cut = of_tokens(options);
    const auto entries = whole.similar("w4", 100).at(0).entries;
    ASSERT_EQ(entries.size(), 14);
    EXPECT_TRUE(std::ranges::is_sorted(entries, std::greater(), &ScoredWord::score));
    for (const auto& [word, score] : entries) {
      EXPECT_NEAR(cut.score("w4", word.token()).at(0).score, score, 1e-4 * std::abs(score) + 2e-5)
          << options.method << ' ' << word.token();
    }
  }
}

TEST_F(BuiltThesaurus, IsTheSameOnAnyNumberOfThreads) {
  EXPECT_EQ(exported(of_tokens({}, 1)), exported(of_tokens({}, 3)));
}

TEST_F(BuiltThesaurus, TakesWordsAsPeopleTypeThem) {
  const Thesaurus thesaurus = of_prose();
  for (const char* typed : {"Acquired", "acquire", "acquire/VERB", "ACQUIRES/verb"}) {
    const auto lists = thesaurus.similar(typed, 2);
    ASSERT_EQ(lists.size(), 1) << typed;
    EXPECT_EQ(lists[0].word.token(), "acquire/VERB");
    EXPECT_EQ(lists[0].word.frequency, 12);
    EXPECT_EQ(std::set({lists[0].entries[0].word.lemma, lists[0].entries[1].word.lemma}),
              std::set<std::string>({"buy", "sell"}));
  }
  EXPECT_EQ(thesaurus.similar("walk").size(), 2);
  EXPECT_EQ(thesaurus.similar("walk", 1, "noun").at(0).word.token(), "walk/NOUN");
  EXPECT_EQ(thesaurus.score("walk", "banks").at(0).a.token(), "walk/NOUN");
}

TEST_F(BuiltThesaurus, SaysWhyAWordIsUnknown) {
  const Thesaurus thesaurus = of_prose();
  const auto reason = [&](const char* word) { return error_of([&] { thesaurus.similar(word); }); };
  EXPECT_TRUE(contains(reason("purchase"), "too rare: it occurs 1 time, and an answer needs 10"));
  EXPECT_TRUE(contains(reason("aquire"), "never seen in the corpus; near spellings: acquire"));
  EXPECT_TRUE(contains(reason("the firm's"), "was never seen"));
  EXPECT_TRUE(contains(reason("bank/VERB"), "the thesaurus has bank/NOUN"));
  EXPECT_TRUE(contains(error_of([&] { thesaurus.score("buy", "bank"); }), "one part of speech"));
}

TEST_F(BuiltThesaurus, ExplainsWithSharesThatAddUpAndTheSentencesAsWritten) {
  const Thesaurus thesaurus = of_prose({.method = "pds", .set = {"lm.prune=none"}});
  const Explanation all = thesaurus.explain("acquire", "buy", 100);
  EXPECT_NEAR(std::sqrt(all.a_to_b.probability * all.b_to_a.probability),
              thesaurus.score("acquire", "buy").at(0).score, 1e-6);
  double shares = 0;
  for (const ContextEvidence& context : all.a_to_b.shared) shares += context.share;
  EXPECT_NEAR(shares, 1, 1e-9);
  EXPECT_FALSE(all.a_to_b.exclusive.empty());

  const Explanation best = thesaurus.explain("acquire", "buy", 1);
  EXPECT_TRUE(contains(best.a_to_b.shared.at(0).sentence, " acquired "));
  const ContextEvidence& own = best.a_to_b.exclusive.at(0);
  EXPECT_EQ(own.sentence, "Children have acquired some new skills.");
  EXPECT_EQ(own.file, dir / "téxt.txt");
  EXPECT_EQ(own.line, 7);
  EXPECT_EQ(own.times, 4);
}

TEST_F(BuiltThesaurus, SubstitutesFollowTheContext) {
  const Thesaurus thesaurus = of_prose();
  const auto best = [&](const char* sentence) {
    return thesaurus.substitute(sentence).entries.at(0).word.lemma;
  };
  EXPECT_EQ(best("Children have [sold] some new skills."), "acquire");
  EXPECT_EQ(best("She has not [sold] it."), "buy");
  for (const char* wrong : {"No brackets.", "[She] [sold] it.", "She [] it.", "She [sold it]."}) {
    EXPECT_THROW(thesaurus.substitute(wrong), UsageError) << wrong;
  }
}

TEST_F(BuiltThesaurus, SubstitutesComeFromBeyondTheListsAndAreInflected) {
  const Thesaurus thesaurus = of_prose({.neighbors = 1});
  EXPECT_EQ(thesaurus.substitute("Children have [sold] some new skills.").entries.at(0).inflected,
            "acquired");
  EXPECT_EQ(thesaurus.substitute("She has not [sold] it.").entries.at(0).inflected, "bought");
  std::set<std::string> forms;
  for (const ScoredWord& entry : thesaurus.substitute("[Banks] are here.", 100).entries)
    forms.insert(entry.inflected);
  for (const char* form : {"Companies", "Children", "Rivals"})
    EXPECT_TRUE(forms.contains(form)) << form;
}

TEST_F(BuiltThesaurus, InflectsAnotherLanguageAsItsCorpusDoes) {
  std::string text;
  for (const char* row :
       {"Katze\tkatze", "Katzen\tkatze", "Ente\tente", "Ente\tente", "Enten\tente"})
    text +=
        fmt::format("1\tdie\tder\tDET\t_\t_\t_\t_\t_\t_\n2\t{}\tNOUN\t_\t_\t_\t_\t_\t_\n\n", row);
  BuildOptions options{.corpus = {.format = InputFormat::kConllu, .min_count = 1}};
  options.corpus.language = "de";
  const Thesaurus thesaurus = build(text, options, 1);
  EXPECT_EQ(thesaurus.substitute("die [Katzen]").entries.at(0).inflected, "Enten");
  EXPECT_EQ(thesaurus.substitute("die [Katze]").entries.at(0).inflected, "Ente");
}

TEST_F(BuiltThesaurus, ASubstituteTakesARareFormUnlessItIsAMisprint) {
  const struct {
    const char *language, *model, *model_lemma, *lemma, *common, *rare, *wanted;
  } cases[] = {{"fr", "regardait", "regarder", "voir", "voyait", "vait", "voyait"},
               {"fr", "regardait", "regarder", "coudre", "coudrait", "cousait", "cousait"},
               {"fr", "regardait", "regarder", "devoir", "devrait", "devait", "devait"},
               {"de", "gesagt", "sagen", "rufen", "rufen", "gerufen", "gerufen"},
               {"de", "sagen", "sagen", "fangen", "gefangen", "fangen", "fangen"}};
  for (const auto& one : cases) {
    std::string text;
    const auto add = [&](const char* form, const char* lemma, int times) {
      while (times-- > 0) {
        text +=
            fmt::format("1\til\tlui\tPRON\t_\t_\t_\t_\t_\t_\n2\t{}\t{}\tVERB\t_\t_\t_\t_\t_\t_\n\n",
                        form, lemma);
      }
    };
    add(one.model, one.model_lemma, 5);
    add(one.common, one.lemma, 40);
    add(one.rare, one.lemma, 1);
    BuildOptions options{.corpus = {.format = InputFormat::kConllu, .min_count = 1}};
    options.corpus.language = one.language;
    const std::string sentence = fmt::format("il [{}]", one.model);
    EXPECT_EQ(build(text, options, 1).substitute(sentence).entries.at(0).inflected, one.wanted);
  }
}

TEST_F(BuiltThesaurus, ANeighborThatRestsOnOneRepeatedSentenceIsLeftOut) {
  std::string text;
  for (int i = 0; i < 30; ++i) {
    text += "see/X a/X video/X on/X ribosome/NOUN\nsee/X a/X video/X on/X vasectomy/NOUN\n";
    text += fmt::format("l{0}/X other{0}/NOUN r{0}/X\n", i % 15);
    if (i < 4) text += fmt::format("a{0}/X ribosome/NOUN b{0}/X\na{0}/X lysosome/NOUN b{0}/X\n", i);
  }
  const auto nearest = [&](const char* least) {
    const BuildOptions options{.corpus = {.format = InputFormat::kTokens, .min_count = 1},
                               .method = "pds",
                               .set = {least}};
    return build(text, options, 1).similar("ribosome").at(0).entries;
  };
  const auto all = nearest("min_support=0");
  EXPECT_EQ(all.at(0).word.lemma, "vasectomy");
  EXPECT_EQ(all.at(0).support, 1);
  // With too high a bar, the best supported stay.
  for (const char* least : {"min_support=3", "min_support=30"}) {
    const auto kept = nearest(least);
    ASSERT_EQ(kept.size(), 1);
    EXPECT_EQ(kept[0].word.lemma, "lysosome");
    EXPECT_EQ(kept[0].support, 4);
  }
  EXPECT_FALSE(of_prose({.method = "ifv"}).similar("buy").at(0).entries.at(0).support);
}

TEST_F(BuiltThesaurus, SaysHowToGetThePlugInsBeforeAnyWork) {
  EXPECT_TRUE(contains(error_of([&] { of_prose({.model = "some/model"}); }),
                       "pip install '.[pretrained]'"));
  EXPECT_FALSE(fs::exists(dir / "thesaurus 1"));
  EXPECT_THROW(of_prose({.method = "ifv", .model = "some/model"}), UsageError);
}

TEST_F(BuiltThesaurus, ExplainsAndSubstitutesWithAnotherSlotModel) {
  const Thesaurus thesaurus = of_prose({.method = "pds", .set = {"model=count-ratio", "window=1"}});
  const Explanation found = thesaurus.explain("acquire", "buy", 100);
  // Eight of its twelve contexts are shared equally with "buy" and "sell".
  EXPECT_NEAR(found.a_to_b.probability, 8.0 / 12 / 3, 1e-6);
  EXPECT_EQ(found.a_to_b.shared.size(), 2);
  EXPECT_EQ(found.a_to_b.exclusive.at(0).sentence, "Children have acquired some new skills.");
  EXPECT_EQ(thesaurus.substitute("She has not [sold] it.").entries.at(0).word.lemma, "buy");
  EXPECT_EQ(thesaurus.substitute("Children have [sold] some.").entries.at(0).word.lemma, "acquire");
  EXPECT_NEAR(thesaurus.substitute("Nobody [sold] anything.").entries.at(0).score, 0.5, 1e-6);
}

TEST_F(BuiltThesaurus, NoWordIsMoreLikeAWordThanItself) {
  const std::string lists = "file=" + dir.write("lists.tsv", "w1\tw4\t3\nw4\tw7\t2\n").string();
  const std::vector<BuildOptions> methods = {{.method = "pds", .set = {"exclude_observed=true"}},
                                             {.method = "pds-plus"},
                                             {.method = "cfv"},
                                             {.method = "neighbors", .set = {lists}}};
  for (const BuildOptions& options : methods) {
    const Thesaurus thesaurus = of_tokens(options);
    for (const Word& word : thesaurus.words()) {
      const double own = thesaurus.score(word.token(), word.token()).at(0).score;
      const auto nearest = thesaurus.similar(word.token(), 1).at(0).entries;
      for (const auto& entry : nearest) EXPECT_GE(own, entry.score);
      EXPECT_TRUE(own <= 1 || (options.method != "pds" && options.method != "cfv")) << own;
    }
  }
}

TEST_F(BuiltThesaurus, KeepsAnsweringWhileItIsRebuiltAndAfterItIsRemoved) {
  const Thesaurus first = of_prose();
  const fs::path folder = dir / "thesaurus 1";
  std::atomic<bool> rebuilding = true;
  std::jthread builder([&] {
    for (int i = 0; i < 12; ++i)
      build_thesaurus({dir / "téxt.txt"}, folder, {.corpus = {.min_count = 1U + i % 2}});
    rebuilding = false;
  });
  while (rebuilding) EXPECT_NO_THROW(Thesaurus(folder).explain("acquire", "buy"));
  builder.join();
  fs::remove_all(folder);
  EXPECT_TRUE(contains(first.explain("acquire", "buy").a_to_b.shared.at(0).sentence, "acquired"));
}

TEST_F(BuiltThesaurus, ABaselineSaysWhatNeedsPds) {
  const Thesaurus thesaurus = of_prose({.method = "ifv"});
  EXPECT_TRUE(contains(error_of([&] { thesaurus.explain("buy", "sell"); }), "explain needs PDS"));
  EXPECT_TRUE(contains(error_of([&] { thesaurus.substitute("[buy]"); }), "substitute needs PDS"));
  EXPECT_TRUE(contains(error_of([&] { exported(thesaurus, "arpa"); }), "has no n-gram model"));
}

TEST_F(BuiltThesaurus, HasVectorsThatFollowItsListsOnAnyThreads) {
  for (const char* method : {"pds-plus", "pds", "ifv", "cbow"}) {
    SCOPED_TRACE(method);
    const Thesaurus thesaurus = of_tokens({.method = method, .neighbors = 10});
    const std::vector<Word> words = thesaurus.words();
    const EntryVectors& vectors = thesaurus.vectors();
    const auto row = [&](std::size_t word) {
      return std::span(vectors.values).subspan(word * vectors.dimensions, vectors.dimensions);
    };
    const bool is_own = thesaurus.facts().method == "cbow";
    std::size_t kept = 0;
    for (std::size_t a = 0; a < words.size(); ++a) {
      std::vector<float> cosines;
      for (std::size_t b = 0; b < words.size(); ++b)
        cosines.push_back(a == b || (is_own && words[a].pos != words[b].pos)
                              ? -9
                              : dot(row(a), row(b)) / std::sqrt(dot(row(b), row(b))));
      const Word& nearest = words[std::ranges::max_element(cosines) - cosines.begin()];
      const auto lists = thesaurus.similar(words[a].lemma, 3, words[a].pos);
      for (const ScoredWord& listed : lists.at(0).entries)
        kept += listed.word.lemma == nearest.lemma ? 1 : 0;
      EXPECT_EQ(nearest.pos, words[a].pos);
    }
    EXPECT_GE(kept, words.size() * 9 / 10);
    EXPECT_EQ(Thesaurus(thesaurus.folder(), {.threads = 3}).vectors().values, vectors.values);
  }
  EXPECT_TRUE(contains(error_of([&] { of_tokens({.set = {"embed=10"}}); }), "export"));
}

TEST_F(BuiltThesaurus, ExportsWhatItsOwnReadersTakeBack) {
  const Thesaurus cbow = of_tokens({.method = "cbow", .set = {"dimensions=8"}});
  for (const char* format : {"word2vec", "word2vec-binary"}) {
    EXPECT_EQ(read_vector_file(dir.write("v", exported(cbow, format)), {}).size(), 45);
  }
  const Thesaurus pds = of_tokens({.method = "pds", .window = 2});
  EXPECT_EQ(read_arpa(dir.write("m", exported(pds, "arpa"))).order(), 3);
  EXPECT_EQ(std::ranges::count(exported(pds, "jsonl"), '\n'), 45);

  const std::string file = "file=" + dir.write("lists.tsv", exported(pds)).string();
  const Thesaurus imported = of_tokens({.method = "neighbors", .set = {file}});
  EXPECT_EQ(imported.similar("w4").at(0).entries.at(0).word.lemma,
            pds.similar("w4").at(0).entries.at(0).word.lemma);
}

TEST_F(BuiltThesaurus, NeedsNeitherEnglishNorTags) {
  std::string text;
  for (int i = 0; i < 3; ++i) text += "Der Bär schläft hier.\nDer Löwe schläft hier.\n";
  const Thesaurus thesaurus = build(text, {.corpus = {.tagging = false}}, 1);
  EXPECT_EQ(thesaurus.similar("BÄR").at(0).entries.at(0).word.token(), "löwe");
}

TEST_F(BuiltThesaurus, TakesGermanWordFormsFromItsTreebank) {
  SKIP_WITHOUT_SHARED();
  build_thesaurus({shared_path("data/treebank/de_pud-ud-test.conllu.zst")}, dir / "de",
                  {.corpus = {.format = InputFormat::kConllu}});
  EXPECT_EQ(Thesaurus(dir / "de").similar("Jahren").at(0).word.token(), "jahr/NOUN");
}

TEST_F(BuiltThesaurus, ListsNoWordThatSharesNothing) {
  const Thesaurus cfv = of_prose({.method = "cfv", .window = 2});
  EXPECT_EQ(cfv.similar("buy", 100).at(0).entries.size(), 2);
  EXPECT_EQ(cfv.score("buy", "walk").at(0).score, 0);

  const std::string file = "file=" + dir.write("lists.tsv", "buy\tsell\t-1\n").string();
  const Thesaurus imported = of_prose({.method = "neighbors", .set = {file, "hubness=2"}});
  EXPECT_EQ(imported.similar("buy", 100).at(0).entries.size(), 1);
}

TEST_F(BuiltThesaurus, OfTokensReadsASentenceAsItIsTyped) {
  std::string text;
  for (int i = 0; i < 3; ++i) {
    text += "sale/NOUN rise/VERB fast/ADV ./PUNCT\nsale/NOUN grow/VERB fast/ADV ./PUNCT\n";
    text += "bird/NOUN rise/VERB high/ADV ./PUNCT\nbird/NOUN fly/VERB high/ADV ./PUNCT\n";
  }
  const Thesaurus thesaurus = build(text, {.corpus = {.format = InputFormat::kTokens}}, 1);
  EXPECT_EQ(thesaurus.substitute("Sales [rose] fast.").entries.at(0).word.lemma, "grow");
  EXPECT_EQ(thesaurus.substitute("Birds [rose] high.").entries.at(0).word.lemma, "fly");
}

TEST_F(BuiltThesaurus, QuotesOnlyPartOfAnEndlessSentence) {
  std::string text;
  for (int i = 0; i < 400; ++i) text += i % 2 == 0 ? "the cat sleeps " : "the dog sleeps ";
  const Thesaurus thesaurus = build(text, {.corpus = {.tagging = false}}, 1);
  const std::string quoted = thesaurus.explain("cat", "dog").a_to_b.shared.at(0).sentence;
  EXPECT_LT(quoted.size(), 1000);
  EXPECT_TRUE(quoted.ends_with("…"));
}

TEST_F(BuiltThesaurus, ReadsASmallCorpusSeveralTimesForEmbeddings) {
  const auto passes = [&](const std::vector<std::string>& set) {
    const auto settings = of_prose({.method = "cbow", .set = set}).facts().settings;
    return std::map(settings.begin(), settings.end()).at("passes");
  };
  EXPECT_EQ(passes({"dimensions=8"}), "30");
  EXPECT_EQ(passes({"dimensions=8", "passes=2"}), "2");
}

}  // namespace
}  // namespace pds::test
