#include "corpus/languages/lemma_counts.hpp"

#include <zstd.h>

#include <string>

#include "base/text.hpp"

namespace pds {

LemmaCounts::LemmaCounts(const Vocabulary& vocabulary, WordId end) {
  for (WordId word = kFirstWord; word < end; ++word) {
    counts_.add(vocabulary.lemma(word), vocabulary.count(word));
    tokens_ += static_cast<double>(vocabulary.count(word));
  }
}

LemmaCounts::LemmaCounts(std::string_view packed) {
  std::string text(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  ZSTD_decompress(text.data(), text.size(), packed.data(), packed.size());
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t tab = line.find('\t');
    if (!line.empty())
      counts_.add(line.substr(0, tab), parse_number<std::uint64_t>(line.substr(tab + 1)).value());
  }
  tokens_ = static_cast<double>(counts_.count(counts_.find("").value()));
}

double LemmaCounts::share(std::string_view lemma, double unseen) const {
  if (tokens_ == 0) return 0;
  const auto found = counts_.find(lemma);
  return (static_cast<double>(found ? counts_.count(*found) : 0) + unseen) / tokens_;
}

}  // namespace pds
