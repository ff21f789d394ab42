#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What the queries of a Thesaurus take. The defaults here are also those of the shell, Python and
// HTTP. `top` is the length of a list, `pos` a tag or empty for any, and `where` conditions such as
// "year>=1990", all of which a document must meet.
namespace pds {

struct SimilarOptions {
  std::string word;
  std::size_t top = 10;
  std::string pos;
  /// One sense of the likeliest reading, by its number from 1; none for all readings and senses.
  std::optional<std::size_t> sense;
  std::vector<std::string> where;
};

struct ScoreOptions {
  std::string a;
  std::string b;
  std::string pos;
  std::vector<std::string> where;
};

struct ExplainOptions {
  std::string a;
  std::string b;
  std::size_t top = 3;
  std::string pos;
  std::vector<std::string> where;
};

struct SubstituteOptions {
  /// "The firm [acquired] its rival."
  std::string sentence;
  std::size_t top = 10;
  std::string pos;
};

struct ConcordanceOptions {
  /// Any pattern.
  std::string word;
  std::size_t top = 25;
  std::vector<std::string> where;
  std::string pos;
  /// As in SimilarOptions.
  std::optional<std::size_t> sense;
  /// "corpus" for its order, "left" or "right" for that of the three nearest words on that side, or
  /// "random".
  std::string sort = "corpus";
  /// How many lines to pass over.
  std::size_t offset = 0;
  /// Whether to read on after the last line of one sense, for its total.
  bool count = false;
  /// Of the random order.
  std::size_t seed = 1;
  /// Keeps the lines that count for the Collocation with this lemma, or this relation, or both.
  std::string collocate;
  std::string relation;
  /// Takes the documents that do not meet `where`.
  bool outside = false;
};

struct FrequencyOptions {
  std::vector<std::string> patterns;
  /// The name of a field. Without one, there is one part.
  std::string by;
  /// The width of a part, for a field of numbers or dates.
  std::optional<std::size_t> step;
  /// Of the step in a field of dates: "year", "month" or "day".
  std::string unit;
  /// The values to show. If there are none: all numbers or dates, or the `top` values of text that
  /// use the patterns most.
  std::vector<std::string> values;
  std::size_t top = 20;
  std::vector<std::string> where;
  std::string pos;
};

struct CollocationOptions {
  /// Any pattern.
  std::string word;
  /// A second one, to set beside it.
  std::string other;
  /// Of all relations together; for two patterns, of each kind.
  std::size_t top = 40;
  std::vector<std::string> where;
  std::string pos;
  /// Such as "modifier"; empty for all.
  std::string relation;
  std::size_t min_frequency = 2;
};

/// Two parts of the corpus, as in CompareOptions. Without `a` it is the whole corpus. Without `b`
/// that is the rest, or general language if there is no rest.
struct KeywordOptions {
  std::vector<std::string> a;
  std::vector<std::string> b;
  std::size_t top = 20;
  std::string pos;
  /// "a" or "b" starts with the words of that part. "new" keeps those that b lacks, and "vanished"
  /// those that a lacks.
  std::string show = "a";
  /// Takes general language for b: the built-in counts, or `reference` as in TermOptions.
  bool general = false;
  std::vector<std::string> reference;
  /// In both parts together.
  std::size_t min_frequency = 3;
};

struct SensesOptions {
  std::string word;
  std::size_t top = 10;
  std::string pos;
  /// The senses keep the numbers that they have in the whole corpus.
  std::vector<std::string> where;
};

/// One change to the senses of a word. docs/edits.md has the rules.
struct EditOptions {
  /// Any pattern.
  std::string word;
  std::string pos;
  /// By its name or number. Another name starts a sense.
  std::string sense;
  /// Its new name. That of another sense merges the two.
  std::string name;
  /// The sense takes the uses inside their matches, and these lines: "on the [bank] of the river".
  std::vector<std::string> patterns;
  std::vector<std::string> quotes;
  /// "FILE:LINE" for each quote, or for none.
  std::vector<std::string> sources;
  bool split = false;
  /// Takes those patterns and quotes from the sense; without any, the sense from the word.
  bool remove = false;
  /// Drops all the word's edits.
  bool reset = false;
};

struct DecideOptions {
  /// "synonyms" or "glossary".
  std::string sheet = "synonyms";
  /// A JSON array of such as {"decision": "no", "word": "buy", "synonym": "sell"}. Each sets those
  /// cells in the row of its pair, or of its "term".
  std::string rows;
};

/// Two parts of the corpus. Each is given by conditions such as "year<1900", all of which a
/// document must meet, or by the path of a folder or file.
struct CompareOptions {
  std::vector<std::string> a;
  std::vector<std::string> b;
  /// How many words to rank; for one word, how long its lists are.
  std::size_t top = 20;
  /// A tag, or empty for any.
  std::string pos;
  /// Refuses a thesaurus without a pretrained model.
  bool pretrained = false;
  /// Both parts keep to these.
  std::vector<std::string> where;
  /// Ranks the words that do not stand out too.
  bool all = false;
  /// Ranks by the corpus's own model, although the thesaurus has a pretrained one.
  bool from_scratch = false;
  /// Has passages stand for documents: a number of tokens, or a pattern that opens each passage.
  std::string divide;
};

struct FollowOptions {
  std::string word;
  /// The name of a field.
  std::string by;
  std::size_t top = 10;
  std::vector<std::string> where;
  std::string pos;
  /// The width of a part, for a field of numbers or dates.
  std::optional<std::size_t> step;
  /// The values to show. If there are none: those that use the word most.
  std::vector<std::string> values;
};

struct TermOptions {
  std::size_t top = 50;
  /// A tag, or empty for all.
  std::string pos;
  /// General language to compare with: files, folders or patterns, or one stored corpus or
  /// thesaurus. If empty: built-in English.
  std::vector<std::string> reference;
  /// A glossary's review sheet, whose decisions are obeyed.
  std::filesystem::path review;
  /// Gives the entries that a reviewer rejected too.
  bool rejected = false;
};

struct StatedOptions {
  /// Empty for all that the text states.
  std::string word;
  std::size_t top = 50;
};

struct UnusualOptions {
  std::size_t top = 20;
  std::string pos;
};

struct SynonymOptions {
  double min_confidence = 0.4;
  /// A review sheet, whose marks overrule the confidence.
  std::filesystem::path review;
  /// Further marks, as a JSON array of such as ["buy", "purchase", true]. They overrule the sheet.
  std::string decisions;
  /// Adds weaker neighbours and derived forms to the file, with boosts that Solr reads.
  bool weights = false;
};

struct CandidateOptions {
  double min_confidence = SynonymOptions().min_confidence;
  std::size_t top = 25;
  std::size_t offset = 0;
};

struct CompleteOptions {
  /// The start of a word, a phrase or any other pattern.
  std::string text;
  std::size_t top = 10;
};

/// A citation: a file, the line in which a sentence starts, and some of its words, spaces aside.
struct DocumentOptions {
  std::string file;
  std::size_t line = 1;
  std::string quote;
  /// The number of the first sentence to give. Without one, it is a little before the cited one.
  std::optional<std::size_t> offset;
  std::size_t top = 40;
};

}  // namespace pds
