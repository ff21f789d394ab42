#include "corpus/prepare/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/fingerprint.hpp"
#include "corpus/fields/names.hpp"

namespace pds {

bool SeenTexts::insert(std::uint64_t hash) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  while (slots_[at] != 0 && slots_[at] != hash) at = (at + 1) & mask;
  return std::exchange(slots_[at], hash) == 0;
}

std::vector<bool> SeenTexts::add(std::span<const Passage> passages) {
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

void Selection::hold_back(std::vector<Passage>& passages, bool is_last) {
  constexpr std::size_t kBytesToJudgeBy = 8 << 10;
  passages.insert(passages.begin(), std::move_iterator(held_.begin()),
                  std::move_iterator(held_.end()));
  held_.clear();
  if (is_last || passages.empty() || passages.back().document == last_read_) return;
  auto first = passages.end();
  for (std::size_t bytes = 0;
       first != passages.begin() && first[-1].document == passages.back().document;) {
    bytes += text_bytes(*--first);
    if (bytes >= kBytesToJudgeBy) return;
  }
  held_.assign(std::move_iterator(first), std::move_iterator(passages.end()));
  passages.erase(first, passages.end());
}

std::vector<Selection::Taken> Selection::filter(std::vector<Passage>& passages, bool is_last) {
  hold_back(passages, is_last);
  // The first stretch is the rest of the last batch's document, and may be empty.
  std::vector<Document> documents = {std::move(last_)};
  std::vector<std::size_t> starts = {0};
  for (std::size_t at = 0; at < passages.size(); ++at) {
    if (passages[at].document == last_read_) continue;
    last_read_ = passages[at].document;
    documents.push_back({last_read_->file, last_read_->line, catalog_.fields_of(*last_read_)});
    starts.push_back(at);
  }
  starts.push_back(passages.size());
  const auto stretch = [&](std::size_t i) {
    return std::span(passages).subspan(starts[i], starts[i + 1] - starts[i]);
  };
  std::vector<Met> states = {last_state_};
  for (std::size_t i = 1; i < documents.size(); ++i) {
    states.push_back({.language = census_.judge(stretch(i), documents[i].fields)});
    documents[i].fields.emplace_back(kLanguageField, states[i].language.code);
  }
  const std::vector<bool> wanted = filter_.judge(std::span(documents).subspan(1));
  met_ += wanted.size();
  wanted_ += std::ranges::count(wanted, true);

  std::vector<Passage> kept;
  std::vector<Taken> taken;
  kept.reserve(passages.size());
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (i > 0) {
      documents[i].fields.pop_back();
      states[i].is_wanted = wanted[i - 1];
    }
    if (!states[i].is_wanted || stretch(i).empty()) continue;
    // A long document may go on in another language.
    const LanguageCensus::Verdict later =
        i == 0 ? census_.judge(stretch(i), documents[i].fields) : LanguageCensus::Verdict();
    take(stretch(i), documents[i], states[i], later.code.empty() ? states[i].language : later, kept,
         taken);
  }
  passages = std::move(kept);
  last_ = std::move(documents.back());
  last_state_ = states.back();
  return taken;
}

void Selection::take(std::span<Passage> stretch, const Document& document, Met& state,
                     LanguageCensus::Verdict language, std::vector<Passage>& kept,
                     std::vector<Taken>& taken) {
  const std::vector<bool> is_new = seen_.add(stretch);
  paragraphs_ += stretch.size();
  const std::size_t before = kept.size();
  for (std::size_t at = 0; at < stretch.size(); ++at) {
    repeats_ += is_new[at] ? 0 : 1;
    if (drop_repeats_ && !is_new[at]) continue;
    kept.push_back(std::move(stretch[at]));
    taken.push_back({!std::exchange(state.is_recorded, true), language.code});
  }
  if (kept.size() == before) return;
  census_.add(std::span(kept).subspan(before), language, taken[before].starts_document);
  if (!taken[before].starts_document) return;
  documents_.add(document.file, document.line, document.fields);
  const auto place = std::ranges::find(codes_, state.language.code) - codes_.begin();
  if (place == std::ssize(codes_)) codes_.push_back(state.language.code);
  languages_.push_back(place);
}

void Selection::record_languages() {
  std::vector<std::string> confirmed;
  for (const std::string_view code : codes_) confirmed.push_back(census_.confirmed(code));
  documents_.add_field(std::string(kLanguageField), [&](std::size_t document) -> std::string_view {
    return confirmed[languages_[document]];
  });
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
