#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/pos.hpp"
#include "corpus/string_map.hpp"

namespace pds {

/// The tag under whose rules a word inflects: an auxiliary is a verb.
constexpr Pos word_class(Pos pos) {
  return pos == Pos::kAux ? Pos::kVerb : pos;
}

/// The words that a language was trained on, with their lemmas.
class Dictionary {
 public:
  struct Entry {
    std::string form;  ///< This and the lemma are keys.
    Pos pos;
    std::string lemma;
    std::string inflection;  ///< "Case=Dat|Number=Plur"; empty if unknown.
    std::uint32_t count;     ///< In the treebank; 0 for a word that was only listed.
  };
  /// How many forms a lemma has, by word class.
  using FormCounts = std::array<std::uint8_t, kUniversalTags>;

  /// Entries that differ only in their count become one.
  Dictionary(const std::string& code, std::vector<Entry> entries);
  Dictionary(const Dictionary&) = delete;
  Dictionary(Dictionary&&) = default;

  const std::string& code() const { return language_.code(); }
  /// A word in lower case and plain spelling.
  std::string key(std::string_view word) const { return key_in(language_, word); }
  static std::string key_in(const Language& language, std::string_view word);
  /// Language::fold, and for Russian "е" for "ё", since most texts write it so.
  static std::string fold_in(const Language& language, std::string_view word);

  /// By form, then tag, then lemma.
  std::span<const Entry> entries() const { return entries_; }
  std::span<const Entry> find(std::string_view form) const;
  /// Null for an unknown lemma.
  const FormCounts* form_counts(std::string_view lemma) const { return lemmas_.find(lemma); }
  /// The commonest lemma of the form under this tag, else in this word class; null if it has none.
  const std::string* lemma_of(std::string_view form, Pos pos) const;
  /// The commonest tag of the form; Pos::kNone if it is unknown.
  Pos usual_tag(std::string_view form) const;
  /// How often the treebank has the form, and one more if it was listed.
  std::uint32_t count(std::string_view form) const;

  /// As the sections "tagger.language" and "tagger.dictionary".
  void write(ContainerWriter& writer) const;
  static Dictionary read(const Container& container);

 private:
  Language language_;
  std::vector<Entry> entries_;
  StringMap<std::string_view, std::span<const Entry>> forms_;
  StringMap<std::string_view, FormCounts> lemmas_;
};

/// Whether an entry before this one, among those of its form, has its lemma and its word class.
bool repeats_lemma(std::span<const Dictionary::Entry> of_form, const Dictionary::Entry& entry);

}  // namespace pds
