#include "thesaurus/queries/synonyms/stemmer.hpp"

#include <libstemmer.h>

#include <new>

#include "base/text.hpp"

namespace pds {

Stemmer::Stemmer(std::string_view code)
    : stemmer_(sb_stemmer_new(std::string(code.substr(0, code.find('_'))).c_str(), "UTF_8"),
               sb_stemmer_delete) {}

std::string Stemmer::stems(std::string_view words) {
  if (!stemmer_) return std::string(words);
  std::string all;
  for (const std::string_view word : split_words(words)) {
    const sb_symbol* const stem =
        sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                        static_cast<int>(word.size()));
    if (stem == nullptr) throw std::bad_alloc();
    all.append(all.empty() ? "" : " ").append(stem, stem + sb_stemmer_length(stemmer_.get()));
  }
  return all;
}

}  // namespace pds
