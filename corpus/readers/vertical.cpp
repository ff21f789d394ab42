#include <deque>
#include <set>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/tag_sets.hpp"
#include "corpus/readers/vertical_columns.hpp"

namespace pds {
namespace {

bool is_structure(std::string_view line) {
  return line.size() > 2 && line.front() == '<' && line.back() == '>' &&
         line.find('\t') == std::string_view::npos;
}

std::vector<std::string_view> cells_of_word(std::string_view line) {
  auto cells = split(line, '\t');
  for (std::string_view& cell : cells) cell = trim(cell);
  return cells;
}

/// A word a line with its tag and lemma, between structure lines such as <s>.
std::string tag_name_of(std::string_view tag) {
  tag.remove_prefix(tag[1] == '/' ? 2 : 1);
  return ascii_lower(tag.substr(0, tag.find_first_of(" />")));
}

class VerticalReader : public PassageReader {
 public:
  explicit VerticalReader(InputFile& input)
      : input_(input),
        lines_(input.bytes, input.settings.encoding),
        document_(start_of({input.name()}).document) {
    read_ahead_for_columns();
  }

  bool next(Passage& passage) override {
    bool closing = false;
    // The bound is for a file without sentence marks; the encoder splits further, and says so.
    while (passage.words.size() < 2 * kMaxSentenceTokens && peek_line()) {
      const std::string_view line = ahead_.front();
      const bool is_word = !line.empty() && !is_structure(line);
      const auto cells = is_word ? cells_of_word(line) : std::vector<std::string_view>();
      const std::string_view tag = cell(cells, columns_.tag);
      // A closing quote or bracket still belongs to the sentence that a full stop has ended.
      if (closing && is_word && !is_any_of(tag, {"''", "”", ")", "-RRB-"}) && !ends_sentence(cells))
        break;
      if (is_word) read_word(cells, passage);
      closing = closing || (is_word && !marks_sentences_ && ends_sentence(cells));
      const bool ends = !is_word && (line.empty() || read_structure(line));
      ahead_.pop_front();
      ++line_;
      if (ends && !passage.words.empty()) break;
    }
    return !passage.words.empty();
  }

 private:
  static std::string_view cell(std::span<const std::string_view> cells, std::size_t column) {
    return column < cells.size() ? cells[column] : "";
  }

  bool peek_line() {
    if (std::string_view line; ahead_.empty() && lines_.next(line)) ahead_.emplace_back(trim(line));
    return !ahead_.empty();
  }

  void read_ahead_for_columns() {
    constexpr std::size_t kSampleLines = 1000;
    constexpr std::string_view kDeclaration = "positional-attributes:";
    std::vector<std::vector<std::string_view>> rows;
    std::vector<std::string_view> names;
    for (std::string_view read; ahead_.size() < kSampleLines && lines_.next(read);) {
      const std::string_view line = ahead_.emplace_back(trim(read));
      if (!line.empty() && !is_structure(line)) {
        rows.push_back(cells_of_word(line));
      } else if (const std::size_t at = line.find(kDeclaration);
                 line.starts_with("<!--") && at != std::string_view::npos) {
        names = split_words(line.substr(0, line.rfind("--"))
                                .substr(std::min(at + kDeclaration.size(), line.rfind("--"))));
      }
    }
    columns_ = choose_columns(rows, names);
    const auto place = [](std::size_t column) {
      return column == VerticalColumns::kAbsent ? "no column"
                                                : fmt::format("column {}", column + 1);
    };
    const std::string taken =
        fmt::format("the word is taken from {}, the tag from {} and the lemma from {}",
                    place(columns_.word), place(columns_.tag), place(columns_.lemma));
    if (input_.settings.tagging)
      input_.remarks.note(taken, fmt::format("{}: {}", input_.name(), taken));
  }

  bool ends_sentence(std::span<const std::string_view> cells) const {
    const std::string_view tag = cell(cells, columns_.tag);
    const bool full_stop = is_any_of(cell(cells, columns_.word), {".", "!", "?"});
    return tag == "SENT" || tag == "." || (full_stop && (tag == "PUNCT" || tag == "$."));
  }

  /// Returns whether the sentence has ended.
  bool read_structure(std::string_view line) {
    const std::size_t begin = line[1] == '/' ? 2 : 1;
    const std::string name = tag_name_of(line);
    const bool opens = begin == 1 && !line.ends_with("/>");
    // Corpora name their documents as they like. Failing a usual name, whatever has attributes and
    // holds the first paragraph or sentence is one.
    const bool is_inner = is_any_of(name, {"p", "paragraph", "s", "sentence", "head"});
    if (is_inner && !has_text_ && open_.empty() && !outer_tag_.empty()) {
      change_document(*document_names_.insert(tag_name_of(outer_tag_)).first, outer_tag_);
    }
    has_text_ = has_text_ || is_inner;
    if (opens && !has_text_ && line.find('=') != std::string_view::npos && is_letter(line[1]))
      outer_tag_ = line;
    const bool is_document = document_names_.contains(name) && (opens || begin == 2);
    if (is_document) change_document(name, opens ? line : "");
    glued_ = glued_ || name == "g";
    const bool sentence = name == "s" || name == "sentence";
    marks_sentences_ = marks_sentences_ || sentence;
    return is_inner || is_document;
  }

  /// One document may lie inside another, and then has the fields of both.
  void change_document(const std::string& name, std::string_view opening_tag) {
    std::erase_if(open_, [&](const auto& one) { return one.first == name; });
    if (!opening_tag.empty()) open_.emplace(open_.begin(), name, opening_tag);
    Document document{input_.name(), line_};
    for (const auto& one : open_) add_attributes(document, one.second);
    document_ = start_of(std::move(document), input_.remarks).document;
  }

  void read_word(std::span<const std::string_view> cells, Passage& passage) {
    if ((cells.size() == 1 && split_words(cells[0]).size() > 1) ||
        cell(cells, columns_.word).empty()) {
      throw error_at(input_.name(), line_,
                     "expected a word, its tag and its lemma, separated by tabs; for another kind "
                     "of file, set --input-format");
    }
    if (passage.words.empty()) {
      passage.file = input_.name();
      passage.line = line_;
      passage.document = document_;
    } else if (!glued_) {
      passage.text += ' ';
    }
    glued_ = false;
    has_text_ = true;
    std::string_view lemma = cell(cells, columns_.lemma);
    if (columns_.suffixed && has_lempos_suffix(lemma)) lemma.remove_suffix(2);
    passage.words.push_back({without_entities(cells[columns_.word]),
                             std::string(plain_lemma(without_entities(lemma))), read_tag(cells)});
    passage.text += passage.words.back().form;
  }

  Pos read_tag(std::span<const std::string_view> cells) const {
    const std::string_view tag = cell(cells, columns_.tag);
    if (const auto pos = parse_tag(tag)) return *pos;
    if (!input_.settings.tagging) return Pos::kNone;
    if (columns_.tag < cells.size() && is_any_of(tag, {"", "_", "__UNDEF__"})) return Pos::kX;
    throw error_at(
        input_.name(), line_,
        fmt::format("{} a Universal, Penn Treebank or Stuttgart-Tübingen tag; convert the tags, or "
                    "use the words alone with --no-tagging",
                    tag.empty() ? "no column holds" : fmt::format("'{:.40}' is not", tag)));
  }

  InputFile& input_;
  LineReader lines_;
  /// Lines that have been read but not used, and the number of the first.
  std::deque<std::string> ahead_;
  std::uint64_t line_ = 1;
  VerticalColumns columns_;
  std::set<std::string> document_names_ = {"doc", "text", "speech"};
  /// The names and tags of those that are open, the innermost first.
  Fields open_;
  /// The last tag with attributes before the text.
  std::string outer_tag_;
  bool has_text_ = false;
  std::shared_ptr<const Document> document_;
  bool glued_ = false;
  bool marks_sentences_ = false;
};

}  // namespace

std::unique_ptr<PassageReader> open_vertical(InputFile& input) {
  return std::make_unique<VerticalReader>(input);
}

}  // namespace pds
