#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus/corpus.hpp"
#include "eval/lexical_substitution.hpp"
#include "eval/targets.hpp"
#include "eval/word_pairs.hpp"
#include "eval/wordnet.hpp"
#include "experiments/results/results.hpp"

namespace pds {

struct WordNetEvaluation {
  std::vector<Pos> pos = {Pos::kVerb, Pos::kNoun};
  std::size_t sample = 1000;
  std::vector<int> at = {1, 5, 10};
  Split split = Split::kTest;
  bool instance_links = false;
  /// Words ("acquire" or "acquire/VERB") whose neighbours the report shows. If there are none,
  /// it shows sampled words from across the frequency range.
  std::vector<std::string> examples;
};

struct PairsEvaluation {
  /// The task's name in the results. "verbsim" is shown beside the paper's Table 1.
  std::string name;
  std::filesystem::path file;
  /// Not needed if the file gives parts of speech, or the corpus has no tags.
  std::optional<Pos> pos;
  int top = 100;
  /// If the file is absent, the evaluation shows as not run, and is no error.
  bool optional = false;
};

struct SubstitutionEvaluation {
  /// The task's name in the results.
  std::string name;
  SubstitutionFiles files;
  bool optional = false;
};

/// Which words of a part of speech are compared with each other.
enum class TargetRule {
  kWordNet,     ///< Those that WordNet has, as in the paper; all, for a tag that it does not cover.
  kVocabulary,  ///< All. Word-pair evaluations then need no WordNet.
};

struct EvaluationSettings {
  std::optional<WordNetEvaluation> wordnet;
  std::vector<PairsEvaluation> pairs;
  /// Their parts of speech join the targets.
  std::vector<SubstitutionEvaluation> substitution;
  TargetRule targets = TargetRule::kWordNet;
  std::filesystem::path wordnet_folder = default_wordnet_folder();
  /// Draws the sample. All cells of an experiment share it, so that they can be compared by word.
  std::uint64_t seed = 1;
};

/// The gold standards, read and checked before there is a corpus.
class GoldData {
 public:
  explicit GoldData(EvaluationSettings settings, Observer& observer = silent_observer());

  /// Identifies the settings and the contents of the files, wherever they lie.
  std::uint64_t fingerprint() const { return fingerprint_; }
  const std::vector<SkippedEvaluation>& not_run() const { return not_run_; }

 private:
  friend class Evaluator;
  struct PairSet {
    PairsEvaluation settings;
    std::vector<WordPair> pairs;
  };
  struct SubstitutionTask {
    std::string name;
    SubstitutionSet set;
    std::uint64_t fingerprint;
  };

  /// Throws if a file is absent, unless the task is optional.
  bool is_there(const std::string& task, const std::filesystem::path& file, bool optional);
  void load_pairs(const PairsEvaluation& evaluation, Observer& observer);
  void load_substitution(const SubstitutionEvaluation& evaluation);
  void add_part_of_speech(Pos pos);
  void load_wordnet(Pos pos);

  EvaluationSettings settings_;
  std::vector<Pos> parts_of_speech_;
  std::map<Pos, WordNet> wordnets_;
  std::vector<PairSet> pair_sets_;
  std::vector<SubstitutionTask> substitution_tasks_;
  std::vector<SkippedEvaluation> not_run_;
  std::uint64_t fingerprint_ = 0;
};

/// Scores any number of methods on one vocabulary. It keeps references to its arguments.
class Evaluator {
 public:
  /// Warns of a short sample and notes each pair file's coverage; throws if there is nothing to
  /// evaluate on.
  Evaluator(const GoldData& gold, const Vocabulary& vocabulary, const Runtime& runtime);

  /// What to ask each method for.
  std::span<const TargetSet> targets() const { return targets_; }
  /// The WordNet and word-pair evaluations.
  Scores evaluate(const Similarities& similarities, const Runtime& runtime) const;

  bool needs_rankers() const { return !gold_.substitution_tasks_.empty(); }
  /// Adds one of a method's rankers to its `scores`, for each lexical substitution evaluation.
  void evaluate_ranker(const std::string& name, const ContextRanker& ranker, const Runtime& runtime,
                       Scores& scores) const;

 private:
  /// The sampled words of one of `targets_`, followed by the examples.
  struct Sample {
    std::size_t target_set;
    std::size_t sampled;
    std::vector<TargetIndex> words;
    std::vector<GoldSets> gold;
  };

  void add_sample(std::size_t target_set, Observer& observer);
  void check_examples(Observer& observer) const;
  WordNetResult evaluate_sample(const Sample& sample, const Similarity& similarity,
                                const Runtime& runtime) const;

  const GoldData& gold_;
  const Vocabulary& vocabulary_;
  std::vector<TargetSet> targets_;
  std::vector<Sample> samples_;
};

CorpusFacts corpus_facts(const Corpus& corpus);

}  // namespace pds
