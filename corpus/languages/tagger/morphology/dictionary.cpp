#include "corpus/languages/tagger/morphology/dictionary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

std::vector<Dictionary::Entry> merged(std::vector<Dictionary::Entry> entries) {
  // What was only listed stays an entry of its own, so that `count` can tell.
  const auto identity = [](const Dictionary::Entry& entry) {
    return std::tuple_cat(std::tie(entry.form, entry.pos, entry.lemma, entry.inflection),
                          std::tuple(entry.count == 0));
  };
  if (!std::ranges::is_sorted(entries, {}, identity)) std::ranges::sort(entries, {}, identity);
  std::vector<Dictionary::Entry> distinct;
  for (Dictionary::Entry& entry : entries) {
    if (!distinct.empty() && identity(distinct.back()) == identity(entry)) {
      distinct.back().count += entry.count;
    } else {
      distinct.push_back(std::move(entry));
    }
  }
  return distinct;
}

}  // namespace

Dictionary::Dictionary(const std::string& code, std::vector<Entry> entries)
    : language_(code),
      entries_(merged(std::move(entries))),
      forms_(entries_.size()),
      lemmas_(entries_.size()) {
  for (const Entry& entry : entries_) {
    auto& of_form = forms_.find_or_add(entry.form, [&] { return std::span(&entry, 0); });
    of_form = {of_form.data(), of_form.size() + 1};
    if (repeats_lemma(of_form, entry)) continue;
    FormCounts& counts = lemmas_.find_or_add(entry.lemma, [] { return FormCounts{}; });
    std::uint8_t& count = counts[static_cast<std::size_t>(word_class(entry.pos))];
    if (count < UINT8_MAX) ++count;
  }
}

std::string Dictionary::fold_in(const Language& language, std::string_view word) {
  std::string lower = language.Language::fold(word);
  constexpr std::string_view kYo = "ё";
  for (std::size_t at = 0; language.code() == "ru" && (at = lower.find(kYo, at)) < lower.size();)
    lower.replace(at, kYo.size(), "е");
  return lower;
}

std::string Dictionary::key_in(const Language& language, std::string_view word) {
  const auto is_usual = [](char c) { return is_alphanumeric(c) && c != 'I'; };
  if (std::ranges::all_of(word, is_usual)) return ascii_lower(word);
  std::string key = plain_spelling(fold_in(language, word));
  std::ranges::replace_if(key, is_blank, ' ');
  return key;
}

std::span<const Dictionary::Entry> Dictionary::find(std::string_view form) const {
  const auto* found = forms_.find(form);
  return found == nullptr ? std::span<const Entry>() : *found;
}

const std::string* Dictionary::lemma_of(std::string_view form, Pos pos) const {
  const std::span<const Entry> of_form = find(form);
  const std::string* best = nullptr;
  std::pair<std::uint64_t, std::uint64_t> most;
  for (const Entry& entry : of_form) {
    if (word_class(entry.pos) != word_class(pos)) continue;
    std::pair<std::uint64_t, std::uint64_t> uses;  // Under the tag, and in the class.
    for (const Entry& other : of_form) {
      if (other.lemma != entry.lemma || word_class(other.pos) != word_class(pos)) continue;
      const std::uint64_t weight = other.count == 0 ? 1 : 2 * std::uint64_t{other.count};
      uses = {uses.first + (other.pos == pos ? weight : 0), uses.second + weight};
    }
    if (uses > most) std::tie(most, best) = std::pair(uses, &entry.lemma);
  }
  return best;
}

Pos Dictionary::usual_tag(std::string_view form) const {
  const std::span<const Entry> of_form = find(form);
  if (of_form.empty()) return Pos::kNone;
  std::array<std::uint32_t, kUniversalTags> counts{};
  for (const Entry& entry : of_form)
    counts[static_cast<std::size_t>(entry.pos)] += std::max(entry.count, 1U);
  return static_cast<Pos>(std::ranges::max_element(counts) - counts.begin());
}

std::uint32_t Dictionary::count(std::string_view form) const {
  std::uint32_t sum = 0;
  for (const Entry& entry : find(form)) sum += std::max(entry.count, 1U);
  return sum;
}

void Dictionary::write(ContainerWriter& writer) const {
  std::string text;
  for (const auto& [form, pos, lemma, inflection, uses] : entries_) {
    // A lemma is stored as the bytes to cut from its form, and what to add.
    const std::size_t stem = std::ranges::mismatch(form, lemma).in1 - form.begin();
    fmt::format_to(std::back_inserter(text), "{}\t{}\t{}\t{}\t{}\t{}\n", form, pos_name(pos),
                   form.size() - stem, lemma.substr(stem), inflection, uses);
  }
  writer.add("tagger.language", code());
  writer.add_compressed("tagger.dictionary", text);
}

Dictionary Dictionary::read(const Container& container) {
  constexpr std::string_view kProblem = "the tagger's dictionary is malformed";
  const auto text = container.read_compressed<char>("tagger.dictionary");
  std::vector<Entry> entries;
  for (const std::string_view line : split({text.data(), text.size()}, '\n')) {
    if (line.empty()) continue;
    const std::vector<std::string_view> fields = split(line, '\t');
    container.require(fields.size() == 6, kProblem);
    const std::string_view form = fields[0];
    const Pos pos = parse_pos(fields[1]).value_or(Pos::kNone);
    const std::size_t cut = parse_number<std::size_t>(fields[2]).value_or(SIZE_MAX);
    container.require(pos != Pos::kNone && cut <= form.size(), kProblem);
    entries.push_back({std::string(form), pos,
                       std::string(form.substr(0, form.size() - cut)).append(fields[3]),
                       std::string(fields[4]), parse_number<std::uint32_t>(fields[5]).value_or(0)});
  }
  return {std::string(container.read_text("tagger.language")), std::move(entries)};
}

bool repeats_lemma(std::span<const Dictionary::Entry> of_form, const Dictionary::Entry& entry) {
  return std::any_of(of_form.data(), &entry, [&](const Dictionary::Entry& earlier) {
    return earlier.lemma == entry.lemma && word_class(earlier.pos) == word_class(entry.pos);
  });
}

}  // namespace pds
