#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/pos.hpp"

namespace pds {

class Language;

/// A user's spellings that are read as others: "Thür" as "Tür". Safe to share between threads.
class SpellingTable {
 public:
  /// The tokens that a form may have with a tag.
  using Lemmatiser = std::function<std::vector<std::string>(std::string_view form, Pos pos)>;

  SpellingTable() = default;
  /// From a sheet with the columns "variant" and "standard". The language must outlive the table.
  static SpellingTable load(const std::filesystem::path& file, const Language& language);
  /// From what `text` gave.
  SpellingTable(std::string_view text, const Language& language);
  /// A line "variant\tstandard" for each, in lower case.
  std::string text() const;

  bool empty() const { return standards_.empty(); }
  /// Makes one word of those that a listed spelling was split into, as "to-day" is. They are views
  /// of one text.
  void join(std::vector<std::string_view>& words) const;
  /// The word in its standard spelling and its own case. That of an inflected form ("Thüren") comes
  /// from the same change of letters, if the result is a form of the standard word.
  std::string respell(std::string_view word, const Lemmatiser& lemmatise) const;
  /// The token with the standard spelling of its lemma.
  std::string standard_token(std::string_view token) const;

 private:
  std::string key_of(std::string_view word) const;
  void add(const std::string& variant, const std::string& standard);
  bool inflects_standard(std::string_view form, std::string_view changed,
                         const std::set<std::string, std::less<>>& standards,
                         const Lemmatiser& lemmatise) const;

  const Language* language_ = nullptr;
  std::map<std::string, std::string, std::less<>> standards_;
  /// By the letters that a row replaces ("th") and those that it puts there ("t"): the standard
  /// words of such rows.
  std::map<std::string, std::map<std::string, std::set<std::string, std::less<>>>, std::less<>>
      changes_;
  std::size_t longest_change_ = 0;
  /// The spellings, on either side, that are not all letters.
  std::set<std::string, std::less<>> compounds_;
};

}  // namespace pds
