// The tasks, made from settings as an experiment makes them.

#include "base/text.hpp"
#include "eval/evaluation.hpp"
#include "eval/pairs/vector_evaluation.hpp"
#include "methods/registry.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

SettingsReader reader_of(const SettingList& settings) {
  SettingsReader reader({});
  for (const auto& [key, value] : settings) {
    const auto values = key == "pos" ? split(value, ',') : std::vector<std::string_view>{value};
    reader.give({key, {values.begin(), values.end()}});
  }
  return reader;
}

class Tasks : public testing::Test, public Observer {
 protected:
  void note(std::string_view message) override { remarks += fmt::format("{}\n", message); }
  void warning(std::string_view message) override { note(message); }

  Evaluation load(const std::vector<std::pair<std::string, SettingList>>& entries,
                  TargetRule targets = TargetRule::kWordNet) {
    EvaluationSettings settings{.targets = targets, .wordnet_folder = folder.path()};
    for (const auto& [name, keys] : entries) {
      SettingsReader reader = reader_of(keys);
      settings.tasks.push_back(make_task(name, reader));
    }
    return {std::move(settings), *this};
  }

  static Scores evaluate(const Evaluation& evaluation, const Corpus& corpus,
                         const std::string& type, const SettingList& settings) {
    const Runtime runtime;
    StageCache cache;
    const MethodContext context{corpus, evaluation.targets(), runtime, cache};
    const auto method = make_method(type, reader_of(settings)).method;
    CorpusSettings tokens;
    tokens.format = InputFormat::kTokens;
    const Blend::Result result = method->stage(context)->take(runtime);
    return evaluation.evaluate(
        {*method, context, result.similarities, result.models, Preprocessor(tokens)});
  }

  const TempDir folder;
  const std::filesystem::path verbs = folder.write(
      "data.verb", "00000001 29 v 02 buy 0 get 0 000 | \n00000002 29 v 01 sit 0 000 | \n");
  const SettingList wordnet = {{"pos", "VERB"}, {"at", "1"}, {"examples", "zap"}};
  const SettingList pairs = {{"file", folder.write("pairs", "buy get 3\nbuy zap 1\n")},
                             {"pos", "VERB"}};
  const SettingList absent = {{"file", folder / "absent"}, {"optional", "true"}};
  std::string remarks;
};

TEST_F(Tasks, FewerTargetsThanTheSampleAreAllUsed) {
  Evaluation evaluation = load({{"mine", pairs}, {"absent", absent}, {"wordnet", wordnet}});
  const Corpus corpus = corpus_from_sentences(
      std::vector<std::string>{"a/DET buy/VERB", "a/DET get/VERB", "sit/VERB zap/VERB buy/NOUN"});
  evaluation.prepare(corpus.vocabulary(), *this);
  EXPECT_TRUE(contains(remarks, "only 3 VERB targets for a sample of 1000"));
  EXPECT_TRUE(contains(remarks, "the example 'zap' is not a target"));
  EXPECT_TRUE(contains(remarks, "in 1 of 2 pairs"));

  const Scores scores = evaluate(evaluation, corpus, "ifv", {});
  EXPECT_EQ(scores.wordnet.at(0).words, (std::vector<WordResult>{{"buy", 1, {Relation::kSynonym}},
                                                                 {"get", 1, {Relation::kSynonym}},
                                                                 {"sit", 1, {Relation::kNone}}}));
  EXPECT_EQ(scores.pairs.at(0).ranks.all, (Ranks{1, 0}));
  EXPECT_TRUE(contains(scores.not_run.at(0).remedy, "scripts/fetch-data"));
}

TEST_F(Tasks, APairWithoutATagGetsItsCommonestOfSeveral) {
  const auto file = folder.write("p", "run walk 1\ncat dog 2\ncat sit 3\nsit run 4\nrun dog 5\n");
  Evaluation evaluation =
      load({{"mine", {{"file", file}, {"pos", "NOUN,VERB"}}}}, TargetRule::kVocabulary);
  const Corpus corpus = corpus_from_sentences(std::vector<std::string>{
      "run/NOUN walk/NOUN cat/NOUN dog/NOUN", "run/VERB walk/VERB", "run/VERB walk/VERB sit/VERB"});
  evaluation.prepare(corpus.vocabulary(), *this);
  std::string rows;
  for (const PairsResult& result : evaluate(evaluation, corpus, "ifv", {}).pairs) {
    rows += fmt::format("{} {}/{};", result.ranks.pos, result.ranks.covered(),
                        result.ranks.gold.size());
  }
  EXPECT_EQ(rows, "ALL 4/5;VERB 2/2;NOUN 2/2;");
}

TEST_F(Tasks, TheFingerprintFollowsTheGoldDataAndNotTheOrderOfTypes) {
  const std::uint64_t before = load({{"wordnet", wordnet}, {"mine", pairs}}).fingerprint();
  EXPECT_EQ(load({{"mine", pairs}, {"wordnet", wordnet}}).fingerprint(), before);
  folder.write("pairs", "buy get 3\nbuy zap 2\n");
  EXPECT_NE(load({{"wordnet", wordnet}, {"mine", pairs}}).fingerprint(), before);
}

TEST_F(Tasks, RefuseWhatCannotBeScoredOrToldApart) {
  EXPECT_TRUE(contains(error_of([&] { load({{"absent", absent}}); }), "nothing to evaluate"));
  EXPECT_TRUE(contains(error_of([&] {
                         load({{"synonyms", pairs}, {"wordnet", wordnet}});
                       }),
                       "two evaluations have scores named 'synonyms'"));
  EXPECT_TRUE(contains(error_of([&] {
                         load({{"x", {{"type", "pair"}}}});
                       }),
                       "did you mean 'pairs'?"));
}

// "bank" is most like "lender", though only "shore" is seen after "river". "brink" is no word of
// the corpus, so nothing but the context can rank its candidates.
TEST_F(Tasks, RankersUseTheSimilarityTheContextOrBoth) {
  std::vector<std::string> sentences;
  for (const auto& [times, sentence] : {std::pair{30, "rich bank/NOUN lends"},
                                        {30, "rich lender/NOUN lends"},
                                        {10, "river bank/NOUN floods"},
                                        {30, "river shore/NOUN floods"}}) {
    sentences.insert(sentences.end(), times, sentence);
  }
  const Corpus corpus = corpus_from_sentences(sentences);
  const SettingList files = {
      {"type", "substitution"},
      {"sentences",
       folder.write("s",
                    "bank.n\t1\t1\trich bank lends\nbank.n\t2\t1\triver bank floods\n"
                    "brink.n\t3\t1\triver brink floods\nbrink.n\t4\t1\trich brink lends\n")},
      {"gold", folder.write("g",
                            "bank.n 1 :: lender 1;\nbank.n 2 :: shore 1;\n"
                            "brink.n 3 :: shore 1;\nbrink.n 4 :: lender 1;\n")}};
  Evaluation evaluation = load({{"lexsub", files}}, TargetRule::kVocabulary);
  evaluation.prepare(corpus.vocabulary(), *this);

  using Gaps = std::map<std::string, std::vector<double>>;
  const auto gaps_of = [&](const std::string& type) {
    Gaps gaps;
    for (const auto& result : evaluate(evaluation, corpus, type, {{"window", "1"}}).substitution) {
      gaps[result.ranker] = result.gaps;
    }
    return gaps;
  };
  EXPECT_EQ(gaps_of("ifv"), (Gaps{{"out-of-context", {1, 0.5, 0.5, 1}}}));
  EXPECT_EQ(gaps_of("pds"), (Gaps{{"out-of-context", {1, 0.5, 0.5, 1}},
                                  {"lm", {1, 1, 1, 1}},
                                  {"in-context", {1, 1, 1, 1}}}));
  EXPECT_EQ(gaps_of("pds-plus").at("lm"), (std::vector<double>{1, 1, 1, 1}));
}

TEST_F(Tasks, VectorsAreScoredWithoutACorpus) {
  const auto vectors = folder.write(
      "v.txt", "buy/VERB 1 0\nget/VERB 1 0.1\nsit_VERB 0.5 1\nrun/VERB 0 1\nbuy/NOUN 0 1\n");
  const auto file = folder.write("p", "Buy,get,3\nbuy,sit,1\nbuy,run,2\nbuy,zap,1\n");
  const auto scores = [&](std::optional<Pos> pos) {
    return evaluate_vector_file(vectors, "mine", read_word_pairs(file, pos), 100,
                                {.observer = this});
  };
  EXPECT_TRUE(contains(error_of([&] { scores(std::nullopt); }), "--pos VERB"));
  EXPECT_EQ(measures_of(scores(Pos::kVerb)).at(0).value(), 0.5);
  EXPECT_TRUE(contains(remarks, "in 3 of 4 pairs"));
}

TEST_F(Tasks, VectorsWithOddKeysAreScoredOnTheOthers) {
  const Scores scores = evaluate_vector_file(
      source_path("tests/faults/odd-keys.vec"), "mine",
      read_word_pairs(source_path("tests/faults/odd-keys.pairs")), 100, {.observer = this});
  EXPECT_EQ(measures_of(scores).at(0).value(), 1);
  EXPECT_EQ(measures_of(scores).at(0).size(), 3);
  EXPECT_TRUE(
      contains(remarks, "1 vector(s) whose key is blank, and 1 vector(s) whose key is not"));
}

}  // namespace
}  // namespace pds::test
