#include "thesaurus/store/upgrade.hpp"

#include <algorithm>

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

}  // namespace

std::string why_no_confidence(const Container& index, const ThesaurusFacts& facts) {
  if (facts.method == kPdsPlus && !index.has("neighbors.confidence"))
    return "an earlier release of pds made it; build it again with --method pds-plus";
  return why_no_confidence(facts.method, facts.settings, facts.tokens);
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
