#include "corpus/languages/language.hpp"

#include "base/error.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/spelling.hpp"

namespace pds {

std::vector<std::string_view> Language::words(std::string_view text) const {
  std::vector<std::string_view> words;
  std::vector<std::size_t> lengths;
  split(text, words, lengths);
  return words;
}

bool Language::splits_alike(std::span<const std::string_view> /*words*/, std::string_view /*text*/,
                            bool /*is_whole*/) const {
  return false;
}

std::string Language::fold(std::string_view word) const {
  return std::string(word);
}

const Tagger& Language::tagger() const {
  throw Error("there is no built-in tagger for '{}'; give --tagger", code_);
}

std::vector<std::string> Language::tokens(std::string_view form, Pos pos) const {
  return {make_token(form, pos)};
}

bool Language::needs_context(std::string_view /*form*/) const {
  return false;
}

std::string_view Language::spell_out(std::span<const std::string_view> forms,
                                     std::span<Pos> /*tags*/, std::size_t index) const {
  return forms[index];
}

std::map<std::size_t, std::string> Language::merge_names(
    std::span<const SpelledToken> /*words*/) const {
  return {};
}

std::vector<std::string> Language::forms_of(std::string_view /*lemma*/, Pos /*pos*/) const {
  return {};
}

std::optional<std::string> Language::inflect_like(std::string_view /*lemma*/, Pos /*pos*/,
                                                  std::string_view /*model_lemma*/,
                                                  const WrittenSlot& /*model*/) const {
  return std::nullopt;
}

Antonymy Language::antonymy(std::string_view /*a*/, std::string_view /*b*/, Pos /*pos*/) const {
  return Antonymy::kNone;
}

const LemmaCounts& Language::general_counts() const {
  static const LemmaCounts none;
  return none;
}

const FunctionWords& Language::function_words() const {
  static const FunctionWords none;
  return none;
}

}  // namespace pds
