#include "eval/wordnet/multilingual.hpp"

#include <algorithm>
#include <optional>

#include "base/io/delimited.hpp"
#include "base/text.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

struct SynsetName {
  std::uint32_t offset;
  Pos pos;
};

/// Of "00001740-n". A satellite, "s", is an adjective.
std::optional<SynsetName> parse_synset_name(std::string_view name) {
  constexpr std::string_view kLetters = "nvasr";
  constexpr Pos kTags[] = {Pos::kNoun, Pos::kVerb, Pos::kAdj, Pos::kAdj, Pos::kAdv};
  const auto parts = split(name, '-');
  if (parts.size() != 2 || parts[1].size() != 1) return std::nullopt;
  const auto offset = parse_number<std::uint32_t>(parts[0]);
  const std::size_t letter = kLetters.find(to_lower(parts[1]));
  if (!offset || letter == std::string_view::npos) return std::nullopt;
  return SynsetName{*offset, kTags[letter]};
}

}  // namespace

std::map<Pos, std::vector<WordNetRow>> read_multilingual_wordnet(
    const std::filesystem::path& file) {
  constexpr std::string_view kShape =
      "a file of the Open Multilingual Wordnet has rows such as '00001740-n', 'fra:lemma', "
      "'entité', with tabs between them";
  std::map<Pos, std::vector<WordNetRow>> rows;
  LineReader lines(file);
  for (std::string_view line; lines.next(line);) {
    // No synset's name has any of these, so the first is the separator.
    const std::size_t first = line.find_first_of("\t;,");
    const auto cells = split_cells(line, first == std::string_view::npos ? '\t' : line[first]);
    if (std::ranges::all_of(cells, &std::string::empty) || cells[0].starts_with('#')) continue;
    const auto synset = parse_synset_name(cells[0]);
    // A title or a header.
    if (!synset && rows.empty()) continue;
    if (!synset || cells.size() < 3 || cells[2].empty())
      throw lines.error(fmt::format("{}; mend or remove this row", kShape));
    if (split(to_lower(cells[1]), ':').back() != "lemma") continue;
    rows[synset->pos].push_back(
        {synset->offset, make_token(cells[2], Pos::kNone), lines.line_number()});
  }
  if (rows.empty()) throw Error("{}: no words; {}", lines.name(), kShape);
  return rows;
}

}  // namespace pds
