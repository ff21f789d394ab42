#include "corpus/prepare/memory_plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/budget.hpp"
#include "corpus/prepare/encoder.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kSharedBytes = 32 << 20;     // The tagger, the word lists, a decompressor.
constexpr std::uint64_t kBytesPerThread = 8 << 20;   // A batch, and a chunk of tokens.
constexpr std::uint64_t kMostCachedWords = 1 << 20;  // Of all threads together.
/// Enough that the reader's look-ahead hardly distorts a projection.
constexpr std::uint64_t kProjectionBytes = 4 << 20;
/// What so many bytes of English prose give.
constexpr MemoryPlan::Load kUsualSample{6 << 20, 1 << 17, 70'000, 1 << 20};
/// Types grow as this power of the text's length (Heaps' law).
constexpr double kHeapsExponent = 0.6;
/// At the end the vocabulary is settled, pruned, sorted and stored, each from a copy.
constexpr std::uint64_t kVocabularyCopies = 5;
constexpr std::uint64_t kBytesPerType = 64;

}  // namespace

MemoryPlan::MemoryPlan(const Runtime& runtime, const InputSize& size)
    : runtime_(runtime), size_(size) {
  const std::uint64_t affordable =
      runtime.memory == 0 ? UINT64_MAX : runtime.memory / 8 / Encoder::kBytesPerCachedWord;
  cached_words_ =
      std::clamp<std::uint64_t>(std::min(kMostCachedWords, affordable) / runtime.threads,
                                Encoder::kFewestCachedWords, kMostCachedWords / 2);
  require(kSharedBytes + still_to_take({}, 1), false);
}

std::uint64_t MemoryPlan::still_to_take(const Load& load, double growth) const {
  const auto grown = [](std::uint64_t amount, double factor) {
    return static_cast<std::uint64_t>(static_cast<double>(amount) * factor);
  };
  const double type_growth = std::pow(growth, kHeapsExponent);
  const std::uint64_t vocabulary = load.types * kBytesPerType + load.type_bytes;
  const std::uint64_t uncached =
      std::min(grown(load.types, type_growth), cached_words_) - std::min(load.types, cached_words_);
  // The text exists twice while an array grows, and while the tokens are packed for the file. Past
  // a share of the limit it is spilled, but for the index of its words.
  const std::uint64_t text =
      std::min(grown(load.text_bytes, 2 * growth - 1),
               std::max(runtime_.memory / 8, grown(load.text_bytes, growth / 4)));
  return text + grown(load.document_bytes, 2 * growth - 1) +
         grown(vocabulary, (1 + kVocabularyCopies) * type_growth - 1) +
         runtime_.threads * (kBytesPerThread + uncached * Encoder::kBytesPerCachedWord);
}

void MemoryPlan::check(const Load& load, std::uint64_t read) const {
  const bool project = size_.stored != 0 && read >= std::min(size_.stored, kProjectionBytes);
  const double growth = project ? static_cast<double>(size_.stored) / static_cast<double>(read) : 1;
  require(still_to_take(load, std::max(growth, 1.0)), project && read >= kProjectionBytes);
}

void MemoryPlan::require(std::uint64_t bytes, bool is_projected) const {
  if (bytes <= spare_memory()) return;
  // The amount that the refusal names must do for all the input.
  if (!is_projected) {
    const double samples = static_cast<double>(size_.text) / kProjectionBytes;
    const double share = std::min(samples, 1.0);
    const Load usual{static_cast<std::uint64_t>(kUsualSample.text_bytes * share),
                     static_cast<std::uint64_t>(kUsualSample.document_bytes * share),
                     kUsualSample.types, kUsualSample.type_bytes};
    bytes += still_to_take(usual, std::max(samples, 1.0)) + usual.text_bytes;
  }
  // The rest may be unlike the start, and a higher limit brings larger caches.
  require_memory("preparing this corpus", bytes + bytes / 3 + runtime_.memory / 6,
                 "use fewer --threads or --no-sources");
}

}  // namespace pds
