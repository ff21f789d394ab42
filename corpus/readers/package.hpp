#pragma once

#include <map>
#include <string>
#include <string_view>

#include "corpus/readers/xml.hpp"

namespace pds {

/// The members of a zip that is one document, as a DOCX or an EPUB file is, but for its pictures,
/// fonts and the like. Together they are held to the limits on size and memory.
class Package {
 public:
  /// Empty if the bytes are no zip.
  explicit Package(ByteSource& bytes);

  /// Null if there is none. Letter case does not count.
  const std::string* find(std::string_view path) const;
  /// The same, once: a part that is named many times is read only the first.
  std::string take(std::string_view path);
  /// A part that is missing has no root.
  XmlFile xml(std::string_view path) const;
  std::string name_of(std::string_view path) const { return (name_ + '/').append(path); }

 private:
  std::string name_;
  std::map<std::string, std::string> parts_;
};

/// The path of the part that a URL in the part `from` names.
std::string linked_part(std::string_view from, std::string_view url);

}  // namespace pds
