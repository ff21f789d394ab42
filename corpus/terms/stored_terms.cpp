#include "corpus/terms/stored_terms.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::string_view kBadTerms = "the terms do not fit the vocabulary";

}  // namespace

void write_terms(ContainerWriter& writer, const Terms& terms) {
  std::string keys;
  std::vector<WordId> tokens;
  std::vector<std::uint64_t> starts = {0};
  std::vector<Span> occurrences;
  for (std::size_t term = 0; term < terms.table.keys.size(); ++term) {
    keys += terms.table.keys[term] + '\n';
    tokens.insert(tokens.end(), terms.table.tokens[term].begin(), terms.table.tokens[term].end());
    tokens.push_back(kSentenceEnd);
    occurrences.insert(occurrences.end(), terms.occurrences[term].begin(),
                       terms.occurrences[term].end());
    starts.push_back(occurrences.size());
  }
  writer.add_value("phrases.first", terms.table.first);
  writer.add("phrases.keys", keys);
  writer.add("phrases.tokens", tokens);
  writer.add("phrases.alone", terms.table.alone);
  writer.add("phrases.starts", starts);
  writer.add("phrases.occurrences", occurrences);
  writer.add("phrases.joins", terms.joins);
}

StoredTerms::StoredTerms(const Container& file, WordId entries)
    : file_(file),
      entries_(entries),
      first_(file.has("phrases.first") ? file.read_value<WordId>("phrases.first") : entries) {
  file.require(first_ >= kFirstWord && first_ <= entries, kBadTerms);
}

const TermTable& StoredTerms::table() const {
  return table_.get([&] {
    TermTable table{first_};
    if (!file_.has("phrases.first")) return table;
    for (const std::string_view key : split(file_.read_text("phrases.keys"), '\n'))
      table.keys.emplace_back(key);
    table.keys.pop_back();
    std::vector<WordId> of_term;
    for (const WordId token : file_.read<WordId>("phrases.tokens")) {
      file_.require(token < first_ && (token != kSentenceEnd || !of_term.empty()), kBadTerms);
      if (token == kSentenceEnd) {
        table.tokens.push_back(std::exchange(of_term, {}));
      } else {
        of_term.push_back(token);
      }
    }
    std::ranges::copy(file_.read<std::uint32_t>("phrases.alone"), std::back_inserter(table.alone));
    file_.require(table.keys.size() == entries_ - first_ &&
                      table.tokens.size() == table.keys.size() && table.alone.size() == entries_,
                  kBadTerms);
    return table;
  });
}

std::span<const Span> StoredTerms::occurrences(WordId term) const {
  const auto starts = file_.read<std::uint64_t>("phrases.starts");
  const auto all = file_.read<Span>("phrases.occurrences");
  const std::size_t place = term - first_;
  file_.require(place + 1 < starts.size() && starts[place] < starts[place + 1] &&
                    starts[place + 1] <= all.size(),
                kBadTerms);
  return all.subspan(starts[place], starts[place + 1] - starts[place]);
}

std::span<const Join> StoredTerms::joins() const {
  return joins_.get([&] {
    if (first_ == entries_) return std::span<const Join>();
    const auto joins = file_.read<Join>("phrases.joins");
    file_.require(
        std::ranges::all_of(
            joins, [&](const Join& join) { return join.term < entries_ && join.plain.length > 1; }),
        kBadTerms);
    return joins;
  });
}

}  // namespace pds
