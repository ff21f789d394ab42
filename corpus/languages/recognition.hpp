#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/document.hpp"

// Whether text that is being tagged as English is English, by its commonest words and its script.
namespace pds {

/// What one word says of the language of its text.
struct LanguageClue {
  enum class Kind : std::uint8_t {
    kNoWord,      ///< A mark or a number.
    kNeutral,     ///< A name, or a word that English has.
    kEnglish,     ///< Among the commonest words of English.
    kUnfamiliar,  ///< A word in lower case that English lacks.
    kForeign,     ///< Among the commonest of another language, or in another script than Latin.
  };
  Kind kind;
  std::uint8_t script = 0;  ///< ICU's code; 0 for Latin.
  std::uint16_t word = 0;   ///< Its number among the commonest words, from 1.

  auto operator<=>(const LanguageClue&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// `is_familiar` if the tagger knows the word.
LanguageClue clue_of(std::string_view word, bool is_familiar);

/// The clues of some text.
class ClueCounts {
 public:
  void add(LanguageClue clue) {
    ++by_kind_[static_cast<std::size_t>(clue.kind)];
    if (clue.kind == LanguageClue::Kind::kForeign) ++foreign_[clue];
  }
  void add(const ClueCounts& other);

  std::uint64_t words() const;
  /// Its code, "und" for one that is not English and not known, and empty if the text is too short
  /// or too much of a list to tell.
  std::string language() const;

 private:
  std::uint64_t of(LanguageClue::Kind kind) const {
    return by_kind_[static_cast<std::size_t>(kind)];
  }
  std::string language_by_words() const;
  std::string language_by_script() const;

  std::array<std::uint64_t, 5> by_kind_{};
  std::map<LanguageClue, std::uint64_t> foreign_;
};

/// Consecutive passages of one document.
struct ClueStretch {
  std::shared_ptr<const Document> document;
  std::uint64_t line;
  ClueCounts clues;
};

/// The languages of a collection. Each stretch is judged alone, and those that cannot be are judged
/// together.
class LanguageCensus {
 public:
  /// In the order of the text.
  void add(const ClueStretch& stretch);

  /// The commonest other language, if under half of the words are English and it can be named.
  std::optional<std::string> prevailing_language() const;
  /// Such as "German (de): 3% of the words, in 2 documents, first at a.txt:1", for each other one.
  std::vector<std::string> other_languages() const;

 private:
  struct Share {
    std::uint64_t words = 0;
    std::uint64_t documents = 0;
    bool has_more = false;  ///< Documents that were too short to judge alone.
    std::string first_place;
    std::shared_ptr<const Document> last_document;
  };
  /// With their codes, the largest first.
  std::vector<std::pair<std::string, Share>> other_shares() const;

  std::uint64_t words_ = 0;
  std::map<std::string, Share> shares_;
  ClueCounts undecided_;
};

/// "German (de)".
std::string language_name(const std::string& code);

}  // namespace pds
