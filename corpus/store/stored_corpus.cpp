#include "corpus/store/stored_corpus.hpp"

#include <algorithm>
#include <utility>

#include "corpus/store/usual_case.hpp"

namespace pds {
namespace {

/// Cuts `text` around the `length` words from `first` on. `words` are views of it.
WrittenSlot cut_around(std::string_view text, std::span<const std::string_view> words,
                       std::size_t first, std::size_t length, std::size_t reach) {
  const std::size_t last = first + length - 1;
  const char* const begin = words[first].data();
  const bool is_found = !words[first].empty() && !words[last].empty();
  const char* const end = is_found ? words[last].data() + words[last].size() : begin;
  const char* const text_end = text.data() + text.size();
  return {first > reach ? "… " + std::string(std::min(begin, words[first - reach].data()), begin)
                        : std::string(text.data(), begin),
          {begin, end},
          words.size() - last - 1 > reach
              ? std::string(end, std::max(end, words[last + reach + 1].data())) + "…"
              : std::string(end, text_end)};
}

}  // namespace

StoredCorpus::StoredCorpus(const Container& file, Runtime runtime)
    : file_(file),
      runtime_(std::move(runtime)),
      citations_(Citations::read(file)),
      preprocessor_(Preprocessor::read(file)) {}

const Sources& StoredCorpus::sources() const {
  return sources_.get([&] { return Sources{stored_pages(file_, runtime_), citations_}; });
}

std::span<const Position> StoredCorpus::document_starts() const {
  return document_starts_.get([&] {
    const Documents& all = documents();
    const TokenPages& text = tokens();
    std::vector<Position> starts = {0};
    for (std::size_t next = 1; next <= all.size(); ++next) {
      starts.push_back(text.seek_sentence(all.first_sentence(next), all.first_sentence(next - 1),
                                          starts.back()));
    }
    file_.require(starts.back() == text.size(), "the documents do not fit the tokens");
    return starts;
  });
}

std::string StoredCorpus::usual_form(LemmaId lemma) const {
  const std::span<const TextId> cases =
      file_.has("lexicon.cases")
          ? file_.read<TextId>("lexicon.cases")
          : usual_cases_.get([&] { return find_usual_cases(tokens(), runtime_.threads); });
  file_.require(lemma < cases.size(), "the cases do not fit the lemmas");
  return in_usual_case(tokens().lexicon(), lemma, cases[lemma]);
}

Slot StoredCorpus::slot(Position start, std::uint32_t length) const {
  const TokenPages& all = tokens();
  Slot found = cut_slot([&](Position at) { return all[at]; }, start, length);
  file_.require(found.begin > 0 && found.end < found.sentence.size(), "a slot is in no sentence");
  if (has_sources()) found.written = [=, this] { return text_around({start, length}, SIZE_MAX); };
  return found;
}

WrittenSlot StoredCorpus::text_around(Span span, std::size_t reach) const {
  const TokenPages& all = tokens();
  Position opening = span.start;
  while (all.token(opening) != kSentenceStart) --opening;
  std::string text;
  const std::vector<std::string_view> words = spell_out(all, opening, text);
  const std::size_t first = span.start - opening - 1;
  file_.require(opening < span.start && first + span.length <= words.size(),
                "a slot is in no sentence");
  return cut_around(text, words, first, span.length, reach);
}

Quotation StoredCorpus::quote(Position start, std::uint32_t length, std::size_t reach) const {
  auto [file, line, page] = has_sources() ? citations_.of(tokens().sentence_of(start)) : Citation();
  return {text_around({start, length}, reach), std::move(file), line};
}

Fields StoredCorpus::cited_fields(Position at) const {
  Fields fields = documents().document(document_of(at)).fields;
  std::string page = has_sources() ? citations_.of(tokens().sentence_of(at)).page : "";
  if (page.empty()) return fields;
  std::erase_if(fields, [](const auto& field) { return field.first == kPageField; });
  fields.emplace_back(kPageField, std::move(page));
  return fields;
}

void attach_written_text(Corpus& corpus, const Container& file) {
  WrittenText text{.fingerprint = file.fingerprint()};
  const auto stored = std::make_shared<const StoredCorpus>(file, Runtime());
  if (stored->has_sources()) {
    text.around = [stored](Span span) { return stored->slot(span.start, span.length).written(); };
    text.tokens = {stored, &stored->tokens()};
  }
  corpus.set_written_text(std::move(text));
}

}  // namespace pds
