#pragma once

#include <string>

#include "base/io/byte_source.hpp"

// The whole text of a file, in the encoding that it declares or else in `otherwise`.
namespace pds {

std::string read_xml_text(ByteSource& bytes, const std::string& otherwise);
/// Of HTML or XHTML.
std::string read_page_text(ByteSource& bytes, const std::string& otherwise);

}  // namespace pds
