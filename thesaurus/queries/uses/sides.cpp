#include "thesaurus/queries/uses/sides.hpp"

namespace pds {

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
  std::erase_if(uses, [&](const PlacedUse& use) {
    return lot_of_unit(use) > highest_[use.origin.is_b ? 1 : 0];
  });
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

bool warn_of_few_documents(const CorpusParts& parts, Observer& observer) {
  const std::size_t least = std::ranges::min_element(parts.documents) - parts.documents.begin();
  if (parts.documents[least] >= kFewestDocuments) return false;
  observer.warning(fmt::format(
      "{} has only {} document{}, so a difference may be that of single texts, and q can hardly be "
      "small; more or shorter documents would tell",
      parts.names[least], parts.documents[least], parts.documents[least] == 1 ? "" : "s"));
  return true;
}

}  // namespace pds
