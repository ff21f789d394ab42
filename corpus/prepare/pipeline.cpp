#include "corpus/prepare/pipeline.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/parallel.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/recognition.hpp"

namespace pds {
namespace {

/// How much text is held until it shows its language. A file is read again if that was wrong, so
/// the larger amount is for input that cannot be.
constexpr std::uint64_t kBytesToWaitForInFiles = 2 << 20;
constexpr std::uint64_t kBytesToWaitForInPipes = 32 << 20;
constexpr std::uint64_t kMemoryForEachWaitingByte = 64;

}  // namespace

Pipeline::Pipeline(Selection selection, const InputSize& size, CorpusSettings settings,
                   const Runtime& runtime, const std::string& language)
    : settings_(std::move(settings)),
      finds_language_(settings_.language.empty() && settings_.tagger.empty()),
      bytes_to_wait_for_(size.stored == 0 ? kBytesToWaitForInPipes : kBytesToWaitForInFiles),
      runtime_(runtime),
      plan_(runtime, size),
      preprocessor_(settings_),
      encoders_(runtime.threads),
      progress_(runtime, "preparing the corpus", size.stored),
      selection_(std::move(selection)) {
  if (size.stored == 0 && runtime.memory != 0)
    bytes_to_wait_for_ = std::min(bytes_to_wait_for_, runtime.memory / kMemoryForEachWaitingByte);
  if (!finds_language_) language_ = language_code(preprocessor_.language().code());
  if (!finds_language_ && language_.empty()) language_ = kUnknownLanguage;
  if (!language.empty()) set_language(language);
}

void Pipeline::set_language(const std::string& code) {
  language_ = code;
  if (code == "en") return;
  settings_.language = code;
  preprocessor_ = Preprocessor(settings_);
}

bool Pipeline::spares_foreign_text() const {
  return finds_language_ && preprocessor_.tags_raw_text();
}

void Pipeline::drain(const std::function<PassageBatch()>& next) {
  for (Work work; language_.empty();) {
    const bool has_more = read(next, work);
    if (!has_more && !has_ended_) return;
    for (const Passage& passage : work.batch.passages) {
      const std::uint64_t bytes =
          sizeof(passage) + passage.text.size() + passage.words.size() * sizeof(AnnotatedWord);
      bytes_to_wait_for_ -= std::min(bytes_to_wait_for_, bytes);
    }
    if (has_more) waiting_.push_back(std::exchange(work, {}));
    if (!has_more || bytes_to_wait_for_ == 0) set_language(selection_.census().prevailing());
  }
  parallel_for(runtime_.threads, runtime_.threads, [&](std::size_t /*index*/, int worker) {
    try {
      for (Work work; take(next, work); deliver(std::exchange(work, {}))) {
        const auto here = [&] { return encode(work, encoders_[worker]); };
        work.encoded = detour_ ? detour_(work.number, work.taken.size(), here) : here();
        work.batch.passages = std::vector<Passage>();
      }
    } catch (...) {
      stopped_ = true;
      throw;
    }
  });
}

EncodedBatch Pipeline::encode(Work& work, std::unique_ptr<BatchEncoder>& encoder) {
  if (!encoder) encoder = BatchEncoder::make(settings_, preprocessor_, seen_, plan_.cached_words());
  for (std::size_t at = 0; spares_foreign_text() && at < work.taken.size(); ++at) {
    const std::string_view code = work.taken[at].language;
    work.batch.passages[at].is_foreign = !code.empty() && code != language_;
  }
  return encoder->encode(work.batch.passages);
}

std::string Pipeline::flush() {
  has_ended_ = true;
  drain([&] { return PassageBatch{{}, bytes_read_}; });
  const std::string prevailing = finds_language_ ? selection_.census().prevailing() : language_;
  return prevailing == language_ ? "" : prevailing;
}

bool Pipeline::take(const std::function<PassageBatch()>& next, Work& work) {
  if (const std::scoped_lock reading(reading_); !stopped_ && !waiting_.empty()) {
    work = std::move(waiting_.front());
    waiting_.pop_front();
    return true;
  }
  return read(next, work);
}

bool Pipeline::read(const std::function<PassageBatch()>& next, Work& work) {
  std::unique_lock reading(reading_);
  if (stopped_ || reader_failed_) return false;
  reader_failed_ = true;  // Until it returns.
  work.batch = next();
  reader_failed_ = false;
  if (work.batch.passages.empty() && (!has_ended_ || std::exchange(is_flushed_, true)))
    return false;
  work.number = batches_read_++;
  progress_.advance(work.batch.bytes_read - std::exchange(bytes_read_, work.batch.bytes_read));

  // Taking the second lock before giving up the first keeps the batches in order, and lets the next
  // one be read meanwhile.
  const std::scoped_lock selecting(selecting_);
  reading.unlock();
  if (std::exchange(selection_failed_, true)) return false;
  work.taken = selection_.filter(work.batch.passages, has_ended_);
  work.selection_bytes = selection_.bytes();
  selection_failed_ = false;
  return true;
}

void Pipeline::deliver(Work work) {
  const std::scoped_lock lock(drafting_);
  early_.emplace(work.number, std::move(work));
  for (; !early_.empty() && early_.begin()->first == batches_drafted_; ++batches_drafted_) {
    const Work due = std::move(early_.extract(early_.begin()).mapped());
    draft_.append(due.encoded);
    for (std::size_t passage = 0; passage < due.taken.size(); ++passage) {
      if (due.taken[passage].starts_document)
        sentence_ends_.push_back(sentence_ends_.empty() ? 0 : sentence_ends_.back());
      sentence_ends_.back() += due.encoded.sentences[passage];
    }
    plan_.check(
        {draft_.bytes(), due.selection_bytes + sentence_ends_.size() * sizeof(std::uint32_t),
         // A written token is copied about half as often as a word.
         seen_.tokens.size() + seen_.forms.size() + seen_.written.size() / 2,
         seen_.tokens.bytes() + seen_.forms.bytes() + seen_.written.bytes() / 2},
        // What comes from other processes does not grow with the reading, so nothing is projected.
        detour_ ? 0 : due.batch.bytes_read);
  }
}

void Pipeline::report_languages() {
  const LanguageCensus& census = selection_.census();
  Observer& observer = *runtime_.observer;
  if (finds_language_)
    observer.note(
        fmt::format("language: {}; --language gives another", census.describe(language_)));
  // A short text of the corpus's own language may go unnamed, unless that is built in.
  std::set<std::string> own = {language_};
  if (!spares_foreign_text()) own.emplace(kUnknownLanguage);
  const std::vector<std::string> others = census.others(own);
  if (others.empty()) return;
  selection_.record_languages();
  const std::uint64_t untold = census.untold_documents();
  const std::string found = fmt::format(
      "some text is not in {}: {}{}", language_name(language_), fmt::join(others, "; "),
      untold == 0 ? "" : fmt::format(". The language of {} more cannot be told", untold));
  const std::string remedy =
      fmt::format("--where {}={} takes the documents of one language", kLanguageField, language_);
  if (!finds_language_) return observer.note(fmt::format("{}; {}", found, remedy));
  observer.warning(
      fmt::format("{}. {}{}", found,
                  spares_foreign_text()
                      ? "Raw text of other languages is left without tags and lemmas, unless you "
                        "give --language; "
                      : "",
                  remedy));
}

Documents Pipeline::finish_documents() {
  encoders_.clear();
  if (!sentence_ends_.empty()) report_languages();
  return selection_.finish(std::move(sentence_ends_), *runtime_.observer);
}

PreparedCorpus Pipeline::finish() {
  Documents documents = finish_documents();
  PreparedCorpus prepared = draft_.finish(seen_, settings_, preprocessor_);
  prepared.documents = std::move(documents);
  return prepared;
}

}  // namespace pds
