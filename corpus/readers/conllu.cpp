#include "corpus/readers/conllu.hpp"

#include <algorithm>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/readers/format.hpp"

namespace pds {
namespace {

/// universaldependencies.org/format.html, and ext-format.html for CoNLL-U Plus.
class ConlluReader : public PassageReader {
 public:
  ConlluReader(InputFile& input, std::vector<ConlluDetails>* details)
      : lines_(input.bytes, input.settings.encoding),
        remarks_(input.remarks),
        details_(details),
        announced_(Document{lines_.name()}) {}

  bool next(Passage& passage) override {
    spelled_.clear();
    range_end_ = 0;
    if (details_ != nullptr) details_->clear();
    for (std::string_view line; lines_.next(line);) {
      line = trim(line);
      if (line.empty() && !passage.words.empty()) break;
      // Without a column of numbers in front, a word may start with # too.
      if (line.starts_with('#') &&
          (columns_.id == 0 || line.find('\t') == std::string_view::npos)) {
        read_comment(trim(line.substr(1)), passage);
      } else if (!line.empty()) {
        read_word(line, passage);
      }
    }
    if (passage.text.empty()) passage.text = trim(spelled_);
    if (announced_) document_ = start_of(*std::exchange(announced_, {}), remarks_).document;
    in_document_comments_ = false;
    passage.file = lines_.name();
    passage.document = document_;
    return !passage.words.empty();
  }

 private:
  static constexpr std::size_t kAbsent = SIZE_MAX;
  struct Columns {
    std::size_t id = 0, form = 1, lemma = 2, upos = 3, feats = 5, head = 6, deprel = 7, misc = 9;
  };

  void read_comment(std::string_view comment, Passage& passage) {
    const std::size_t equals = std::min(comment.find('='), comment.size());
    const std::string_view key = trim(comment.substr(0, equals));
    const std::string_view value = trim(comment.substr(std::min(equals + 1, comment.size())));
    if (key == "text") {
      passage.text = value;
    } else if (key == "global.columns") {
      declare_columns(split_words(value));
    } else if (key.starts_with("newdoc")) {
      if (!std::exchange(in_document_comments_, true)) {
        announced_ = Document{lines_.name(), lines_.line_number()};
      }
      passage.starts_paragraph = true;
      if (key.size() > 7 && announced_) add_field(*announced_, trim(key.substr(7)), value);
    } else if (key.starts_with("meta::") && announced_) {
      add_field(*announced_, key.substr(6), value);
    } else if (key.starts_with("newpar")) {
      passage.starts_paragraph = true;
    } else if (in_document_comments_ && key != "sent_id" && !key.starts_with("global.")) {
      add_field(*announced_, key, value);
    }
    if (key == "text" || key == "sent_id" || key == "newpar" || key == "newpar id") {
      in_document_comments_ = false;
    }
  }

  void declare_columns(const std::vector<std::string_view>& names) {
    const auto place = [&](std::string_view name) -> std::size_t {
      const auto found = std::ranges::find(names, name);
      return found == names.end() ? kAbsent : found - names.begin();
    };
    columns_ = {place("ID"),    place("FORM"), place("LEMMA"),  place("UPOS"),
                place("FEATS"), place("HEAD"), place("DEPREL"), place("MISC")};
    if (columns_.form == kAbsent) throw lines_.error("global.columns must name a column FORM");
  }

  void read_word(std::string_view line, Passage& passage) {
    in_document_comments_ = false;
    const auto fields = split(line, '\t');
    const auto field = [&](std::size_t column) {
      return column < fields.size() ? trim(fields[column]) : "_";
    };
    const auto lacks = [&](std::size_t column) {
      return column != kAbsent && column >= fields.size();
    };
    const std::string_view form = field(columns_.form);
    if (std::ranges::any_of(std::array{columns_.id, columns_.form, columns_.lemma, columns_.upos},
                            lacks) ||
        form.empty()) {
      throw lines_.error(
          "expected CoNLL-U's columns ID, FORM, LEMMA and UPOS, separated by tabs; for another "
          "kind of file, set --input-format");
    }
    if (passage.line == 0) passage.line = lines_.line_number();
    const std::size_t expected = passage.words.size() + 1;
    const std::string_view id = field(columns_.id);
    const std::size_t mark = id.find_first_of("-.");
    const auto number =
        columns_.id == kAbsent ? expected : parse_number<std::size_t>(id.substr(mark + 1));
    if (!number) throw lines_.error("the column ID is not a word number");
    if (mark != std::string_view::npos) {  // A range of words, or an empty node.
      if (id[mark] == '-') {
        range_end_ = *number;
        if (details_ != nullptr && *number > expected) {
          details_->resize(expected);
          details_->back() = {.contraction = std::string(form), .parts = *number - expected + 1};
        }
        spell(form, field(columns_.misc));
      }
      return;
    }
    if (*number != expected) {
      throw lines_.error(fmt::format(
          "expected word number {}; sentences are separated by a blank line", expected));
    }
    if (*number > range_end_) spell(form, field(columns_.misc));
    const std::string_view lemma = field(columns_.lemma);
    passage.words.push_back({std::string(form), std::string(lemma == "_" ? "" : lemma),
                             read_tag(field(columns_.upos))});
    if (details_ == nullptr) return;
    details_->resize(expected);
    details_->back().features = field(columns_.feats);
    const std::string_view relation = field(columns_.deprel);
    const std::size_t head = parse_number<std::size_t>(field(columns_.head)).value_or(0);
    if (head > 0 && (relation == "compound:prt" || relation == "compound:preverb"))
      details_->back().particle_of = head - 1;
  }

  Pos read_tag(std::string_view name) const {
    if (name == "_") return Pos::kNone;
    if (name == "CONJ") return Pos::kCconj;  // Its name in version 1.
    if (const auto pos = parse_pos(name)) return *pos;
    throw lines_.error(fmt::format(
        "'{:.40}' in the column UPOS is not a Universal POS tag such as NOUN or VERB", name));
  }

  /// Builds the text of a sentence that has no "# text" comment.
  void spell(std::string_view form, std::string_view misc) {
    spelled_ += form;
    if (misc.find("SpaceAfter=No") == std::string_view::npos) spelled_ += ' ';
  }

  LineReader lines_;
  Remarks& remarks_;
  std::vector<ConlluDetails>* details_;  ///< Null if they are not wanted.
  Columns columns_;
  /// The document that the sentence being read will start.
  std::optional<Document> announced_;
  /// Between "# newdoc" and the first comment that is about a paragraph or a sentence.
  bool in_document_comments_ = false;
  std::shared_ptr<const Document> document_;
  std::string spelled_;
  std::size_t range_end_ = 0;
};

}  // namespace

std::unique_ptr<PassageReader> open_conllu(InputFile& input) {
  return std::make_unique<ConlluReader>(input, nullptr);
}

std::unique_ptr<PassageReader> open_conllu_with_details(InputFile& input,
                                                        std::vector<ConlluDetails>& details) {
  return std::make_unique<ConlluReader>(input, &details);
}

}  // namespace pds
