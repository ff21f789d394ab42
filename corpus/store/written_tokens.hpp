#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/shared_vocabulary.hpp"
#include "corpus/store/lexicon.hpp"
#include "corpus/string_map.hpp"

// From sentences as they were written to the tokens of a Lexicon. While the text is read, each
// distinct way of writing a word has a provisional id.
namespace pds {

class Language;

/// One way in which a word was written, with the fields of Lexicon::Token.
struct WrittenToken {
  WordId word;
  std::string_view gap;
  std::string_view shown;
  std::string_view form;

  /// Appends the string by which a vocabulary knows it.
  void append_key(std::string& key) const;
  /// Its fields are views of the key. The key of a symbol is the symbol.
  static WrittenToken from_key(const Vocabulary& keys, WordId id);
  /// Gives the word of a key, which is no symbol, its id among `new_ids`.
  static void renumber_key(std::string& key, std::span<const WordId> new_ids);
};

/// Gives written tokens their provisional ids, for one thread.
class WrittenTokenCoder {
 public:
  /// The cache must hold a sentence.
  WrittenTokenCoder(SharedVocabulary& keys, std::size_t cached) : keys_(keys), cache_(cached) {}

  /// Replaces the ids of a sentence's words with those of its written tokens. `places` are rising
  /// views of `sentence`, one for each word. Two words may share one, and it is empty for a word
  /// whose place is unknown. `forms`, if there are any, replace the places as the words' forms.
  void encode(std::string_view sentence, std::span<const std::string_view> places,
              std::span<const std::string> forms, std::span<WordId> ids);

 private:
  SharedVocabulary& keys_;
  StringMap<std::string, WordId> cache_;
  std::string sentence_keys_;
  std::vector<std::uint32_t> key_ends_;
  std::vector<std::uint32_t> hashes_;
};

/// The lemmas of a corpus: its vocabulary, and the rare ones behind its classes.
struct CorpusLemmas {
  const Vocabulary& vocabulary;
  /// As tokens such as "aardvark/NOUN". Their LemmaIds follow the vocabulary's, in this order.
  std::vector<std::string_view> rare;
};

/// The lexicon of `tokens`, which start with the three symbols, and whose words are LemmaIds. Equal
/// ones become one, and those without a count are left out. `ids` gets the TokenId of each, which
/// does not depend on their order.
Lexicon make_lexicon(std::span<const WrittenToken> tokens, std::span<const std::uint32_t> counts,
                     const CorpusLemmas& lemmas, const Language& language, int threads,
                     std::vector<TokenId>& ids);

/// For a corpus that keeps no text: each word of the vocabulary is a token, written as its lemma.
Lexicon lexicon_of_lemmas(const Vocabulary& vocabulary, const Language& language,
                          std::vector<TokenId>& ids);

}  // namespace pds
