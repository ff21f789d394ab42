#include "corpus/corpus_file.hpp"

namespace pds {
namespace {

/// What every reader of a Corpus relies on: known ids, in sentences of at least one word.
bool is_well_formed(std::span<const WordId> tokens, const Vocabulary& vocabulary) {
  const std::size_t words = vocabulary.size();
  WordId previous = kSentenceEnd;
  std::uint64_t sentences = 0;
  std::uint64_t faults = 0;
  for (const WordId token : tokens) {
    const bool starts = token == kSentenceStart;
    sentences += static_cast<int>(starts);
    faults +=
        static_cast<int>(token >= words) + static_cast<int>(starts != (previous == kSentenceEnd)) +
        static_cast<int>(token == kSentenceEnd) * static_cast<int>(previous == kSentenceStart);
    previous = token;
  }
  return faults == 0 && previous == kSentenceEnd && sentences == vocabulary.count(kSentenceStart);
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
  writer.commit();
}

Corpus load_corpus(const std::filesystem::path& path, int threads) {
  const Container container(path, kCorpusFile);
  Vocabulary vocabulary = Vocabulary::read(container);
  BigVector<WordId> tokens = container.read_compressed<WordId>("tokens", threads);
  container.require(is_well_formed(tokens, vocabulary), "the tokens do not fit the vocabulary");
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
