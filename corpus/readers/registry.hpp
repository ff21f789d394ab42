#pragma once

#include <string>
#include <string_view>

#include "corpus/readers/format.hpp"

namespace pds {

struct FormatEntry {
  InputFormat format;
  /// In lower case, with spaces between them.
  std::string_view extensions;
  Opener* open;
  /// For a format that has no extension of its own.
  Recogniser* recognises = nullptr;
  /// What the summary adds to the format's name.
  std::string_view remark;
};

const FormatEntry& format_entry(InputFormat format);

/// The format that an extension stands for; null if it is not known.
const FormatEntry* format_of_extension(std::string_view extension);

/// The format that a file's first bytes show; null if they show none.
const FormatEntry* recognised_format(std::string_view start, std::string_view extension);

/// See InputFile::extension.
std::string extension_of(std::string_view name);

/// Of an image, a program, a style sheet, a spreadsheet and the like.
bool is_extension_without_prose(std::string_view extension);

}  // namespace pds
