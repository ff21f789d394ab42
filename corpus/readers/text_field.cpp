#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

struct FieldTally {
  std::string name;
  int values = 0;
  int codes = 0;
  int phrases = 0;  ///< Prose included.
  int prose = 0;
};

std::vector<FieldTally> tally_fields(std::span<const Document> sample) {
  std::vector<FieldTally> tallies;
  std::map<std::string_view, std::size_t> places;
  for (const Document& record : sample) {
    for (const auto& [name, value] : record.fields) {
      const auto [place, is_new] = places.emplace(name, tallies.size());
      if (is_new) tallies.push_back({name});
      FieldTally& tally = tallies[place->second];
      const Wordiness wordiness = wordiness_of(value);
      ++tally.values;
      tally.codes += is_code(value) ? 1 : 0;
      tally.phrases += wordiness != Wordiness::kNone ? 1 : 0;
      tally.prose += wordiness == Wordiness::kProse ? 1 : 0;
    }
  }
  return tallies;
}

std::string names_of(const std::vector<FieldTally>& tallies) {
  FirstFew fields(30);
  for (const FieldTally& tally : tallies) fields.add(fmt::format("{:.60}", tally.name));
  return fields.names();
}

/// The fields most of whose values are of a kind. One that is mostly empty, such as a table's
/// occasional remarks, is not the text.
std::vector<FieldTally> mostly(int FieldTally::*kind, std::vector<FieldTally> tallies,
                               std::size_t records) {
  std::erase_if(tallies, [&](const FieldTally& tally) {
    return 2 * (tally.*kind) < tally.values || 4 * static_cast<std::size_t>(tally.*kind) < records;
  });
  return tallies;
}

}  // namespace

bool is_code(std::string_view value) {
  if (!value.empty() && is_any_of(value.back(), ".!?")) return false;
  return std::ranges::all_of(value, [](char byte) { return is_ascii(byte) && !is_blank(byte); });
}

Wordiness wordiness_of(std::string_view value) {
  constexpr std::size_t kPhraseWords = 4;
  constexpr std::size_t kProseWords = 25;
  // Chinese, Japanese and Thai have no spaces, and three bytes a character.
  constexpr std::ptrdiff_t kProseBytes = 200;
  if (value.starts_with("[{") || value.starts_with("[[")) return Wordiness::kNone;
  const std::string_view start = value.substr(0, 1024);
  const std::vector<std::string_view> words = split_words(start);
  const auto wide_bytes = std::ranges::count_if(start, [](char byte) { return !is_ascii(byte); });
  if (words.size() >= kProseWords || wide_bytes >= kProseBytes || value.ends_with("。"))
    return Wordiness::kProse;
  // The words of a name, such as "Acme Inc.", have capitals.
  const auto is_common = [](std::string_view word) {
    return is_lower(word[0]) || !is_ascii(word[0]);
  };
  if (words.size() < 2 || std::none_of(words.begin() + 1, words.end(), is_common))
    return Wordiness::kNone;
  if (is_any_of(value[value.find_last_not_of("\"')")], ".!?")) return Wordiness::kProse;
  return words.size() >= kPhraseWords ? Wordiness::kPhrase : Wordiness::kNone;
}

std::string choose_text_field(std::span<const Document> sample, const InputFile& input) {
  const std::string& given = input.settings.text_field;
  const std::string wanted = given.empty() ? "text" : given;
  const std::vector<FieldTally> fields = tally_fields(sample);
  auto named = std::ranges::find(fields, wanted, &FieldTally::name);
  if (named == fields.end())
    named = std::ranges::find(fields, to_lower(wanted),
                              [](const FieldTally& field) { return to_lower(field.name); });
  // In a table among other files, a column "text" may only name them.
  if (named != fields.end() && (input.alone || !given.empty() || named->codes < named->values))
    return named->name;
  const auto has_words = [](const Document& record) {
    return std::ranges::any_of(record.fields, [](const auto& field) {
      return wordiness_of(field.second) != Wordiness::kNone;
    });
  };
  // The first records may all be empty.
  const auto records =
      static_cast<std::size_t>(sample.end() - std::ranges::find_if(sample, has_words));
  std::vector<FieldTally> prose =
      mostly(&FieldTally::prose, fields, input.alone ? records : sample.size());
  // Among other files, a table of phrases is more likely to be one of their titles.
  if (prose.empty() && input.alone) prose = mostly(&FieldTally::phrases, fields, records);
  if (given.empty() && prose.size() == 1) {
    input.remarks.note(
        "text in " + prose[0].name,
        fmt::format("{}: the text is taken from the field '{:.60}'", input.name(), prose[0].name));
    return prose[0].name;
  }
  const std::string fault = !given.empty()  ? fmt::format("there is no field '{}'", given)
                            : prose.empty() ? "no field seems to hold prose"
                                            : "several fields hold prose: " + names_of(prose);
  const Error error("{}: {}; name the text's field with --text-field, one of {}", input.name(),
                    fault, names_of(fields));
  if (prose.empty()) throw NoDocuments("without prose", error);
  throw Error(error);
}

TextFieldWatch::TextFieldWatch(std::span<const Document> sample, std::string chosen)
    : chosen_(std::move(chosen)) {
  for (const FieldTally& field : tally_fields(sample)) rivals_[field.name].was_in_sample = true;
}

void TextFieldWatch::look_at(const Document& record) {
  constexpr std::uint64_t kRecordsPerCheck = 1000;
  const auto chosen = std::ranges::find(record.fields, chosen_, &Fields::value_type::first);
  const std::size_t size = chosen == record.fields.end() ? SIZE_MAX : chosen->second.size();
  for (const auto& [name, value] : record.fields) {
    if (value.size() > size && wordiness_of(value) == Wordiness::kProse) ++rivals_[name].longer;
  }
  if (++records_ % kRecordsPerCheck == 0) finish(record.file);
}

void TextFieldWatch::finish(const std::string& file) const {
  for (const auto& [name, rival] : rivals_) {
    // A few long remarks are no reason.
    if (rival.longer * (rival.was_in_sample ? 4 : 100) <= records_) continue;
    throw Error(
        "{}: several fields hold prose: {:.60}, and further on {:.60}; name the text's field with "
        "--text-field",
        file, chosen_, name);
  }
}

}  // namespace pds
