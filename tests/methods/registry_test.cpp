#include "methods/registry.hpp"

#include <numeric>

#include "base/stages/graph.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

SettingsReader reader_of(const std::vector<std::string>& assignments) {
  std::vector<Setting> settings;
  settings.reserve(assignments.size());
  for (const auto& assignment : assignments) settings.push_back(Setting::parse(assignment));
  return SettingsReader(settings);
}

ConfiguredMethod configured(const std::string& type, const std::vector<std::string>& assignments) {
  return make_method(type, reader_of(assignments));
}

std::vector<float> all_scores(const Similarity& similarity) {
  std::vector<TargetIndex> rows(similarity.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<float> scores(rows.size() * rows.size());
  similarity.score_rows(rows, scores);
  return scores;
}

TEST(Registry, PdsDefaultsToThePapersConfiguration) {
  EXPECT_TRUE(contains(
      describe(configured("pds", {"window=3"}).settings),
      "window=3 seed=1 contexts=10000 exclude_observed=false temperature=1 model=kneser-ney "
      "lm.order=4 lm.discount=single lm.prune=berkeley"));
}

TEST(Registry, ExplainsWrongSettings) {
  const auto error = [](const std::string& type, const std::string& assignment) {
    return error_of([&] { configured(type, {assignment}); });
  };
  EXPECT_TRUE(contains(error("cbwo", "window=2"), "did you mean 'cbow'?"));
  EXPECT_TRUE(contains(error("pds", "context=5"), "did you mean 'contexts'?"));
  EXPECT_TRUE(contains(error("pds", "window=0"), "window: expected a whole number from 1 to 15"));
  EXPECT_TRUE(contains(error("pds", "contexts=-1"), "not '-1'"));
  EXPECT_TRUE(contains(error("pds", "lm.discount=double"), "lm.discount: "));
  EXPECT_TRUE(contains(error("skip", "sample=nan"), "not 'nan'"));
  EXPECT_TRUE(contains(error("cfv", "positional=true"), "unknown key 'positional'"));
  EXPECT_TRUE(contains(error("vectors", "file=/no/such/file"), "there is no file /no/such/file"));
}

TEST(Registry, FingerprintFollowsMeaningAndNotSpelling) {
  const auto of = [](const std::vector<std::string>& assignments) {
    return configured("pds", assignments).fingerprint();
  };
  EXPECT_EQ(of({}), of({"contexts=1e4", "exclude_observed=No", "lm.order=5"}));
  EXPECT_NE(of({}), of({"contexts=9999"}));
  EXPECT_NE(of({}), of({"lm.prune=none"}));
  EXPECT_NE(configured("ifv", {}).fingerprint(), configured("cfv", {}).fingerprint());
}

TEST(Registry, FingerprintFollowsTheContentsOfFiles) {
  const TempDir dir;
  const auto of = [&](std::string_view name, std::string_view contents) {
    return configured("vectors", {"file=" + dir.write(name, contents).string()}).fingerprint();
  };
  EXPECT_EQ(of("a", "x 1\n"), of("b", "x 1\n"));
  EXPECT_NE(of("a", "x 1\n"), of("a", "x 2\n"));
}

TEST(Registry, AMethodSaysWhetherItSawOtherText) {
  EXPECT_FALSE(configured("pds-plus", {}).saw_other_text);
  EXPECT_FALSE(configured("pds-plus", {"background=none"}).saw_other_text);
  EXPECT_EQ(configured("pds-plus", {"background=none"}).fingerprint(),
            configured("pds-plus", {}).fingerprint());
  EXPECT_TRUE(configured("pds-plus", {"background=auto"}).saw_other_text);
  EXPECT_TRUE(configured("pds-plus", {"background=auto", "other_text=false"}).saw_other_text);
  EXPECT_TRUE(configured("pds-plus", {"pretrained=m"}).saw_other_text);
  EXPECT_TRUE(configured("mean-vectors", {"name=m"}).saw_other_text);
  EXPECT_TRUE(configured("ifv", {"other_text=true"}).saw_other_text);
}

TEST(Registry, FingerprintFollowsTheContentsOfABackground) {
  const TempDir dir;
  const auto of = [&](const char* stored) {
    std::filesystem::copy_file(source_path(stored), dir / "thesaurus.pds",
                               std::filesystem::copy_options::overwrite_existing);
    return configured("pds-plus", {"background=" + dir.path().string()}).fingerprint();
  };
  const char* const older = "tests/stored/2/thesaurus/thesaurus.pds";
  EXPECT_EQ(of(older), of(older));
  EXPECT_NE(of(older), of("tests/stored/3/thesaurus/thesaurus.pds"));
}

TEST(Registry, CachedScoresEqualComputedOnesAndAreSharedWithParts) {
  const Corpus corpus = random_corpus(1);
  std::vector<TargetSet> targets = {{Pos::kNoun, {}}, {Pos::kVerb, {}}};
  for (auto& [pos, words] : targets) {
    for (WordId word = kFirstWord; word < corpus.vocabulary().size(); ++word) {
      if (corpus.vocabulary().pos(word) == pos) words.push_back(word);
    }
  }
  for (const std::string type : {"pds", "cbow"}) {
    const TempDir dir;
    StageCache cache(dir.path(), silent_observer());
    const Runtime runtime;
    const MethodContext context{corpus, targets, runtime, cache};
    const auto computed = configured(type, {"window=2", "seed=4"}).method->compute(context);
    EXPECT_EQ(cache.take_reused_cost().seconds, 0);

    SettingsReader whole = reader_of({"inner.seed=4"});
    const Method part = make_part(type, whole, "inner.", {{"window", "2"}});
    const auto kept = part.stages(context).scores->take(runtime);
    whole.finish();
    EXPECT_TRUE(contains(describe(whole.used()), "inner.window=2 inner.seed=4"));
    EXPECT_GT(cache.take_reused_cost().seconds, 0) << type;
    for (const int set : {0, 1}) EXPECT_EQ(all_scores(*kept[set]), all_scores(*computed[set]));
  }
}

TEST(Registry, PdsFitsItsSlotModelOnceForAnySampleAndTargets) {
  const Corpus corpus = random_corpus(2);
  const TempDir dir;
  StageCache cache(dir.path(), silent_observer());
  StageCache nowhere;
  const Runtime runtime;
  const std::vector<TargetSet> targets = {{Pos::kNone, {3, 4, 5}}, {Pos::kNone, {6, 7}}};
  for (const std::string model : {"model=kneser-ney", "model=count-ratio"}) {
    for (const std::string sample : {"contexts=20", "seed=2"}) {
      const auto method = configured("pds", {model, sample, "window=1"}).method;
      EXPECT_EQ(all_scores(*method->compute({corpus, targets, runtime, cache})[0]),
                all_scores(*method->compute({corpus, targets, runtime, nowhere})[0]));
    }
  }
  std::map<std::string, std::uint64_t> entries;
  for (const auto& usage : cache.usage()) entries[usage.stage] = usage.entries;
  EXPECT_EQ(entries, (decltype(entries){{"model", 2}, {"scores", 8}}));
}

TEST(Registry, TheSizeOfAPretrainedModelCountsTheVectorsOfItsContexts) {
  Vocabulary vocabulary;
  TargetSet nouns{Pos::kNoun, {}};
  for (int i = 0; i < 1000; ++i)
    nouns.words.push_back(vocabulary.add(fmt::format("w{}/NOUN", i), 500));
  const Corpus guess(std::move(vocabulary), {});
  const Runtime runtime;
  StageCache nowhere;
  const auto least = [&](const std::string& contexts) {
    const auto method = configured("pretrained", {"name=m", contexts}).method;
    return peak_of(*method->stage({guess, {&nouns, 1}, runtime, nowhere})).least;
  };
  EXPECT_GE(least("contexts=116") - least("contexts=16"), 1000U * 100 * 768);
}

TEST(CodeVersion, FollowsTheCodeInUseInWhateverFolder) {
  const std::string digest =
      "base/table.cpp TABLE base/table.hpp\n"
      "base/table.hpp 1\n"
      "baselines/other.cpp OTHER baselines/other.hpp lm/model.hpp\n"
      "baselines/other.hpp 2\n"
      "lm/model.cpp MODEL lm/model.hpp base/table.hpp\n"
      "lm/model.hpp HEADER\n"
      "lm/model_part.cpp PART lm/model.hpp\n"
      "lm/user.cpp USER lm/user.hpp lm/model.hpp\n"
      "lm/user.hpp 3\n"
      "methods/m.cpp OWN lm/model.hpp\n";
  const auto matters = [&](std::string_view hash) {
    std::string changed = digest;
    changed.insert(changed.find(hash), "x");
    return code_version({"methods/m."}, changed) != code_version({"methods/m."}, digest);
  };
  for (const auto* hash : {"OWN", "HEADER", "MODEL", "PART", "TABLE"})
    EXPECT_TRUE(matters(hash)) << hash;
  for (const auto* hash : {"OTHER", "USER"}) EXPECT_FALSE(matters(hash)) << hash;
  EXPECT_TRUE(contains(error_of([&] { code_version({"lm/gone."}, digest); }), "lm/gone."));
}

/// Whether a change to the file puts what these sources made out of date.
bool follows(const SourcePaths& sources, const std::string& file) {
  std::string changed = std::string("\n") + source_digest();
  const std::size_t line = changed.find('\n' + file + ' ');
  EXPECT_NE(line, std::string::npos) << file;
  changed.insert(changed.find(' ', line) + 1, "x");
  return code_version(sources, changed) != code_version(sources);
}

TEST(CodeVersion, FollowsThePythonOfAPretrainedModelAndTheBuiltInData) {
  const SourcePaths pretrained = configured("pretrained", {"name=m"}).method->sources();
  for (const char* file : {"python/pds/_fillers.py", "python/pds/_masked.py"}) {
    EXPECT_TRUE(follows(pretrained, file)) << file;
    EXPECT_FALSE(follows(configured("pds", {}).method->sources(), file)) << file;
  }
  for (const std::string file : {"ewt.tagger", "frequencies.tsv.zst", "antonyms.awk"})
    EXPECT_TRUE(follows({"corpus/languages/"}, "corpus/languages/english/" + file)) << file;
  for (const char* user : {"corpus/", "eval/relations/opposites_task.", "eval/terms/"})
    EXPECT_TRUE(follows({user}, "wordnet")) << user;
  EXPECT_TRUE(follows({"eval/terms/"}, "corpus/languages/english/frequencies.tsv.zst"));
  EXPECT_TRUE(follows(pretrained, "wordnet"));
}

TEST(CodeVersion, EachMethodFollowsItsOwnCodeAndNoOtherMethods) {
  const auto matters = [](const std::string& type, const std::string& file) {
    return follows(configured(type, {}).method->sources(), file);
  };
  const std::map<std::string, std::string> own = {{"pds", "lm/estimation/kneser_ney.cpp"},
                                                  {"cfv", "baselines/ppmi/composite_features.cpp"},
                                                  {"skip", "baselines/word2vec/word2vec_step.cpp"}};
  for (const auto& [type, own_file] : own) {
    for (const auto& [owner, file] : own) EXPECT_EQ(matters(type, file), owner == type) << file;
    EXPECT_TRUE(matters(type, "base/parallel.cpp"));
    EXPECT_FALSE(matters(type, "methods/registry.cpp"));
  }
}

}  // namespace
}  // namespace pds::test
