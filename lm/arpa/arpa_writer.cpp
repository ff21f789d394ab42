#include <array>
#include <charconv>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "lm/arpa/arpa.hpp"

namespace pds {
namespace {

constexpr std::size_t kNodesToPrint = std::size_t{1} << 14;

void append_number(float value, std::string& text) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

NodeId parent_of(const TrieLevel& parents, NodeId child) {
  NodeId low = 0;
  for (NodeId high = parents.size(); high - low > 1;) {
    const NodeId middle = low + (high - low) / 2;
    (parents.first_child(middle) <= child ? low : high) = middle;
  }
  return low;
}

void append_lines(const LanguageModel& model, int length, NodeRange nodes, std::string& text) {
  std::array<NodeId, kMaxOrder + 1> path{};  // At m, the node of the first m words.
  path[length] = nodes.begin;
  for (int m = length - 1; m > 0; --m) path[m] = parent_of(model.level(m), path[m + 1]);
  const TrieLevel& level = model.level(length);
  for (NodeId& node = path[length]; node < nodes.end; ++node) {
    if (level.is_implied(node)) continue;
    for (int m = length - 1; m > 0; --m) {
      while (model.level(m).first_child(path[m] + 1) <= path[m + 1]) ++path[m];
    }
    append_number(level.log10_probability(node), text);
    for (int m = 1; m <= length; ++m) {
      text += m == 1 ? '\t' : ' ';
      text += model.vocabulary().token(model.level(m).word(path[m]));
    }
    if (length < model.order()) {
      text += '\t';
      append_number(level.log10_backoff(node), text);
    }
    text += '\n';
  }
}

}  // namespace

void write_arpa(const LanguageModel& model, const TextSink& sink, const Runtime& runtime) {
  Progress progress(runtime, "Writing the ARPA file", model.ngram_count());
  sink("\\data\\\n");
  for (int length = 1; length <= model.order(); ++length) {
    const TrieLevel& level = model.level(length);
    NodeId listed = 0;
    for (NodeId node = 0; node < level.size(); ++node) listed += level.is_implied(node) ? 0 : 1;
    sink(fmt::format("ngram {}={}\n", length, listed));
    progress.advance(0);
  }
  std::vector<std::string> texts(4 * static_cast<std::size_t>(runtime.threads));
  for (int length = 1; length <= model.order(); ++length) {
    sink(fmt::format("\n\\{}-grams:\n", length));
    for (NodeId done = 0; done < model.level(length).size();) {
      const std::size_t count =
          std::min<std::size_t>(model.level(length).size() - done, texts.size() * kNodesToPrint);
      parallel_blocks(
          count, kNodesToPrint, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
            // Neighbouring strings share a cache line, so each grows on its thread's stack.
            std::string text = std::move(texts[begin / kNodesToPrint]);
            append_lines(model, length,
                         {static_cast<NodeId>(done + begin), static_cast<NodeId>(done + end)},
                         text);
            texts[begin / kNodesToPrint] = std::move(text);
          });
      for (std::string& text : texts) {
        sink(text);
        text.clear();
      }
      done += static_cast<NodeId>(count);
      progress.advance(count);
    }
  }
  sink("\n\\end\\\n");
}

}  // namespace pds
