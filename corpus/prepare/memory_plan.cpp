#include "corpus/prepare/memory_plan.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "corpus/prepare/encoder.hpp"
#include "corpus/vocabulary_growth.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kSharedBytes = 32 << 20;     // The tagger, the word lists, a decompressor.
constexpr std::uint64_t kBytesPerThread = 8 << 20;   // A batch, and a chunk of tokens.
constexpr std::uint64_t kMostCachedWords = 1 << 20;  // Of all threads together.
/// Enough that the reader's look-ahead hardly distorts a projection.
constexpr std::uint64_t kProjectionBytes = 4 << 20;
/// What so many bytes of English prose give.
constexpr MemoryPlan::Load kUsualSample{6 << 20, 1 << 17, 70'000, 1 << 20};
/// At the end the vocabulary is settled, pruned, sorted and stored, each from a copy.
constexpr std::uint64_t kVocabularyCopies = 5;
constexpr std::uint64_t kBytesPerType = 64;

}  // namespace

MemoryPlan::MemoryPlan(const Runtime& runtime, const InputSize& size)
    : runtime_(runtime), size_(size) {
  const std::uint64_t affordable =
      runtime.memory == 0 ? UINT64_MAX : runtime.memory / 8 / BatchEncoder::kBytesPerCachedWord;
  cached_words_ =
      std::clamp<std::uint64_t>(std::min(kMostCachedWords, affordable) / runtime.threads,
                                BatchEncoder::kFewestCachedWords, kMostCachedWords / 2);
  require(kSharedBytes + still_to_take({}, 1), false);
}

std::uint64_t MemoryPlan::still_to_take(const Load& load, double growth) const {
  const auto grown = [](std::uint64_t amount, double factor) {
    return static_cast<std::uint64_t>(static_cast<double>(amount) * factor);
  };
  const double type_growth = expected_words(growth) / expected_words(1);
  const std::uint64_t vocabulary = load.types * kBytesPerType + load.type_bytes;
  const std::uint64_t uncached =
      std::min(grown(load.types, type_growth), cached_words_) - std::min(load.types, cached_words_);
  // The text can be spilled, but for the index of its words.
  const std::uint64_t text = grown(load.text_bytes, growth / 4);
  return text + grown(load.document_bytes, 2 * growth - 1) +
         grown(vocabulary, (1 + kVocabularyCopies) * type_growth - 1) +
         runtime_.threads * (kBytesPerThread + uncached * BatchEncoder::kBytesPerCachedWord);
}

void MemoryPlan::check(const Load& load, std::uint64_t read) const {
  const bool project = size_.stored != 0 && read >= std::min(size_.stored, kProjectionBytes);
  const double growth = project ? static_cast<double>(size_.stored) / static_cast<double>(read) : 1;
  require(still_to_take(load, std::max(growth, 1.0)), project && read >= kProjectionBytes);
}

void MemoryPlan::require(std::uint64_t bytes, bool is_projected) const {
  // The amount that a refusal names must do for all the input, whose rest may be unlike its start.
  if (bytes > spare_memory()) {
    const double samples = static_cast<double>(size_.text) / kProjectionBytes;
    if (!is_projected) bytes += still_to_take(kUsualSample, std::max(samples, 1.0));
    bytes += bytes / 4;
  }
  require_memory("preparing this corpus", bytes,
                 runtime_.threads > 1 ? "use fewer --threads or less text" : "use less text");
}

}  // namespace pds
