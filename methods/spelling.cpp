// How alike two lemmas are spelt: the cosine of their runs of 3 to 5 bytes, each weighted by its
// inverse frequency among the targets. A field's terms share their roots (ribosome, lysosome),
// which helps where a small corpus has little to say of them.

#include <cmath>
#include <map>

#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

FeatureColumns spelling_features(const Corpus& corpus, const TargetSet& targets) {
  // Of a longer word, as a gene sequence is, the beginning tells enough.
  constexpr std::size_t kMostBytes = 60;
  std::map<std::string, std::vector<SparseEntry>> holders;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    const std::string word =
        fmt::format("<{}>", corpus.vocabulary().lemma(targets.words[target]).substr(0, kMostBytes));
    for (std::size_t length = 3; length <= 5; ++length) {
      for (std::size_t at = 0; at + length <= word.size(); ++at) {
        std::vector<SparseEntry>& list = holders[word.substr(at, length)];
        if (list.empty() || list.back().index != target) list.push_back({target, 0});
      }
    }
  }
  FeatureColumns features(targets.size());
  for (auto& [run, list] : holders) {
    const double rarity = static_cast<double>(targets.size()) / static_cast<double>(list.size());
    for (SparseEntry& entry : list) entry.value = static_cast<float>(std::log(rarity));
    features.add(list);
  }
  return features;
}

Method make_spelling(SettingsReader& /*settings*/) {
  return feature_method("methods/spelling.cpp", spelling_features);
}

}  // namespace

extern const MethodType kSpellingMethod{"spelling", make_spelling, kFeaturesFile,
                                        open_scorer<FeatureScorer>};

}  // namespace pds
