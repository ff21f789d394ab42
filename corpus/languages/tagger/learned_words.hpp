#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/cues.hpp"
#include "corpus/languages/tagger/morphology/dictionary.hpp"
#include "corpus/languages/tagger/treebank.hpp"

namespace pds {

/// The function words that a treebank shows, and the particles that it separates from verbs.
class LearnedWords {
 public:
  LearnedWords(std::span<const TreebankSentence> sentences, const Dictionary& dictionary);

  /// `known`, with these lists for those that it lacks. It must not outlive this object.
  FunctionWords complete(FunctionWords known) const;
  /// Sorted. None unless the language writes a particle and its verb as one word elsewhere.
  std::span<const std::string> separable_particles() const { return list("separable"); }

  /// As the section "tagger.words".
  void write(ContainerWriter& writer) const;
  explicit LearnedWords(const Container& container);

 private:
  std::span<const std::string> list(std::string_view name) const;

  std::map<std::string, std::vector<std::string>, std::less<>> lists_;
};

}  // namespace pds
