#include "corpus/store/corpus_file.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "corpus/store/upgrade/upgrade.hpp"
#include "corpus/store/usual_case.hpp"

namespace pds {
namespace {

/// What every reader of a Corpus relies on: known ids, as often as the vocabulary says, in
/// sentences of at least one word.
bool is_well_formed(std::span<const WordId> tokens, const Vocabulary& vocabulary,
                    const Runtime& runtime) {
  if (!tokens.empty() && (tokens.front() != kSentenceStart || tokens.back() != kSentenceEnd))
    return false;
  // Each fault counts as a token after the last word.
  const auto fault = static_cast<WordId>(vocabulary.size());
  const std::size_t shares = std::min(runtime.threads, 8);
  std::vector counts(shares, std::vector<std::uint32_t>(fault + 1));
  parallel_for(shares, runtime.threads, [&](std::size_t share, int) {
    const std::size_t begin = tokens.size() * share / shares;
    std::uint32_t* const count = counts[share].data();
    const std::size_t size = tokens.size() * (share + 1) / shares - begin;
    WordId previous = begin == 0 ? kSentenceEnd : tokens[begin - 1];
    for (const WordId token : tokens.subspan(begin, size)) {
      const bool misplaced = (token == kSentenceStart) != (previous == kSentenceEnd) ||
                             (token == kSentenceEnd && previous == kSentenceStart);
      ++count[misplaced ? fault : std::min(token, fault)];
      previous = token;
    }
  });
  for (WordId word = 0; word <= fault; ++word) {
    std::uint64_t total = 0;
    for (const auto& share : counts) total += share[word];
    if (total != (word == fault ? 0 : vocabulary.count(word))) return false;
  }
  return true;
}

bool is_older(const Container& file) {
  return file.version() < kCorpusFile.version;
}

}  // namespace

void save_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                 std::uint64_t inputs, const Runtime& runtime) {
  write_corpus(prepared, path, {describe(prepared.settings), inputs}, runtime);
}

void write_corpus(const PreparedCorpus& prepared, const std::filesystem::path& path,
                  const Provenance& provenance, const Runtime& runtime) {
  ContainerWriter writer(path, kCorpusFile, provenance);
  writer.add_value("min_count", prepared.settings.min_count);
  prepared.corpus.vocabulary().write(writer);
  const auto& [tokens, citations] = prepared.sources;
  const TokenPages pages = citations.empty() ? TokenPages(prepared.corpus, runtime) : tokens;
  pages.write(writer);
  writer.add("lexicon.cases", find_usual_cases(pages, runtime.threads));
  prepared.preprocessor.write(writer);
  prepared.rare_words.write(writer);
  citations.write(writer);
  prepared.documents.write(writer);
  writer.commit();
}

Corpus load_corpus(const std::filesystem::path& path, const Runtime& runtime) {
  return load_corpus(Container(path, kCorpusFile), runtime);
}

Corpus load_corpus(const Container& container, const Runtime& runtime) {
  Vocabulary vocabulary = Vocabulary::read(container);
  BigVector<WordId> tokens = is_older(container) ? upgraded_words(container, runtime)
                                                 : TokenPages(container).unpack(runtime);
  container.require(is_well_formed(tokens, vocabulary, runtime),
                    "the tokens do not fit the vocabulary");
  return {std::move(vocabulary), std::move(tokens), Preprocessor::read(container).language()};
}

TokenPages stored_pages(const Container& container, const Runtime& runtime) {
  if (!is_older(container)) return TokenPages(container);
  constexpr std::size_t kNoticeableTokens = 10'000'000;
  const Corpus corpus = load_corpus(container, runtime);
  if (corpus.tokens().size() > kNoticeableTokens) {
    runtime.observer->note(fmt::format(
        "an earlier release stored this corpus, so its text is indexed each time that it is "
        "opened; for quick answers, build a thesaurus again, from the text or from {}",
        container.path().string()));
  }
  return upgraded_pages(container, corpus, runtime);
}

Documents stored_documents(const Container& container) {
  return keeps_fields(container) ? Documents::read(container) : upgraded_documents(container);
}

bool keeps_fields(const Container& container) {
  return container.version() > 1;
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
