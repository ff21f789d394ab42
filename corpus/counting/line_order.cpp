#include "corpus/counting/line_order.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "base/random.hpp"

namespace pds {
namespace {

using LineOrder = LineRule::Order;

struct KeyedLine {
  std::array<std::uint32_t, 3> key;
  Span span;

  bool operator<(const KeyedLine& other) const {
    return std::tie(key[0], key[1], key[2], span.start) <
           std::tie(other.key[0], other.key[1], other.key[2], other.span.start);
  }
};

/// One worker's first lines.
class alignas(64) FirstLines {
 public:
  FirstLines(const LineRule& rule, std::size_t wanted)
      : rule_(rule), salt_(mix_bits(rule.seed + 1)), wanted_(wanted) {}

  void add(std::span<const Span> run) {
    if (!rule_.collocate && !rule_.relation) {
      for (const Span span : run) offer(span);
      return;
    }
    const auto is_asked_for = [&](const RelationFinder::Related& related) {
      return rule_.collocate.value_or(related.word) == related.word &&
             rule_.relation.value_or(related.relation) == related.relation;
    };
    RelationFinder finder(*rule_.table);
    for (const Span span : run) {
      if (std::ranges::any_of(finder.find(span), is_asked_for)) offer(span);
    }
  }

  std::uint64_t total() const { return total_; }
  /// In no order, and perhaps with later ones.
  BigVector<KeyedLine>& lines() { return lines_; }

 private:
  void offer(Span span) {
    constexpr std::size_t kSlack = 256;
    ++total_;
    KeyedLine line{{}, span};
    if (rule_.order == LineOrder::kRandom) {
      const std::uint64_t lot = mix_bits(salt_ + span.start);
      line.key = {static_cast<std::uint32_t>(lot >> 32), static_cast<std::uint32_t>(lot), 0};
    } else if (rule_.order != LineOrder::kCorpus) {
      const bool is_left = rule_.order == LineOrder::kLeft;
      Position at = is_left ? span.start : span.start + span.length - 1;
      for (std::uint32_t& rank : line.key) {
        const WordTable::Token& token = rule_.table->at(is_left ? --at : ++at);
        rank = token.rank;
        if (token.role == Role::kBoundary || line.key[0] > too_late_.key[0]) break;
      }
    }
    if (!(line < too_late_)) return;
    lines_.push_back(line);
    if (lines_.size() < 2 * wanted_ + kSlack) return;
    std::nth_element(lines_.begin(), lines_.begin() + wanted_, lines_.end());
    too_late_ = lines_[wanted_];
    lines_.resize(wanted_);
  }

  const LineRule& rule_;
  std::uint64_t salt_;
  std::size_t wanted_;
  BigVector<KeyedLine> lines_;
  /// As many as are wanted come before this one.
  KeyedLine too_late_{{UINT32_MAX, UINT32_MAX, UINT32_MAX}, {UINT32_MAX}};
  std::uint64_t total_ = 0;
};

}  // namespace

LinePage page_of_lines(const Matches& matches, const LineRule& rule, std::size_t offset,
                       std::size_t top) {
  // No corpus has more lines than tokens.
  const std::size_t most = matches.part().corpus().tokens().size();
  const std::size_t wanted = std::min(offset, most) + std::min(top, most);
  LinePage page;
  if (rule.order == LineOrder::kCorpus && !rule.collocate && !rule.relation) {
    page.spans = matches.first(wanted);
    page.total = page.spans.size() < wanted ? page.spans.size() : matches.count();
    page.spans.erase(page.spans.begin(), page.spans.begin() + std::min(offset, page.spans.size()));
    return page;
  }

  std::vector<FirstLines> workers(std::max(1, matches.runtime().threads), {rule, wanted});
  matches.visit([&](std::span<const Span> run, int worker) { workers[worker].add(run); });
  BigVector<KeyedLine> lines;
  for (FirstLines& worker : workers) {
    page.total += worker.total();
    lines.insert(lines.end(), worker.lines().begin(), worker.lines().end());
    worker.lines() = BigVector<KeyedLine>();
  }
  const auto first = lines.begin() + std::min(offset, lines.size());
  const auto end = lines.begin() + std::min(wanted, lines.size());
  std::nth_element(lines.begin(), end, lines.end());
  std::nth_element(lines.begin(), first, end);
  std::sort(first, end);
  for (auto line = first; line != end; ++line) page.spans.push_back(line->span);
  return page;
}

}  // namespace pds
