#include "corpus/readers/unread_formats.hpp"

#include <re2/re2.h>

#include "corpus/characters.hpp"

namespace pds {

const char* unread_format(std::string_view start, std::string_view extension) {
  // Headers from the first line on, with one that no letter or memo has.
  static const RE2 kMail(
      R"((?i)(From \S+ .*\n)?([\w-]+:.*\n|[ \t]+\S.*\n)*(MIME-Version|Message-ID|Return-Path|Content-Transfer-Encoding): )",
      RE2::Latin1);
  static const RE2 kLatex(R"((\s*%.*\n)*\s*\\documentclass)", RE2::Latin1);
  if (start.starts_with("\uFEFF")) start.remove_prefix(3);
  const auto starts_as = [&](const RE2& pattern) {
    return pattern.Match({start.data(), start.size()}, 0, start.size(), RE2::ANCHOR_START, nullptr,
                         0);
  };
  if (is_any_of(extension, {"mht", "mhtml", "warc"})) return "a web archive";
  if (is_any_of(extension, {"eml", "emlx", "mbox", "mbx"}) || starts_as(kMail)) return "e-mail";
  if (is_any_of(extension, {"tex", "ltx", "rnw", "bib", "sty", "cls", "bst"}) || starts_as(kLatex))
    return "LaTeX";
  if (start.starts_with("{\\rtf")) return "RTF";
  if (extension == "ipynb") return "a Jupyter notebook";
  if (is_any_of(extension, {"ass", "ssa", "ttml", "dfxp", "sbv"}))
    return "subtitles of another kind";
  if (is_any_of(extension,
                {"fb2", "fodt", "hocr", "tmx", "xlf", "xliff", "eaf", "rss", "atom", "opf", "ncx"}))
    return "XML of another kind";
  // No code of a language is among these, since corpora have names such as "train.pl" and
  // "news.cs".
  if (is_any_of(extension, {"py", "r", "cpp", "hpp", "java", "sql", "yaml", "yml", "toml", "scss"}))
    return "code or settings";
  return nullptr;
}

}  // namespace pds
