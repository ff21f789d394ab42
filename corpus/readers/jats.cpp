#include <fmt/ranges.h>

#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/raised_numbers.hpp"
#include "corpus/readers/xml.hpp"

// The Journal Article Tag Suite, ANSI/NISO Z39.96, in which PubMed Central and most publishers give
// their articles.
namespace pds {
namespace {

struct JatsWalk {
  const XmlFile& xml;
  Prose& prose;
  /// Figures and tables may be anchored in the middle of a sentence, so they wait for its end.
  std::vector<pugi::xml_node> captions;

  void read(pugi::xml_node node, bool is_raised = false) {
    if (is_text_node(node)) {
      return is_raised ? prose.add_raised(node.value(), xml.line_of(node))
                       : prose.add(node.value(), xml.line_of(node));
    }
    const std::string_view name = local_name(node);
    const std::string_view target = node.attribute("ref-type").value();
    if (name == "fn" || target == "fn" || target == "table-fn" ||
        (target == "bibr" && is_note_numbers(text_inside(node))))
      return prose.skip_marker();
    if (is_any_of(name, {"fig", "table-wrap", "supplementary-material", "media"}))
      return captions.push_back(child_named(node, "caption"));
    if (is_any_of(name, {"label", "object-id", "inline-formula", "disp-formula", "math", "tex-math",
                         "code", "preformat", "array", "graphic", "inline-graphic", "ref-list",
                         "fn-group", "sec-meta", "index-term", "chem-struct-wrap"}))
      return prose.add_gap(Gap::kWordEnd);
    if (name == "break") return prose.add_gap(Gap::kLineEnd);
    const bool block =
        is_any_of(name, {"p", "title", "article-title", "subtitle", "abstract", "body", "caption",
                         "term", "verse-group", "attrib", "speaker"});
    if (block) prose.end_paragraph();
    if (name == "verse-line") prose.add_gap(Gap::kLineEnd);
    for (const pugi::xml_node child : node) read(child, !block && (is_raised || name == "sup"));
    if (!block) return;
    prose.end_paragraph();
    for (const pugi::xml_node caption : std::exchange(captions, {})) read(caption);
  }
};

/// The earliest of print, online and the rest.
std::string date_of_article(pugi::xml_node meta) {
  std::string earliest;
  for (const pugi::xml_node date : meta.children("pub-date")) {
    std::string text(trim(date.child_value("year")));
    for (const char* part : {"month", "day"}) {
      const auto number = parse_number<int>(trim(date.child_value(part)));
      if (!number || text.empty()) break;
      text += fmt::format("-{:02}", *number);
    }
    const bool is_closer =
        text.starts_with(earliest) || (text < earliest && !earliest.starts_with(text));
    if (!text.empty() && is_closer) earliest = text;
  }
  return earliest;
}

void add_jats_fields(Document& document, pugi::xml_node article) {
  const pugi::xml_node meta = article.child("front").child("article-meta");
  add_field(document, "title", text_inside(meta.child("title-group").child("article-title")));
  constexpr std::size_t kMostAuthors = 20;
  std::vector<std::string> authors;
  for (const pugi::xml_node group : meta.children("contrib-group")) {
    for (const pugi::xml_node person : group.children("contrib")) {
      const pugi::xml_node surname = find_below(person, "surname");
      if (!surname.empty() && is_any_of(person.attribute("contrib-type").value(), {"author", ""}) &&
          authors.size() < kMostAuthors)
        authors.push_back(text_inside(surname.parent().child("given-names")) + ' ' +
                          text_inside(surname));
    }
  }
  add_field(document, "author", fmt::format("{}", fmt::join(authors, "; ")));
  add_date(document, date_of_article(meta));
  add_field(document, "journal", text_inside(find_below(article.child("front"), "journal-title")));
  add_field(document, "doi",
            text_inside(meta.find_child_by_attribute("article-id", "pub-id-type", "doi")));
  add_field(document, "language", article.attribute("xml:lang").value());
}

}  // namespace

std::vector<Passage> read_jats(const XmlFile& xml, InputFile& input) {
  const bool is_set = local_name(xml.root()) != "article";
  // DocBook and others have the same root.
  if (!is_set && xml.root().child("front").empty() && xml.root().child("body").empty()) {
    throw NoDocuments(
        "of another kind of XML",
        Error(
            "{}: this <article> is not JATS, since it has no <front>; convert it, or take the text "
            "between all its tags with --input-format html",
            input.name()));
  }
  std::vector<Passage> passages;
  for (const pugi::xml_node article :
       (is_set ? xml.root() : xml.root().parent()).children("article")) {
    Document document{input.name(), article == xml.root() ? 1 : xml.line_of(article)};
    add_jats_fields(document, article);
    Prose prose(start_of(std::move(document), input.remarks), passages);
    JatsWalk walk{xml, prose};
    const pugi::xml_node meta = article.child("front").child("article-meta");
    walk.read(meta.child("title-group").child("article-title"));
    for (const pugi::xml_node abstract : meta.children("abstract")) walk.read(abstract);
    walk.read(article.child("body"));
    walk.read(article.child("back").child("app-group"));
    for (const pugi::xml_node floating : article.child("floats-group")) walk.read(floating);
    for (const pugi::xml_node caption : std::exchange(walk.captions, {})) walk.read(caption);
    prose.end_paragraph();
  }
  return passages;
}

}  // namespace pds
