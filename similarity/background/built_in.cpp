#include "corpus/languages/language.hpp"
#include "similarity/background/background.hpp"

// The assembler copies the file into the read-only data, where it costs nothing until it is read.
// clang-format off
asm(".pushsection .rodata\n"
    "pds_background_en_begin: .incbin \"" PDS_BACKGROUND_DIR "/en.tsv.zst\"\n"
    "pds_background_en_end:\n"
    ".popsection");
// clang-format on
extern "C" [[gnu::visibility("hidden")]] const char pds_background_en_begin[];
extern "C" [[gnu::visibility("hidden")]] const char pds_background_en_end[];

namespace pds {
namespace {

constexpr BuiltInBackground kBuiltInBackgrounds[] = {
    {"en", "general English",
     [] { return std::string_view(pds_background_en_begin, pds_background_en_end); }}};

bool has_nouns_or_verbs(const Vocabulary& vocabulary) {
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.pos(word) == Pos::kNoun || vocabulary.pos(word) == Pos::kVerb) return true;
  }
  return false;
}

}  // namespace

const BuiltInBackground* built_in_background(const Language& language,
                                             const Vocabulary& vocabulary) {
  for (const BuiltInBackground& background : kBuiltInBackgrounds) {
    if (is_same_language(language, language_of(background.language)))
      return has_nouns_or_verbs(vocabulary) ? &background : nullptr;
  }
  return nullptr;
}

}  // namespace pds
