#include "thesaurus/builder/corpus_guess.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/budget.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/vocabulary_growth.hpp"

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

/// Also sets `min_count`.
Vocabulary guess_vocabulary(std::span<const std::filesystem::path> files,
                            const CorpusSettings& settings, std::uint64_t& min_count) {
  if (files.size() == 1 && is_regular_file(files[0]) && Container::kind_of(files[0])) {
    const Container stored(files[0], kCorpusFile);
    min_count = stored_min_count(stored);
    return Vocabulary::read(stored);
  }
  const double tokens = guess_tokens(files, settings);
  min_count = settings.min_count > 0 ? settings.min_count
                                     : min_count_for(static_cast<std::uint64_t>(tokens));
  const double words = 2 + expected_words(tokens, static_cast<double>(min_count));
  // Zipf's law.
  const double commonest = tokens / (std::log(words) + std::numbers::egamma);
  Vocabulary vocabulary;
  for (int rank = 1; rank <= static_cast<int>(words); ++rank)
    vocabulary.add(std::to_string(rank), static_cast<std::uint64_t>(commonest / rank));
  return vocabulary;
}

}  // namespace

CorpusGuess::CorpusGuess(std::span<const std::filesystem::path> files,
                         const CorpusSettings& settings)
    : corpus(guess_vocabulary(files, settings, min_count), {}) {}

// In open-100m one word in eight is a target verb, and three in eight are target nouns.
std::vector<TargetSet> CorpusGuess::verbs_and_nouns() const {
  std::vector<TargetSet> sets = {{Pos::kVerb, {}}, {Pos::kNoun, {}}};
  for (WordId word = kFirstWord; word < corpus.vocabulary().size(); ++word) {
    if (const WordId rank = word - kFirstWord + 1; rank % 8 >= 4)
      sets[rank % 8 == 7 ? 0 : 1].words.push_back(word);
  }
  return sets;
}

std::vector<TargetSet> CorpusGuess::all_words() const {
  std::vector<WordId> words(corpus.vocabulary().size() - kFirstWord);
  std::iota(words.begin(), words.end(), kFirstWord);
  return {{Pos::kNone, std::move(words)}};
}

void CorpusGuess::expect(const TermChoice& terms, std::uint64_t bytes) const {
  // The real corpus brings its documents, its rare words and its terms, and may be more varied.
  constexpr std::uint64_t kBesideTokens = 24 << 20;
  const std::uint64_t tokens = corpus.vocabulary().total();
  expect_memory(kBesideTokens + std::max(terms.bytes(tokens, min_count),
                                         tokens * sizeof(WordId) + bytes + bytes / 4));
}

}  // namespace pds
