#include "corpus/readers/package.hpp"

#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/declared_encoding.hpp"
#include "corpus/readers/registry.hpp"
#include "corpus/readers/whole_document.hpp"

namespace pds {

Package::Package(ByteSource& bytes) : name_(bytes.name()) {
  if (!Archive::starts(bytes)) return;
  Archive zip(bytes);
  std::size_t size = 0;
  for (Archive::Member member; zip.next(member);) {
    const std::string extension = extension_of(member.path);
    const bool is_embedded =
        member.path.starts_with("word/media/") || member.path.starts_with("word/embeddings/");
    if (is_embedded || is_extension_without_prose(extension) ||
        is_any_of(extension, {"bin", "odttf", "m4a"}))
      continue;
    ByteSource source(name_of(member.path), [&] { return zip.read_some(); });
    std::string& part = parts_[to_nfc(to_lower(member.path))];
    part = whole_document(source, kMaxDocumentBytes, 0)
               .read_all(kMaxDocumentBytes, "a part of a document");
    size += part.size() + member.path.size();
    if (size > kMaxDocumentBytes)
      throw too_large(name_, kMaxDocumentBytes, "the text of a document");
  }
}

const std::string* Package::find(std::string_view path) const {
  const auto found = parts_.find(to_nfc(to_lower(path)));
  return found == parts_.end() ? nullptr : &found->second;
}

std::string Package::take(std::string_view path) {
  return std::exchange(parts_.at(to_nfc(to_lower(path))), {});
}

XmlFile Package::xml(std::string_view path) const {
  const std::string* part = find(path);
  if (part == nullptr) return {};
  ByteSource bytes(name_of(path), stream_of(*part));
  return {read_xml_text(bytes, "UTF-8"), bytes.name()};
}

std::string linked_part(std::string_view from, std::string_view url) {
  url = url.substr(0, url.find('#'));
  std::string path;
  for (std::size_t at = 0; at < url.size(); ++at) {
    const auto byte =
        url[at] == '%' ? parse_number<unsigned char>(url.substr(at + 1, 2), 16) : std::nullopt;
    path += byte ? static_cast<char>(*byte) : url[at];
    at += byte ? 2 : 0;
  }
  if (!is_utf8(path)) path = url;
  return (std::filesystem::path(from).parent_path() / path).lexically_normal().relative_path();
}

}  // namespace pds
