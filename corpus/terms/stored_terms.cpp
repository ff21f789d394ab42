#include "corpus/terms/stored_terms.hpp"

#include <algorithm>
#include <utility>

#include "base/store/number_stream.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::string_view kBadTerms = "the terms do not fit the vocabulary";

BigVector<Join> unpacked_joins(const Container& file, WordId first_term) {
  const std::string_view packed = file.read_text("phrases.packed_joins");
  const auto count = file.read_value<std::uint64_t>("phrases.join_count");
  file.require(count <= packed.size(), kBadTerms);
  BigVector<Join> joins(count);
  NumberReader numbers(file, packed);
  Position end = 0;
  Position saved = 0;
  for (Join& join : joins) {
    const Span plain{end + numbers.next(), numbers.next()};
    join = {plain.start - saved, plain, first_term + numbers.next()};
    end = plain.start + plain.length;
    saved += plain.length - 1;
  }
  return joins;
}

}  // namespace

void write_terms(ContainerWriter& writer, const Terms& terms) {
  std::string keys;
  std::vector<WordId> tokens;
  std::vector<std::uint64_t> starts = {0};
  std::string occurrences;
  for (std::size_t term = 0; term < terms.table.keys.size(); ++term) {
    keys += terms.table.keys[term] + '\n';
    tokens.insert(tokens.end(), terms.table.tokens[term].begin(), terms.table.tokens[term].end());
    tokens.push_back(kSentenceEnd);
    for (Position before = 0; const Span span : terms.occurrences[term]) {
      append_number_to(occurrences, span.start - std::exchange(before, span.start));
      append_number_to(occurrences, span.length);
    }
    starts.push_back(occurrences.size());
  }
  std::string joins;
  for (Position end = 0; const auto& [joined, plain, term] : terms.joins) {
    for (const std::uint32_t number : {plain.start - end, plain.length, term - terms.table.first})
      append_number_to(joins, number);
    end = plain.start + plain.length;
  }
  writer.add_value("phrases.first", terms.table.first);
  writer.add("phrases.keys", keys);
  writer.add("phrases.tokens", tokens);
  writer.add("phrases.alone", terms.table.alone);
  writer.add("phrases.starts", starts);
  writer.add("phrases.packed_occurrences", occurrences);
  writer.add_value("phrases.join_count", std::uint64_t{terms.joins.size()});
  writer.add("phrases.packed_joins", joins);
}

StoredTerms::StoredTerms(const Container& file, WordId entries)
    : file_(file),
      entries_(entries),
      first_(file.has("phrases.first") ? file.read_value<WordId>("phrases.first") : entries) {
  file.require(first_ >= kFirstWord && first_ <= entries, kBadTerms);
  occurrences_ = std::vector<Lazy<std::vector<Span>>>(entries - first_);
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
  const std::size_t place = term - first_;
  const auto own_part = [&](auto all) {
    file_.require(place < occurrences_.size() && place + 1 < starts.size() &&
                      starts[place] < starts[place + 1] && starts[place + 1] <= all.size(),
                  kBadTerms);
    return all.subspan(starts[place], starts[place + 1] - starts[place]);
  };
  if (file_.has("phrases.occurrences")) return own_part(file_.read<Span>("phrases.occurrences"));
  const auto packed = own_part(file_.read<char>("phrases.packed_occurrences"));
  return occurrences_[place].get([&] {
    std::vector<Span> spans;
    NumberReader numbers(file_, {packed.data(), packed.size()});
    for (Position start = 0; !numbers.empty();)
      spans.push_back({start += numbers.next(), numbers.next()});
    return spans;
  });
}

std::span<const Join> StoredTerms::joins() const {
  return joins_.get([&] {
    BigVector<Join> joins;
    if (first_ == entries_) return joins;
    if (file_.has("phrases.joins")) {
      const auto stored = file_.read<Join>("phrases.joins");
      joins.assign(stored.begin(), stored.end());
    } else {
      joins = unpacked_joins(file_, first_);
    }
    file_.require(
        std::ranges::all_of(
            joins, [&](const Join& join) { return join.term < entries_ && join.plain.length > 1; }),
        kBadTerms);
    return joins;
  });
}

}  // namespace pds
