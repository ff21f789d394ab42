#include "corpus/prepare/pipeline.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "base/parallel.hpp"

namespace pds {

Pipeline::Pipeline(Selection selection, const InputSize& size, const CorpusSettings& settings,
                   const Runtime& runtime)
    : settings_(settings),
      runtime_(runtime),
      plan_(runtime, size),
      preprocessor_(settings),
      encoders_(runtime.threads),
      progress_(runtime, "preparing the corpus", size.stored),
      selection_(std::move(selection)) {}

void Pipeline::drain(const std::function<PassageBatch()>& next) {
  parallel_for(runtime_.threads, runtime_.threads, [&](std::size_t /*index*/, int worker) {
    std::unique_ptr<Encoder>& encoder = encoders_[worker];
    try {
      for (Work work; take(next, work); deliver(std::exchange(work, {}))) {
        if (!encoder)
          encoder = Encoder::make(settings_, preprocessor_, seen_, plan_.cached_words());
        work.encoded = encoder->encode(std::exchange(work.batch.passages, {}));
      }
    } catch (...) {
      stopped_ = true;
      throw;
    }
  });
}

bool Pipeline::take(const std::function<PassageBatch()>& next, Work& work) {
  std::unique_lock reading(reading_);
  if (stopped_ || reader_failed_) return false;
  reader_failed_ = true;  // Until it returns.
  work.batch = next();
  reader_failed_ = false;
  if (work.batch.passages.empty()) return false;
  work.number = batches_read_++;
  progress_.advance(work.batch.bytes_read - std::exchange(bytes_read_, work.batch.bytes_read));

  // Taking the second lock before giving up the first keeps the batches in order, and lets the next
  // one be read meanwhile.
  const std::scoped_lock selecting(selecting_);
  reading.unlock();
  if (std::exchange(selection_failed_, true)) return false;
  work.starts = selection_.filter(work.batch.passages);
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
    for (const ClueStretch& stretch : due.encoded.stretches) census_.add(stretch);
    for (std::size_t passage = 0; passage < due.starts.size(); ++passage) {
      if (due.starts[passage])
        sentence_ends_.push_back(sentence_ends_.empty() ? 0 : sentence_ends_.back());
      sentence_ends_.back() += due.encoded.sentences[passage];
    }
    plan_.check(
        {draft_.bytes(), due.selection_bytes + sentence_ends_.size() * sizeof(std::uint32_t),
         // A written token is copied about half as often as a word.
         seen_.tokens.size() + seen_.forms.size() + seen_.written.size() / 2,
         seen_.tokens.bytes() + seen_.forms.bytes() + seen_.written.bytes() / 2},
        due.batch.bytes_read);
  }
}

PreparedCorpus Pipeline::finish() {
  encoders_.clear();
  Documents documents = selection_.finish(std::move(sentence_ends_), *runtime_.observer);
  if (const std::vector<std::string> others = census_.other_languages(); !others.empty()) {
    runtime_.observer->warning(fmt::format(
        "some text does not seem to be English, and was tagged as if it were: {}. Leave it out, or "
        "read it apart with --language; --language en accepts it as it is",
        fmt::join(others, "; ")));
  }
  PreparedCorpus prepared = draft_.finish(seen_, settings_, preprocessor_);
  prepared.documents = std::move(documents);
  return prepared;
}

}  // namespace pds
