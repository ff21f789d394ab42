#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "base/runtime.hpp"
#include "base/settings/settings_reader.hpp"
#include "base/stages/code_version.hpp"
#include "base/stages/stage.hpp"
#include "base/table.hpp"
#include "corpus/corpus.hpp"
#include "similarity/similarity.hpp"

namespace pds {

class Blend;
class Embeddings;
class Evidence;
class JoinedCorpus;
class SlotModel;
struct FittedSlotModel;

/// What a method works on, and with.
struct MethodContext {
  /// While a cluster's jobs are planned it may be a guess, with a vocabulary and no tokens.
  const Corpus& corpus;
  std::span<const TargetSet> targets;
  const Runtime& runtime;
  StageCache& cache;
  /// In the build of a thesaurus, where to write the file that the method's PairScorer opens.
  std::filesystem::path part;
  /// Between how many processes the work is shared out; 0 if it is not.
  int shares = 0;
  /// Tells its tasks from those of other methods.
  std::string name{};

  MethodContext with(const Runtime& other) const {
    return {corpus, targets, other, cache, part, shares, name};
  }
};

/// A method's graph of stages for one context, whose referents must outlive it.
struct MethodStages {
  StagePointer<Similarities> scores;
  /// Its model of how well a word fits a sentence, if it has one.
  StagePointer<FittedSlotModel> model{};
};

/// The stages of a method that keeps no scores, and has no slot model.
MethodStages scores_stage(const MethodContext& context, Stage stage,
                          std::function<Similarities(const MethodContext&)> compute);

/// When the same corpus and settings give the same scores.
enum class Repeats { kAlways, kOnOneThread, kOnOneMachine };

/// A way to score pairs of words, with its settings fixed. It declares its keys, `window`, `seed`
/// and input files among them, by reading them from a SettingsReader when it is made.
struct Method {
  /// Its own source file. A change to it or to what it uses puts stored results out of date.
  SourcePaths sources;
  std::function<MethodStages(const MethodContext&)> stages;
  /// Whether scores are probabilities, which are added to others by their logarithm.
  bool gives_probabilities = false;
  /// Whether it reads sentences as they were written.
  bool needs_sources = false;
  Repeats repeats = Repeats::kAlways;
  /// If given, throws when it cannot run here, as when a pretrained model is missing.
  std::function<void()> check{};
  /// Whether it has learned from more than the corpus.
  bool saw_other_text = false;
};

/// Scores any pair of a thesaurus's words from what its method stored. Safe to share between
/// threads.
class PairScorer {
 public:
  virtual ~PairScorer() = default;

  virtual float score(WordId a, WordId b) const = 0;
  /// About the same, in a time that does not grow with the words' frequencies.
  virtual float estimate(WordId a, WordId b) const { return score(a, b); }
  /// The occurrences behind the scores, if it can name them.
  virtual const Evidence* evidence() const { return nullptr; }
  /// The vectors whose cosines are the scores, if it has such.
  virtual const Embeddings* embeddings() const { return nullptr; }
  /// Writes what it stores in another program's `format`; false if it has no such form.
  virtual bool export_to(std::string_view /*format*/, const TextSink& /*sink*/) const {
    return false;
  }
};

/// A method's stored file, and the thesaurus that it is part of, which outlives the scorer.
struct StoredPart {
  const Container& file;
  const JoinedCorpus& corpus;
  const Vocabulary& vocabulary;
  const Runtime& runtime;
};

/// A kind of method: one file in methods/, and one line in registry.cpp.
struct MethodType {
  std::string_view name;
  Method (*make)(SettingsReader& settings) = nullptr;
  /// What it writes to MethodContext::part, if anything, and how that is opened.
  FileKind part{};
  std::unique_ptr<PairScorer> (*open)(const StoredPart& part) = nullptr;
  /// In place of `make`, for one that adds up other methods and chooses its own steps.
  Blend (*make_blend)(SettingsReader& settings) = nullptr;
  /// If it follows the size of the corpus: offers the values that suit so many tokens.
  void (*offer_for_size)(SettingsReader& settings, std::uint64_t tokens) = nullptr;
};

template <class Scorer>
std::unique_ptr<PairScorer> open_scorer(const StoredPart& part) {
  return std::make_unique<Scorer>(part);
}

/// The widest window of any method. That of PDS is also bound by the language model's order.
inline constexpr int kMaxWindow = 100;

/// The key `window`. A method has a window if it reads this.
inline int read_window(SettingsReader& settings, int fallback, int most = kMaxWindow) {
  return settings.number("window", fallback, 1, most);
}

/// The key `temperature`; see Normalization.
inline double read_temperature(SettingsReader& settings) {
  return settings.number("temperature", 1.0, 0.25, 100.0);
}

/// The key `seed`. A method that does not read it is run once, however many seeds there are.
inline std::uint64_t read_seed(SettingsReader& settings) {
  return settings.number<std::uint64_t>("seed", 1, 0, UINT64_MAX);
}

}  // namespace pds
