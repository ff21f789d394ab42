#include "corpus/readers/registry.hpp"

#include <algorithm>

#include "corpus/characters.hpp"

namespace pds {

// Each is defined in its format's file.
Opener open_text, open_tokens, open_conllu, open_vertical, open_table, open_xml, open_html,
    open_markdown, open_docx, open_pdf, open_wiki, open_gutenberg, open_epub, open_subtitles;
Recogniser is_wiki, is_gutenberg, is_subtitles;

namespace {

const FormatEntry kFormats[] = {
    {InputFormat::kText, "txt text", open_text},
    {InputFormat::kTokens, "tokens", open_tokens},
    {InputFormat::kConllu, "conllu conllup", open_conllu},
    {InputFormat::kVertical, "vert vrt vertical", open_vertical},
    {InputFormat::kJsonLines, "jsonl ndjson jsonlines", open_table},
    {InputFormat::kJson, "json", open_table},
    {InputFormat::kCsv, "csv", open_table},
    {InputFormat::kTsv, "tsv tab", open_table},
    {InputFormat::kTei, "xml tei", open_xml},
    {InputFormat::kJats, "nxml jats", open_xml},
    {InputFormat::kRcv1, "", open_xml},
    {InputFormat::kHtml, "html htm xhtml shtml", open_html},
    {InputFormat::kMarkdown, "md markdown mdown mkd rmd qmd rmarkdown", open_markdown},
    {InputFormat::kDocx, "docx", open_docx},
    {InputFormat::kEpub, "epub", open_epub},
    {InputFormat::kSubtitles, "srt vtt", open_subtitles, is_subtitles},
    {InputFormat::kPdf, "pdf", open_pdf},
    {InputFormat::kWiki, "", open_wiki, is_wiki},
    {InputFormat::kGutenberg, "", open_gutenberg, is_gutenberg,
     " (only the text between START and END)"},
};

bool is_listed(std::string_view word, std::string_view list) {
  for (std::size_t begin = 0; begin < list.size();) {
    const std::size_t end = std::min(list.find(' ', begin), list.size());
    if (list.substr(begin, end - begin) == word) return true;
    begin = end + 1;
  }
  return false;
}

template <class Test>
const FormatEntry* find_format(const Test& test) {
  const auto* found = std::ranges::find_if(kFormats, test);
  return found != std::end(kFormats) ? found : nullptr;
}

}  // namespace

const FormatEntry& format_entry(InputFormat format) {
  const auto* found = find_format([&](const FormatEntry& entry) { return entry.format == format; });
  return found != nullptr ? *found : kFormats[0];
}

const FormatEntry* format_of_extension(std::string_view extension) {
  return find_format(
      [&](const FormatEntry& entry) { return is_listed(extension, entry.extensions); });
}

const FormatEntry* recognised_format(std::string_view start, std::string_view extension) {
  return find_format([&](const FormatEntry& entry) {
    return entry.recognises != nullptr && entry.recognises(start, extension);
  });
}

std::string extension_of(std::string_view name) {
  for (name = name.substr(name.rfind('/') + 1); name.find('.') != std::string_view::npos;
       name = name.substr(0, name.rfind('.'))) {
    std::string extension = ascii_lower(name.substr(name.rfind('.') + 1));
    if (!is_listed(extension, "gz bz2 xz zst zstd")) return extension;
  }
  return {};
}

bool is_extension_without_prose(std::string_view extension) {
  return is_listed(
      extension,
      "png jpg jpeg gif bmp tif tiff webp ico svg eps ps mp3 wav flac ogg mp4 avi mov "
      "ttf otf woff woff2 css js dtd xsd rng xsl xslt ini exe dll so jar pyc db sqlite "
      "parquet arrow npy npz pkl doc rtf odt xls xlsx ods ppt pptx odp 7z rar");
}

}  // namespace pds
