#include "corpus/prepare/memory_plan.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "corpus/prepare/encoder.hpp"

namespace pds {
namespace {

constexpr std::uint64_t kSharedBytes = 48 << 20;     // The tagger and the word lists.
constexpr std::uint64_t kBytesPerThread = 24 << 20;  // A batch, and a chunk of tokens.
constexpr std::uint64_t kBytesPerType = 200;
constexpr std::uint64_t kMostCachedWords = 1 << 20;  // Of all threads together.
/// Enough that the reader's look-ahead hardly distorts a projection.
constexpr std::uint64_t kSampleBytes = 4 << 20;
/// Types grow as this power of the text's length (Heaps' law).
constexpr double kHeapsExponent = 0.6;

}  // namespace

MemoryPlan::MemoryPlan(const Runtime& runtime) : limit_(runtime.memory), threads_(runtime.threads) {
  if (limit_ != 0) fixed_bytes_ = resident_memory() + kSharedBytes + threads_ * kBytesPerThread;
}

std::size_t MemoryPlan::cached_words(std::uint64_t limit) const {
  const std::uint64_t affordable = limit / 8 / Encoder::kBytesPerCachedWord;
  const std::uint64_t all = limit == 0 ? kMostCachedWords : std::min(kMostCachedWords, affordable);
  return std::clamp<std::uint64_t>(all / threads_, Encoder::kFewestCachedWords,
                                   kMostCachedWords / 2);
}

std::uint64_t MemoryPlan::cache_bytes(std::uint64_t limit) const {
  return threads_ * cached_words(limit) * Encoder::kBytesPerCachedWord;
}

void MemoryPlan::check(Load load, std::uint64_t read, std::uint64_t total) const {
  if (limit_ == 0) return;
  const bool project = total != 0 && read >= std::min(total, kSampleBytes);
  const double growth = project ? static_cast<double>(total) / static_cast<double>(read) : 1;
  const std::uint64_t bytes =
      fixed_bytes_ + std::llround(static_cast<double>(load.text_bytes) * growth +
                                  static_cast<double>(load.types * kBytesPerType) *
                                      std::pow(growth, kHeapsExponent));
  if (bytes + cache_bytes(limit_) <= limit_) return;
  const std::uint64_t safe = bytes / 4 * 5;  // The rest of the input may be unlike its start.
  throw Error(
      "preparing this corpus needs {} {}, and --memory allows {}; allow more, or use fewer "
      "--threads (build and corpus prepare also save some with --no-sources)",
      project ? "about" : "at least", format_bytes(safe + cache_bytes(safe)), format_bytes(limit_));
}

}  // namespace pds
