// From a citation (a file, a line and some words) to the text around it. Unlike the number of a
// sentence, a citation stays true when the thesaurus is built again from more files.

#include <algorithm>

#include "thesaurus/queries/query.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char byte) { return static_cast<unsigned char>(byte) <= ' '; });
  return text;
}

/// The numbers [first, end) of the sentences of those documents that may reach into a line.
std::pair<std::uint64_t, std::uint64_t> sentences_near(const Documents& documents,
                                                       std::string_view file, std::uint64_t line) {
  auto starts = documents.of_file(file);
  std::erase_if(starts, [&](const auto& start) { return start.second > line; });
  if (starts.empty()) return {0, 0};
  std::size_t first = starts.size() - 1;
  while (first > 0 && starts[first].second == line) --first;
  return {documents.first_sentence(starts[first].first),
          documents.first_sentence(starts.back().first + 1)};
}

/// If the quotation is not found, the first sentence of the line.
std::optional<std::uint64_t> cited_sentence(const StoredThesaurus& thesaurus, std::string_view file,
                                            std::uint64_t line, std::string_view quote) {
  // A reader may give a document's notes out of the order of their lines, so only a long stretch is
  // halved, and the rest is read through.
  constexpr std::uint64_t kReadThrough = 4096;
  const Sources& sources = thesaurus.corpus().sources();
  auto [first, end] = sentences_near(thesaurus.corpus().documents(), file, line);
  std::uint64_t near_end = end;
  while (near_end - first > kReadThrough) {
    const std::uint64_t middle = first + (near_end - first) / 2;
    (sources.sentence(middle).line < line ? first : near_end) = middle;
  }
  const std::string wanted = without_spaces(std::string(quote));
  std::optional<std::uint64_t> first_of_line;
  Progress progress(thesaurus.runtime(), "finding the sentence", 0);
  for (std::uint64_t number = first; number < end; ++number) {
    const SourceSentence sentence = sources.sentence(number);
    if (number >= near_end && sentence.line > line) break;
    if (number % kReadThrough == 0) progress.advance();
    if (sentence.line != line || sentence.file != file) continue;
    if (without_spaces(sentence.text).find(wanted) != std::string::npos) return number;
    if (!first_of_line) first_of_line = number;
  }
  return first_of_line;
}

}  // namespace

DocumentPage Thesaurus::document(const DocumentOptions& options) const {
  const auto& [file, line, quote, offset, top] = options;
  const StoredCorpus& corpus = stored_->corpus();
  if (!corpus.has_sources())
    throw Error("this thesaurus keeps no text; build it without --no-sources to read documents");
  const std::optional<std::uint64_t> cited = cited_sentence(*stored_, file, line, quote);
  if (!cited) {
    throw Error("the corpus has no sentence that starts at {}:{}; search for its words instead",
                file, line);
  }
  const Documents& documents = corpus.documents();
  const std::size_t number = documents.of_sentence(*cited);
  const std::uint64_t first = documents.first_sentence(number);
  const Document document = documents.document(number);
  DocumentPage page{document.file, document.fields, documents.first_sentence(number + 1) - first,
                    *cited - first};
  page.offset = std::min(page.total, offset.value_or(page.cited - std::min(page.cited, top / 4)));
  for (std::uint64_t at = page.offset; at < page.total && at - page.offset < top; ++at) {
    SourceSentence sentence = corpus.sources().sentence(first + at);
    page.sentences.push_back({sentence.line, std::move(sentence.text)});
  }
  return page;
}

namespace queries {

template <>
Record record_of(const DocumentPage::Sentence& sentence) {
  return {.columns = {{"line", sentence.line}, {"text", sentence.text}}};
}

Query document() {
  const auto given = std::make_shared<DocumentOptions>();
  return {.name = "document",
          .help = "Print the sentences around a cited one",
          .options = {{"file", &given->file, "FILE", "As a concordance names it",
                       kPositional | kRequired},
                      {"line", &given->line, "N", "The line in which the sentence starts"},
                      {"quote", &given->quote, "WORDS", "Some of its words"},
                      {"offset", &given->offset, "N", "The first sentence to show, from 0"},
                      top_option(given->top, "How many sentences to show")},
          .answer = [given](const Thesaurus& thesaurus) {
            const DocumentPage page = thesaurus.document(*given);
            return list_answer("sentences", page.sentences,
                               {{"file", page.file},
                                {"fields", page.fields},
                                {"total", page.total},
                                {"cited", page.cited},
                                {"offset", page.offset}});
          }};
}

}  // namespace queries
}  // namespace pds
