#pragma once

#include <memory>
#include <string>
#include <string_view>

struct sb_stemmer;

namespace pds {

/// Snowball's, which search engines use too. For one thread.
class Stemmer {
 public:
  /// `code` may have a region. In a language that Snowball lacks, each word is its own stem.
  explicit Stemmer(std::string_view code);

  /// Of each word, with spaces between them.
  std::string stems(std::string_view words);

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

}  // namespace pds
