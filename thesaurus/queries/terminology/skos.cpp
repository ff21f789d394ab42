#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "thesaurus/queries/terminology/entry_review.hpp"
#include "thesaurus/queries/terminology/glossary_formats.hpp"

namespace pds {
namespace {

constexpr std::string_view kScheme = "<urn:pds:glossary>";

std::string concept_of(const Word& word) {
  std::string iri = "<urn:pds:term:";
  for (const char byte : word.token())
    iri += is_alphanumeric(byte) || is_any_of(byte, "-/")
               ? std::string(1, byte)
               : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  return iri + '>';
}

/// The statements about one resource.
class Turtle {
 public:
  Turtle(std::string_view subject, std::string_view type, std::string language)
      : text_(fmt::format("\n{} a skos:{}", subject, type)), language_(std::move(language)) {}

  void link(std::string_view property, std::string_view object) {
    text_ += fmt::format(" ;\n  {} {}", property, object);
  }
  /// Every string of JSON is one of Turtle.
  void say(std::string_view property, const std::string& value) {
    if (!value.empty()) link(property, json_line(value) + '@' + language_);
  }
  std::string finish() const { return text_ + " .\n"; }

 private:
  std::string text_;
  std::string language_;
};

class SkosWriter {
 public:
  explicit SkosWriter(const LinkedGlossary& glossary) : glossary_(glossary) {
    std::set<std::string> own;
    for (const Term& term : glossary.terms()) own.insert(concept_of(term.word));
    for (const Term& term : glossary.terms()) {
      if (term.broader.empty()) continue;
      const Term* const entry = glossary.find(term.broader, term.word.pos);
      const std::string wider =
          concept_of(entry != nullptr ? entry->word : Word{to_lower(term.broader), term.word.pos});
      if (!own.contains(wider)) outside_.emplace(wider, term.broader);
      if (wider != concept_of(term.word)) broader_[concept_of(term.word)] = wider;
    }
  }

  void write(const TextSink& sink) const {
    sink(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        "@prefix dct: <http://purl.org/dc/terms/> .\n");
    Turtle scheme(kScheme, "ConceptScheme", glossary_.language());
    scheme.say("skos:prefLabel", glossary_.title());
    scheme.say("dct:title", glossary_.title());
    for (const Term& term : glossary_.terms()) {
      if (!broader_.contains(concept_of(term.word)))
        scheme.link("skos:hasTopConcept", concept_of(term.word));
    }
    for (const auto& [iri, label] : outside_) scheme.link("skos:hasTopConcept", iri);
    sink(scheme.finish());
    for (const Term& term : glossary_.terms()) sink(entry_of(term).finish());
    for (const auto& [iri, label] : outside_) sink(start(iri, label).finish());
  }

 private:
  Turtle start(const std::string& iri, const std::string& label) const {
    Turtle made(iri, "Concept", glossary_.language());
    made.link("skos:inScheme", kScheme);
    made.say("skos:prefLabel", label);
    const auto wider = broader_.find(iri);
    wider == broader_.end() ? made.link("skos:topConceptOf", kScheme)
                            : made.link("skos:broader", wider->second);
    for (const auto& [narrower, above] : broader_) {
      if (above == iri) made.link("skos:narrower", narrower);
    }
    return made;
  }

  bool is_above(const std::string& upper, const std::string& lower) const {
    auto link = broader_.find(lower);
    // A reviewer's links may go in a circle.
    for (std::size_t step = 0; link != broader_.end() && step < broader_.size(); ++step) {
      if (link->second == upper) return true;
      link = broader_.find(link->second);
    }
    return false;
  }

  Turtle entry_of(const Term& term) const {
    const std::string iri = concept_of(term.word);
    Turtle made = start(iri, term.word.display);
    std::set<std::string> labels = {term.word.display};
    for (const auto& others : {term.variants, shown_synonyms(term)}) {
      for (const std::string& label : others) {
        if (labels.insert(label).second) made.say("skos:altLabel", label);
      }
    }
    made.say("skos:definition", term.definition);
    if (!term.source.empty()) made.link("dct:source", json_line(term.source));
    made.say("skos:example", term.example);
    std::set<std::string> sentences;
    for (const StatedSynonym& stated : term.synonyms) {
      if (sentences.insert(stated.sentence).second) made.say("skos:editorialNote", stated.sentence);
    }
    made.say("skos:note", term.related.empty() ? "" : "≈ " + listed(shown_related(term)));
    for (const Word& word : term.related) {
      const Term* const entry = glossary_.find(word.display, word.pos);
      if (entry == nullptr || entry == &term) continue;
      // SKOS forbids both kinds of link between two concepts (its rule S27).
      if (const std::string other = concept_of(entry->word);
          !is_above(iri, other) && !is_above(other, iri))
        made.link("skos:related", other);
    }
    return made;
  }

  const LinkedGlossary& glossary_;
  std::map<std::string, std::string> broader_;
  /// The labels of the broader concepts that have no entry.
  std::map<std::string, std::string> outside_;
};

}  // namespace

void write_skos(const LinkedGlossary& glossary, const TextSink& sink) {
  SkosWriter(glossary).write(sink);
}

}  // namespace pds
