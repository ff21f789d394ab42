#include "corpus/languages/built_in/built_in.hpp"

#include <span>
#include <utility>

#include "corpus/languages/embed.hpp"
#include "corpus/languages/tagger/trained_language.hpp"

PDS_EMBED(german_file, PDS_LANGUAGES_DIR "/de.tagger")
PDS_EMBED(spanish_file, PDS_LANGUAGES_DIR "/es.tagger")
PDS_EMBED(french_file, PDS_LANGUAGES_DIR "/fr.tagger")
PDS_EMBED(italian_file, PDS_LANGUAGES_DIR "/it.tagger")
PDS_EMBED(dutch_file, PDS_LANGUAGES_DIR "/nl.tagger")
PDS_EMBED(portuguese_file, PDS_LANGUAGES_DIR "/pt.tagger")
PDS_EMBED(russian_file, PDS_LANGUAGES_DIR "/ru.tagger")

namespace pds {
namespace {

template <std::string_view (*Bytes)()>
const Language& language_in() {
  static const TrainedLanguage language(
      Container("a built-in language", std::as_bytes(std::span(Bytes()))));
  return language;
}

constexpr std::pair<std::string_view, const Language& (*)()> kTrainedLanguages[] = {
    {"de", language_in<german_file>},  {"es", language_in<spanish_file>},
    {"fr", language_in<french_file>},  {"it", language_in<italian_file>},
    {"nl", language_in<dutch_file>},   {"pt", language_in<portuguese_file>},
    {"ru", language_in<russian_file>},
};

}  // namespace

const Language* built_in_language(std::string_view code) {
  for (const auto& [known, language] : kTrainedLanguages) {
    if (code == known) return &language();
  }
  return nullptr;
}

}  // namespace pds
