#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/readers/passage.hpp"

namespace pds {
namespace {

// universaldependencies.org/format.html
enum Column { kId, kForm, kLemma, kUpos, kMisc = 9 };

class ConlluReader : public PassageReader {
 public:
  ConlluReader(const std::filesystem::path& path, const std::string& encoding)
      : lines_(path, encoding) {}

  bool next(Passage& passage) override {
    spelled_.clear();
    range_end_ = 0;
    for (std::string_view line; lines_.next(line);) {
      line = trim(line);
      if (line.empty() && !passage.words.empty()) break;
      if (line.starts_with('#')) {
        read_comment(trim(line.substr(1)), passage);
      } else if (!line.empty()) {
        read_word(line, passage);
      }
    }
    if (passage.text.empty()) passage.text = trim(spelled_);
    passage.file = lines_.name();
    return !passage.words.empty();
  }

  std::uint64_t stored_bytes_read() const override { return lines_.stored_bytes_read(); }

 private:
  static void read_comment(std::string_view comment, Passage& passage) {
    const std::size_t equals = comment.find('=');
    if (equals != std::string_view::npos && trim(comment.substr(0, equals)) == "text") {
      passage.text = trim(comment.substr(equals + 1));
    } else if (comment.starts_with("newpar") || comment.starts_with("newdoc")) {
      passage.starts_paragraph = true;
    }
  }

  void read_word(std::string_view line, Passage& passage) {
    auto fields = split(line, '\t');
    for (std::string_view& field : fields) field = trim(field);
    if (fields.size() <= kUpos || fields[kForm].empty()) {
      throw lines_.error(
          "expected CoNLL-U's columns ID, FORM, LEMMA and UPOS, separated by tabs; for another "
          "kind of file, set --input-format");
    }
    if (passage.line == 0) passage.line = lines_.line_number();
    const std::string_view id = fields[kId];
    const std::size_t mark = id.find_first_of("-.");
    const auto number = parse_number<std::size_t>(id.substr(mark + 1));
    if (!number) throw lines_.error("the first column is not a word number");
    if (mark != std::string_view::npos) {  // A range of words, or an empty node.
      if (id[mark] == '-') {
        range_end_ = *number;
        spell(fields);
      }
      return;
    }
    if (*number != passage.words.size() + 1) {
      throw lines_.error(
          fmt::format("expected word number {}; sentences are separated by a blank line",
                      passage.words.size() + 1));
    }
    if (*number > range_end_) spell(fields);
    passage.words.push_back({std::string(fields[kForm]),
                             std::string(fields[kLemma] == "_" ? "" : fields[kLemma]),
                             read_tag(fields[kUpos])});
  }

  Pos read_tag(std::string_view name) const {
    if (name == "_") return Pos::kNone;
    if (name == "CONJ") return Pos::kCconj;  // Its name in version 1.
    if (const auto pos = parse_pos(name)) return *pos;
    throw lines_.error(fmt::format(
        "'{:.40}' in the fourth column is not a Universal POS tag such as NOUN or VERB", name));
  }

  /// Builds the text of a sentence that has no "# text" comment.
  void spell(const std::vector<std::string_view>& fields) {
    spelled_ += fields[kForm];
    if (fields.size() <= kMisc || fields[kMisc].find("SpaceAfter=No") == std::string_view::npos) {
      spelled_ += ' ';
    }
  }

  LineReader lines_;
  std::string spelled_;
  std::size_t range_end_ = 0;
};

}  // namespace

std::unique_ptr<PassageReader> open_conllu(const std::filesystem::path& path,
                                           const std::string& encoding) {
  return std::make_unique<ConlluReader>(path, encoding);
}

}  // namespace pds
