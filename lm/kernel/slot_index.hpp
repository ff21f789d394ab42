#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "base/runtime.hpp"
#include "base/store/container.hpp"
#include "lm/ngram/language_model.hpp"

namespace pds {

inline constexpr FileKind kSlotIndexKind{"slot index", 1};

/// What the slot kernel needs beside the trie. Every stored n-gram x = (w1..wm) has two weights:
///
///     rho(w) = P(w)
///     rho(x) = P(wm | w1..wm-1) / (backoff(w1..wm-1) * P(wm | w2..wm-1))
///     phi(x) = rho(x) * backoff(x)
///
/// p(b|c) is proportional to the product of phi(x) over the stored n-grams x that cover the slot
/// when b fills it, except that an n-gram that ends on the window's last word gives rho(x).
///
/// The trie extends an n-gram to the right. For the shortest n-grams the index also lists the
/// extensions to the left. Copies share the data.
class SlotIndex {
 public:
  /// An n-gram that starts with a filler.
  struct Extension {
    WordId filler;
    NodeId node;
    float log10_phi;
  };

  /// Enough for sums over many contexts, which share the search for longer n-grams.
  static constexpr int kForSums = 2;
  /// Faster for contexts that come one at a time.
  static constexpr int kForSingleContexts = 3;

  /// Lists the extensions of up to `extended_length` words, at least 2.
  SlotIndex(const LanguageModel& model, int extended_length, const Runtime& runtime);

  /// By node, for n-grams of 2 words or more.
  std::span<const float> log10_rho(int length) const { return levels_[length].log10_rho; }
  bool has_extensions(int length) const { return !levels_[length].extension_starts.empty(); }
  /// The n-grams of `length` words that end in the n-gram `suffix`, by rising filler.
  std::span<const Extension> extensions(int length, NodeId suffix) const {
    const Level& level = levels_[length];
    const NodeId start = level.extension_starts[suffix];
    return level.extensions.subspan(start, level.extension_starts[suffix + 1] - start);
  }
  std::uint64_t bytes() const;

  void save(const std::filesystem::path& path, std::uint64_t model_fingerprint) const;
  /// Maps an index that was saved for `model`, after checking every checksum.
  SlotIndex(const Container& container, const LanguageModel& model, int threads);

 private:
  struct Level {
    std::span<const float> log10_rho;
    std::span<const NodeId> extension_starts;
    std::span<const Extension> extensions;
  };

  std::vector<Level> levels_;  ///< By length; the first two are empty.
  std::shared_ptr<const void> owner_;
};

/// The index for single contexts of the model stored at `model_path`. A large model's is kept in
/// the file "`model_path`.slots", which is made on first use and again when it does not match.
SlotIndex stored_slot_index(const LanguageModel& model, const std::filesystem::path& model_path,
                            const Runtime& runtime);

}  // namespace pds
