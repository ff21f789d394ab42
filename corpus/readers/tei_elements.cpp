#include "corpus/readers/tei_elements.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/raised_numbers.hpp"

namespace pds {
namespace {

std::string_view value_at(pugi::xml_node element, const char* attribute) {
  return element.attribute(attribute).value();
}

bool has_words(pugi::xml_node node) {
  return is_text_node(node) && !trim(node.value()).empty();
}

/// A hyphen that the editor says is only there for the end of the line.
bool is_weak_hyphen(pugi::xml_node element, std::string_view name) {
  if (name == "g") return value_at(element, "ref").starts_with("char:EOL");
  return (name == "pc" || name == "c") && value_at(element, "force") == "weak" &&
         ends_in_hyphen(text_inside(element));
}

Gap gap_of_break(pugi::xml_node element, std::string_view name) {
  const std::string_view breaks = value_at(element, "break");
  if (breaks == "no" || is_any_of(value_at(element, "type"), {"inWord", "worddiv", "nobreak"}))
    return Gap::kJoin;
  return breaks == "yes" || (name == "lb" && breaks != "maybe") ? Gap::kLineEnd : Gap::kPossible;
}

/// 2 for what the editor chose, 0 for what the editor put right, and 1 for the rest.
int rank_of_reading(pugi::xml_node reading) {
  const std::string_view name = local_name(reading);
  if (is_any_of(name, {"corr", "reg", "expan", "lem", "ex", "supplied"})) return 2;
  return is_any_of(name, {"sic", "orig", "abbr", "am"}) ? 0 : 1;
}

}  // namespace

bool is_apparatus(pugi::xml_node element, std::string_view name) {
  if (name.starts_with("div") || name == "list") {
    return is_any_of(ascii_lower(value_at(element, "type")),
                     {"contents", "toc", "table_of_contents", "index", "notes", "titlepage",
                      "title_page", "imprint", "apparatus"});
  }
  if (name == "del") return local_name(element.parent()) != "restore";
  // One that points at its place repeats the words there.
  if (name == "app") return !element.attribute("from").empty();
  if (name == "am") return local_name(element.parent()) == "expan";
  return is_weak_hyphen(element, name) ||
         is_any_of(name,
                   {"note",      "fw",        "figure",      "formula",   "surplus",  "gap",
                    "desc",      "speaker",   "castList",    "titlePage", "listBibl", "listWit",
                    "witList",   "wit",       "witDetail",   "listApp",   "index",    "metamark",
                    "certainty", "interpGrp", "spanGrp",     "linkGrp",   "fs",       "teiHeader",
                    "eg",        "egXML",     "binaryObject"});
}

Gap gap_in_place_of(pugi::xml_node apparatus, std::string_view name) {
  if (is_weak_hyphen(apparatus, name)) return Gap::kJoin;
  if (is_any_of(name, {"del", "surplus", "am", "metamark", "certainty"})) return Gap::kNone;
  // Some letters of a word cannot be read.
  const bool is_inside_word =
      value_at(apparatus, "extent").find("letter") != std::string_view::npos ||
      is_any_of(value_at(apparatus, "unit"), {"char", "chars", "character", "letter", "letters"});
  return is_inside_word ? Gap::kNone : Gap::kPossible;
}

bool is_tei_marker(pugi::xml_node element, std::string_view name) {
  if (name != "ref") return false;
  const std::string_view type = value_at(element, "type");
  const std::string text = text_inside(element);
  if (is_any_of(type, {"foot", "footnote", "fn", "note", "noteAnchor", "endnote"}) &&
      trim(text).size() <= 3)
    return true;
  if (!is_note_numbers(text)) return false;
  if (type.starts_with("bibl") || type == "bibr" || !is_digit(trim(text).back()))
    return type != "formula";
  // "see chapter <ref>3</ref>" is prose.
  const std::string_view before = element.previous_sibling().value();
  return !before.empty() && !is_blank(before.back()) && !is_any_of(before.back(), "(-") &&
         !is_any_of(type, {"figure", "table", "formula"});
}

bool is_tei_block(pugi::xml_node element, std::string_view name) {
  // The paragraphs of a speech.
  if (name == "seg") {
    const std::string_view parent = local_name(element.parent());
    return (parent == "u" || parent == "sp" || parent == "body" || parent.starts_with("div")) &&
           !has_words(element.previous_sibling()) && !has_words(element.next_sibling());
  }
  return name.starts_with("div") ||
         is_any_of(name, {"p",        "ab",       "head",   "lg",     "sp",       "u",
                          "s",        "stage",    "item",   "label",  "cell",     "trailer",
                          "opener",   "closer",   "salute", "signed", "dateline", "byline",
                          "epigraph", "argument", "text",   "front",  "body",     "back"});
}

bool is_rendered_raised(pugi::xml_node element) {
  return std::ranges::any_of(element.attributes(), [](pugi::xml_attribute attribute) {
    const std::string_view value = attribute.value();
    return is_any_of(attribute.name(), {"rend", "rendition", "style"}) &&
           (value.ends_with("sup") || value.find("sup ") != std::string_view::npos ||
            value.find("super") != std::string_view::npos);
  });
}

std::pair<Gap, Gap> gaps_around(pugi::xml_node element, std::string_view name) {
  using enum Gap;
  if (is_any_of(name, {"lb", "pb", "cb", "gb", "milestone"}))
    return {gap_of_break(element, name), kNone};
  if (is_any_of(name, {"l", "addrLine", "space"})) return {kLineEnd, kLineEnd};
  if (name == "w") {
    const std::string_view join = value_at(element, "join");
    const std::string_view part = value_at(element, "part");
    if (local_name(element.parent()) == "w") return {kNone, kNone};
    const auto gap = [&](bool is_joined, bool is_continued) {
      return is_continued ? kJoin : is_joined ? kNone : kWordEnd;
    };
    return {gap(join == "left" || join == "both", part == "M" || part == "F"),
            gap(join == "right" || join == "both", false)};
  }
  if (is_any_of(name, {"quote", "q", "said", "cit", "bibl", "author", "biblScope", "vocal",
                       "kinesic", "incident", "pause"}))
    return {kWordEnd, kWordEnd};
  // An ending may follow a name, as in the German "Goethes".
  if (name.ends_with("Name") ||
      is_any_of(name, {"name", "forename", "surname", "nameLink", "rs", "settlement", "region",
                       "country", "date", "title", "term", "gloss", "foreign", "phr", "cl", "ref"}))
    return {element.previous_sibling().first_child().empty() ? kPossible : kWordEnd, kEdge};
  return is_any_of(name, {"hi", "emph", "seg"}) && !is_rendered_raised(element)
             ? std::pair(kEdge, kEdge)
             : std::pair(kNone, kNone);
}

pugi::xml_node preferred_reading(pugi::xml_node alternatives) {
  pugi::xml_node best;
  for (pugi::xml_node child : alternatives) {
    const std::string_view name = local_name(child);
    if (child.type() != pugi::node_element || is_apparatus(child, name)) continue;
    if (is_any_of(name, {"choice", "app", "rdgGrp"})) child = preferred_reading(child);
    if (!child.empty() && (best.empty() || rank_of_reading(child) > rank_of_reading(best)))
      best = child;
  }
  return best;
}

}  // namespace pds
