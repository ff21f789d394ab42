#include "thesaurus/uses/sides.hpp"

#include <set>

#include "base/random.hpp"

namespace pds {

std::vector<PlacedUse> sample_sides(std::vector<PlacedUse> uses, std::size_t units) {
  constexpr std::size_t kUsesOfUnit = 3;
  const auto lot_of_unit = [](const PlacedUse& use) {
    return mix_bits(std::uint64_t{use.origin.document} << 32 | use.origin.unit);
  };
  // The units with the lowest lots are drawn, so only their uses need sorting.
  std::array<std::set<std::uint64_t>, 2> drawn;
  for (const PlacedUse& use : uses) {
    std::set<std::uint64_t>& lots = drawn[use.origin.is_b ? 1 : 0];
    if (lots.size() == units && lot_of_unit(use) > *lots.rbegin()) continue;
    lots.insert(lot_of_unit(use));
    if (lots.size() > units) lots.erase(std::prev(lots.end()));
  }
  std::erase_if(uses, [&](const PlacedUse& use) {
    return lot_of_unit(use) > *drawn[use.origin.is_b ? 1 : 0].rbegin();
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
