// Whether WordNet's nouns of several words get neighbours as good as single nouns do.

#include <algorithm>

#include "corpus/terms/terms.hpp"
#include "eval/evaluation.hpp"

namespace pds {
namespace {

constexpr int kPhraseRank = 5;

class PhrasesTask final : public Task {
 public:
  using Task::Task;

  SourcePaths sources() const override { return {"eval/terms/phrases_task.cpp"}; }
  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    wordnet_ = &evaluation.wordnet(Pos::kNoun);
    evaluation.add_targets(Pos::kNoun);
  }

  /// Each term is matched with the unused single noun whose frequency is nearest to its own.
  void evaluate(const TaskInput& input, Scores& scores) const override {
    const Terms* terms = input.context.corpus.terms();
    if (terms == nullptr)
      throw Error("{} needs a corpus with 'terms: auto', or with a list of terms", name());
    const TargetSet& targets = input.targets(Pos::kNoun);
    const auto count_of = [&](TargetIndex target) {
      return static_cast<std::int64_t>(terms->vocabulary.count(targets.words[target]));
    };
    std::vector<TargetIndex> phrases;
    std::vector<TargetIndex> unused;
    for (TargetIndex target = 0; target < targets.size(); ++target) {
      if (wordnet_->has(terms->vocabulary.lemma(targets.words[target])))
        (terms->table.is_term(targets.words[target]) ? phrases : unused).push_back(target);
    }
    if (phrases.empty() || phrases.size() > unused.size())
      throw Error(
          "{}: the corpus has {} terms that WordNet knows, and {} single nouns to match them with",
          name(), phrases.size(), unused.size());
    std::vector<TargetIndex> singles;
    for (const TargetIndex phrase : phrases) {
      const auto match = std::ranges::min_element(unused, {}, [&](TargetIndex single) {
        return std::abs(count_of(single) - count_of(phrase));
      });
      singles.push_back(*match);
      unused.erase(match);
    }
    scores.measures.push_back(precision_of(phrases, "terms-P@5", targets, input));
    scores.measures.push_back(precision_of(singles, "single-P@5", targets, input));
  }

 private:
  Measure precision_of(std::span<const TargetIndex> words, const char* metric,
                       const TargetSet& targets, const TaskInput& input) const {
    Measure measure{.id = {"NOUN", name(), metric}, .items = input.context.corpus.fingerprint()};
    for (const auto& list :
         judge_neighbors(input.similarity(Pos::kNoun), input.vocabulary(), targets, words,
                         *wordnet_, kPhraseRank, input.context.runtime)) {
      const auto hits = std::ranges::count_if(
          list, [](const JudgedNeighbor& one) { return one.relation != Relation::kNone; });
      measure.values.push_back(static_cast<double>(hits) / kPhraseRank);
    }
    return measure;
  }

  const WordNet* wordnet_ = nullptr;
};

}  // namespace

std::unique_ptr<Task> make_phrases_task(const std::string& name, SettingsReader& /*settings*/) {
  return std::make_unique<PhrasesTask>(name);
}

}  // namespace pds
