#include <algorithm>
#include <map>
#include <utility>

#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/declared_encoding.hpp"
#include "corpus/readers/docx_styles.hpp"
#include "corpus/readers/html.hpp"
#include "corpus/readers/markup.hpp"
#include "corpus/readers/package.hpp"
#include "corpus/readers/registry.hpp"
#include "corpus/readers/symbol_font.hpp"
#include "corpus/readers/unread_formats.hpp"

// WordprocessingML, of ECMA-376. Headers, footers, notes and comments are in other members of the
// zip, and so are never met.
namespace pds {
namespace {

/// The parts that a part refers to, by the id of the relationship and by the last word of its type.
std::map<std::string, std::string> related_parts(const Package& package, const std::string& part) {
  const std::size_t name = part.rfind('/') + 1;
  const XmlFile links = package.xml(part.substr(0, name) + "_rels/" + part.substr(name) + ".rels");
  std::map<std::string, std::string> parts;
  for (const pugi::xml_node link : links.root()) {
    const std::string type = link.attribute("Type").value();
    parts[type.substr(type.rfind('/') + 1)] = parts[link.attribute("Id").value()] =
        linked_part(part, link.attribute("Target").value());
  }
  return parts;
}

std::string main_part(const Package& package, const std::string& name) {
  for (const std::string& path :
       {related_parts(package, "")["officeDocument"], std::string("word/document.xml")}) {
    if (path.starts_with("word/") && package.find(path) != nullptr) return path;
  }
  throw Error(
      "{}: not a DOCX file, or one that is locked with a password; open it in a word processor and "
      "save it as DOCX",
      name);
}

/// Whether the next paragraph goes on with this one: its mark was deleted, or it is a drop cap.
bool runs_into_next(pugi::xml_node paragraph) {
  const pugi::xml_node properties = child_named(paragraph, "pPr");
  const pugi::xml_node mark = child_named(properties, "rPr");
  return !child_named(mark, "del").empty() || !child_named(mark, "moveFrom").empty() ||
         is_any_of(attribute_named(child_named(properties, "framePr"), "dropCap"),
                   {"drop", "margin"});
}

bool has_pictures_for_letters(std::string_view font) {
  return font.starts_with("Wingdings") || font == "Webdings" || font.ends_with("Dingbats");
}

/// The body of one file, which may be a chunk of another.
class DocxBody {
 public:
  /// `paragraph` counts the paragraphs, whose numbers stand for lines.
  DocxBody(ByteSource& bytes, InputFile& input, std::uint64_t& paragraph, int depth = 0)
      : input_(input),
        paragraph_(paragraph),
        depth_(depth),
        package_(bytes),
        path_(main_part(package_, bytes.name())),
        links_(related_parts(package_, path_)),
        body_(package_.xml(path_)),
        style_file_(package_.xml("word/styles.xml")),
        styles_(style_file_.root()) {}

  void add_fields(Document& document) const {
    const XmlFile core = package_.xml("docProps/core.xml");
    add_field(document, "title", text_inside(child_named(core.root(), "title")));
    add_field(document, "author", text_inside(child_named(core.root(), "creator")));
    add_date(document, text_inside(child_named(core.root(), "created")));
    add_field(document, "language", styles_.language_of(body_.root()));
  }

  void read_into(Prose& prose) {
    prose_ = &prose;
    read(body_.root());
    end_paragraph();
  }

 private:
  void read(pugi::xml_node element) {
    const std::string_view name = local_name(element);
    if (name == "p") {
      ++paragraph_;
      style_ = docx_value(child_named(element, "pPr"), "pStyle");
    }
    if (name == "p" && (follow_fields(element) || is_in_contents(element))) return;
    if (is_unseen(element, name)) return;
    if (name == "t") return add_text(text_inside(element), element.parent());
    if (name == "sym") return add_symbol(element);
    if (name == "noBreakHyphen") return prose_->add("-", paragraph_);
    if (name == "tab" || name == "ptab") return prose_->add_gap(Gap::kSpace);
    if (name == "br" || name == "cr") return prose_->add_gap(Gap::kLineEnd);
    if (name == "footnoteReference" || name == "endnoteReference") return prose_->skip_marker();
    if (name == "txbxContent") return boxes_.push_back(element);
    if (name == "altChunk") return add_chunk(links_[std::string(attribute_named(element, "id"))]);
    // A formula of plain runs is often a single letter in a sentence.
    if (name == "oMath" &&
        (local_name(element.parent()) != "p" || !find_below(element, "e").empty() ||
         !find_below(element, "num").empty()))
      return prose_->add_gap(Gap::kWordEnd);
    if (name == "tbl") end_paragraph();
    for (const pugi::xml_node child : element) read(child);
    if (name == "tc" || (name == "p" && !runs_into_next(element))) end_paragraph();
  }

  /// Deleted, moved or hidden text, the prompt of an empty field of a form, or
  /// a second form of a drawing for old programs.
  bool is_unseen(pugi::xml_node element, std::string_view name) const {
    if (name == "r") return is_switched_on(styles_.of_run(element, style_, "vanish"));
    if (name == "sdt")
      return is_switched_on(child_named(child_named(element, "sdtPr"), "showingPlcHdr"));
    return is_any_of(name, {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"});
  }

  static bool ends_in_number(pugi::xml_node paragraph) {
    bool is_number = false;
    paragraph.find_node([&](pugi::xml_node node) {
      const std::string_view text = trim(node.child_value());
      if (local_name(node) == "t" && !text.empty()) is_number = is_digit(text.back());
      return false;
    });
    return is_number;
  }

  /// Whether the paragraph is an entry that a TOC field made, whatever its style.
  bool follow_fields(pugi::xml_node paragraph) {
    bool is_in_field = contents_level_ > 0;
    paragraph.find_node([&](pugi::xml_node node) {
      const std::string_view name = local_name(node);
      const std::string_view mark = name == "fldChar" ? attribute_named(node, "fldCharType") : "";
      const std::string_view text = trim(node.child_value());
      if (mark == "end" && field_level_ == contents_level_) contents_level_ = 0;
      field_level_ += mark == "begin" ? 1 : mark == "end" ? -1 : 0;
      if (name == "instrText" && (text == "TOC" || text.starts_with("TOC ")))
        contents_level_ = field_level_;
      is_in_field = is_in_field || contents_level_ > 0;
      return false;
    });
    return is_in_field && ends_in_number(paragraph);
  }

  bool is_in_contents(pugi::xml_node paragraph) const {
    const std::string style = styles_.name_of(style_);
    const std::string_view kind =
        trim(std::string_view(style).substr(0, style.find_last_not_of("0123456789") + 1));
    if (is_any_of(kind, {"toc", "toc heading", "tocheading", "contents", "contents heading",
                         "table of figures"}) ||
        (kind == "index" && kind != style))
      return true;
    const pugi::xml_node control = child_named(paragraph.parent().parent(), "sdtPr");
    const bool is_in_gallery =
        docx_value(child_named(control, "docPartObj"), "docPartGallery") == "Table of Contents";
    // Writers also type on inside that frame, so only links count there.
    return !paragraph
                .find_node([&](pugi::xml_node node) {
                  const std::string_view name = local_name(node);
                  return name == "hyperlink"
                             ? is_in_gallery
                             : name == "instrText" &&
                                   trim(node.child_value()).starts_with("PAGEREF _Toc") &&
                                   ends_in_number(paragraph);
                })
                .empty();
  }

  void add_text(const std::string& text, pugi::xml_node run) {
    const std::string_view font = attribute_named(styles_.of_run(run, style_, "rFonts"), "ascii");
    if (has_pictures_for_letters(font) && text.size() <= 4) return prose_->add_gap(Gap::kSpace);
    // A run of words in that font is a slip of the writer's, and no Greek.
    constexpr std::size_t kLongestFormula = 12;
    const std::string shown =
        with_symbols(text, font == "Symbol" && text.size() <= kLongestFormula);
    if (attribute_named(styles_.of_run(run, style_, "vertAlign"), "val") == "superscript")
      return prose_->add_raised(shown, paragraph_);
    prose_->add(shown, paragraph_);
  }

  void add_symbol(pugi::xml_node symbol) {
    const std::string_view font = attribute_named(symbol, "font");
    unsigned code = parse_number<std::uint16_t>(attribute_named(symbol, "char"), 16).value_or(' ');
    if (has_pictures_for_letters(font)) return prose_->add_gap(Gap::kSpace);
    if (code >> 8 == 0xf0) code &= 0xff;
    const bool is_symbol = ascii_lower(font).starts_with("symbol") && code <= 0xff;
    prose_->add(is_symbol ? symbol_font_character(code) : entity_text(fmt::format("#{}", code)),
                paragraph_);
  }

  /// A file of another format, which Word converts when it opens the document.
  void add_chunk(const std::string& path) {
    constexpr int kDeepestChunk = 3;
    end_paragraph();
    const bool is_held = package_.find(path) != nullptr;
    const std::string part = is_held ? package_.take(path) : "";
    if (is_held && part.empty()) return;
    ByteSource bytes(package_.name_of(path), stream_of(part));
    const std::string extension = extension_of(path);
    const std::string_view start =
        trim(std::string_view(part).substr(part.starts_with("\uFEFF") ? 3 : 0));
    // Programs name a chunk of any kind "afchunk.dat".
    const bool is_text = is_held && unread_format(start, extension) == nullptr &&
                         !part.starts_with("PK") &&
                         is_any_of(extension, {"htm", "html", "xhtml", "txt", "dat"});
    if (part.starts_with("PK") && depth_ < kDeepestChunk) {
      DocxBody(bytes, input_, paragraph_, depth_ + 1).read_into(*prose_);
    } else if (is_text && extension != "txt" && (extension != "dat" || start.starts_with('<'))) {
      add_html(*prose_, read_page_text(bytes, "UTF-8"), bytes.name(), 0, ++paragraph_);
    } else if (is_text) {
      LineReader lines(bytes, "UTF-8");
      for (std::string_view line; lines.next(line); prose_->end_paragraph())
        prose_->add(line, ++paragraph_);
    } else {
      input_.remarks.warn(
          "DOCX files with parts that are not read",
          fmt::format(
              "{}: its embedded part {} is of a kind that is not read, and is left out; open "
              "the file in a word processor and save it again",
              input_.name(), path));
    }
  }

  void end_paragraph() {
    prose_->end_paragraph();
    for (const pugi::xml_node box : std::exchange(boxes_, {})) {
      for (const pugi::xml_node child : box) read(child);
    }
  }

  InputFile& input_;
  std::uint64_t& paragraph_;
  int depth_;
  Package package_;
  std::string path_;
  std::map<std::string, std::string> links_;
  XmlFile body_;
  XmlFile style_file_;
  DocxStyles styles_;
  Prose* prose_ = nullptr;
  int field_level_ = 0;
  int contents_level_ = 0;  ///< That of an open TOC field.
  std::string_view style_;  ///< Of the paragraph.
  /// Text boxes are anchored in the middle of a sentence, so they wait for its paragraph's end.
  std::vector<pugi::xml_node> boxes_;
};

}  // namespace

std::unique_ptr<PassageReader> open_docx(InputFile& input) {
  std::uint64_t paragraph = 0;
  DocxBody body(input.bytes, input, paragraph);
  Document document{input.name()};
  body.add_fields(document);
  Passage model = start_of(std::move(document), input.remarks);
  model.on_one_line = true;
  std::vector<Passage> passages;
  Prose prose(std::move(model), passages);
  body.read_into(prose);
  return reader_of(std::move(passages));
}

}  // namespace pds
