#include "cli/corpus_options.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds::cli {

void CorpusOptions::add_to(Command& command) {
  command
      .option("INPUT", inputs_,
              "Files, folders or patterns, plain or compressed; - is standard input")
      .required();
  command.option("--input-format", format_, "What the files hold").choices(input_format_names());
  command
      .option("--min-count", min_count_,
              "Rarer words become <rare>; auto follows the corpus's size")
      .value_name("N");
  command.option("--encoding", encoding_, "The encoding of the files, such as windows-1252")
      .value_name("NAME");
  command
      .option("--line-ends", line_ends_,
              "In raw text, whether a line end is a space (hard-wrapped text) or ends a sentence")
      .choices(line_ends_names());
  command.flag("--no-tagging", no_tagging_, "Use the words as they are, without tags or lemmas");
  command
      .option("--tagger", tagger_, "A tagger from 'pds tagger train', in place of the English one")
      .value_name("FILE");
  command.flag("--no-sources", no_sources_, "Do not keep the sentences as they were written");
}

CorpusSettings CorpusOptions::settings() const {
  const std::uint64_t min_count = parse_number<std::uint64_t>(min_count_).value_or(0);
  if (min_count == 0 && min_count_ != "auto") {
    throw UsageError("--min-count must be auto or a whole number from 1, not '{}'", min_count_);
  }
  if (no_tagging_ && !tagger_.empty()) {
    throw UsageError("--tagger and --no-tagging contradict each other; leave one out");
  }
  return {.format = parse_input_format(format_),
          .min_count = min_count,
          .encoding = encoding_,
          .line_ends = parse_line_ends(line_ends_),
          .tagging = !no_tagging_,
          .tagger = tagger_,
          .keep_sources = !no_sources_};
}

}  // namespace pds::cli
