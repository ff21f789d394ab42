#include <algorithm>
#include <functional>

#include "corpus/counting/clumping.hpp"
#include "thesaurus/queries/counting/counting.hpp"

namespace pds {
namespace {

using UsesByDocument = std::vector<std::uint32_t>;

Division undivided(const CorpusPart& documents, const FrequencyOptions& options) {
  if (options.step || !options.unit.empty() || !options.values.empty())
    throw UsageError("steps and values are those of a field; name one with --by");
  Division all{{{options.where.empty() ? "all" : conjunction_of(options.where)}}};
  all.part_of.resize(documents.corpus().documents().size());
  for (std::size_t i = 0; i < all.part_of.size(); ++i)
    all.part_of[i] = documents.has(i) ? 0 : Division::kInNone;
  return all;
}

Division divided_by_field(const StoredThesaurus& thesaurus, const CorpusPart& documents,
                          const FrequencyOptions& options, std::span<const UsesByDocument> uses) {
  UsesByDocument of_all = uses.front();
  for (const UsesByDocument& more : uses.subspan(1))
    std::ranges::transform(of_all, more, of_all.begin(), std::plus());
  return divide(documents, field_table(thesaurus, options.by),
                {options.step, options.unit, options.values, options.top}, of_all);
}

/// A single document has no other to show how the pattern clumps, so its stretches stand in.
RateInterval interval_within(const Matches& matches, std::size_t document, std::uint64_t tokens) {
  const std::uint64_t stretches = std::min<std::uint64_t>(10, tokens);
  const std::span<const Position> starts = matches.part().corpus().document_starts();
  std::vector<Position> bounds = {0};
  for (std::uint64_t i = 0; i <= stretches; ++i)
    bounds.push_back(starts[document] + (starts[document + 1] - starts[document]) * i / stretches);
  bounds.push_back(starts.back());
  const std::vector<std::uint32_t> counts = matches.count_between(bounds);
  UsesInPart sums;
  for (std::uint64_t i = 0; i < stretches; ++i)
    sums.add(counts[i + 1], tokens * (i + 1) / stretches - tokens * i / stretches);
  return rate_intervals({&sums, 1}).front();
}

void add_frequencies(const std::string& pattern, const Matches& matches, const UsesByDocument& uses,
                     const Division& division, std::vector<Frequency>& rows) {
  constexpr double kMillion = 1e6;
  const DocumentLengths lengths(matches.part().corpus());
  std::vector<UsesInPart> sums(division.parts.size());
  std::size_t last = 0;
  for (std::size_t document = 0; document < lengths.size(); ++document) {
    if (division.part_of[document] == Division::kInNone || lengths[document] == 0) continue;
    sums[division.part_of[document]].add(uses[document], lengths[document]);
    last = document;
  }
  const std::vector<RateInterval> intervals =
      sums.size() == 1 && sums[0].part.documents == 1
          ? std::vector{interval_within(matches, last, lengths[last])}
          : rate_intervals(sums);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const auto& [name, condition, from, to] = division.parts[i];
    const auto& [word, part] = sums[i];
    rows.push_back({pattern,
                    name,
                    word.uses,
                    part.tokens,
                    kMillion * sums[i].rate(),
                    kMillion * intervals[i].low,
                    kMillion * std::min(1.0, intervals[i].high),
                    word.documents,
                    part.documents,
                    {},
                    from,
                    to});
    if (!condition.empty()) rows.back().where = {condition};
  }
}

}  // namespace

Frequencies Thesaurus::frequency(const FrequencyOptions& options) const {
  if (options.patterns.empty()) throw UsageError("give a word or a pattern to count");
  const CorpusPart documents(stored_->corpus(), parse_conditions(options.where));
  std::vector<Matches> matches;
  std::vector<UsesByDocument> uses;
  for (const std::string& pattern : options.patterns) {
    matches.push_back(matches_of(*stored_, documents, pattern, options.pos));
    uses.push_back(matches.back().count_by_document());
    if (std::ranges::any_of(uses.back(), std::identity())) continue;
    try {
      require_known(*stored_, documents, pattern, options.pos);
    } catch (const UnknownWord& unknown) {
      stored_->runtime().observer->warning(unknown.what());  // A count of 0 is an answer too.
    }
  }
  const Division division = options.by.empty()
                                ? undivided(documents, options)
                                : divided_by_field(*stored_, documents, options, uses);
  Frequencies found{.step = division.step, .unit = division.unit};
  for (std::size_t i = 0; i < matches.size(); ++i)
    add_frequencies(options.patterns[i], matches[i], uses[i], division, found.rows);
  return found;
}

namespace queries {

template <>
Record record_of(const Frequency& row) {
  return {"Frequency",
          {{"pattern", row.pattern},
           {"part", row.part},
           {"frequency", row.frequency},
           {"tokens", row.tokens},
           {"per_million", row.per_million},
           {"low", row.low},
           {"high", row.high},
           {"documents", row.documents},
           {"part_documents", row.part_documents}},
          {{"where", row.where}, {"from", row.from}, {"to", row.to}}};
}

Query frequency() {
  const auto given = std::make_shared<FrequencyOptions>();
  return {
      .name = "frequency",
      .help = "Count words or patterns, over the years or by any other field",
      .options = {pattern_option(given->patterns, "Words, phrases or other patterns"),
                  {"by", &given->by, "FIELD", "Count for each value of this field, such as year"},
                  {"step", &given->step, "N", "Join numbers or dates into ranges of this width"},
                  {.name = "unit",
                   .place = &given->unit,
                   .help = "What the step counts in a field of dates, if not years",
                   .choices = date_units()},
                  {"value", &given->values, "VALUE",
                   "Show this value of the field; repeat it for others"},
                  long_top_option(given->top, "How many values of a field of text to show"),
                  where_option(given->where),
                  pos_option(given->pos)},
      .gives = "rows",
      .answer = [given](const Thesaurus& thesaurus) {
        auto [rows, step, unit] = thesaurus.frequency(*given);
        return list_answer("rows", std::move(rows),
                           {{"step", step}, {"unit", unit.empty() ? Value() : unit}});
      }};
}

}  // namespace queries
}  // namespace pds
