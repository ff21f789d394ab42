#include <pugixml.hpp>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "corpus/terms/variants.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/terminology/entry_review.hpp"
#include "thesaurus/queries/terminology/glossary_formats.hpp"

namespace pds {
namespace {

/// XML has no way to write a control character.
pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text,
                           const char* type = nullptr) {
  pugi::xml_node element = parent.append_child(name);
  if (type != nullptr) element.append_attribute("type") = type;
  element.text() = printable(text).c_str();
  return element;
}

void add_quotation(pugi::xml_node parent, const char* type, const std::string& text,
                   const std::string& source) {
  if (text.empty()) return;
  if (!source.empty()) parent = parent.append_child("descripGrp");
  add_element(parent, "descrip", text, type);
  if (!source.empty()) add_element(parent, "admin", source, "source");
}

const char* tbx_part_of_speech(std::string_view pos) {
  return pos == "NOUN" || pos == "PROPN" ? "noun"
         : pos == "VERB"                 ? "verb"
         : pos == "ADJ"                  ? "adjective"
         : pos == "ADV"                  ? "adverb"
                                         : "other";
}

/// Null for an inflected form, which is no term of its own.
const char* tbx_variant_type(const ThesaurusIndex& index, const Term& term,
                             const std::string& variant) {
  const std::string own = to_lower(term.word.display);
  const std::string other = to_lower(variant);
  const auto readings = find_readings(index, variant, term.word.pos);
  if (!readings.empty() && std::ranges::none_of(readings, [&](WordId reading) {
        return phrase_key(index.word(reading).display) == phrase_key(variant);
      }))
    return nullptr;
  return abbreviates(other, own) ? "acronym" : abbreviates(own, other) ? "fullForm" : "variant";
}

void add_tbx_entry(const LinkedGlossary& glossary, const Term& term, pugi::xml_node body) {
  const auto id_of = [&](const Term& one) {
    return fmt::format("c{}", &one - glossary.terms().data() + 1);
  };
  pugi::xml_node entry = body.append_child("conceptEntry");
  entry.append_attribute("id") = id_of(term).c_str();
  // TBX-Basic has one kind of link, so its text says what it is.
  const auto refer = [&](std::string_view relation, const std::string& label) {
    const std::string text = fmt::format("{}: {}", relation, label);
    const Term* const other = glossary.find(label, term.word.pos);
    if (other == nullptr) return void(add_element(entry, "note", text));
    add_element(entry, "ref", text, "crossReference").append_attribute("target") =
        id_of(*other).c_str();
  };
  if (!term.broader.empty()) refer("broader", term.broader);
  for (const Word& word : term.related) refer("related", word.display);

  pugi::xml_node language = entry.append_child("langSec");
  language.append_attribute("xml:lang") = glossary.language().c_str();
  add_quotation(language, "definition", term.definition, term.source);
  std::set<std::string> written;
  // What is added to an empty node is lost, as it should be for a term that came before.
  const auto add_term = [&](const std::string& text, const char* status) {
    pugi::xml_node section =
        written.insert(text).second ? language.append_child("termSec") : pugi::xml_node();
    add_element(section, "term", text);
    add_element(section, "termNote", tbx_part_of_speech(term.word.pos), "partOfSpeech");
    add_element(section, "termNote", status, "administrativeStatus");
    return section;
  };
  add_quotation(add_term(term.word.display, "preferredTerm-admn-sts"), "context", term.example, "");
  for (const std::string& variant : term.variants) {
    if (const char* const type = tbx_variant_type(glossary.index(), term, variant))
      add_element(add_term(variant, "admittedTerm-admn-sts"), "termNote", type, "termType");
  }
  for (const StatedSynonym& stated : term.synonyms) {
    add_quotation(add_term(stated.synonym.display, "admittedTerm-admn-sts"), "context",
                  stated.sentence,
                  stated.file.empty() ? "" : fmt::format("{}:{}", stated.file, stated.line));
  }
}

}  // namespace

void write_tbx(const LinkedGlossary& glossary, const TextSink& sink) {
  if (glossary.terms().empty())
    throw Error("there are no terms, and a TBX file must have one; try a larger --top or no --pos");
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("tbx");
  root.append_attribute("type") = "TBX-Basic";
  root.append_attribute("style") = "dca";
  root.append_attribute("xml:lang") = glossary.language().c_str();
  root.append_attribute("xmlns") = "urn:iso:std:iso:30042:ed-2";
  pugi::xml_node file = root.append_child("tbxHeader").append_child("fileDesc");
  add_element(file.append_child("titleStmt"), "title", glossary.title());
  add_element(file.append_child("sourceDesc"), "p", "Drawn from a corpus by pds.");
  const pugi::xml_node body = root.append_child("text").append_child("body");
  for (const Term& term : glossary.terms()) add_tbx_entry(glossary, term, body);
  std::ostringstream text;
  document.save(text, "  ");
  sink(text.str());
}

}  // namespace pds
