#include "thesaurus/store/upgrade.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "corpus/store/corpus_file.hpp"
#include "methods/pds_plus.hpp"
#include "methods/registry.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

class RecomputingScorer final : public PairScorer {
 public:
  RecomputingScorer(const StoredThesaurus& thesaurus, const std::string& term)
      : runtime_(thesaurus.runtime()), corpus_(load_corpus(thesaurus.corpus().file(), runtime_)) {
    const ThesaurusFacts& facts = thesaurus.index().manifest().facts;
    SettingsReader settings({});
    for (const auto& [key, value] : facts.settings) settings.give({key, {value}, {}});
    blend_ = make_method(facts.method, settings).method;
    const auto found = std::ranges::find(blend_->terms(), term, &Blend::Term::name);
    thesaurus.index().file().require(found != blend_->terms().end(), "a term is not the method's");
    method_ = &found->method;
  }

  float score(WordId a, WordId b) const override {
    const TargetSet pair = TargetSet::of_pair(corpus_.vocabulary(), a, b);
    StageCache nowhere;
    return score_of_pair(
        *method_->stages({corpus_, {&pair, 1}, runtime_, nowhere}).scores->take(runtime_).front());
  }

 private:
  Runtime runtime_;
  Corpus corpus_;
  std::unique_ptr<Blend> blend_;
  const Method* method_;
};

/// Without the defaults that a pretrained model had while its opinion was part of the sum.
SettingList without_former_defaults(const ThesaurusFacts& facts) {
  SettingList settings = facts.settings;
  if (std::ranges::count(settings, "scratch.weight", &SettingList::value_type::first) == 0)
    return settings;
  const SettingList former = {{"scratch.weight", default_by_size(facts.tokens, 0.1, 0.4)},
                              {"cut.share", default_by_size(facts.tokens, 0.5, 0)},
                              {"hubness.weight", default_by_size(facts.tokens, 0.3, 0.8)}};
  for (const auto& setting : former) std::erase(settings, setting);
  return settings;
}

}  // namespace

// In a pair with a word that the model cuts, a share of the model's opinion, which comes first,
// gave way to the others. Such a word has a level: how much higher those scored near neighbours.
void add_cut_words(PairScoring& pair) {
  struct Weights {
    float share;
    float of_others;
  };
  const auto [of_a, of_b] = pair.stored<float>("cut.levels");
  if (of_a.empty()) return;
  const float level = std::fmax(of_a[0], of_b[0]);
  if (std::isnan(level)) return;
  const auto [share, of_others] = pair.index.read_value<Weights>("cut.weights");
  double others = 0;
  for (std::size_t i = 1; i < pair.opinions.size(); ++i) others += pair.parts[i].second;
  const float gain = share * (static_cast<float>(others) / of_others - level -
                              static_cast<float>(pair.parts[0].second));
  if (gain != 0) pair.parts.emplace(pair.parts.begin() + std::ssize(pair.opinions), "cut", gain);
}

std::string why_no_confidence(const Container& index, const ThesaurusFacts& facts) {
  if (facts.method == kPdsPlus && !index.has("neighbors.confidence"))
    return "an earlier release of pds made it; build it again with --method pds-plus";
  return why_no_confidence(facts.method, without_former_defaults(facts), facts.tokens);
}

std::unique_ptr<PairScorer> scorer_from_corpus(const StoredThesaurus& thesaurus,
                                               const StoredTerm& term) {
  return std::make_unique<RecomputingScorer>(thesaurus, term.name);
}

std::vector<TopicVector> topics_from_corpus(const StoredThesaurus& thesaurus) {
  return topic_vectors(load_corpus(thesaurus.corpus().file(), thesaurus.runtime()),
                       thesaurus.runtime());
}

}  // namespace pds
