#pragma once

#include <fmt/format.h>

#include <utility>

#include "corpus/prepare/prepare.hpp"
#include "corpus/readers/batch_reader.hpp"
#include "corpus/readers/table_records.hpp"
#include "corpus/store/corpus_file.hpp"
#include "tests/support/support.hpp"

// What the tests of the readers share.
namespace pds::test::readers {

using Strings = std::vector<std::string>;
using enum InputFormat;

inline CorpusSettings every_word(InputFormat format = kText, bool tagging = true) {
  return {.format = format, .min_count = 1, .tagging = tagging};
}
inline const CorpusSettings kUntagged = every_word(kText, false);

struct Warnings : Observer {
  void warning(std::string_view message) override { text += message; }
  void note(std::string_view message) override { notes.append(message).append("\n"); }
  std::string text;
  std::string notes;
};

inline PreparedCorpus prepare_file(const std::filesystem::path& path,
                                   const CorpusSettings& settings, const Runtime& runtime = {}) {
  return prepare_corpus(std::span(&path, 1), settings, runtime);
}

inline PreparedCorpus prepare(std::string_view text, const CorpusSettings& settings,
                              const Runtime& runtime = {}) {
  const TempDir dir;
  return prepare_file(dir.write("in.txt", text), settings, runtime);
}

inline std::string exported(const Corpus& corpus) {
  std::string text;
  export_corpus(corpus, [&](std::string_view piece) { text += piece; });
  return text;
}

inline std::string tokens_of(std::string_view text, const CorpusSettings& settings = every_word()) {
  return exported(prepare(text, settings).corpus);
}

inline std::string refusal(std::string_view text, const CorpusSettings& settings = every_word()) {
  return error_of([&] { prepare(text, settings); });
}

/// "line: text"
inline std::string source(const Sources& sources, std::uint64_t number) {
  const SourceSentence sentence = sources.sentence(number);
  return fmt::format("{}: {}", sentence.line, sentence.text);
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

/// What the readers make of some files.
struct Reading {
  std::vector<Passage> passages;
  Warnings said;

  /// "line: text" for each passage. An annotated word is "lemma/TAG", with its form for no lemma.
  Strings texts() const {
    Strings result;
    for (const Passage& passage : passages) {
      std::string text = passage.words.empty() ? ' ' + passage.text : "";
      for (const auto& [form, lemma, pos] : passage.words) {
        text += fmt::format(" {}/{}", lemma.empty() ? form : lemma, pos_name(pos));
      }
      result.push_back(fmt::format("{}:{}", passage.line, text));
    }
    return result;
  }

  /// "line name=value name=value" for each document.
  Strings documents() const {
    Strings result;
    const Document* last = nullptr;
    for (const Passage& passage : passages) {
      if (std::exchange(last, passage.document.get()) == passage.document.get()) continue;
      result.push_back(std::to_string(last->line));
      for (const auto& [name, value] : last->fields)
        result.back() += fmt::format(" {}={}", name, value);
    }
    return result;
  }
};

inline Reading read_input(const std::filesystem::path& input, const CorpusSettings& settings = {}) {
  const auto files = expand_inputs(Strings{input});
  Reading reading;
  BatchReader reader(files, settings, reading.said);
  for (auto batch = reader.next(); !batch.empty(); batch = reader.next()) {
    reading.passages.insert(reading.passages.end(), batch.begin(), batch.end());
  }
  return reading;
}

inline Reading read_as(std::string_view name, std::string_view bytes,
                       const CorpusSettings& settings = {}) {
  const TempDir dir;
  return read_input(dir.write(name, bytes), settings);
}

inline std::string error_reading(std::string_view name, std::string_view bytes,
                                 const CorpusSettings& settings = {}) {
  return error_of([&] { read_as(name, bytes, settings); });
}

inline Reading read_fault(const std::string& name) {
  return read_input(source_path("tests/faults/" + name));
}

/// Runs a shell script in the folder. There, `zip ARCHIVE FILE...` makes a zip.
inline void run_in(const TempDir& dir, const std::string& script) {
  const ProgramResult result = run_command(
      {"sh", "-ec", R"(zip() { python3 -m zipfile -c "$@"; }; cd "$0"; )" + script, dir.path()});
  ASSERT_EQ(result.status, 0) << result.err;
}

/// A DOCX file with this inside its <w:body>.
inline std::string docx_of(const std::string& body) {
  const TempDir dir;
  run_in(dir, "mkdir word docProps");
  dir.write("word/document.xml", "<w:document><w:body>" + body + "</w:body></w:document>");
  dir.write("docProps/core.xml",
            "<cp:coreProperties><dc:title>Birds</dc:title><dc:creator>Ann</dc:creator>"
            "<dcterms:created>2001-02-03T04:05:06Z</dcterms:created></cp:coreProperties>");
  run_in(dir, "zip made word docProps");
  return read_file(dir / "made");
}

/// A PDF file with one line of ASCII on each page. Poppler does without the table of offsets.
inline std::string pdf_of(const Strings& pages) {
  std::string kids;
  std::string objects;
  int number = 3;
  for (const std::string& text : pages) {
    const std::string content = fmt::format("BT /F 9 Tf 20 700 Td ({}) Tj ET", text);
    kids += fmt::format("{} 0 R ", number);
    objects += fmt::format(
        "{0} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {1} 0 R/Resources"
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        "{1} 0 obj <</Length {2}>> stream\n{3}\nendstream endobj\n",
        number, number + 1, content.size(), content);
    number += 2;
  }
  return fmt::format(
      "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
      "2 0 obj <</Type/Pages/Kids[{}]/Count {}>> endobj\n{}trailer <</Root 1 0 R>>\n%%EOF\n",
      kids, pages.size(), objects);
}

}  // namespace pds::test::readers
