#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/declared_encoding.hpp"
#include "corpus/readers/html.hpp"
#include "corpus/readers/package.hpp"

// EPUB 2 and 3: a zip of XHTML pages, whose package document gives their order.
namespace pds {
namespace {

void add_book_fields(Document& document, pugi::xml_node metadata) {
  add_field(document, "title", text_inside(find_below(metadata, "title")));
  std::string authors;
  for (const pugi::xml_node child : metadata) {
    if (local_name(child) == "creator")
      authors.append(authors.empty() ? "" : "; ").append(trim(text_inside(child)));
  }
  add_field(document, "author", authors);
  add_date(document, text_inside(metadata.find_child([](pugi::xml_node child) {
             return local_name(child) == "date" &&
                    !is_any_of(attribute_named(child, "event"), {"modification", "conversion"});
           })));
  add_field(document, "language", text_inside(find_below(metadata, "language")));
}

/// In the order of reading, without the table of contents.
std::vector<std::string> chapters_of(pugi::xml_node book, const std::string& path) {
  std::map<std::string_view, pugi::xml_node> items;
  std::set<std::string> contents;
  const auto part_of = [&](pugi::xml_node item) {
    return linked_part(path, attribute_named(item, "href"));
  };
  for (const pugi::xml_node item : child_named(book, "manifest")) {
    items[attribute_named(item, "id")] = item;
    if (std::ranges::count(split_words(attribute_named(item, "properties")), "nav") > 0)
      contents.insert(part_of(item));
  }
  for (const pugi::xml_node reference : child_named(book, "guide")) {
    const std::string_view url = attribute_named(reference, "href");
    // With a fragment, it is only a part of its page.
    if (attribute_named(reference, "type") == "toc" && url.find('#') == std::string_view::npos)
      contents.insert(linked_part(path, url));
  }
  std::vector<std::string> chapters;
  for (const pugi::xml_node reference : child_named(book, "spine")) {
    const std::string_view id = attribute_named(reference, "idref");
    if (id.empty()) continue;
    // The caller tells of a chapter that is missing.
    if (!items.contains(id)) {
      chapters.emplace_back(id);
    } else if (!attribute_named(items[id], "media-type").starts_with("image/")) {
      chapters.push_back(part_of(items[id]));
    }
  }
  if (chapters.size() > 1)
    std::erase_if(chapters, [&](const std::string& chapter) { return contents.contains(chapter); });
  return chapters;
}

}  // namespace

std::unique_ptr<PassageReader> open_epub(InputFile& input) {
  Package package(input.bytes);
  const std::string path = linked_part(
      "", attribute_named(find_below(package.xml("META-INF/container.xml").root(), "rootfile"),
                          "full-path"));
  const XmlFile book = package.xml(path);
  if (book.root().empty()) throw Error("{}: not an EPUB file; mend or remove it", input.name());
  std::set<std::string> locked;
  package.xml("META-INF/encryption.xml").root().find_node([&](pugi::xml_node node) {
    if (local_name(node) == "CipherReference")
      locked.insert(linked_part("", attribute_named(node, "URI")));
    return false;
  });
  Document document{input.name()};
  add_book_fields(document, child_named(book.root(), "metadata"));
  Passage model = start_of(std::move(document), input.remarks);
  std::vector<Passage> passages;
  std::string page;
  for (const std::string& chapter : chapters_of(book.root(), path)) {
    if (locked.contains(chapter))
      throw Error("{}: this book is locked by its seller (DRM); use a copy that is not",
                  input.name());
    if (package.find(chapter) == nullptr)
      throw Error("{}: its chapter {} is missing; mend or remove this file", input.name(), chapter);
    const std::string part = package.take(chapter);
    ByteSource bytes(model.file = package.name_of(chapter), stream_of(part));
    Prose prose(model, passages);
    prose.turn_page(page);
    add_html(prose, read_page_text(bytes, "UTF-8"), model.file, 1);
    page = prose.page();
  }
  if (passages.empty())
    input.remarks.warn("books without text",
                       fmt::format("{}: this book has only pictures", input.name()));
  return reader_of(std::move(passages));
}

}  // namespace pds
