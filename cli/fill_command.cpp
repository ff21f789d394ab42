#include <algorithm>
#include <limits>
#include <set>

#include "base/io/line_reader.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "lm/kernel/slot_query.hpp"
#include "lm/kernel/template_model.hpp"
#include "lm/ngram/stored_model.hpp"

namespace pds::cli {
namespace {

std::size_t parse_top(const std::string& text) {
  if (text == "all") return std::numeric_limits<std::size_t>::max();
  const auto top = parse_number<std::size_t>(text);
  if (!top || *top == 0) throw UsageError("--top takes a number from 1 up, or all, not '{}'", text);
  return *top;
}

/// Collects contexts, and answers them together on all threads.
class Answers {
 public:
  Answers(const TemplateModel& model, std::size_t top, TableFormat format, const Runtime& runtime)
      : model_(model),
        vocabulary_(model.language_model().vocabulary()),
        top_(std::min(top, vocabulary_.size())),
        runtime_(runtime),
        table_({"context", "filler", "probability"}, format, print),
        probabilities_(runtime_.threads, std::vector<double>(vocabulary_.size())) {}

  void add(std::string_view text) {
    constexpr std::size_t kRowsAtOnce = 20'000;
    constexpr std::size_t kContextsAtOnce = 512;
    SlotQuery query(text, vocabulary_);
    for (const std::string& token : query.unknown()) warn_unknown(token);
    std::string spelled;
    for (const std::string_view token : split_words(text)) {
      spelled.append(spelled.empty() ? "" : " ").append(token);
    }
    waiting_.push_back({std::move(spelled), std::move(query), {}, {}});
    if (waiting_.size() == kContextsAtOnce || waiting_.size() * top_ >= kRowsAtOnce) answer();
  }

  void answer() {
    parallel_for(waiting_.size(), runtime_.threads, [&](std::size_t index, int worker) {
      Question& question = waiting_[index];
      model_.fill(question.query.context(), probabilities_[worker]);
      question.fillers = top_fillers(probabilities_[worker], top_);
      for (const WordId word : question.fillers) {
        question.probabilities.push_back(probabilities_[worker][word]);
      }
    });
    std::vector<TableCell> row(3);
    for (const Question& question : waiting_) {
      row[0] = question.text;
      for (std::size_t i = 0; i < question.fillers.size(); ++i) {
        row[1] = vocabulary_.token(question.fillers[i]);
        row[2] = question.probabilities[i];
        table_.add_row(row);
      }
    }
    waiting_.clear();
    table_.flush();
    flush_output();
  }

  void finish() {
    answer();
    table_.finish();
    if (unknown_.size() > kMostWarnings) {
      runtime_.observer->warning(
          fmt::format("{} different tokens in all were read as <unk>", unknown_.size()));
    }
  }

 private:
  static constexpr std::size_t kMostWarnings = 5;

  struct Question {
    std::string text;
    SlotQuery query;
    std::vector<WordId> fillers;
    std::vector<double> probabilities;
  };

  void warn_unknown(const std::string& token) {
    if (!unknown_.insert(token).second || unknown_.size() > kMostWarnings) return;
    runtime_.observer->warning(unknown_token_message(token, vocabulary_));
  }

  const TemplateModel& model_;
  const Vocabulary& vocabulary_;
  std::size_t top_;
  Runtime runtime_;
  TableWriter table_;
  std::vector<std::vector<double>> probabilities_;
  std::vector<Question> waiting_;
  std::set<std::string> unknown_;
};

void answer_standard_input(Answers& answers, const std::string& encoding) {
  LineReader lines("-", encoding, /*decompress=*/false);
  for (std::string_view line; lines.next(line);) {
    try {
      if (!trim(line).empty()) answers.add(line);
    } catch (const UsageError& error) {
      answers.finish();
      throw lines.error(error.what());
    }
    // A program at the other end of a pipe may wait for the answer before it writes more.
    if (!lines.line_at_hand()) answers.answer();
  }
}

}  // namespace

void add_fill_command(Command lm) {
  Command command = lm.subcommand("fill", "List the likeliest fillers of a slot");
  const auto& file = command.required("MODEL", "A stored language model");
  auto& contexts = command.make<std::vector<std::string>>();
  command.option("CONTEXT", contexts,
                 "Tokens around an _, in quotes; if none, one context a line on standard input");
  const auto& typed_top = command.text("--top", "How many fillers, or all", "K", "10");
  const auto& encoding = command.text("--encoding", "The encoding of standard input", "E", "UTF-8");
  const TableFormat& format = command.format_option();
  const Runtime& runtime = command.threads_option();
  command.action([&] {
    const std::size_t top = parse_top(typed_top);
    const LanguageModel model = StoredModel(file, runtime.threads).kept_plain(runtime);
    const TemplateModel templates(model, stored_slot_index(model, file, runtime));
    Answers answers(templates, top, format, runtime);
    for (const std::string& context : contexts) {
      if (!is_utf8(context)) throw UsageError("a context on the command line must be UTF-8");
      answers.add(to_nfc(context));
    }
    if (contexts.empty()) answer_standard_input(answers, encoding);
    answers.finish();
  });
}

}  // namespace pds::cli
