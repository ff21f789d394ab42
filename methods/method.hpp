#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/runtime.hpp"
#include "base/settings/settings_reader.hpp"
#include "base/store/stage_cache.hpp"
#include "baselines/embeddings.hpp"
#include "corpus/corpus.hpp"
#include "methods/code_version.hpp"
#include "similarity/similarity.hpp"

namespace pds {

struct PdsSettings;

/// What a method works on, and with.
struct MethodContext {
  const Corpus& corpus;
  std::span<const TargetSet> targets;
  const Runtime& runtime;
  StageCache& cache;
};

/// A way to score pairs of words, with its settings fixed. Each is one file in methods/
/// and one line in methods/registry.cpp. It declares its keys, `window`, `seed` and input files
/// among them, by reading them from a SettingsReader when it is made, and does no work until
/// `compute`.
class Method {
 public:
  virtual ~Method() = default;

  virtual Similarities compute(const MethodContext& context) const = 0;
  /// About the fewest bytes, beyond the corpus itself, that `compute` can work in.
  virtual std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets) const = 0;
  /// Its own source file, and its parts' sources. A change to them or to what they use puts stored
  /// results out of date.
  virtual SourcePaths sources() const = 0;
  /// Whether `compute` would find its costly stage in the cache.
  virtual bool is_cached(const MethodContext& /*context*/) const { return false; }
  /// Whether the same corpus and settings always give the same scores.
  virtual bool reproducible(const Runtime& /*runtime*/) const { return true; }

  // A thesaurus keeps what these two give, to score a pair later. For a method that has neither,
  // it calls `compute` with that pair as the only targets.

  /// Not null if the scores are equation 4 with these settings.
  virtual const PdsSettings* pds_settings() const { return nullptr; }
  /// The vectors, if the scores are their cosines.
  virtual std::optional<Embeddings> embeddings(const MethodContext& /*context*/) const {
    return std::nullopt;
  }
};

/// The widest window of any method. That of PDS is also bound by the language model's order.
inline constexpr int kMaxWindow = 100;

/// The key `window`. A method has a window if it reads this.
inline int read_window(SettingsReader& settings, int fallback, int most = kMaxWindow) {
  return settings.number("window", fallback, 1, most);
}

/// The key `seed`. A method that does not read it is run once, however many seeds there are.
inline std::uint64_t read_seed(SettingsReader& settings) {
  return settings.number<std::uint64_t>("seed", 1, 0, UINT64_MAX);
}

}  // namespace pds
