#include "thesaurus/builder/corpus_guess.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pds {
namespace {

double bytes_per_token(InputFormat format) {
  // In the order of InputFormat: text, tokens, conllu, vertical, rcv1. The rest count as text.
  constexpr double kBytes[] = {5, 9, 60, 16, 13};
  const auto index = static_cast<std::size_t>(format);
  return kBytes[index < std::size(kBytes) ? index : 0];
}

double guess_tokens(std::span<const std::filesystem::path> files, const CorpusSettings& settings) {
  constexpr double kCompression = 3.3;
  constexpr std::string_view kCompressed[] = {".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip"};
  double bytes = 0;
  for (const auto& file : files) {
    if (!std::filesystem::is_regular_file(file)) continue;
    const bool compressed = std::ranges::count(kCompressed, file.extension().string()) > 0;
    bytes +=
        static_cast<double>(std::filesystem::file_size(file)) * (compressed ? kCompression : 1);
  }
  return bytes / bytes_per_token(settings.format);
}

}  // namespace

CorpusGuess guess_corpus(std::span<const std::filesystem::path> files,
                         const CorpusSettings& settings) {
  const double tokens = guess_tokens(files, settings);
  const std::uint64_t min_count = settings.min_count > 0
                                      ? settings.min_count
                                      : min_count_for(static_cast<std::uint64_t>(tokens));
  // Heaps's law, through open-100m: 28,000 words of 117M tokens occur 100 times, and one in eight
  // is a target verb, three in eight target nouns. Their counts follow Zipf's law.
  const double words = 2 + 28'000 * std::pow(tokens / static_cast<double>(min_count) / 1.17e6, 0.6);
  const double commonest = tokens / (std::log(words) + std::numbers::egamma);
  CorpusGuess guess{{}, {{Pos::kVerb, {}}, {Pos::kNoun, {}}}};
  for (int rank = 1; rank <= static_cast<int>(words); ++rank) {
    const WordId word =
        guess.vocabulary.add(std::to_string(rank), static_cast<std::uint64_t>(commonest / rank));
    if (rank % 8 >= 4) guess.targets[rank % 8 == 7 ? 0 : 1].words.push_back(word);
  }
  return guess;
}

}  // namespace pds
