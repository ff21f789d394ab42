#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "base/runtime.hpp"
#include "base/settings/settings_reader.hpp"
#include "base/stages/stage_cache.hpp"
#include "base/table.hpp"
#include "corpus/corpus.hpp"
#include "methods/code_version.hpp"
#include "similarity/similarity.hpp"

namespace pds {

class Blend;
class Evidence;
class SlotModel;
class JoinedCorpus;

/// What a method works on, and with.
struct MethodContext {
  const Corpus& corpus;
  std::span<const TargetSet> targets;
  const Runtime& runtime;
  StageCache& cache;
  /// In the build of a thesaurus, where to write the file that the method's PairScorer opens.
  std::filesystem::path part;
  /// Between how many processes the profiles are shared out; 0 if they are not.
  int shares = 0;
};

/// Work that a method takes from the cache, and that another process can therefore do ahead of it.
struct WorkAhead {
  /// The same for methods that need the same work.
  std::string identity;
  /// As Method::memory_estimate.
  std::function<std::uint64_t(const Vocabulary&, std::span<const TargetSet>)> memory_estimate;
  /// False if the cache holds it, or what is made of it.
  std::function<bool(const MethodContext&)> is_needed;
  /// Puts it into the cache.
  std::function<void(const MethodContext&)> compute;
};

/// A way to score pairs of words, with its settings fixed. It declares its keys, `window`, `seed`
/// and input files among them, by reading them from a SettingsReader when it is made, and does no
/// work until `compute`.
class Method {
 public:
  virtual ~Method() = default;

  virtual Similarities compute(const MethodContext& context) const = 0;
  /// About the bytes, beyond the corpus itself, that `compute` works in without spilling.
  virtual std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets) const = 0;
  /// About the fewest that it can work in. Tokens that lie in a scratch file count here.
  virtual std::uint64_t least_memory(const Vocabulary& vocabulary,
                                     std::span<const TargetSet> targets,
                                     std::uint64_t mapped_tokens) const {
    return mapped_tokens + memory_estimate(vocabulary, targets);
  }
  /// How many of `memory_estimate` its result goes on holding.
  virtual std::uint64_t result_bytes(const Vocabulary& vocabulary,
                                     std::span<const TargetSet> targets) const {
    return memory_estimate(vocabulary, targets);
  }
  /// Its own source file. A change to it or to what it uses puts stored results out of date.
  virtual SourcePaths sources() const = 0;
  /// Whether `compute` would find its costly stage in the cache.
  virtual bool is_cached(const MethodContext& /*context*/) const { return false; }
  /// Whether the same corpus and settings always give the same scores.
  virtual bool reproducible(const Runtime& /*runtime*/) const { return true; }
  /// Whether it takes one thread however many there are, and so may run beside other methods.
  virtual bool is_serial() const { return false; }
  /// Whether scores are probabilities, which are added to others by their logarithm.
  virtual bool gives_probabilities() const { return false; }
  /// Throws if it cannot run here, as when a pretrained model is missing.
  virtual void check() const {}
  /// Whether it reads sentences as they were written.
  virtual bool needs_sources() const { return false; }
  /// Its model of how well a word fits a sentence, if it has one.
  virtual std::shared_ptr<const SlotModel> slot_model(const MethodContext& /*context*/) const {
    return nullptr;
  }
  /// The fitting of its model, if it keeps one.
  virtual std::optional<WorkAhead> model_work() const { return std::nullopt; }
  /// One of the MethodContext::shares of its profiles, if it has any.
  virtual std::optional<WorkAhead> profile_work(int /*share*/) const { return std::nullopt; }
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
  Blend (*make)(SettingsReader& settings);
  /// What it writes to MethodContext::part, if anything, and how that is opened.
  FileKind part{};
  std::unique_ptr<PairScorer> (*open)(const StoredPart& part) = nullptr;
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
