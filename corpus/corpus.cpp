#include "corpus/corpus.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "corpus/languages/language.hpp"

namespace pds {

Corpus::Corpus(Vocabulary vocabulary, BigVector<WordId> tokens)
    : Corpus(std::move(vocabulary), std::move(tokens), language_of("")) {}

Corpus::Corpus(Vocabulary vocabulary, BigVector<WordId> tokens, const Language& language)
    : vocabulary_(std::move(vocabulary)),
      tokens_(std::move(tokens)),
      language_(&language),
      fingerprint_(fingerprint_mapped(std::as_bytes(std::span(tokens_)))) {
  for (WordId id = 0; id < vocabulary_.size(); ++id) {
    fingerprint_ = pds::fingerprint(vocabulary_.token(id), fingerprint_);
  }
}

Slot Corpus::slot(Position start, std::uint32_t length) const {
  Slot found = cut_slot([&](Position at) { return tokens_[at]; }, start, length);
  if (written_.around) found.written = [=, this] { return written_.around({start, length}); };
  return found;
}

Corpus corpus_from_sentences(std::span<const std::string> sentences) {
  Vocabulary seen;
  BigVector<WordId> tokens;
  for (const std::string& sentence : sentences) {
    const auto words = split_words(sentence);
    if (words.empty()) continue;
    tokens.push_back(seen.add("<s>", 1));
    for (const std::string_view word : words) tokens.push_back(seen.add(word, 1));
    tokens.push_back(seen.add("</s>", 1));
  }
  std::vector<WordId> renumbered;
  Vocabulary vocabulary = seen.sorted(renumbered);
  for (WordId& token : tokens) token = renumbered[token];
  return {std::move(vocabulary), std::move(tokens)};
}

}  // namespace pds
