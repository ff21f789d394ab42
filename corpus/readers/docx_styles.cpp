#include "corpus/readers/docx_styles.hpp"

#include <algorithm>

#include "corpus/characters.hpp"

namespace pds {

std::string_view docx_value(pugi::xml_node properties, std::string_view name) {
  return attribute_named(child_named(properties, name), "val");
}

bool is_switched_on(pugi::xml_node property) {
  return !property.empty() && !is_any_of(attribute_named(property, "val"), {"0", "false", "off"});
}

DocxStyles::DocxStyles(pugi::xml_node styles) : defaults_(child_named(styles, "docDefaults")) {
  for (const pugi::xml_node one : styles) by_id_.emplace(attribute_named(one, "styleId"), one);
  by_id_.erase("");
}

pugi::xml_node DocxStyles::style(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node DocxStyles::of_run(pugi::xml_node run, std::string_view paragraph_style,
                                  std::string_view name) const {
  constexpr int kMostAncestors = 10;
  const pugi::xml_node own = child_named(run, "rPr");
  if (const pugi::xml_node property = child_named(own, name)) return property;
  for (const std::string_view id : {docx_value(own, "rStyle"), paragraph_style}) {
    pugi::xml_node source = style(id);
    for (int step = 0; step < kMostAncestors && !source.empty(); ++step) {
      if (const pugi::xml_node property = child_named(child_named(source, "rPr"), name))
        return property;
      source = style(docx_value(source, "basedOn"));
    }
  }
  return {};
}

std::string DocxStyles::name_of(std::string_view id) const {
  const std::string_view name = docx_value(style(id), "name");
  return ascii_lower(name.empty() ? id : name);
}

std::string DocxStyles::language_of(pugi::xml_node body) const {
  const std::string_view usual = attribute_named(find_below(defaults_, "lang"), "val");
  std::map<std::string_view, std::size_t> bytes = {{usual, 0}};
  body.find_node([&](pugi::xml_node node) {
    if (local_name(node) != "r") return false;
    const std::string_view own = docx_value(child_named(node, "rPr"), "lang");
    bytes[own.empty() ? usual : own] += text_inside(node).size();
    return false;
  });
  return std::string(
      std::ranges::max_element(bytes, {}, [](const auto& one) { return one.second; })->first);
}

}  // namespace pds
