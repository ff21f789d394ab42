#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpus/pos.hpp"
#include "eval/wordnet/multilingual.hpp"

namespace pds {

class Language;

/// Lemmas in lower case, sorted, without the word itself. Phrases have '_' for a space.
struct GoldSets {
  /// Those that share a synset with the word.
  std::vector<std::string> synonyms;
  /// The synonyms, direct hypernyms, direct hyponyms and co-hyponyms. Of an adjective: the rest of
  /// its cluster of "similar to" links.
  std::vector<std::string> neighbors;
};

/// In the form of GoldSets. A word that is also a synonym is in neither.
struct GoldOpposites {
  /// The words of the synsets that are antonyms of the word's.
  std::vector<std::string> direct;
  /// Those, and the words that are opposed through the synset above either: "huge" and "tiny".
  std::vector<std::string> indirect;
};

/// $WNSEARCHDIR, or where Debian's wordnet-base puts the database.
std::filesystem::path default_wordnet_folder();
/// True for nouns, verbs, adjectives and adverbs.
bool wordnet_covers(Pos pos);
/// "data.verb" and so on, in `folder`.
std::filesystem::path wordnet_file(const std::filesystem::path& folder, Pos pos);

/// One part of speech of the WordNet database, read from its data file (see wndb(5WN)).
class WordNet {
 public:
  /// `instance_links` makes "Paris is an instance of a capital" count as a hypernym link.
  explicit WordNet(const std::filesystem::path& data_file, bool instance_links = false);

  /// Puts another language's words in place of the English ones. The links stay. Returns the rows
  /// whose synset is not there.
  std::vector<WordNetRow> translate(std::span<const WordNetRow> rows);
  /// Spells its words as the language spells tokens: Russian has "е" for "ё".
  void fold(const Language& language);

  /// Letter case does not matter, here or below.
  bool has(std::string_view lemma) const;
  /// Over all senses of the lemma; empty for one that WordNet does not have.
  GoldSets gold(std::string_view lemma) const;
  GoldOpposites opposites(std::string_view lemma) const;

 private:
  /// A synset's byte offset in the data file, by which others point to it.
  using Offset = std::uint32_t;
  /// A synset's part of an array that all share.
  struct Slice {
    std::size_t first;
    std::size_t size;
    template <class T>
    std::span<const T> of(const std::vector<T>& all) const {
      return std::span(all).subspan(first, size);
    }
  };
  struct Synset {
    Slice lemmas, hypernyms, hyponyms, antonyms;
  };
  struct Sense {
    std::string lemma;
    Offset synset;
  };

  bool add_synset(std::string_view line, bool instance_links);
  std::span<const Sense> senses_of(const std::string& lemma) const;
  void add_lemmas(std::vector<std::string>& set, Offset synset) const;

  std::unordered_map<Offset, Synset> synsets_;
  std::vector<std::string> lemmas_;
  std::vector<Offset> hypernyms_;
  std::vector<Offset> hyponyms_;
  std::vector<Offset> antonyms_;
  std::vector<Sense> senses_;  ///< Sorted by lemma.
};

}  // namespace pds
