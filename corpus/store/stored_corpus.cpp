#include "corpus/store/stored_corpus.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/store/written_words.hpp"

namespace pds {
namespace {

/// Cuts `text` around the `length` words from `first` on. `words` are views of it.
WrittenSlot cut_around(std::string_view text, std::span<const std::string_view> words,
                       std::size_t first, std::size_t length, std::size_t reach) {
  const std::size_t last = first + length - 1;
  const char* const begin = words[first].data();
  const bool is_found = !words[first].empty() && !words[last].empty();
  const char* const end = is_found ? words[last].data() + words[last].size() : begin;
  const char* const text_end = text.data() + text.size();
  return {first > reach ? "… " + std::string(std::min(begin, words[first - reach].data()), begin)
                        : std::string(text.data(), begin),
          {begin, end},
          words.size() - last - 1 > reach
              ? std::string(end, std::max(end, words[last + reach + 1].data())) + "…"
              : std::string(end, text_end)};
}

std::span<const WordId> inside_boundaries(const Slot& slot) {
  return std::span(slot.sentence).subspan(1, slot.sentence.size() - 2);
}

}  // namespace

StoredCorpus::StoredCorpus(const Container& file, int threads)
    : file_(file),
      threads_(threads),
      sources_(Sources::read(file)),
      preprocessor_(Preprocessor::read(file)) {}

const TokenPages& StoredCorpus::tokens() const {
  return tokens_.get([&] { return stored_pages(file_, {threads_}); });
}

Slot StoredCorpus::slot(Position start, std::uint32_t length) const {
  const TokenPages& all = tokens();
  Slot found = cut_slot([&](Position at) { return all[at]; }, start, length);
  file_.require(found.begin > 0 && found.end < found.sentence.size(), "a slot is in no sentence");
  if (!sources_.empty()) {
    found.written = [=, this] {
      const Vocabulary& vocabulary = vocabulary_.get([&] { return Vocabulary::read(file_); });
      return quote_source(start, length, SIZE_MAX, vocabulary).text;
    };
  }
  return found;
}

Quotation StoredCorpus::quote_source(Position start, std::uint32_t length, std::size_t reach,
                                     const Vocabulary& vocabulary) const {
  file_.require(tokens().words() <= vocabulary.size(), "the tokens do not fit the vocabulary");
  const SourceSentence source = sources_.sentence(tokens().sentence_of(start));
  const Slot found = slot(start, length);
  const auto words = WrittenWords(preprocessor_, vocabulary).find(source, inside_boundaries(found));
  return {cut_around(source.text, words, found.begin - 1, length, reach), source.file, source.line};
}

Quotation StoredCorpus::quote(Position start, std::uint32_t length, std::size_t reach,
                              const Vocabulary& vocabulary) const {
  if (!sources_.empty()) return quote_source(start, length, reach, vocabulary);
  const Slot found = slot(start, length);
  std::string lemmas;
  for (const WordId word : inside_boundaries(found)) {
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
    text.sentences = [=](const Vocabulary& vocabulary) {
      return [sources = Sources::read(file), written = WrittenWords(preprocessor, vocabulary),
              sentence = SourceSentence()](std::uint64_t number,
                                           std::span<const WordId> tokens) mutable {
        sentence = sources.sentence(number);
        return written.find(sentence, tokens);
      };
    };
  }
  corpus.set_written_text(std::move(text));
}

}  // namespace pds
