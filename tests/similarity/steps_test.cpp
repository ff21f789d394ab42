#include <algorithm>
#include <map>
#include <set>

#include "base/random.hpp"
#include "similarity/slot_models/slot_model.hpp"
#include "similarity/steps/step.hpp"
#include "similarity/symmetric_scores.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// Finds all words equally likely, and cuts every fourth into pieces.
class CuttingModel final : public SlotModel {
 public:
  explicit CuttingModel(std::size_t words) : words_(words) {}

  void log10_weights(const Slot& /*slot*/, std::span<double> weights) const override {
    std::ranges::fill(weights, 0);
  }
  std::size_t vocabulary_size() const override { return words_; }
  void write(ContainerWriter& /*writer*/) const override {}
  bool cuts(WordId word) const override { return word % 4 == 0; }

 private:
  std::size_t words_;
};

float score_in_row(const Similarity& similarity, TargetIndex a, TargetIndex b) {
  std::vector<float> row(similarity.size());
  similarity.score_rows({&a, 1}, row);
  return row[b];
}

std::vector<Opinion> random_opinions(std::size_t targets, Random& random) {
  std::vector<Opinion> opinions;
  for (const Weighting weighting : {Weighting{3, true}, {0.5F, true}, {2}, {8, false, 0.003F}}) {
    auto scores = std::make_shared<SymmetricScores>(targets, 0);
    for (TargetIndex a = 0; a < targets; ++a) {
      for (TargetIndex b = 0; b <= a; ++b) scores->at(a, b) = static_cast<float>(random.uniform());
    }
    opinions.push_back({weighting, std::move(scores)});
  }
  return opinions;
}

/// Scores two target sets by the steps that `keys` switch on, and holds each score to the sum of
/// what the steps explain from their stored sections. Gives the names of the parts.
std::set<std::string> expect_explained_as_applied(const std::vector<std::string>& keys) {
  const Corpus corpus = random_corpus(1, {.words = 45});
  const Vocabulary& vocabulary = corpus.vocabulary();
  std::vector<TargetSet> sets = {{Pos::kNoun, {}}, {Pos::kVerb, {}}};
  SettingsReader settings({});
  for (const std::string& key : keys) settings.give(Setting::parse(key));
  const Runtime runtime;
  Random random(1);
  StepSections sections;
  std::vector<Scoring> scored;
  for (TargetSet& set : sets) {
    for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
      if (vocabulary.pos(word) == set.pos) set.words.push_back(word);
    }
    scored.push_back({corpus, set, runtime, random_opinions(set.size(), random),
                      [] { return nullptr; }, &sections});
    if (settings.has("outside.weight")) {
      scored.back().outside = {random_opinions(set.size(), random).front(),
                               [&] { return std::make_shared<CuttingModel>(vocabulary.size()); }};
    }
    for (const Step* step : all_steps()) {
      if (const Step::Apply apply = step->read(settings)) apply(scored.back());
    }
  }
  settings.finish();

  const TempDir dir;
  ContainerWriter writer(dir / "index", {"test", 1}, {});
  for (const auto& [name, bytes] : sections) writer.add(name, bytes);
  writer.commit();
  const Container index(dir / "index");
  std::set<std::string> names;
  for (const Scoring& scoring : scored) {
    for (TargetIndex a = 0; a < scoring.targets.size(); ++a) {
      for (TargetIndex b = 0; b < scoring.targets.size(); ++b) {
        PairScoring pair{scoring.targets.words[a], scoring.targets.words[b], index,
                         vocabulary.size()};
        for (const Opinion& opinion : scoring.opinions)
          pair.opinions.push_back({"sum", opinion.weighting, score_in_row(*opinion.scores, a, b)});
        if (scoring.outside) {
          const Opinion& source = scoring.outside->opinion;
          pair.outside = {"outside", source.weighting, score_in_row(*source.scores, a, b)};
        }
        for (const Step* step : all_steps()) {
          if (step->explain != nullptr) step->explain(pair);
        }
        double sum = 0;
        for (const auto& [name, value] : pair.parts) {
          sum += value;
          names.insert(name);
        }
        EXPECT_NEAR(sum, score_in_row(*scoring.scores, a, b), 1e-4);
      }
    }
  }
  return names;
}

TEST(Steps, ScoreAPairFromWhatTheyStoredAsTheyScoredItsRow) {
  // The keys that switch on each step that changes scores. The sets have 15 words.
  const std::map<std::string, std::vector<std::string>> keys_of_step = {
      {"sum", {}},
      {"outside", {"outside.weight=0.8"}},
      {"hubness", {"hubness=3", "hubness.weight=0.6"}},
      {"shared", {"shared.weight=2", "shared.neighbors=20"}}};
  std::vector<std::string> all_keys;
  for (const Step* step : all_steps()) {
    if (step->explain == nullptr) continue;
    const std::string name(step->name);
    ASSERT_TRUE(keys_of_step.contains(name)) << "give the keys of the step " << name;
    EXPECT_EQ(expect_explained_as_applied(keys_of_step.at(name)),
              (std::set<std::string>{"sum", name}));
    std::ranges::copy(keys_of_step.at(name), std::back_inserter(all_keys));
  }
  all_keys.emplace_back("shared.neighbors=4");
  EXPECT_EQ(expect_explained_as_applied(all_keys).size(), keys_of_step.size());
}

}  // namespace
}  // namespace pds::test
