#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/corpus.hpp"
#include "similarity/similarity.hpp"

// General language: the nearest words that each word has in a large and varied text.
namespace pds {

/// Its words have ids of its own. Safe to share between threads.
class Background {
 public:
  /// So many of a word's nearest are used.
  static constexpr std::size_t kListLength = 100;

  struct Entry {
    WordId word;
    KnownRelation relation;
  };

  virtual ~Background() = default;

  virtual const Vocabulary& vocabulary() const = 0;
  /// Best first. Empty for a word that has no list.
  virtual std::vector<Entry> nearest(WordId word) const = 0;
};

/// How near a background finds two words, from the place of each in the other's list. A place
/// counts from 0, and is `Background::kListLength` for a word that is not listed. 0 if neither is.
float background_closeness(std::size_t place, std::size_t other_place);

/// Whether the two are one language, whatever their regions.
bool is_same_language(const Language& one, const Language& other);

/// That of a thesaurus's index.
std::unique_ptr<Background> thesaurus_background(const Container& index);

struct BuiltInBackground {
  std::string_view language;
  /// "general English"
  std::string_view name;
  /// What scripts/make-background prints.
  std::string_view (*packed)();

  std::unique_ptr<Background> unpack() const;
};

/// Null unless one is built in for the language. Its words are lemmas with tags, so it is also null
/// for a `vocabulary` that has none.
const BuiltInBackground* built_in_background(const Language& language,
                                             const Vocabulary& vocabulary);

}  // namespace pds
