#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pds {

enum class InputFormat : std::uint8_t {
  kText,
  kTokens,
  kConllu,
  kVertical,
  kRcv1,
  kAuto,  ///< Each file's extension decides.
  kJsonLines,
  kJson,
  kCsv,
  kTsv,
  kTei,
  kHtml,
  kMarkdown,
  kDocx,
  kPdf,
  kWiki,
  kGutenberg,
  kEpub,
  kJats,
  kSubtitles,
};

/// Whether the format may hold text that we split and tag ourselves.
constexpr bool is_raw_text(InputFormat format) {
  return format != InputFormat::kTokens && format != InputFormat::kConllu &&
         format != InputFormat::kVertical;
}

/// "text", "tokens" and so on, in the order of the enumeration.
const std::vector<std::string>& input_format_names();
/// Throws UsageError for any other name.
InputFormat parse_input_format(std::string_view name);

/// What the end of a line means in raw text. A blank line always ends a sentence.
enum class LineEnds : std::uint8_t {
  kAuto,   ///< kSpace for a file that is hard-wrapped, else kBreak.
  kSpace,  ///< Nothing more than a space.
  kBreak,  ///< The end of a sentence.
};

/// "auto", "space" and "break", in the order of the enumeration.
const std::vector<std::string>& line_ends_names();

/// How input files become a corpus. Each member has a row in `corpus_setting_table`.
struct CorpusSettings {
  InputFormat format = InputFormat::kAuto;
  /// Tokens seen fewer times become <rare>/POS. 0 leaves the choice to `min_count_for`.
  std::uint64_t min_count = 0;
  std::string encoding = "UTF-8";
  LineEnds line_ends = LineEnds::kAuto;
  /// Off, a token is the word's own form in lower case, with no tag. `tokens` input ignores it.
  bool tagging = true;
  /// A file from `pds tagger train`; empty for the built-in English tagger.
  std::filesystem::path tagger;
  /// Keep each sentence as it was written, with its file and line.
  bool keep_sources = true;
  /// A code such as "de". If empty, it is found from the documents.
  std::string language;
  /// The field of a JSON or CSV record that holds its text; empty to have it found.
  std::string text_field;
  /// Gives one tag to a word that the tagger splits between NOUN and PROPN, such as "RNA".
  bool merge_names = true;
  /// A table with a row of fields for each file; empty to use a "metadata.csv" among the inputs.
  std::filesystem::path metadata;
  /// Names parts of each file's path as fields: "{country}_{session}_{year}.txt".
  std::string path_pattern;
  /// Conditions such as "year>=1990", all of which a document must meet.
  std::vector<std::string> where;
  /// Leaves out each paragraph that has occurred before.
  bool drop_repeats = false;
  /// A table of spellings that are read as others; see SpellingTable.
  std::filesystem::path spellings;
};

/// The settings as "key=value" pairs, for a Provenance or a cache key. A tagger or a table of
/// spellings is given by the fingerprint of its contents.
std::string describe(const CorpusSettings& settings);

/// The default `min_count` of a corpus of so many words: 2 at least, 10 at a million, 100 at a
/// hundred million.
std::uint64_t min_count_for(std::uint64_t words);

}  // namespace pds
