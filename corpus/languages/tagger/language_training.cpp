#include "corpus/languages/tagger/language_training.hpp"

#include <memory>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/languages/tagger/learned_words.hpp"
#include "corpus/languages/tagger/morphology/inflector.hpp"
#include "corpus/languages/tagger/splitting/contractions.hpp"
#include "corpus/languages/tagger/splitting/word_ends.hpp"

namespace pds {
namespace {

/// Whether the English lemmatiser gets nine in ten of the treebank's nouns and verbs right.
bool has_english_lemmas(std::span<const TreebankSentence> sentences) {
  std::int64_t balance = 0;
  for (const TreebankSentence& sentence : sentences) {
    for (const AnnotatedWord& word : sentence.words) {
      if ((word.pos != Pos::kNoun && word.pos != Pos::kVerb) || word.lemma.empty()) continue;
      balance += lemmatize(to_lower(word.form), word.pos) == to_lower(word.lemma) ? 1 : -9;
    }
  }
  return balance >= 0;
}

Dictionary dictionary_of(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                         const std::string& code) {
  const Language plain(code);
  std::vector<Dictionary::Entry> entries;
  const auto add = [&](const AnnotatedWord& word, std::string_view features, std::uint32_t count) {
    entries.push_back({Dictionary::key_in(plain, word.form), word.pos,
                       Dictionary::key_in(plain, word.lemma.empty() ? word.form : word.lemma),
                       inflection_in(features, word.pos), count});
  };
  for (const TreebankSentence& sentence : sentences) {
    for (std::size_t at = 0; at < sentence.words.size(); ++at)
      add(sentence.words[at], sentence.details[at].features, 1);
  }
  for (const AnnotatedWord& word : listed.words) add(word, "", 0);
  return {code, std::move(entries)};
}

}  // namespace

void train_language(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                    const std::string& code, const TaggerTraining& settings,
                    ContainerWriter& writer, const Runtime& runtime) {
  if (code.empty() ? has_english_lemmas(sentences) : code == "en") {
    if (!listed.words.empty() || !listed.contractions.empty())
      throw UsageError("English has its words from WordNet; leave out --words");
    return train_tagger(sentences, {}, nullptr, settings, runtime).write(writer);
  }
  const auto morphology =
      std::make_shared<Morphology>(dictionary_of(sentences, listed, code.empty() ? "und" : code));
  morphology->learn(settings.seed);
  train_tagger(sentences, listed.words, morphology, settings, runtime).write(writer);
  WordEnds(sentences, listed, morphology->dictionary(), settings.seed).write(writer);
  Contractions(sentences, listed, *morphology, settings.seed).write(writer);
  LearnedWords(sentences, morphology->dictionary()).write(writer);
}

}  // namespace pds
