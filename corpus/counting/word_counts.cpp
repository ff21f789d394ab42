#include "corpus/counting/word_counts.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "corpus/counting/matches.hpp"

namespace pds {
namespace {

class alignas(64) WordTally {
 public:
  void add_document(const WordTable& table, Position begin, Position end, std::uint64_t length) {
    if (counts_.by_word.empty()) {
      counts_.by_word.assign(table.words().size(), UseSums());
      in_document_.assign(table.words().size(), 0);
      met_.resize(table.words().size() + 1);
    }
    std::size_t distinct = 0;
    while (begin < end) {
      const Position size = std::min<Position>(end - begin, tokens_.size());
      table.pages().read(begin, begin + size, tokens_.data());
      for (const TokenId token : std::span(tokens_).first(size)) {
        const std::uint32_t word = table.token(token).word;
        met_[distinct] = word;
        distinct += in_document_[word]++ == 0 ? 1 : 0;
      }
      begin += size;
    }
    for (const std::uint32_t word : std::span(met_).first(distinct))
      counts_.by_word[word].add(std::exchange(in_document_[word], 0), length);
    counts_.part.add(length);
  }

  const WordCounts& counts() const { return counts_; }

 private:
  WordCounts counts_;
  WorkVector<std::uint32_t> in_document_;
  /// The distinct words of the document, and room for one more.
  WorkVector<std::uint32_t> met_;
  std::array<TokenId, 2048> tokens_{};
};

}  // namespace

WordCounts count_words(const WordTable& table, const CorpusPart& part, const Runtime& runtime) {
  // Each holds 32 bytes for every word.
  constexpr int kMostWorkers = 8;
  constexpr std::size_t kBlocks = 256;
  const std::span<const Position> starts = part.corpus().document_starts();
  const DocumentLengths lengths(part.corpus());
  const int workers = std::clamp(runtime.threads, 1, kMostWorkers);
  std::vector<WordTally> tallies(workers);
  Progress progress(runtime, "counting the words", lengths.size());
  parallel_blocks(lengths.size(), lengths.size() / kBlocks + 1, workers,
                  [&](std::size_t first, std::size_t end, int worker) {
                    for (std::size_t i = first; i < end; ++i) {
                      if (part.has(i))
                        tallies[worker].add_document(table, starts[i], starts[i + 1], lengths[i]);
                    }
                    progress.advance(end - first);
                  });
  WordCounts all{BigVector<UseSums>(table.words().size(), UseSums())};
  for (const WordTally& tally : tallies) {
    const WordCounts& some = tally.counts();
    for (std::size_t word = 0; word < some.by_word.size(); ++word)
      all.by_word[word] += some.by_word[word];
    all.part += some.part;
  }
  return all;
}

}  // namespace pds
