#include "corpus/readers/story.hpp"

#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

/// Turns pugixml's offsets, which count the bytes of UTF-8, into lines. They must not fall.
class LineCounter {
 public:
  LineCounter(std::string_view xml, bool latin1) : rest_(xml), latin1_(latin1) {}

  std::uint64_t line_at(std::ptrdiff_t offset) {
    for (; offset_ < offset && !rest_.empty(); rest_.remove_prefix(1)) {
      offset_ += latin1_ && !is_ascii(rest_.front()) ? 2 : 1;
      line_ += rest_.front() == '\n' ? 1 : 0;
    }
    return line_;
  }

 private:
  std::string_view rest_;
  bool latin1_;
  std::ptrdiff_t offset_ = 0;
  std::uint64_t line_ = 1;
};

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override { return depth() <= kMaxXmlDepth; }
};

struct TextCollector : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    text += node.value();
    return true;
  }
  std::string text;
};

}  // namespace

std::vector<Passage> parse_story(std::string_view xml, const std::string& file) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata);
  LineCounter lines(xml, parsed.encoding == pugi::encoding_latin1);
  if (!parsed) {
    throw error_at(file, lines.line_at(parsed.offset),
                   fmt::format("not well-formed XML ({}); mend or remove this story",
                               ascii_lower(parsed.description())));
  }
  if (DepthCheck check; !document.traverse(check)) {
    throw Error("{}: elements are nested deeper than the limit of {}", file, kMaxXmlDepth);
  }
  const pugi::xml_node story = document.child("newsitem");
  if (!story) throw Error("{}: not an RCV1 story, whose root element is <newsitem>", file);
  std::vector<Passage> passages;
  for (const pugi::xml_node text : story.children("text")) {
    for (pugi::xml_node paragraph : text.children("p")) {
      TextCollector collector;
      paragraph.traverse(collector);
      const std::uint64_t line = lines.line_at(paragraph.offset_debug());
      if (!is_utf8(collector.text)) {
        throw error_at(file, line,
                       "bytes that are not valid UTF-8; an RCV1 story in another encoding must "
                       "declare encoding=\"iso-8859-1\"");
      }
      passages.push_back({file, line, to_nfc(collector.text)});
    }
  }
  return passages;
}

}  // namespace pds
