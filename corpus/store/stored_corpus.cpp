#include "corpus/store/stored_corpus.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/store/corpus_file.hpp"

namespace pds {
namespace {

/// Cuts `text` around the `length` words from `first` on. `words` are views of it.
WrittenSlot cut_around(std::string_view text, std::span<const std::string_view> words,
                       std::size_t first, std::size_t length, std::size_t reach) {
  if (words.empty()) return {.left = std::string(text)};
  // Today's rules may split a sentence of an older release into fewer words.
  const std::size_t last = std::min(first + length, words.size()) - 1;
  first = std::min(first, last);
  const char* const begin = words[first].data();
  const char* const end = words[last].data() + words[last].size();
  const char* const text_end = text.data() + text.size();
  return {first > reach ? "… " + std::string(words[first - reach].data(), begin)
                        : std::string(text.data(), begin),
          {begin, end},
          words.size() - last - 1 > reach
              ? std::string(end, std::max(end, words[last + reach + 1].data())) + "…"
              : std::string(end, text_end)};
}

}  // namespace

StoredCorpus::StoredCorpus(const Container& file, int threads)
    : file_(file),
      threads_(threads),
      sources_(Sources::read(file)),
      preprocessor_(Preprocessor::read(file)) {}

const TokenPages& StoredCorpus::tokens() const {
  return tokens_.get([&] {
    return is_paged(file_) ? TokenPages(file_)
                           : TokenPages(load_corpus(file_, {threads_}), {threads_});
  });
}

Slot StoredCorpus::slot(Position start, std::uint32_t length) const {
  const TokenPages& all = tokens();
  Slot found = cut_slot([&](Position at) { return all[at]; }, start, length);
  file_.require(found.begin > 0 && found.end < found.sentence.size(), "a slot is in no sentence");
  if (!sources_.empty()) {
    found.written = [=, this] { return quote_source(start, length, SIZE_MAX).text; };
  }
  return found;
}

Quotation StoredCorpus::quote_source(Position start, std::uint32_t length,
                                     std::size_t reach) const {
  const SourceSentence source = sources_.sentence(tokens().sentence_of(start));
  return {cut_around(source.text, preprocessor_.words(source), slot(start, length).begin - 1,
                     length, reach),
          source.file, source.line};
}

Quotation StoredCorpus::quote(Position start, std::uint32_t length, std::size_t reach,
                              const Vocabulary& vocabulary) const {
  if (!sources_.empty()) return quote_source(start, length, reach);
  const Slot found = slot(start, length);
  std::string lemmas;
  for (const WordId word : std::span(found.sentence).subspan(1, found.sentence.size() - 2)) {
    lemmas.append(lemmas.empty() ? "" : " ").append(vocabulary.lemma(word));
  }
  return {cut_around(lemmas, split_words(lemmas), found.begin - 1, length, reach)};
}

void attach_written_text(Corpus& corpus, const Container& file) {
  const Preprocessor preprocessor = Preprocessor::read(file);
  WrittenText text{.fingerprint = file.fingerprint()};
  if (!Sources::read(file).empty()) {
    text.around = [stored = std::make_shared<StoredCorpus>(file, 1)](Span span) {
      return stored->slot(span.start, span.length).written();
    };
    text.sentences = [=] {
      return [=, sources = Sources::read(file),
              sentence = SourceSentence()](std::uint64_t number) mutable {
        sentence = sources.sentence(number);
        return preprocessor.words(sentence);
      };
    };
  }
  corpus.set_written_text(std::move(text));
}

}  // namespace pds
