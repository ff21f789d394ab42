#include "corpus/prepare/language_census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/recognition.hpp"
#include "corpus/terms/variants.hpp"

namespace pds {
namespace {

/// A sample is made of pieces of so many bytes. A glance at a few is enough for English, which no
/// language is so like that it needs more.
constexpr std::size_t kBytesOfPiece = 256;
constexpr std::size_t kPiecesOfGlance = 2;
constexpr std::size_t kBytesForAnotherPiece = 16 << 10;
constexpr std::size_t kPiecesOfSample = 32;
constexpr std::size_t kBytesOfPool = 64 << 10;

std::size_t bytes_of_stretch(std::span<const Passage> stretch) {
  std::size_t bytes = 0;
  for (const Passage& passage : stretch) bytes += text_bytes(passage);
  return bytes;
}

/// Appends the whole words among the bytes [begin, end) of a passage.
void append_piece(const Passage& passage, std::size_t begin, std::size_t end, std::string& sample) {
  std::string forms;
  for (std::size_t i = 0; passage.text.empty() && i < passage.words.size(); ++i)
    forms.append(passage.words[i].form).push_back(' ');
  const std::string_view text = passage.text.empty() ? forms : passage.text;
  const auto word_start = [&](std::size_t at) {
    // Some scripts have no spaces, and are cut between any two characters.
    constexpr std::size_t kLongestWord = 40;
    if (at == 0 || at >= text.size()) return std::min(at, text.size());
    const std::size_t space = text.substr(at, kLongestWord).find_first_of(" \n");
    if (space != std::string_view::npos) return at + space;
    while (at < text.size() && (text[at] & 0xc0) == 0x80) ++at;
    return at;
  };
  const std::size_t first = word_start(begin);
  const std::string_view piece = text.substr(first, std::max(first, word_start(end)) - first);
  sample += passage.is_tokens ? without_tags(piece) : std::string(piece);
  sample += end >= text.size() ? '\n' : ' ';
}

/// So many pieces, each from the middle of an equal part of the stretch's `bytes`.
std::string sample_of(std::span<const Passage> stretch, std::size_t bytes, std::size_t pieces) {
  const bool is_whole = bytes <= pieces * kBytesOfPiece;
  const std::size_t size = is_whole ? bytes : kBytesOfPiece;
  const std::size_t step = is_whole ? bytes : bytes / pieces;
  std::string sample;
  std::size_t begin = (step - size) / 2;  // Of the next piece.
  std::size_t start = 0;                  // Of the passage.
  for (const Passage& passage : stretch) {
    const std::size_t end = start + text_bytes(passage);
    for (; begin < end; begin += step) {
      append_piece(passage, std::max(begin, start) - start, begin + size - start, sample);
      if (begin + size > end) break;
    }
    start = end;
  }
  return sample;
}

std::string declared_language(const Fields& fields) {
  for (const auto& [name, value] : fields) {
    if (!is_any_of(ascii_lower(name), {"language", "lang", "xml:lang"})) continue;
    if (std::string code = language_code(value); !code.empty()) return code;
  }
  return "";
}

}  // namespace

std::size_t text_bytes(const Passage& passage) {
  constexpr std::size_t kBytesOfWord = 6;
  return 1 + (passage.text.empty() ? kBytesOfWord * passage.words.size() : passage.text.size());
}

LanguageCensus::Verdict LanguageCensus::judge(std::span<const Passage> stretch,
                                              const Fields& fields) {
  const std::string declared = declared_language(fields);
  const std::size_t bytes = bytes_of_stretch(stretch);
  const std::size_t glance = kPiecesOfGlance + bytes / kBytesForAnotherPiece;
  const bool is_short = bytes <= glance * kBytesOfPiece;
  std::string code = is_short ? "" : recognise_language(sample_of(stretch, bytes, glance));
  if (code != "en" || !(declared.empty() || declared == code))
    code = recognise_language(sample_of(stretch, bytes, kPiecesOfSample), declared);
  const bool is_declared = !code.empty() && code == declared;
  return {*codes_.insert(std::move(code)).first, is_declared};
}

void LanguageCensus::add(std::span<const Passage> stretch, Verdict verdict, bool starts_document) {
  const std::size_t bytes = bytes_of_stretch(stretch);
  Share& share = shares_[verdict.code];
  if (share.bytes == 0) share.first_place = fmt::format("{}:{}", stretch[0].file, stretch[0].line);
  share.bytes += bytes;
  share.declared_bytes += verdict.is_declared ? bytes : 0;
  share.documents += starts_document ? 1 : 0;
  if (!verdict.is_declared && verdict.code != "en" && share.sample.size() < kBytesOfPool)
    share.sample += sample_of(stretch, bytes, kPiecesOfSample);
}

std::string LanguageCensus::confirmed(std::string_view code) const {
  const auto share = shares_.find(code);
  const bool is_in_doubt = !code.empty() && share != shares_.end() &&
                           2 * share->second.declared_bytes <= share->second.bytes;
  const std::string together = is_in_doubt ? recognise_language(share->second.sample) : "";
  return together.empty() ? std::string(code) : together;
}

std::map<std::string, LanguageCensus::Share> LanguageCensus::pooled_shares(bool with_untold) const {
  std::map<std::string, Share> all;
  for (const auto& [code, share] : shares_) {
    Share& sum =
        all[code.empty() && with_untold ? recognise_language(share.sample) : confirmed(code)];
    if (sum.bytes < share.bytes) sum.first_place = share.first_place;
    sum.bytes += share.bytes;
    sum.declared_bytes += share.declared_bytes;
    sum.documents += share.documents;
  }
  return all;
}

std::string LanguageCensus::prevailing() const {
  std::map<std::string, std::uint64_t> bytes;
  for (const auto& [code, share] : pooled_shares(true))
    bytes[code.empty() ? "en" : code] += share.bytes;
  const auto most = std::ranges::max_element(bytes, {}, [](const auto& one) { return one.second; });
  return most == bytes.end() ? "en" : most->first;
}

std::string LanguageCensus::describe(const std::string& code) const {
  const Share share = pooled_shares(true)[code];
  return fmt::format("{}, {}", language_name(code),
                     share.bytes == 0                         ? "for want of enough prose to tell"
                     : 2 * share.declared_bytes > share.bytes ? "as the documents declare"
                                                              : "by the text's commonest words");
}

std::vector<std::string> LanguageCensus::others(const std::set<std::string>& own) const {
  const std::map<std::string, Share> all = pooled_shares(false);
  std::vector<std::pair<std::string, Share>> sorted(all.begin(), all.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& one) { return one.second.bytes; });
  std::uint64_t bytes = 0;
  for (const auto& [code, share] : sorted) bytes += share.bytes;
  std::vector<std::string> lines;
  for (const auto& [code, share] : sorted) {
    if (code.empty() || own.contains(code)) continue;
    const std::uint64_t percent = 100 * share.bytes / bytes;
    lines.push_back(fmt::format("{}: {}% of the text, in {}, first at {}", language_name(code),
                                percent == 0 ? "under 1" : std::to_string(percent),
                                share.documents == 0 ? "a part of a document"
                                                     : fmt::format("{} document{}", share.documents,
                                                                   share.documents == 1 ? "" : "s"),
                                share.first_place));
  }
  return lines;
}

std::uint64_t LanguageCensus::untold_documents() const {
  const auto untold = shares_.find("");
  return untold == shares_.end() ? 0 : untold->second.documents;
}

}  // namespace pds
