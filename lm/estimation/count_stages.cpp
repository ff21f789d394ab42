#include "lm/estimation/count_stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/io/files.hpp"
#include "base/stages/code_version.hpp"
#include "lm/estimation/memory_plan.hpp"

namespace pds {
namespace {

constexpr FileKind kCountsFile{"n-gram counts", 1};
/// A word is never divided, and the commonest has about a twentieth of the tokens.
constexpr int kMostCountShares = 24;

/// Of about equally many tokens. Those after a very common word may be empty.
std::vector<WordRange> ranges_for_shares(const Vocabulary& vocabulary, int shares) {
  const std::uint64_t total = vocabulary.total();
  std::vector<WordRange> ranges;
  std::uint64_t taken = 0;
  WordId word = 0;
  for (int share = 1; share <= shares; ++share) {
    const WordId begin = word;
    while (word < vocabulary.size() && (share == shares || taken * shares < total * share))
      taken += vocabulary.count(word++);
    ranges.push_back({begin, word});
  }
  return ranges;
}

CountedParts count_share(const Corpus& corpus, const KneserNeySettings& settings, WordRange words,
                         const Runtime& runtime) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  std::uint64_t tokens = 0;
  for (WordId word = words.begin; word < words.end; ++word) tokens += vocabulary.count(word);
  Progress progress(runtime, "counting n-grams", tokens * (settings.order - 1));
  CountedParts counted(settings.order, vocabulary.size());
  for (const WordRange planned : plan_parts(vocabulary, settings.order, runtime.threads)) {
    const WordRange part{std::max(planned.begin, words.begin), std::min(planned.end, words.end)};
    if (part.begin >= part.end) continue;
    counted.parts.push_back(count_part(corpus, part, settings, counted.tallies, runtime, progress));
  }
  return counted;
}

void save_counts(const CountedParts& counted, const std::filesystem::path& path,
                 const Provenance& provenance) {
  ContainerWriter writer(path, kCountsFile, provenance);
  writer.add("counts_of_counts", counted.tallies.counts_of_counts);
  writer.add("kept", counted.tallies.kept);
  writer.add("left_words", counted.tallies.left_words);
  std::vector<WordRange> ranges;
  for (const ContextPart& part : counted.parts) {
    for (std::size_t length = 0; length < part.ngrams.size(); ++length)
      writer.add(fmt::format("ngrams.{}.{}", ranges.size(), length), part.ngrams[length]);
    ranges.push_back(part.words);
  }
  writer.add("ranges", ranges);
  writer.commit();
}

template <class Vector>
void copy_section(const Container& file, std::string_view name, Vector& values) {
  const auto stored = file.map<typename Vector::value_type>(name);
  values.resize(stored.size());
  auto* place = reinterpret_cast<std::byte*>(values.data());
  stream_mapped(std::as_bytes(stored),
                [&](auto piece) { place = std::ranges::copy(piece, place).out; });
}

/// The cache has checked the file.
CountedParts load_counts(const std::filesystem::path& path, const Runtime& /*runtime*/) {
  const Container file(path, kCountsFile);
  CountedParts counted(0, 0);
  copy_section(file, "counts_of_counts", counted.tallies.counts_of_counts);
  copy_section(file, "kept", counted.tallies.kept);
  copy_section(file, "left_words", counted.tallies.left_words);
  for (const WordRange words : file.map<WordRange>("ranges")) {
    ContextPart part{words, std::vector<BigVector<TalliedNgram>>(counted.tallies.kept.size())};
    for (std::size_t length = 0; length < part.ngrams.size(); ++length)
      copy_section(file, fmt::format("ngrams.{}.{}", counted.parts.size(), length),
                   part.ngrams[length]);
    counted.parts.push_back(std::move(part));
  }
  return counted;
}

}  // namespace

std::vector<StagePointer<CountedParts>> count_stages(const Corpus& corpus,
                                                     const KneserNeySettings& settings, int shares,
                                                     StageCache& cache) {
  if (shares < 2 || settings.order < 2) return {};
  settings.check();
  shares = std::min(shares, kMostCountShares);
  const std::uint64_t bytes = forecast_counting_share(corpus.vocabulary(), settings, shares);
  const std::uint64_t code = code_version({"lm/estimation/"});
  std::vector<StagePointer<CountedParts>> stages;
  for (const WordRange words : ranges_for_shares(corpus.vocabulary(), shares)) {
    const std::string description =
        fmt::format("{} share={} shares={}", settings.to_string(), stages.size(), shares);
    stages.push_back(
        make_stage<CountedParts>({.task = fmt::format("counts/{}", stages.size()),
                                  .size = {{bytes, 0}},
                                  .cache = &cache,
                                  .key = {"counts", {description, corpus.fingerprint()}, code}},
                                 {[&corpus, settings, words](const Runtime& runtime) {
                                    return count_share(corpus, settings, words, runtime);
                                  },
                                  save_counts, load_counts}));
  }
  return stages;
}

LanguageModel estimate_in_shares(const Corpus& corpus, const KneserNeySettings& settings,
                                 int shares, StageCache& cache, const Runtime& runtime) {
  const auto stages = count_stages(corpus, settings, shares, cache);
  if (stages.empty()) return estimate_kneser_ney(corpus, settings, runtime);
  CountedParts counted(settings.order, corpus.vocabulary().size());
  for (const auto& stage : stages) counted.append(stage->take(runtime));
  return estimate_from_counts(corpus, settings, std::move(counted), runtime);
}

}  // namespace pds
