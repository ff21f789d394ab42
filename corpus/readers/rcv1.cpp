#include "corpus/readers/prose.hpp"
#include "corpus/readers/xml.hpp"

namespace pds {

std::vector<Passage> read_rcv1(const XmlFile& xml, InputFile& input) {
  std::vector<Passage> passages;
  for (const pugi::xml_node story : xml.root().parent().children("newsitem")) {
    Document document{input.name()};
    add_field(document, "id", story.attribute("itemid").value());
    add_field(document, "title", text_inside(story.child("headline")));
    add_date(document, story.attribute("date").value());
    Prose prose(start_of(std::move(document), input.remarks), passages);
    for (const pugi::xml_node text : story.children("text")) {
      for (const pugi::xml_node paragraph : text.children("p")) {
        prose.add(text_inside(paragraph), xml.line_of(paragraph));
        prose.end_paragraph();
      }
    }
  }
  return passages;
}

}  // namespace pds
