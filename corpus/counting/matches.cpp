#include "corpus/counting/matches.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/parallel.hpp"

namespace pds {

Matches::Matches(Search search, Runtime runtime)
    : search_(std::move(search)), runtime_(std::move(runtime)) {}

Matches::Matches(CorpusPart part, std::span<const Span> spans, Runtime runtime)
    : part_(std::move(part)), runtime_(std::move(runtime)) {
  for (const auto [begin, end] : part_->ranges()) {
    const auto first = std::ranges::lower_bound(spans, begin, {}, &Span::start);
    listed_.insert(listed_.end(), first, std::ranges::lower_bound(spans, end, {}, &Span::start));
  }
}

std::uint64_t Matches::count() const {
  return search_ ? search_->count() : listed_.size();
}

BigVector<Span> Matches::first(std::size_t most) const {
  if (search_) return search_->first(most);
  const auto some = std::span(listed_).first(std::min(most, listed_.size()));
  return {some.begin(), some.end()};
}

void Matches::visit(const std::function<void(std::span<const Span>, int)>& visit) const {
  constexpr std::size_t kRun = 16384;
  if (search_) return search_->visit(visit);
  parallel_blocks(listed_.size(), kRun, runtime_.threads,
                  [&](std::size_t begin, std::size_t end, int worker) {
                    visit(std::span(listed_).subspan(begin, end - begin), worker);
                  });
}

std::vector<std::uint32_t> Matches::count_between(std::span<const Position> bounds) const {
  std::vector<std::uint32_t> counts(bounds.size() - 1);
  visit([&](std::span<const Span> run, int) {
    auto end = bounds.begin();
    for (auto span = run.begin(); span != run.end();) {
      // A common word is in the very next stretch.
      if (*++end <= span->start) end = std::upper_bound(end, bounds.end() - 1, span->start);
      const auto first = span++;
      while (span != run.end() && span->start < *end) ++span;
      std::atomic_ref(counts[end - bounds.begin() - 1])
          .fetch_add(span - first, std::memory_order_relaxed);
    }
  });
  return counts;
}

std::vector<std::uint32_t> Matches::count_by_document() const {
  return count_between(part().corpus().document_starts());
}

CorpusPart rest_of(const CorpusPart& part) {
  std::vector<bool> selected(part.corpus().documents().size());
  for (std::size_t document = 0; document < selected.size(); ++document)
    selected[document] = !part.has(document);
  return {part.corpus(), std::move(selected)};
}

}  // namespace pds
