#pragma once

#include <map>
#include <span>
#include <string>

#include "thesaurus/store/index.hpp"

namespace pds {

/// What the formats that link their entries need.
class LinkedGlossary {
 public:
  /// The arguments must outlive this.
  LinkedGlossary(const ThesaurusIndex& index, std::span<const Term> terms, std::string title);

  const ThesaurusIndex& index() const { return index_; }
  std::span<const Term> terms() const { return terms_; }
  const std::string& title() const { return title_; }
  /// As BCP 47 writes it: "pt-BR".
  std::string language() const;
  /// The entry that has this term, variant or synonym, or else null. `pos` settles which of two.
  const Term* find(std::string_view written, std::string_view pos) const;

 private:
  const ThesaurusIndex& index_;
  std::span<const Term> terms_;
  std::string title_;
  std::multimap<std::string, const Term*> by_key_;
};

/// In Turtle.
void write_skos(const LinkedGlossary& glossary, const TextSink& sink);
/// TBX-Basic of ISO 30042:2019, in the style DCA.
void write_tbx(const LinkedGlossary& glossary, const TextSink& sink);

}  // namespace pds
