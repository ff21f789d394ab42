// Lexical substitution: ranking the candidates that could replace a word in its sentence.

#include <algorithm>
#include <cmath>

#include "base/fingerprint.hpp"
#include "corpus/spelling.hpp"
#include "eval/evaluation.hpp"
#include "eval/lexical_substitution.hpp"
#include "methods/blend.hpp"
#include "methods/substitution.hpp"

namespace pds {
namespace {

using CandidateScores = std::vector<std::optional<double>>;

class OutOfContextRanker final : public ContextRanker {
 public:
  OutOfContextRanker(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                     const Similarities& similarities)
      : vocabulary_(vocabulary), targets_(targets), similarities_(similarities) {}

  CandidateScores score(const WordInContext& word,
                        std::span<const std::string> candidates) const override {
    const auto set = std::ranges::find(targets_, word.pos, &TargetSet::pos);
    const Similarity& similarity = *similarities_[set - targets_.begin()];
    const auto target_of = [&](const std::string& lemma) -> std::optional<TargetIndex> {
      const auto id = vocabulary_.find(make_token(lemma, word.pos));
      const auto target = id ? set->index_of(*id) : std::nullopt;
      return target && similarity.covers(*target) ? target : std::nullopt;
    };
    CandidateScores scores(candidates.size());
    const auto a = target_of(word.lemma);
    if (!a) return scores;
    std::vector<float> row(similarity.size());
    similarity.score_rows({&*a, 1}, row);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (const auto b = target_of(candidates[i]); b && b != a) scores[i] = row[*b];
    }
    return scores;
  }

 private:
  const Vocabulary& vocabulary_;
  std::span<const TargetSet> targets_;
  const Similarities& similarities_;
};

class LanguageModelRanker final : public ContextRanker {
 public:
  LanguageModelRanker(const SlotModel& model, const Vocabulary& vocabulary,
                      const Preprocessor& preprocessor)
      : model_(model), vocabulary_(vocabulary), preprocessor_(preprocessor) {}

  CandidateScores score(const WordInContext& word,
                        std::span<const std::string> candidates) const override {
    std::string sentence;
    std::size_t begin = 0;
    for (std::size_t i = 0; i < word.tokens.size(); ++i) {
      if (i == word.index) begin = sentence.size();
      sentence += word.tokens[i] + ' ';
    }
    const SentenceSlot slot(sentence, begin, begin + word.tokens[word.index].size(), preprocessor_,
                            vocabulary_);
    std::vector<std::size_t> known;
    std::vector<WordId> fillers;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const auto b = vocabulary_.find(make_token(candidates[i], word.pos));
      if (!b || candidates[i] == word.lemma) continue;
      known.push_back(i);
      fillers.push_back(*b);
    }
    const std::vector<double> fits = slot.log_fits(model_, fillers);
    CandidateScores scores(candidates.size());
    for (std::size_t i = 0; i < known.size(); ++i) scores[known[i]] = fits[i];
    return scores;
  }

 private:
  const SlotModel& model_;
  const Vocabulary& vocabulary_;
  const Preprocessor& preprocessor_;
};

class InContextRanker final : public ContextRanker {
 public:
  /// `needs_logarithm` if `likeness` gives equation 4 itself.
  InContextRanker(const Vocabulary& vocabulary, const ContextRanker& likeness, bool needs_logarithm,
                  const ContextRanker& fit)
      : vocabulary_(vocabulary), likeness_(likeness), scale_{1, needs_logarithm}, fit_(fit) {}

  CandidateScores score(const WordInContext& word,
                        std::span<const std::string> candidates) const override {
    CandidateScores scores = likeness_.score(word, candidates);
    CandidateScores fits = fit_.score(word, candidates);
    // Of a word that is not a target, only the context tells anything.
    if (std::ranges::none_of(scores, &std::optional<double>::has_value)) return fits;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!scores[i]) continue;
      const WordId b = *vocabulary_.find(make_token(candidates[i], word.pos));
      scores[i] = substitute_score(scale_(static_cast<float>(*scores[i])), fits[i].value_or(0),
                                   vocabulary_.count(b));
    }
    return scores;
  }

 private:
  const Vocabulary& vocabulary_;
  const ContextRanker& likeness_;
  Weighting scale_;
  const ContextRanker& fit_;
};

class SubstitutionTask final : public Task {
 public:
  SubstitutionTask(const std::string& name, SettingsReader& settings) : Task(name) {
    const bool optional = settings.flag("optional", false);
    files_.sentences = settings.file("sentences", optional);
    files_.gold = settings.file("gold", optional);
    settings.allow("pool");
    if (settings.has("pool")) files_.pool = {settings.file("pool", optional)};
    files_.encoding = settings.text("encoding", files_.encoding);
  }

  SourcePaths sources() const override { return {"eval/tasks/substitution_task."}; }

  void load(Evaluation& evaluation, Observer& /*observer*/) override {
    set_ = read_substitution_set(files_);
    for (const auto& [id, word, candidates, votes] : set_.instances) {
      std::string text = fmt::format("{} {}", id, word.index);
      for (const std::string& token : word.tokens) text += " " + token;
      for (std::size_t i = 0; i < votes.size(); ++i) {
        text += fmt::format("\t{} {}", candidates[i], votes[i]);
      }
      instances_ = fingerprint(text, instances_);
      evaluation.add_targets(word.pos);
    }
    evaluation.add_to_fingerprint(std::to_string(instances_));
  }

  /// Every method has the ranker "out-of-context", its similarity alone. One built on PDS also has
  /// "in-context", as `pds substitute` ranks, and "lm", p(b|c) alone.
  void evaluate(const TaskInput& input, Scores& scores) const override {
    const Corpus& corpus = input.context.corpus;
    const Runtime& runtime = input.context.runtime;
    const auto add = [&](std::string_view ranker_name, const ContextRanker& ranker) {
      std::vector<double> gaps = evaluate_substitution(ranker, set_.instances, runtime);
      for (double& gap : gaps) gap = std::round(gap * 1e4) / 1e4;
      scores.substitution.push_back(
          {name(), std::string(ranker_name), instances_, set_.left_out, std::move(gaps)});
    };
    const OutOfContextRanker likeness(corpus.vocabulary(), input.context.targets,
                                      input.similarities);
    add("out-of-context", likeness);

    const Blend::Term& term = input.method.terms().front();
    const auto model = term.method->slot_model(input.context);
    if (!model) return;
    const LanguageModelRanker fit(*model, corpus.vocabulary(), input.preprocessor);
    add("lm", fit);
    add(kInContextRanker,
        InContextRanker(corpus.vocabulary(), likeness, !term.weighting.logarithm, fit));
  }

 private:
  SubstitutionFiles files_;
  SubstitutionSet set_;
  /// The fingerprint of the instances and their candidates.
  std::uint64_t instances_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_substitution_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<SubstitutionTask>(name, settings);
}

}  // namespace pds
