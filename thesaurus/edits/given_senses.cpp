#include "thesaurus/edits/given_senses.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/counting/counting.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

/// Works out whose example each use is. A quote overrules a pattern, and a pattern a group. Among
/// equals, the later row counts.
class SensesReader {
 public:
  SensesReader(const Subject& subject, std::string file, std::vector<SenseRow> rows)
      : subject_(subject), file_(std::move(file)), rows_(std::move(rows)), quoted_(rows_.size()) {
    std::vector<QuotedUse> quotes;
    for (const SenseRow& row : rows_) {
      if (!row.use.quote.empty()) quotes.push_back(row.use);
    }
    std::vector<std::vector<Span>> found = find_quoted(subject, quotes);
    for (std::size_t row = 0, next = 0; row < rows_.size(); ++row) {
      if (!rows_[row].use.quote.empty()) quoted_[row] = std::move(found[next++]);
    }
  }

  GivenSenses read(std::span<const Span> sample) {
    for (const SenseRow& row : rows_) {
      if (!row.sense.empty() && !row.group.empty()) add_group(row);
    }
    for (const SenseRow& row : rows_) {
      if (!row.sense.empty() && !row.pattern.empty()) add_pattern(row);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (!rows_[row].sense.empty() && !rows_[row].use.quote.empty())
        add(rows_[row], {.kind = "quote", .text = rows_[row].use.quote}, quoted_[row]);
    }
    gather_examples();
    if (given_.examples.size() == 1 && given_.examples[0].is_chosen) add_others(sample);
    return std::move(given_);
  }

 private:
  /// A sense, and a group of it or else "" for what the reader chose.
  using Owner = std::pair<std::string, std::string>;

  void warn(const SenseRow& row, std::string_view message) {
    given_.warnings.emplace_back(error_at(file_, row.record.line, message).what());
  }

  void add(const SenseRow& row, SenseEdit edit, std::span<const Span> uses) {
    edit.word = subject_.word().token();
    edit.sense = row.sense;
    edit.uses = uses.size();
    if (edit.kind == "quote") edit.source = row.use.source;
    if (uses.empty() && edit.kind != "group") {
      edit.lost = 1;
      warn(row, fmt::format("no use of {} fits the {} '{}', so it has no effect; mend or remove it",
                            edit.word, edit.kind, edit.text));
    }
    for (const Span use : uses) owners_[use] = {row.sense, edit.kind == "group" ? row.group : ""};
    given_.edits.push_back(std::move(edit));
  }

  void add_group(const SenseRow& row) {
    SenseEdit edit{.kind = "group", .text = row.group};
    std::vector<Span> uses;
    std::size_t lines = 0;
    for (std::size_t member = 0; member < rows_.size(); ++member) {
      if (!rows_[member].sense.empty() || rows_[member].group != row.group) continue;
      ++lines;
      if (quoted_[member].empty()) ++edit.lost;
      uses.insert(uses.end(), quoted_[member].begin(), quoted_[member].end());
    }
    if (edit.lost > 0 || lines == 0) {
      warn(row, fmt::format("this corpus has {} of the {} lines that were saved for the sense '{}'",
                            lines - edit.lost, lines, row.sense));
    }
    add(row, std::move(edit), uses);
  }

  void add_pattern(const SenseRow& row) {
    std::vector<std::string> warnings;
    std::vector<Span> uses;
    try {
      uses = uses_in_matches(subject_, row.pattern, warnings);
    } catch (const UsageError& wrong) {
      throw error_at(file_, row.record.line, wrong.what());
    }
    for (const std::string& warning : warnings) warn(row, warning);
    add(row, {.kind = "pattern", .text = row.pattern}, uses);
  }

  void gather_examples() {
    std::map<Owner, std::vector<Span>> owned;
    for (const auto& [use, owner] : owners_) owned[owner].push_back(use);
    std::vector<std::string> seen = {""};
    for (const SenseRow& row : rows_) {
      if (std::ranges::count(seen, row.sense) > 0) continue;
      seen.push_back(row.sense);
      const std::size_t before = given_.examples.size();
      for (auto& [owner, uses] : owned) {
        if (owner.first == row.sense)
          given_.examples.push_back({given_.names.size(), owner.second.empty(), std::move(uses)});
      }
      if (given_.examples.size() > before) {
        given_.names.push_back(row.sense);
      } else {
        warn(row,
             fmt::format("the sense '{}' has no line of its own, so it is left out", row.sense));
      }
    }
  }

  void add_others(std::span<const Span> sample) {
    GivenSenses::Examples others{.sense = 1};
    std::ranges::copy_if(sample, std::back_inserter(others.uses),
                         [&](Span use) { return !owners_.contains(use); });
    if (others.uses.empty()) return;
    given_.examples.push_back(std::move(others));
    given_.names.emplace_back(given_.names[0] == "other" ? "the rest" : "other");
  }

  const Subject& subject_;
  std::string file_;
  std::vector<SenseRow> rows_;
  /// By row.
  std::vector<std::vector<Span>> quoted_;
  std::map<Span, Owner> owners_;
  GivenSenses given_;
};

}  // namespace

std::vector<Span> uses_in_matches(const Subject& subject, const std::string& pattern,
                                  std::vector<std::string>& warnings) {
  const StoredThesaurus& thesaurus = subject.thesaurus();
  const std::span<const Span> all = subject.occurrences();
  const BigVector<Span> matches =
      matches_of(thesaurus, CorpusPart(thesaurus.corpus()), pattern, "").first(Subject::kMostUses);
  std::vector<Span> uses;
  std::size_t idle = 0;
  for (const Span match : matches) {
    const auto first = std::partition_point(
        all.begin(), all.end(), [&](Span use) { return use.start + use.length <= match.start; });
    const auto last = std::ranges::lower_bound(all, match.start + match.length, {}, &Span::start);
    if (first >= last) ++idle;
    for (auto use = first; use < last; ++use) {
      if (uses.empty() || uses.back() < *use) uses.push_back(*use);
    }
  }
  if (10 * idle > matches.size() && !subject.word().pos.empty()) {
    warnings.push_back(fmt::format(
        "{} of the {} matches of '{}' hold no use of {}; if they have it under another tag, give "
        "the senses to the pattern [lemma=\"{}\"] instead",
        idle, matches.size(), pattern, subject.word().token(), subject.word().lemma));
  }
  return uses;
}

GivenSenses GivenSenses::read(const Subject& subject, std::span<const Span> sample) {
  const std::filesystem::path file = edits_file(subject.thesaurus().folder(), "senses");
  if (file.empty()) return {};
  Sheet sheet(file, sense_columns());
  return SensesReader(subject, file.string(), take_rows(sheet, subject, file.string()))
      .read(sample);
}

std::optional<std::size_t> GivenSenses::examples_with(Span use) const {
  for (std::size_t place = 0; place < examples.size(); ++place) {
    if (std::ranges::binary_search(examples[place].uses, use)) return place;
  }
  return std::nullopt;
}

std::size_t GivenSenses::sense_of(Span use, std::size_t nearest) const {
  if (examples.empty()) return nearest;
  const Examples& own = examples[examples_with(use).value_or(nearest)];
  return own.is_chosen || !examples[nearest].is_chosen ? own.sense : examples[nearest].sense;
}

std::optional<std::size_t> GivenSenses::chosen_sense(Span use) const {
  const auto own = examples_with(use);
  return own && examples[*own].is_chosen ? std::optional(examples[*own].sense) : std::nullopt;
}

void GivenSenses::add_missing(std::vector<Span>& sample, std::span<const Span> occurrences) const {
  constexpr std::size_t kFewExamples = 5;
  for (const Examples& some : examples) {
    const auto is_sampled = [&](Span use) { return std::ranges::binary_search(sample, use); };
    if (std::ranges::any_of(some.uses, is_sampled)) continue;
    std::vector<Span> present;
    std::ranges::set_intersection(some.uses, occurrences, std::back_inserter(present));
    std::ranges::copy(sample_of(present, kFewExamples), std::back_inserter(sample));
    std::ranges::sort(sample);
  }
}

std::vector<double> GivenSenses::estimate_counts(std::span<const Span> occurrences,
                                                 std::span<const Span> sample,
                                                 std::span<const std::size_t> senses,
                                                 std::size_t sense_count) const {
  std::vector<double> counts(sense_count);
  auto others = static_cast<double>(occurrences.size());
  for (const Span use : occurrences) {
    if (const auto sense = chosen_sense(use)) {
      ++counts[*sense];
      --others;
    }
  }
  std::vector<std::size_t> voting;
  for (std::size_t use = 0; use < sample.size(); ++use) {
    if (!chosen_sense(sample[use])) voting.push_back(senses[use]);
  }
  if (voting.empty()) voting.assign(senses.begin(), senses.end());
  for (std::size_t sense = 0; sense < sense_count; ++sense)
    counts[sense] += others * static_cast<double>(std::ranges::count(voting, sense)) /
                     static_cast<double>(voting.size());
  return counts;
}

}  // namespace pds
