#include "corpus/languages/english/embedded.hpp"

#include "corpus/languages/embed.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/lemma_counts.hpp"
#include "corpus/languages/tagger/tagger.hpp"

PDS_EMBED(weights, PDS_TAGGER_FILE)
PDS_EMBED(frequencies, PDS_FREQUENCIES_FILE)
PDS_EMBED(antonyms, PDS_ANTONYMS_FILE)
PDS_EMBED(pertainyms, PDS_PERTAINYMS_FILE)
PDS_EMBED(nouns, PDS_WORDNET_DIR "/index.noun")
PDS_EMBED(verbs, PDS_WORDNET_DIR "/index.verb")
PDS_EMBED(adjectives, PDS_WORDNET_DIR "/index.adj")
PDS_EMBED(adverbs, PDS_WORDNET_DIR "/index.adv")
PDS_EMBED(irregular_nouns, PDS_WORDNET_DIR "/noun.exc")
PDS_EMBED(irregular_verbs, PDS_WORDNET_DIR "/verb.exc")
PDS_EMBED(irregular_adjectives, PDS_WORDNET_DIR "/adj.exc")
PDS_EMBED(irregular_adverbs, PDS_WORDNET_DIR "/adv.exc")

namespace pds {

const Tagger& English::tagger() const {
  static const Tagger tagger =
      Tagger::read(Container("the built-in tagger", std::as_bytes(std::span(weights()))));
  return tagger;
}

const LemmaCounts& English::general_counts() const {
  static const LemmaCounts counts(frequencies());
  return counts;
}

std::string_view embedded_antonyms() {
  return antonyms();
}

std::string_view embedded_pertainyms() {
  return pertainyms();
}

std::array<EmbeddedWordList, 4> embedded_word_lists() {
  return {{{nouns(), irregular_nouns()},
           {verbs(), irregular_verbs()},
           {adjectives(), irregular_adjectives()},
           {adverbs(), irregular_adverbs()}}};
}

}  // namespace pds
