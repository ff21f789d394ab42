#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/io/byte_source.hpp"

namespace pds {

/// The memory that each mark of markup takes, such as the start of a tag or a cell: a node of the
/// parser's tree, and perhaps a paragraph.
inline constexpr std::size_t kBytesOfPageMark = 450;  ///< HTML and Markdown.
inline constexpr std::size_t kBytesOfXmlMark = 150;

/// The bytes of a document that is to be held and parsed whole. Reading them throws before it
/// outgrows the memory budget, with an amount that will do for all of it, up to `limit` bytes.
ByteSource whole_document(ByteSource& bytes, std::size_t limit, std::size_t bytes_of_mark);

/// Holds HTML that is in memory already to the same limits.
void require_room_for_page(const std::string& name, std::string_view html);

}  // namespace pds
