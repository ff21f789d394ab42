#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/tagger/morphology/dictionary.hpp"

namespace pds {

/// Inflects by analogy with the dictionary's words that end most alike. All words are its keys.
class AnalogyInflector {
 public:
  explicit AnalogyInflector(const Dictionary& dictionary);

  /// The lemma, its forms in the dictionary, and one for each common inflection of its class.
  std::vector<std::string> forms_of(std::string_view lemma, Pos pos) const;
  /// `lemma` as `model_lemma` is inflected in `model_form`. One of `attested`, its forms in some
  /// text with the commonest first, is preferred to a form made by rule. Nothing if the dictionary
  /// shows no such inflection.
  std::optional<std::string> inflect_like(std::string_view lemma, Pos pos,
                                          std::string_view model_lemma, std::string_view model_form,
                                          std::span<const std::string> attested) const;

 private:
  using Entries = std::vector<const Dictionary::Entry*>;
  using Shares = std::map<std::string_view, double>;

  /// The inflections that a form may be, with shares that sum to 1.
  Shares inflections_of(std::string_view form, std::string_view lemma, Pos pos) const;
  /// `entries` are those of one inflection.
  static std::optional<std::string> inflect(std::string_view lemma, const Entries& entries);

  /// By class and inflection, in the order of their lemmas read backwards.
  std::array<std::map<std::string_view, Entries>, kUniversalTags + 1> entries_;
};

/// The FEATS of CoNLL-U that inflection changes. A noun's gender is not one of them.
std::string inflection_in(std::string_view features, Pos pos);

}  // namespace pds
