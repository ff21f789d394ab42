// Lexical substitution: ranking the words that could replace a word in its sentence.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fingerprint.hpp"
#include "base/parallel.hpp"
#include "corpus/spelling.hpp"
#include "eval/evaluation.hpp"
#include "eval/substitution/lexical_substitution.hpp"
#include "methods/substitution.hpp"
#include "similarity/dense/highest.hpp"
#include "similarity/neighbors.hpp"
#include "similarity/steps/outside.hpp"

namespace pds {
namespace {

using CandidateScores = std::vector<std::optional<double>>;

Slot slot_of(const WordInContext& word, const TaskInput& input) {
  WrittenSlot text{"", word.tokens[word.index], ""};
  for (std::size_t i = 0; i < word.tokens.size(); ++i) {
    if (i < word.index) text.left += word.tokens[i] + ' ';
    if (i > word.index) text.right += ' ' + word.tokens[i];
  }
  return encode_slot(text, input.preprocessor, input.vocabulary());
}

/// The nearest of each target, for the parts of speech where a pretrained model is gated.
using StandIns = std::map<Pos, std::vector<std::vector<Neighbor>>>;

/// One method's view of one instance.
class Substituter {
 public:
  Substituter(const TaskInput& input, std::span<const SlotModel* const> models,
              const SubstitutionInstance& instance, const Slot& slot, const StandIns& stand_ins)
      : vocabulary_(input.vocabulary()),
        models_(models),
        instance_(instance),
        slot_(slot),
        targets_(input.targets(instance.word.pos)),
        similarity_(input.similarity(instance.word.pos)),
        to_logarithm_{1, !input.method.terms().front().weighting.logarithm},
        word_(target_of(instance.word.lemma)) {
    if (word_) {
      row_.resize(similarity_.size());
      similarity_.score_rows({&*word_, 1}, row_);
    }
    if (const auto lists = stand_ins.find(targets_.pos); lists != stand_ins.end())
      gate_ = gate_with(lists->second);
    for (std::size_t i = 0; i < instance.candidates.size(); ++i) {
      const auto id = vocabulary_.find(make_token(instance.candidates[i], instance.word.pos));
      if (!id || instance.candidates[i] == instance.word.lemma) continue;
      known_.push_back(i);
      known_ids_.push_back(*id);
    }
  }

  /// By similarity alone.
  CandidateScores out_of_context() const {
    CandidateScores scores(instance_.candidates.size());
    for (const std::size_t i : known_) {
      if (const auto b = target_of(instance_.candidates[i]); b && word_) scores[i] = row_[*b];
    }
    return scores;
  }

  /// By p(b|c) alone.
  CandidateScores by_model() const {
    return of_known(log_probabilities(*models_[0], slot_, known_ids_, vocabulary_));
  }

  CandidateScores in_context() const {
    CandidateScores scores = out_of_context();
    // Of a word that is not a target, only the context tells anything.
    if (std::ranges::none_of(scores, &std::optional<double>::has_value)) return by_model();
    const CandidateScores fits =
        of_known(fits_in_slot(models_, slot_, known_ids_, vocabulary_, gate_));
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (scores[i])
        scores[i] = to_logarithm_(static_cast<float>(*scores[i])) + fits[i].value_or(0);
    }
    return scores;
  }

  /// Whether the word that `pds substitute` puts first, out of all targets, is one that people
  /// gave. Without a slot model that is the nearest neighbour.
  bool first_is_right() const {
    if (!word_) return false;
    std::vector<WordId> words = targets_.words;
    std::vector<float> scores = row_;
    words.erase(words.begin() + *word_);
    scores.erase(scores.begin() + *word_);
    if (words.empty()) return false;
    std::vector<WordId> nearest;
    for (const std::size_t b : places_of_highest(scores, kShortlist)) nearest.push_back(words[b]);
    const auto likeness = [&](WordId b) { return to_logarithm_(row_[*targets_.index_of(b)]); };
    const WordId best =
        models_.empty()
            ? nearest.front()
            : rank_substitutes(words, fits_in_slot(models_, slot_, words, vocabulary_, gate_),
                               nearest, likeness, 1)
                  .front()
                  .word;
    const auto given = std::ranges::find(instance_.candidates, vocabulary_.lemma(best));
    return given != instance_.candidates.end() &&
           instance_.votes[given - instance_.candidates.begin()] > 0;
  }

 private:
  SlotGate gate_with(std::span<const std::vector<Neighbor>> lists) const {
    const std::shared_ptr<const OutsideView> outside = similarity_.outside();
    return {word_ ? outside->word(*word_).trust : 1,
            [this, outside](WordId word) {
              const auto b = targets_.index_of(word);
              return b ? outside->word(*b).trust : 1;
            },
            [this, lists](WordId word) {
              std::vector<WordId> nearest;
              for (const Neighbor& neighbor : lists[*targets_.index_of(word)]) {
                if (neighbor.target != word_ && nearest.size() < SlotGate::kStandIns)
                  nearest.push_back(targets_.words[neighbor.target]);
              }
              return nearest;
            }};
  }

  std::optional<TargetIndex> target_of(const std::string& lemma) const {
    const auto id = vocabulary_.find(make_token(lemma, targets_.pos));
    const auto target = id ? targets_.index_of(*id) : std::nullopt;
    return target && similarity_.covers(*target) ? target : std::nullopt;
  }

  CandidateScores of_known(std::span<const double> values) const {
    CandidateScores scores(instance_.candidates.size());
    for (std::size_t i = 0; i < known_.size(); ++i) scores[known_[i]] = values[i];
    return scores;
  }

  const Vocabulary& vocabulary_;
  std::span<const SlotModel* const> models_;
  const SubstitutionInstance& instance_;
  const Slot& slot_;
  const TargetSet& targets_;
  const Similarity& similarity_;
  Weighting to_logarithm_;
  std::optional<TargetIndex> word_;
  SlotGate gate_;
  /// Its similarity to each target.
  std::vector<float> row_;
  /// The candidates that are in the vocabulary: their places, and their ids.
  std::vector<std::size_t> known_;
  std::vector<WordId> known_ids_;
};

class SubstitutionTask final : public Task {
 public:
  SubstitutionTask(const std::string& name, SettingsReader& settings) : Task(name) {
    const bool optional = settings.flag("optional", false);
    files_.sentences = settings.file("sentences", optional);
    files_.gold = settings.file("gold", optional);
    if (settings.allow("pool")) files_.pool = {settings.file("pool", optional)};
    files_.encoding = settings.text("encoding", files_.encoding);
    files_.shared_gold = settings.flag("shared_gold", false);
    generates_ = settings.flag("generate", false);
  }

  std::vector<std::string> score_names() const override { return {name(), generated_name()}; }
  SourcePaths sources() const override { return {"eval/substitution/substitution_task.cpp"}; }
  std::string describe() const override { return generates_ ? generated_name() : name(); }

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

  /// Every method has the ranker "out-of-context". One built on PDS also has "lm" and "in-context".
  void evaluate(const TaskInput& input, Scores& scores) const override {
    const Runtime& runtime = input.context.runtime;
    std::vector<Slot> slots;
    for (const SubstitutionInstance& instance : set_.instances)
      slots.push_back(slot_of(instance.word, input));
    std::vector<const SlotModel*> models;
    for (const SlotModelSource& model : input.models) {
      models.push_back(model().get());
      models.back()->read_ahead(slots, runtime);
    }
    StandIns stand_ins;
    for (const SubstitutionInstance& instance : set_.instances) {
      const Similarity& similarity = input.similarity(instance.word.pos);
      if (models.size() > 1 && similarity.outside() && !stand_ins.contains(instance.word.pos))
        stand_ins[instance.word.pos] =
            nearest_neighbors(similarity, SlotGate::kStandIns + 1, runtime);
    }

    const std::vector<double> zeros(slots.size());
    std::vector<SubstitutionResult> results;
    for (const std::string_view ranker : {{"out-of-context"}, {"lm"}, kInContextRanker}) {
      results.push_back({name(), std::string(ranker), instances_, set_.left_out, zeros});
    }
    results.resize(models.empty() ? 1 : 3);
    Measure firsts{{"ALL", generated_name(), "P@1"}, instances_, zeros};
    Progress progress(runtime, "ranking substitutes", slots.size());
    parallel_for(slots.size(), runtime.threads, [&](std::size_t i, int /*worker*/) {
      const Substituter one(input, models, set_.instances[i], slots[i], stand_ins);
      const auto gap = [&](const CandidateScores& ranking) {
        return std::round(1e4 * generalized_average_precision(set_.instances[i].votes, ranking)) /
               1e4;
      };
      results[0].gaps[i] = gap(one.out_of_context());
      if (!models.empty()) {
        results[1].gaps[i] = gap(one.by_model());
        results[2].gaps[i] = gap(one.in_context());
      }
      if (generates_) firsts.values[i] = one.first_is_right() ? 1 : 0;
      progress.advance();
    });
    std::ranges::move(results, std::back_inserter(scores.substitution));
    if (generates_) scores.measures.push_back(std::move(firsts));
  }

 private:
  std::string generated_name() const { return name() + "-generated"; }

  SubstitutionFiles files_;
  /// Whether substitutes are also to be found with no candidates given.
  bool generates_;
  SubstitutionSet set_;
  /// The fingerprint of the instances and their candidates.
  std::uint64_t instances_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_substitution_task(const std::string& name, SettingsReader& settings) {
  return std::make_unique<SubstitutionTask>(name, settings);
}

}  // namespace pds
