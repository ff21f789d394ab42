#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace pds {

/// How text is split and put in lower case: by our own rules for English, and by ICU's for any
/// other language. Safe to share between threads.
class Language {
 public:
  /// From a code such as "de" or "pt-BR"; empty is English. Throws UsageError for an unknown one.
  explicit Language(std::string_view code = {});

  /// Empty for English.
  const std::string& code() const { return code_; }
  bool is_english() const { return code_.empty(); }

  /// The words and punctuation marks of the text, as views of it. A line end counts as a space.
  std::vector<std::string_view> words(std::string_view text) const;
  /// Replaces `words` with the same, and `lengths` with how many of them each sentence has.
  void split(std::string_view text, std::vector<std::string_view>& words,
             std::vector<std::size_t>& lengths) const;

  /// Applies the language's own lower case, such as Turkish "ı" for "I", ahead of `make_token`.
  /// An English word stays as it is.
  std::string fold(std::string_view word) const;

 private:
  std::string code_;
};

/// Appends a run of letters as one word or, if it has any of a script that is written without
/// spaces (Chinese, Japanese, Thai, Lao, Khmer, Burmese), as the words of ICU's dictionaries.
void split_unspaced(std::string_view letters, std::vector<std::string_view>& words);

}  // namespace pds
