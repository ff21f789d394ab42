#include "corpus/store/corpus_file.hpp"

#include <atomic>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// What every reader of a Corpus relies on: known ids, in sentences of at least one word.
bool is_well_formed(std::span<const WordId> tokens, const Vocabulary& vocabulary, int threads) {
  constexpr std::size_t kBlockTokens = 1 << 20;
  if (tokens.empty()) return vocabulary.count(kSentenceStart) == 0;
  const auto words = static_cast<WordId>(vocabulary.size());
  std::atomic<std::uint64_t> sentences = 1;
  std::atomic<bool> fits = tokens.front() == kSentenceStart && tokens.back() == kSentenceEnd;
  parallel_blocks(tokens.size() - 1, kBlockTokens, threads, [&](auto begin, auto end, int) {
    int starts = 0;
    int faults = 0;
    for (std::size_t at = begin; at < end; ++at) {
      const WordId previous = tokens[at];
      const WordId token = tokens[at + 1];
      starts += static_cast<int>(token == kSentenceStart);
      faults +=
          static_cast<int>(token >= words) +
          static_cast<int>((token == kSentenceStart) != (previous == kSentenceEnd)) +
          (static_cast<int>(token == kSentenceEnd) & static_cast<int>(previous == kSentenceStart));
    }
    sentences += starts;
    if (faults > 0) fits = false;
  });
  return fits && sentences == vocabulary.count(kSentenceStart);
}

}  // namespace

void save_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                 std::uint64_t inputs, int threads) {
  ContainerWriter writer(path, kCorpusFile, {describe(prepared.settings), inputs});
  writer.add_value("min_count", prepared.settings.min_count);
  prepared.corpus.vocabulary().write(writer);
  writer.add_compressed("tokens", prepared.corpus.tokens(), threads);
  prepared.preprocessor.write(writer);
  prepared.rare_words.write(writer);
  prepared.sources.write(writer);
  prepared.documents.write(writer);
  writer.commit();
}

Corpus load_corpus(const std::filesystem::path& path, int threads) {
  const Container container(path, kCorpusFile);
  Vocabulary vocabulary = Vocabulary::read(container);
  BigVector<WordId> tokens = container.read_compressed<WordId>("tokens", threads);
  container.require(is_well_formed(tokens, vocabulary, threads),
                    "the tokens do not fit the vocabulary");
  return {std::move(vocabulary), std::move(tokens)};
}

std::uint64_t stored_min_count(const Container& container) {
  return container.read_value<std::uint64_t>("min_count");
}

void export_corpus(const Corpus& corpus, const TextSink& sink) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  std::string text;
  for (const WordId token : corpus.tokens()) {
    if (token == kSentenceStart) continue;
    if (token != kSentenceEnd) {
      text.append(corpus.vocabulary().token(token)).push_back(' ');
      continue;
    }
    text.back() = '\n';
    if (text.size() >= kPieceBytes) {
      sink(text);
      text.clear();
    }
  }
  if (!text.empty()) sink(text);
}

}  // namespace pds
