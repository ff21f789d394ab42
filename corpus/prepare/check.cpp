#include "corpus/prepare/check.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/prepare/pipeline.hpp"
#include "corpus/readers/batch_reader.hpp"

namespace pds {
namespace {

/// Null if the word looks sound.
const char* suspicion_of(std::string_view word) {
  static const std::pair<RE2, const char*> kSigns[] = {
      {R"([ÃÂÐÑ][\x{80}-\x{bf}]|â€|[\x{fffd}\p{Co}\x{80}-\x{9f}])", "a wrong encoding or font"},
      {R"(</?[a-z]+|&#?\w+;|\\[a-z]{2}|[{}]|(=[0-9A-F]{2}){2}|\]\(|\*\*|-->|\pL_\pL)",
       "markup or code"},
      {R"(^\PL*\pL?\p{Ll}{4,}\d{1,3}([,–-]\d+)*\W*$)", "a number on a word"},
      {R"(^\PL*(\p{Ll}{3,}|\pL\p{Ll}{2,}[.,;!?])\p{Lu}\p{Ll}{2,}\PL*$|\p{Latin}{30})",
       "two words as one"},
      {R"(^\p{Ll}{2,}[-¬]$)", "a broken word"}};
  if (word.find("://") != std::string_view::npos) return nullptr;
  for (const auto& [sign, reason] : kSigns) {
    if (RE2::PartialMatch({word.data(), word.size()}, sign)) return reason;
  }
  return nullptr;
}

/// A broken word whose parts were joined is none.
std::vector<SuspiciousWord> suspicious_words(const PreparedCorpus& prepared) {
  constexpr std::size_t kShown = 12;
  std::map<std::string, SuspiciousWord> words;
  for (std::uint64_t number = 0; number < prepared.corpus.sentence_count(); ++number) {
    const TokenPages& tokens = prepared.sources.tokens;
    std::string text;
    const std::vector<std::string_view> places =
        spell_out(tokens, tokens.start_of_sentence(number), text);
    for (const std::string_view word : split_words(text)) {
      const auto runs_on = [&](std::string_view place) {
        return place.data() < word.end() && place.end() > word.end();
      };
      const char* reason = suspicion_of(word);
      if (reason == nullptr || std::ranges::any_of(places, runs_on)) continue;
      SuspiciousWord& found = words[std::string(word)];
      if (found.count++ > 0) continue;
      const Citation first = prepared.sources.citations.of(number);
      found = {std::string(word), 1, reason, fmt::format("{}:{}", first.file, first.line)};
    }
  }
  std::vector<SuspiciousWord> ranked;
  for (auto& [word, found] : words) ranked.push_back(std::move(found));
  std::ranges::stable_sort(ranked, std::greater(), &SuspiciousWord::count);
  ranked.resize(std::min(ranked.size(), kShown));
  return ranked;
}

void describe_sample(std::vector<Passage> passages, const CorpusSettings& settings,
                     FormatSample& sample) {
  constexpr std::uint64_t kShownSentences = 5;
  const Runtime quiet{.threads = 1};
  Pipeline pipeline({{}, settings}, {}, settings, quiet);
  pipeline.drain([&] { return PassageBatch{std::exchange(passages, {})}; });
  pipeline.flush();
  const PreparedCorpus prepared = pipeline.finish();
  sample.documents = prepared.documents.size();
  sample.tokens = prepared.corpus.word_count();
  for (std::size_t index = 0; index < prepared.documents.size(); ++index) {
    for (const auto& field : prepared.documents.document(index).fields) {
      if (value_of(sample.fields, field.first).empty()) sample.fields.push_back(field);
    }
  }
  const std::uint64_t sentences = prepared.corpus.sentence_count();
  const std::uint64_t shown = std::min(sentences, kShownSentences);
  for (std::uint64_t at = 0; at < shown; ++at)
    sample.sentences.push_back(prepared.sources.sentence(at * sentences / shown));
  sample.suspicious = suspicious_words(prepared);
}

/// Takes files at even steps. How many an archive holds is not known, so those are its first.
class FileChooser {
 public:
  explicit FileChooser(std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) ++kinds_[extension_of(file.native())].total;
  }

  bool takes(const std::string& name) {
    // Such as the members of "news.0001" to "news.9999".
    constexpr std::uint64_t kMostFiles = 25 * kCheckedFilesOfAKind;
    Kind& kind = kinds_[extension_of(name)];
    const bool is_due = kind.taken * kind.total <= kind.met++ * kCheckedFilesOfAKind;
    const bool is_taken =
        is_due && kind.taken < kCheckedFilesOfAKind &&
        (taken_ < kMostFiles || format_of_extension(extension_of(name)) != nullptr);
    kind.taken += is_taken ? 1 : 0;
    ++(is_taken ? taken_ : unopened);
    return is_taken;
  }

  std::uint64_t unopened = 0;

 private:
  struct Kind {
    std::uint64_t total = 0;
    std::uint64_t met = 0;
    std::uint64_t taken = 0;
  };

  std::map<std::string, Kind> kinds_;
  std::uint64_t taken_ = 0;
};

}  // namespace

InputCheck check_inputs(std::span<const std::filesystem::path> files, CorpusSettings settings,
                        const Runtime& runtime) {
  settings.tagging = false;
  settings.tagger.clear();
  settings.where.clear();
  settings.min_count = 1;
  settings.keep_sources = true;
  Catalog catalog(files, settings, runtime);
  FileChooser chooser(files);
  BatchReader reader(files, settings, *runtime.observer);
  reader.pass_over(catalog.tables());
  std::uint64_t bytes = 0;
  reader.choose_files([&](const std::string& name) {
    bytes = 0;
    return chooser.takes(name);
  });
  InputCheck check;
  std::map<InputFormat, std::pair<FormatSample, std::vector<Passage>>> formats;
  std::shared_ptr<const Document> as_read;
  std::shared_ptr<const Document> with_fields;
  for (Passage passage;; passage = {}) {
    try {
      if (!reader.next_passage(passage)) break;
    } catch (const Error& error) {
      // An archive that is damaged gives its error again and again.
      if (!check.errors.empty() && check.errors.back() == error.what()) break;
      check.errors.emplace_back(error.what());
      reader.leave_file();
      continue;
    }
    if (std::exchange(as_read, passage.document) != passage.document)
      with_fields = std::make_shared<Document>(
          Document{as_read->file, as_read->line, catalog.fields_of(*as_read)});
    passage.document = with_fields;
    auto& [sample, passages] = formats[reader.format()];
    sample.files += bytes == 0 ? 1 : 0;
    bytes += passage.text.size() + passage.words.size() + 1;
    passages.push_back(std::move(passage));
    if (bytes > kCheckedBytesOfAFile) reader.leave_file();
  }
  check.unopened = chooser.unopened;
  for (auto& [format, found] : formats) {
    found.first.format = input_format_names()[static_cast<std::size_t>(format)];
    describe_sample(std::move(found.second), settings, found.first);
    check.samples.push_back(std::move(found.first));
  }
  return check;
}

}  // namespace pds
