#include "corpus/prepare/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/fingerprint.hpp"

namespace pds {

bool SeenTexts::insert(std::uint64_t hash) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at] != 0 && slots_[at] != hash) at = (at + 1) & mask;
  return std::exchange(slots_[at], hash) == 0;
}

std::vector<bool> SeenTexts::add(const std::vector<Passage>& passages) {
  while (4 * (size_ + passages.size()) >= 3 * slots_.size()) {
    WorkVector<std::uint64_t> old(std::max<std::size_t>(1024, 2 * slots_.size()), 0);
    old.swap(slots_);
    for (const std::uint64_t hash : old) {
      if (hash != 0) insert(hash);
    }
  }
  std::vector<std::uint64_t> hashes;
  for (const Passage& passage : passages) {
    hashes.push_back(std::max<std::uint64_t>(1, fingerprint(passage.text)));
    __builtin_prefetch(&slots_[hashes.back() & (slots_.size() - 1)]);
  }
  std::vector<bool> is_new;
  for (const std::uint64_t hash : hashes) {
    is_new.push_back(insert(hash));
    size_ += is_new.back() ? 1 : 0;
  }
  return is_new;
}

Selection::Selection(Catalog catalog, const CorpusSettings& settings)
    : catalog_(std::move(catalog)),
      conditions_(parse_conditions(settings.where)),
      drop_repeats_(settings.drop_repeats),
      values_(conditions_.size()) {}

bool Selection::meets_conditions(const Fields& fields) {
  constexpr std::size_t kMostValues = 10'000;
  if (conditions_.empty()) return true;
  for (const auto& [name, value] : fields) {
    if (field_names_.size() < Documents::kMaxFields) field_names_.insert(name);
  }
  bool meets = true;
  for (std::size_t at = 0; at < conditions_.size(); ++at) {
    const std::string_view value = value_of(fields, conditions_[at].field());
    meets = meets && conditions_[at].accepts(value);
    if (wanted_ == 0 && !value.empty() && values_[at].size() < kMostValues) {
      values_[at].emplace(value.substr(0, 400));
    }
  }
  return meets;
}

std::vector<bool> Selection::filter(std::vector<Passage>& passages) {
  std::vector<Met> documents = {std::move(last_)};
  std::vector<std::size_t> owners;  // The place in `documents` of each wanted passage.
  for (Passage& passage : passages) {
    if (passage.document != documents.back().document) {
      Fields fields = catalog_.fields_of(*passage.document);
      const bool is_wanted = meets_conditions(fields);
      documents.push_back({passage.document, std::move(fields), is_wanted});
      ++met_;
      wanted_ += is_wanted ? 1 : 0;
    }
    if (!documents.back().is_wanted) continue;
    if (&passage != &passages[owners.size()]) passages[owners.size()] = std::move(passage);
    owners.push_back(documents.size() - 1);
  }
  passages.resize(owners.size());

  const std::vector<bool> is_new = seen_.add(passages);
  paragraphs_ += passages.size();
  std::vector<bool> starts;
  for (std::size_t at = 0; at < passages.size(); ++at) {
    repeats_ += is_new[at] ? 0 : 1;
    if (drop_repeats_ && !is_new[at]) continue;
    Met& owner = documents[owners[at]];
    if (!owner.is_recorded)
      documents_.add(owner.document->file, owner.document->line, owner.fields);
    if (at != starts.size()) passages[starts.size()] = std::move(passages[at]);
    starts.push_back(!std::exchange(owner.is_recorded, true));
  }
  passages.resize(starts.size());
  last_ = std::move(documents.back());
  return starts;
}

Documents Selection::finish(std::vector<std::uint32_t> sentence_ends, Observer& observer) {
  seen_ = {};
  catalog_.report(observer);
  Documents documents = documents_.finish(std::move(sentence_ends));
  if (met_ == 0) return documents;
  require_fields(conditions_, {field_names_.begin(), field_names_.end()});
  if (wanted_ == 0) {
    std::vector<std::vector<std::string>> values;
    for (const auto& seen : values_) values.emplace_back(seen.begin(), seen.end());
    fail_to_match(conditions_, std::move(values));
  }
  constexpr std::size_t kMostNamed = 30;
  const std::span names(documents.field_names());
  std::string summary =
      fmt::format("{} document{}", documents.size(), documents.size() == 1 ? "" : "s");
  if (!conditions_.empty())
    summary += fmt::format(" ({} more do not meet --where)", met_ - wanted_);
  if (!names.empty()) {
    summary += fmt::format(", with the fields {}{}",
                           fmt::join(names.first(std::min(names.size(), kMostNamed)), ", "),
                           names.size() > kMostNamed ? ", ..." : "");
  }
  if (repeats_ > 0) {
    summary += fmt::format("; {} of {} paragraphs are repeated, and {}", repeats_, paragraphs_,
                           drop_repeats_ ? "were dropped" : "--drop-repeats would drop them");
  }
  observer.note(summary);
  return documents;
}

}  // namespace pds
