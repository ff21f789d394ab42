#include "corpus/prepare/selection.hpp"

#include <fmt/format.h>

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

Selection::Selection(Catalog catalog, const CorpusSettings& settings, std::vector<bool> chosen)
    : catalog_(std::move(catalog)),
      filter_(settings.where, std::move(chosen)),
      drop_repeats_(settings.drop_repeats) {}

std::vector<bool> Selection::filter(std::vector<Passage>& passages) {
  std::vector<Document> documents = {std::move(last_)};
  std::vector<std::size_t> places;  // In `documents`, by passage.
  for (const Passage& passage : passages) {
    if (passage.document != last_read_) {
      last_read_ = passage.document;
      documents.push_back({last_read_->file, last_read_->line, catalog_.fields_of(*last_read_)});
    }
    places.push_back(documents.size() - 1);
  }
  std::vector<Met> states = {last_state_};
  for (const bool is_wanted : filter_.judge(std::span(documents).subspan(1))) {
    states.push_back({is_wanted});
    ++met_;
    wanted_ += is_wanted ? 1 : 0;
  }
  std::vector<std::size_t> owners;  // The same for the wanted passages.
  for (std::size_t at = 0; at < passages.size(); ++at) {
    if (!states[places[at]].is_wanted) continue;
    if (at != owners.size()) passages[owners.size()] = std::move(passages[at]);
    owners.push_back(places[at]);
  }
  passages.resize(owners.size());

  const std::vector<bool> is_new = seen_.add(passages);
  paragraphs_ += passages.size();
  std::vector<bool> starts;
  for (std::size_t at = 0; at < passages.size(); ++at) {
    repeats_ += is_new[at] ? 0 : 1;
    if (drop_repeats_ && !is_new[at]) continue;
    Met& owner = states[owners[at]];
    const Document& document = documents[owners[at]];
    if (!owner.is_recorded) documents_.add(document.file, document.line, document.fields);
    if (at != starts.size()) passages[starts.size()] = std::move(passages[at]);
    starts.push_back(!std::exchange(owner.is_recorded, true));
  }
  passages.resize(starts.size());
  last_ = std::move(documents.back());
  last_state_ = states.back();
  return starts;
}

Documents Selection::finish(std::vector<std::uint32_t> sentence_ends, Observer& observer) {
  seen_ = {};
  catalog_.report();
  Documents documents = documents_.finish(std::move(sentence_ends));
  if (met_ == 0) return documents;
  filter_.finish();
  FirstFew fields(30);
  for (const std::string& name : documents.field_names()) fields.add(name);
  std::string summary =
      fmt::format("{} document{}", documents.size(), documents.size() == 1 ? "" : "s");
  if (filter_.has_conditions())
    summary += fmt::format(" ({} more do not meet --where)", met_ - wanted_);
  if (fields.count() > 0) summary += ", with the fields " + fields.names();
  if (repeats_ > 0) {
    summary += fmt::format("; {} of {} paragraphs are repeated, and {}", repeats_, paragraphs_,
                           drop_repeats_ ? "were dropped" : "--drop-repeats would drop them");
  }
  observer.note(summary);
  return documents;
}

}  // namespace pds
