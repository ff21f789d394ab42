#pragma once

#include <algorithm>
#include <map>

#include "eval/task.hpp"
#include "eval/wordnet/wordnet.hpp"

namespace pds {

/// Which words of a part of speech are compared with each other.
enum class TargetRule {
  kWordNet,     ///< Those that WordNet has, as in the paper; all, for a tag that it does not cover.
  kVocabulary,  ///< All. Word-pair evaluations then need no WordNet.
};

struct EvaluationSettings {
  std::vector<ConfiguredTask> tasks;
  TargetRule targets = TargetRule::kWordNet;
  std::filesystem::path wordnet_folder = default_wordnet_folder();
  /// A file of the Open Multilingual Wordnet, whose words replace the English ones; or empty.
  std::filesystem::path multilingual_wordnet{};
  /// Draws samples. All cells of an experiment share it, so that they can be compared by word.
  std::uint64_t seed = 1;
};

/// The tasks of an experiment, and the targets that they share.
class Evaluation {
 public:
  /// Reads and checks the gold standards, which needs no corpus.
  Evaluation(EvaluationSettings settings, Observer& observer);

  /// Identifies the settings and the contents of the files, wherever they lie.
  std::uint64_t fingerprint() const { return fingerprint_; }
  bool needs_sources() const {
    return std::ranges::any_of(settings_.tasks,
                               [](const auto& entry) { return entry.task->needs_sources(); });
  }
  /// The code behind the scores.
  SourcePaths sources() const;

  /// That of the corpus. Call it before `prepare`.
  void use_language(const Language& language, Observer& observer);
  /// Chooses the targets; throws if the vocabulary has too few. Call it before those below.
  void prepare(const Vocabulary& vocabulary, Observer& observer);
  /// What to ask each method for.
  std::span<const TargetSet> targets() const { return targets_; }
  Scores evaluate(const TaskInput& input) const;

  // For tasks, as they load.

  std::uint64_t seed() const { return settings_.seed; }
  /// Give it all the gold data that the scores depend on: stored results are current only while
  /// the fingerprint stays the same.
  void add_to_fingerprint(std::string_view gold);
  /// The words of this part of speech become targets.
  void add_targets(Pos pos);
  /// Read once, with the `instance_links` of the first call.
  const WordNet& wordnet(Pos pos, bool instance_links = false);

 private:
  bool needs_wordnet(Pos pos) const;
  void translate_wordnets(Observer& observer);

  EvaluationSettings settings_;
  std::vector<SkippedEvaluation> not_run_;
  std::uint64_t fingerprint_;
  std::map<Pos, WordNet> wordnets_;
  std::vector<TargetSet> targets_;
};

}  // namespace pds
