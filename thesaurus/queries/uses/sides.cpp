#include "thesaurus/queries/uses/sides.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "thesaurus/queries/counting/counting.hpp"
#include "thesaurus/queries/subject.hpp"

namespace pds {
namespace {

/// Rising, with the start of each document among them.
std::vector<Position> passage_starts(const StoredThesaurus& thesaurus, const std::string& divide) {
  constexpr std::int64_t kShortestPassage = 100;
  const StoredCorpus& corpus = thesaurus.corpus();
  const std::span<const Position> documents = corpus.document_starts();
  std::vector<Position> starts(documents.begin(), documents.end() - 1);
  if (const auto length = parse_number<std::int64_t>(divide)) {
    if (*length < kShortestPassage)
      throw UsageError("divide into passages of at least {} tokens", kShortestPassage);
    for (std::size_t i = 0; i + 1 < documents.size(); ++i) {
      const std::int64_t size = documents[i + 1] - documents[i];
      for (std::int64_t piece = 1, pieces = size / *length; piece < pieces; ++piece)
        starts.push_back(documents[i] + static_cast<Position>(size * piece / pieces));
    }
  } else {
    for (const Span match :
         matches_of(thesaurus, CorpusPart(corpus), divide, "").first(Subject::kMostUses)) {
      if (corpus.tokens().token(match.start - 1) == kSentenceStart)
        starts.push_back(match.start - 1);
    }
    if (starts.size() < documents.size()) {
      throw UsageError(
          "no sentence starts with '{}'; divide at the word that opens each chapter, or by a "
          "number of tokens such as 2000",
          divide);
    }
  }
  std::ranges::sort(starts);
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

}  // namespace

void SampleOfSides::hold(const PlacedUse& use) {
  const std::size_t side = use.origin.is_b ? 1 : 0;
  if (held_.empty() || held_.back().origin != use.origin) {
    std::set<std::uint64_t>& lots = lots_[side];
    lots.insert(lot_of_unit(use));
    if (lots.size() > units_) lots.erase(std::prev(lots.end()));
    if (lots.size() == units_) highest_[side] = *lots.rbegin();
  }
  held_.push_back(use);
}

std::vector<PlacedUse> SampleOfSides::take() {
  constexpr std::size_t kUsesOfUnit = 3;
  std::vector<PlacedUse> uses = std::move(held_);
  std::erase_if(uses, [&](const PlacedUse& use) { return !may_draw(use); });
  std::ranges::sort(uses, {}, [](const PlacedUse& use) {
    return std::pair(use.origin, mix_bits(use.span.start));
  });
  std::vector<PlacedUse> sample;
  std::size_t of_unit = 0;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    of_unit = i > 0 && uses[i].origin == uses[i - 1].origin ? of_unit + 1 : 0;
    if (of_unit < kUsesOfUnit) sample.push_back(uses[i]);
  }
  std::ranges::sort(sample, {},
                    [](const PlacedUse& use) { return std::pair(use.origin, use.span); });
  return sample;
}

std::size_t fewest_units(std::span<const PlacedUse> sample) {
  std::array<std::size_t, 2> units{};
  for (std::size_t i = 0; i < sample.size(); ++i)
    units[sample[i].origin.is_b ? 1 : 0] +=
        i == 0 || sample[i].origin != sample[i - 1].origin ? 1 : 0;
  return std::ranges::min(units);
}

std::vector<Span> spans_of(std::span<const PlacedUse> uses) {
  std::vector<Span> spans(uses.size());
  std::ranges::transform(uses, spans.begin(), &PlacedUse::span);
  return spans;
}

std::vector<UseOrigin> origins_of(std::span<const PlacedUse> uses) {
  std::vector<UseOrigin> origins(uses.size());
  std::ranges::transform(uses, origins.begin(), &PlacedUse::origin);
  return origins;
}

CorpusParts two_parts(const StoredThesaurus& thesaurus, CompareOptions options) {
  for (std::vector<std::string>* side : {&options.a, &options.b}) {
    if (!side->empty()) side->insert(side->end(), options.where.begin(), options.where.end());
  }
  return two_parts(thesaurus.corpus(), options.a, options.b);
}

Units::Units(const StoredThesaurus& thesaurus, const CorpusParts& parts, const std::string& divide)
    : starts_(divide.empty() ? std::vector<Position>() : passage_starts(thesaurus, divide)) {
  constexpr std::uint64_t kFewestDocuments = 10;
  Observer& observer = *thesaurus.runtime().observer;
  std::vector<std::uint64_t> counts = parts.documents;
  if (!starts_.empty()) {
    std::ranges::fill(counts, 0);
    DocumentCursor cursor(thesaurus.corpus());
    for (const Position start : starts_) {
      const std::uint8_t part = parts.part_of[cursor.document_of(start)];
      if (part != CorpusParts::kInNone) ++counts[part];
    }
    observer.warning(fmt::format(
        "{} passages stand for {} documents. Passages of one text are alike, so a small q shows "
        "that these texts differ, and not that their authors or periods do",
        fmt::join(counts, " and "), fmt::join(parts.documents, " and ")));
  }
  const std::size_t least = std::ranges::min_element(counts) - counts.begin();
  are_few_ = counts[least] < kFewestDocuments;
  if (!are_few_) return;
  observer.warning(fmt::format(
      "{} has only {} {}{}, so a difference may be that of single texts, and q can hardly be "
      "small; more or shorter ones would tell{}",
      parts.names[least], counts[least], starts_.empty() ? "document" : "passage",
      counts[least] == 1 ? "" : "s",
      starts_.empty() && !parts.is_by_field ? "; --divide 2000 makes passages of them" : ""));
}

UseOrigin Units::origin_of(Span span, std::size_t document, bool is_b) const {
  constexpr Position kTokensOfUnit = 256;
  if (!starts_.empty()) document = std::ranges::upper_bound(starts_, span.start) - starts_.begin();
  return {is_b, static_cast<std::uint32_t>(document), are_few_ ? span.start / kTokensOfUnit : 0};
}

void add_reasons(Change& change, const std::array<std::vector<WordId>, 2>& company,
                 const ThesaurusIndex& index) {
  for (const WordId word : company[0]) change.lost.push_back(index.word(word));
  for (const WordId word : company[1]) change.gained.push_back(index.word(word));
}

}  // namespace pds
