#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/conllu.hpp"
#include "corpus/readers/passage.hpp"

// What a language is trained on.
namespace pds {

/// A token as the text has it: one word or, as "zum", several.
struct TreebankToken {
  std::size_t begin;  ///< It is the bytes [begin, end) of its sentence's text.
  std::size_t end;
  std::size_t first_word;
  std::size_t word_count;
};

/// A lemma is spelled as a word, without marks between the parts of a compound. That of a verb
/// lacks a particle that stands apart from it.
struct TreebankSentence {
  std::string text;
  bool starts_paragraph = false;
  std::vector<AnnotatedWord> words;
  std::vector<ConlluDetails> details;  ///< By word.
  std::vector<TreebankToken> tokens;

  std::string_view text_of(const TreebankToken& token) const {
    return std::string_view(text).substr(token.begin, token.end - token.begin);
  }
};

/// The sentences of CoNLL-U files. No sentence at all, or a word without a tag, is an error.
std::vector<TreebankSentence> read_treebank(std::span<const std::filesystem::path> files,
                                            const std::string& encoding = "UTF-8");

struct Contraction {
  std::string written;
  std::vector<std::string> parts;
};

/// Words that a treebank lacks.
struct ListedWords {
  std::vector<AnnotatedWord> words;
  std::vector<Contraction> contractions;
};

/// A line is a lemma, its tag and its other forms ("gehen VERB ging gegangen"), or a contraction
/// ("aufs = auf das"), or a comment that starts with "#".
ListedWords read_listed_words(std::span<const std::filesystem::path> files,
                              const std::string& encoding = "UTF-8");

}  // namespace pds
