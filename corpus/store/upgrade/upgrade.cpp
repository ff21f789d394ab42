#include "corpus/store/upgrade/upgrade.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <numeric>
#include <string>
#include <utility>

#include "base/packed_bits.hpp"
#include "base/parallel.hpp"
#include "corpus/fields/path_fields.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"
#include "corpus/store/citations.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/rare_words.hpp"
#include "corpus/store/upgrade/written_words.hpp"
#include "corpus/store/written_tokens.hpp"

namespace pds {
namespace {

/// The provisional ids of the corpus's written tokens, by position.
BigVector<WordId> code_sentences(const Container& file, const Corpus& corpus,
                                 SharedVocabulary& keys, int threads) {
  constexpr std::size_t kCachedTokens = 1 << 18;
  const Citations citations = Citations::read(file);
  const Preprocessor preprocessor = Preprocessor::read(file);
  BigVector<WordId> ids(corpus.tokens().begin(), corpus.tokens().end());
  BigVector<Position> starts;
  starts.reserve(corpus.sentence_count() + 1);
  starts.push_back(0);
  for (Position at = 0; at < ids.size(); ++at) {
    if (ids[at] == kSentenceEnd) starts.push_back(at + 1);
  }
  std::deque<WrittenWords> finders;
  std::deque<WrittenTokenCoder> coders;
  for (int worker = 0; worker < threads; ++worker) {
    finders.emplace_back(preprocessor, corpus.vocabulary());
    coders.emplace_back(keys, std::min(ids.size(), kCachedTokens));
  }
  std::vector<std::uint64_t> sentences(threads);
  parallel_for(citations.blocks(), threads, [&](std::size_t block, int worker) {
    citations.read_block(block, [&](std::uint64_t number, const Citations::Record& record) {
      const std::optional<OldSentence> sentence = OldSentence::parse(record.rest);
      file.require(sentence && number + 1 < starts.size(), "the text does not fit the tokens");
      const auto words =
          std::span(ids).subspan(starts[number] + 1, starts[number + 1] - starts[number] - 2);
      coders[worker].encode(sentence->text, finders[worker].find(*sentence, words), {}, words);
      ++sentences[worker];
    });
  });
  file.require(std::reduce(sentences.begin(), sentences.end()) == corpus.sentence_count(),
               "the text does not fit the tokens");
  return ids;
}

/// The lemma of a form in a class of rare words, which the corpus counted but did not place.
std::string rare_lemma(std::string_view form, Pos pos, const Preprocessor& preprocessor,
                       const Vocabulary& rare) {
  // Such a form may be broken at a line end, or carry its tag.
  std::string whole(form);
  if (const std::size_t at = whole.find("- "); at != std::string::npos) whole.erase(at, 2);
  if (rare.find(whole) && split_token(whole).pos == pos) return whole;
  std::string own = make_token(preprocessor.language().fold(whole), pos);
  if (rare.find(own)) return own;
  for (const std::string& token : preprocessor.language().tokens(split_token(own).lemma, pos)) {
    if (rare.find(token)) return token;
  }
  for (const std::string& token : preprocessor.readings(own)) {
    if (rare.find(token)) return token;
  }
  return own;
}

}  // namespace

BigVector<WordId> upgraded_words(const Container& file, const Runtime& runtime) {
  if (file.version() == 1) return file.read_compressed<WordId>("tokens", runtime.threads);
  // Bit-packed, in whole pages and one spare word.
  const auto shape = file.read<std::uint64_t>("tokens.shape");
  const auto packed = file.read<std::uint64_t>("tokens.packed");
  constexpr std::string_view kFault = "the tokens are not as they were stored";
  file.require(shape.size() == 2 && shape[0] <= Corpus::kMaxTokens && shape[1] >= kFirstWord &&
                   shape[1] <= UINT32_MAX,
               kFault);
  const std::uint32_t bits = std::bit_width(shape[1] - 1);
  file.require(packed.size() > (shape[0] * bits + 63) / 64, kFault);
  BigVector<WordId> words(shape[0]);
  parallel_blocks(words.size(), 1 << 19, runtime.threads,
                  [&](std::size_t begin, std::size_t end, int) {
                    const PackedField field(packed.data(), bits, 0, bits);
                    for (std::size_t at = begin; at < end; ++at) words[at] = field[at];
                  });
  return words;
}

TokenPages upgraded_pages(const Container& file, const Corpus& corpus, const Runtime& runtime) {
  if (Citations::read(file).empty()) return {corpus, runtime};
  SharedVocabulary shared;
  BigVector<WordId> tokens = code_sentences(file, corpus, shared, runtime.threads);
  const Vocabulary& keys = shared.finished();
  std::vector<std::uint32_t> counts(keys.size());
  for (const WordId id : tokens) ++counts[id];

  const Vocabulary& vocabulary = corpus.vocabulary();
  const Preprocessor preprocessor = Preprocessor::read(file);
  const Vocabulary counted = RareWords::read(file).all();
  std::vector<WrittenToken> written(keys.size());
  std::vector<std::string> lemmas(keys.size());
  parallel_blocks(
      keys.size(), 1 << 12, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
        for (std::size_t id = begin; id < end; ++id) {
          const WrittenToken& token = written[id] = WrittenToken::from_key(keys, id);
          if (vocabulary.lemma(token.word) == kRareLemma && !token.shown.empty())
            lemmas[id] = rare_lemma(token.shown, vocabulary.pos(token.word), preprocessor, counted);
        }
      });
  Vocabulary rare;
  for (const std::string& lemma : lemmas) {
    if (!lemma.empty()) rare.add(lemma);
  }
  std::vector<WordId> unused;
  rare = rare.sorted(unused);
  CorpusLemmas all{vocabulary};
  for (WordId id = kFirstWord; id < rare.size(); ++id) all.rare.emplace_back(rare.token(id));
  for (WordId id = 0; id < keys.size(); ++id) {
    const WordId place = lemmas[id].empty() ? 0 : rare.find(lemmas[id]).value_or(0);
    if (place >= kFirstWord) written[id].word = vocabulary.size() + place - kFirstWord;
  }
  std::vector<TokenId> ids;
  Lexicon lexicon = make_lexicon(written, counts, all, corpus.language(), runtime.threads, ids);
  for (WordId& token : tokens) token = ids[token];
  return {std::move(lexicon), tokens, runtime};
}

Documents upgraded_documents(const Container& file) {
  const Citations citations = Citations::read(file);
  std::vector<std::string> files;
  std::vector<std::uint32_t> ends;
  for (std::size_t block = 0; block < citations.blocks(); ++block) {
    citations.read_block(block, [&](std::uint64_t number, const Citations::Record& record) {
      if (files.empty() || files.back() != record.file) files.emplace_back(record.file);
      ends.resize(files.size());
      ends.back() = number + 1;
    });
  }
  DocumentsBuilder builder;
  const PathFields paths(files);
  for (const std::string& name : files) builder.add(name, 1, paths.of(name));
  if (files.empty()) {
    builder.add("", 0, {});
    ends = {static_cast<std::uint32_t>(Vocabulary::read(file).count(kSentenceStart))};
  }
  return builder.finish(std::move(ends));
}

std::filesystem::path upgrade_corpus(const Container& file, const std::filesystem::path& path,
                                     const Runtime& runtime) {
  if (file.version() == kCorpusFile.version) return file.path();
  PreparedCorpus prepared{load_corpus(file, runtime),
                          {.min_count = stored_min_count(file)},
                          Preprocessor::read(file),
                          RareWords::read(file)};
  const Citations old = Citations::read(file);
  for (std::size_t number = 0; number < old.blocks(); ++number) {
    CitationBlock block;
    old.read_block(number, [&](std::uint64_t /*sentence*/, const Citations::Record& record) {
      block.add(record.file, record.line);
    });
    block.compress();
    prepared.sources.citations.add(block);
  }
  if (!old.empty()) prepared.sources.tokens = upgraded_pages(file, prepared.corpus, runtime);
  prepared.documents = stored_documents(file);
  write_corpus(prepared, path, file.provenance(), runtime);
  return path;
}

}  // namespace pds
