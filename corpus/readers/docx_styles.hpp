#pragma once

#include <map>
#include <string>
#include <string_view>

#include "corpus/readers/xml.hpp"

namespace pds {

/// The value of a property such as <w:pStyle w:val="Title"/> among `properties`.
std::string_view docx_value(pugi::xml_node properties, std::string_view name);
/// Whether a property such as <w:vanish/> is there and not switched off.
bool is_switched_on(pugi::xml_node property);

/// The styles of a DOCX file. Their ids are in the language of the writer's Word, and their names
/// are not. `styles` must outlive this.
class DocxStyles {
 public:
  explicit DocxStyles(pugi::xml_node styles);

  /// A property of a run: its own, or that of its style or of its paragraph's.
  pugi::xml_node of_run(pugi::xml_node run, std::string_view paragraph_style,
                        std::string_view name) const;
  /// Of a style, in lower case: "toc 1".
  std::string name_of(std::string_view id) const;
  /// The language that most of the text is marked as.
  std::string language_of(pugi::xml_node body) const;

 private:
  pugi::xml_node style(std::string_view id) const;

  pugi::xml_node defaults_;
  std::map<std::string_view, pugi::xml_node> by_id_;
};

}  // namespace pds
