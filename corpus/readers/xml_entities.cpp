#include "corpus/readers/xml_entities.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "corpus/characters.hpp"
#include "corpus/readers/markup.hpp"

namespace pds {
namespace {

class EntityExpander {
 public:
  EntityExpander(std::string_view xml, InputFile& input)
      : xml_(xml), input_(input), room_(xml.size() + (1 << 20)) {
    static const RE2 kDefinition(
        R"re(<!--(?s:.*?)-->|<!ENTITY\s+([^\s%"']+)\s+(?:"([^"]*)"|'([^']*)'))re");
    static const RE2 kUpToEndOfDefinitions(
        R"re((?s)(?:<\?.*?\?>|<!--.*?-->|[^<])*<!DOCTYPE(?:"[^"]*"|'[^']*'|[^\["'>])*)re"
        R"re(\[(?:<!--.*?-->|"[^"]*"|'[^']*'|[^\]"'])*)re");
    re2::StringPiece body(xml.data(), xml.size());
    if (xml.find("<!ENTITY") != std::string_view::npos &&
        RE2::Consume(&body, kUpToEndOfDefinitions))
      body_ = xml.size() - body.size();
    re2::StringPiece rest(xml.data(), body_);
    for (std::string name, text, other;
         RE2::FindAndConsume(&rest, kDefinition, &name, &text, &other);) {
      std::ranges::replace(text += other, '\n', ' ');
      defined_.emplace(name, text);
    }
    const std::size_t header_end = xml.find("</teiHeader>");
    if (header_end != std::string_view::npos) has_warned_until_ = header_end;
  }

  std::string expand() {
    result_ = xml_.substr(0, body_);
    append(xml_.substr(body_), 0);
    return std::move(result_);
  }

 private:
  void append(std::string_view text, int depth) {
    constexpr std::size_t kLongestName = 64;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '<' && text.substr(at).starts_with("<!")) {
        const bool is_comment = text.substr(at).starts_with("<!--");
        if (is_comment || text.substr(at).starts_with("<![CDATA["))
          at = std::min(text.find(is_comment ? "-->" : "]]>", at), text.size());
      } else if (text[at] == '&') {
        const std::string_view ahead = text.substr(at + 1, kLongestName);
        const std::string_view name = ahead.substr(0, ahead.find_first_of("; \t\n<>&\"'#"));
        if (name.empty() || !ahead.substr(name.size()).starts_with(';') ||
            is_any_of(name, {"amp", "lt", "gt", "quot", "apos"}))
          continue;
        if (depth == 0) place_ = body_ + at;
        result_ += text.substr(copied, at - copied);
        append_entity(name, depth);
        copied = at + name.size() + 2;
      }
    }
    result_ += text.substr(copied);
  }

  void append_entity(std::string_view name, int depth) {
    constexpr int kMostLevels = 10;
    if (const auto found = defined_.find(name); found != defined_.end()) {
      if (depth == kMostLevels || found->second.size() > room_) {
        throw error_at(
            input_.name(), line(),
            fmt::format("the entity &{}; expands beyond the limit of {} levels, or of a megabyte "
                        "and the file's size; write its text in its place",
                        name, kMostLevels));
      }
      room_ -= found->second.size();
      return append(found->second, depth + 1);
    }
    const std::string text = entity_text(name);
    for (const char byte : text)
      result_ += is_ascii(byte) ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
    if (!text.empty() || place_ < has_warned_until_) return;
    has_warned_until_ = xml_.size();
    input_.remarks.warn(
        "files with unknown entities",
        fmt::format("{}:{}: the entity &{}; is not defined in this file, and is left out, like any "
                    "other such; define its text in the DOCTYPE",
                    input_.name(), line(), name));
  }

  std::uint64_t line() const { return 1 + std::ranges::count(xml_.substr(0, place_), '\n'); }

  std::string_view xml_;
  InputFile& input_;
  std::size_t room_;
  std::size_t body_ = 0;   ///< Where the definitions end.
  std::size_t place_ = 0;  ///< Of the outermost entity that is being expanded.
  std::size_t has_warned_until_ = 0;
  std::map<std::string, std::string, std::less<>> defined_;
  std::string result_;
};

}  // namespace

std::string with_entities_expanded(std::string xml, InputFile& input) {
  if (xml.find('&') == std::string::npos) return xml;
  return EntityExpander(xml, input).expand();
}

}  // namespace pds
