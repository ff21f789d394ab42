#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/fields/quantities.hpp"
#include "corpus/readers/xml.hpp"

namespace pds {
namespace {

/// The text of a name or a title. The parts of a name often have no space between their tags.
std::string spaced_text(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element) {
    const std::string_view name = local_name(child);
    if (name == "idno" || name == "note") continue;
    text += is_text_node(child) ? child.value() : spaced_text(child);
    if (name.ends_with("name") && !is_text_node(child.next_sibling())) text += ' ';
  }
  return text;
}

std::string date_of(pugi::xml_node date) {
  for (const char* name : {"when", "when-iso", "from", "notBefore", "notAfter", "value"}) {
    if (const auto attribute = date.attribute(name)) return attribute.value();
  }
  return text_inside(date);
}

/// Keeps in `earliest` the date with the lowest year at or below `element`.
void find_earliest_date(pugi::xml_node element, std::string& earliest) {
  const bool is_event =
      local_name(element) == "event" &&
      is_any_of(element.attribute("type").value(), {"written", "print", "premiere"});
  if (local_name(element) != "date" && !is_event) {
    for (const pugi::xml_node child : element) find_earliest_date(child, earliest);
    return;
  }
  const std::string date = date_of(element);
  if (year_in(date) && (earliest.empty() || year_in(date) < year_in(earliest))) earliest = date;
}

/// When the work first appeared. The header's own date of publication is that of the XML file, so
/// it comes last. DraCor has a play's dates as events.
std::string date_of_work(pugi::xml_node tei) {
  const pugi::xml_node header = child_named(tei, "teiHeader");
  const pugi::xml_node file = child_named(header, "fileDesc");
  const pugi::xml_node sources = child_named(file, "sourceDesc");
  const pugi::xml_node first_edition = sources.find_node([](pugi::xml_node node) {
    return is_any_of(ascii_lower(node.attribute("type").value()),
                     {"firstedition", "first", "originalsource"});
  });
  std::string date;
  for (const pugi::xml_node place :
       {child_named(child_named(tei, "standOff"), "listEvent"), first_edition,
        find_below(header, "creation"), find_below(header, "correspAction"),
        find_below(header, "setting"), sources, child_named(file, "publicationStmt")}) {
    if (date.empty()) find_earliest_date(place, date);
  }
  return date;
}

}  // namespace

void add_tei_fields(Document& document, pugi::xml_node tei) {
  const pugi::xml_node header = child_named(tei, "teiHeader");
  const pugi::xml_node titles = child_named(child_named(header, "fileDesc"), "titleStmt");
  // Every title in the European Literary Text Collection ends in the name of that edition.
  const std::string title = spaced_text(child_named(titles, "title"));
  const std::size_t edition = title.rfind(':');
  add_field(
      document, "title",
      title.substr(0, title.find("ELTeC", edition) == std::string::npos ? title.size() : edition));
  std::string authors;
  for (const pugi::xml_node child : titles) {
    if (local_name(child) == "author")
      authors.append(authors.empty() ? "" : "; ").append(trim(spaced_text(child)));
  }
  add_field(document, "author", authors);
  add_date(document, date_of_work(tei));
  add_field(document, "language", tei.attribute("xml:lang").value());
  add_field(document, "language", find_below(header, "language").attribute("ident").value());
  add_field(document, "language", child_named(tei, "text").attribute("xml:lang").value());
  add_field(document, "id", tei.attribute("xml:id").value());
}

}  // namespace pds
