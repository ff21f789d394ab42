// libFuzzer targets for our parsers; PDS_FUZZ_TARGET names one. Each may refuse its input with an
// Error, and anything else that goes wrong is a finding. scripts/fuzz runs them.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <map>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "baselines/imported/vector_file.hpp"
#include "corpus/prepare/prepare.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/pdf_layout.hpp"
#include "corpus/readers/table_records.hpp"
#include "corpus/search/search.hpp"
#include "corpus/store/corpus_file.hpp"
#include "eval/pairs/word_pairs.hpp"
#include "eval/wordnet/wordnet.hpp"
#include "lm/arpa/arpa.hpp"
#include "lm/kernel/template_model.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// A file in memory, which each call fills anew.
fs::path file_of(std::string_view bytes) {
  static const int kFile = memfd_create("input", 0);
  if (ftruncate(kFile, 0) != 0 || pwrite(kFile, bytes.data(), bytes.size(), 0) < 0) std::abort();
  return fmt::format("/proc/self/fd/{}", kFile);
}

void arpa(std::string_view bytes) {
  const LanguageModel model = read_arpa(file_of(bytes));
  write_arpa(model, [](std::string_view /*text*/) {});
  const auto last = static_cast<WordId>(model.vocabulary().size() - 1);
  const std::vector<WordId> words = {last, last};
  std::vector<double> probabilities(model.vocabulary().size());
  TemplateModel(model, SlotIndex(model, SlotIndex::kForSingleContexts, {}))
      .fill({words, words}, probabilities);
}

void conllu(std::string_view bytes) {
  prepare_corpus(std::vector{file_of(bytes)}, {.format = InputFormat::kConllu, .min_count = 1});
}

/// Whatever the bytes, a passage is UTF-8 and has its document.
template <InputFormat Format>
void documents(std::string_view bytes) {
  const std::vector files = {file_of(bytes)};
  const CorpusSettings settings{.format = Format};
  BatchReader reader(files, settings, silent_observer());
  for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
    for (const Passage& passage : batch) {
      if (!passage.document || !is_utf8(passage.text)) std::abort();
    }
  }
}

/// What pdftotext makes of a PDF file.
void pdf_layout(std::string_view bytes) {
  if (!is_utf8(bytes)) return;
  std::vector<PdfPage> pages = parse_pdf_layout(bytes);
  remove_running_heads(pages);
  std::vector<Passage> passages;
  Prose prose({}, passages);
  add_pdf_prose(pages, LineEnds::kAuto, prose);
  for (const Passage& passage : passages) {
    if (!is_utf8(passage.text)) std::abort();
  }
}

/// Text with the readers' marks, up to the sentences that quotations are made of.
void broken_words(std::string_view bytes) {
  const PreparedCorpus prepared =
      prepare_corpus(std::vector{file_of(bytes)},
                     {.format = InputFormat::kText, .min_count = 1, .tagging = false});
  for (std::uint64_t number = 0; number < prepared.corpus.sentence_count(); ++number) {
    if (!is_utf8(prepared.sources.sentence(number).text)) std::abort();
  }
}

/// A plain pattern or one in CQL, and the search for it.
void pattern(std::string_view bytes) {
  static const StoredCorpus kCorpus = [] {
    const fs::path stored = fs::temp_directory_path() / fmt::format("pds-fuzz-{}", getpid());
    const fs::path text =
        file_of("The council didn't meet. Human security and COVID-19 worry the councils.");
    save_corpus(prepare_corpus(std::vector{text}, {.min_count = 1}), stored);
    const Container file(stored, kCorpusFile);
    fs::remove(stored);
    return StoredCorpus(file, Runtime());
  }();
  const Search search(CorpusPart(kCorpus), bytes, {});
  if (search.first().size() != search.count()) std::abort();
}

void xlsx(std::string_view bytes) {
  read_tables(file_of(bytes));
}

/// A condition, and on the following lines the values of the fields `a` and `date`.
void condition(std::string_view bytes) {
  if (!is_utf8(bytes)) return;
  const std::vector<std::string_view> lines = split(bytes, '\n');
  DocumentsBuilder builder;
  for (const std::string_view value : std::span(lines).subspan(1))
    builder.add("", 1, {{"a", std::string(value)}, {"date", std::string(value)}});
  builder.finish(std::vector<std::uint32_t>(lines.size() - 1))
      .select(std::vector{Condition::parse(lines[0])});
}

void vectors(std::string_view bytes) {
  read_vector_file(file_of(bytes), {});
}

void pairs(std::string_view bytes) {
  read_word_pairs(file_of(bytes));
}

void wordnet(std::string_view bytes) {
  WordNet(file_of(bytes)).gold("buy");
}

/// The checksums of the header and the table are put right, or no change would get past them.
void container(std::string_view bytes) {
  std::string sealed(bytes);
  if (sealed.size() >= 64 + 24) {
    const std::size_t trailer = sealed.size() - 24;
    std::uint64_t table = 0;
    std::memcpy(&table, &sealed[trailer], 8);
    const std::uint64_t of_header = fingerprint(bytes.substr(0, 56));
    std::memcpy(&sealed[56], &of_header, 8);
    const std::string_view body(sealed.data(), trailer);
    const std::uint64_t of_table = fingerprint(body.substr(std::min(table, trailer)), of_header);
    std::memcpy(&sealed[trailer + 8], &of_table, 8);
  }
  const Container file(file_of(sealed));
  if (file.has("tokens")) file.read_compressed<WordId>("tokens");
  if (file.has("vocabulary.text")) Vocabulary::read(file);
  file.verify();
}

}  // namespace
}  // namespace pds

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using enum pds::InputFormat;
  static const std::map<std::string, void (*)(std::string_view)> kTargets = {
      {"arpa", pds::arpa},
      {"conllu", pds::conllu},
      {"xlsx", pds::xlsx},
      {"condition", pds::condition},
      {"vectors", pds::vectors},
      {"pairs", pds::pairs},
      {"wordnet", pds::wordnet},
      {"container", pds::container},
      {"archive", pds::documents<kAuto>},
      {"csv", pds::documents<kCsv>},
      {"json", pds::documents<kJson>},
      {"jsonl", pds::documents<kJsonLines>},
      {"tei", pds::documents<kTei>},
      {"html", pds::documents<kHtml>},
      {"markdown", pds::documents<kMarkdown>},
      {"docx", pds::documents<kDocx>},
      {"epub", pds::documents<kEpub>},
      {"jats", pds::documents<kJats>},
      {"subtitles", pds::documents<kSubtitles>},
      {"pdf-layout", pds::pdf_layout},
      {"broken-words", pds::broken_words},
      {"pattern", pds::pattern},
      {"wiki", pds::documents<kWiki>},
      {"gutenberg", pds::documents<kGutenberg>},
      {"vertical", pds::documents<kVertical>}};
  const char* name = std::getenv("PDS_FUZZ_TARGET");
  try {
    kTargets.at(name != nullptr ? name : "")({reinterpret_cast<const char*>(data), size});
  } catch (const pds::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
