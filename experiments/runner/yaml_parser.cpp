#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "experiments/runner/yaml_tree.hpp"

namespace pds {
namespace {

using Kind = YamlNode::Kind;

/// Builds the tree from the parser's events, where every limit can be checked as it is reached.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::filesystem::path file) : file_(std::move(file)) {}

  YamlNode take_root() { return std::move(root_).value_or(YamlNode{.origin = {file_, 1}}); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (root_) at(mark).fail("expected one YAML document, but another starts here");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(counted({.origin = at(mark)}), anchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    add(counted({.kind = Kind::kScalar, .text = value, .origin = at(mark)}), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (!anchors_.contains(anchor)) at(mark).fail("an alias cannot be inside its own anchor");
    YamlNode copy = anchors_[anchor];
    copy.origin = at(mark);
    add(counted(std::move(copy)), YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({counted({.kind = Kind::kList, .origin = at(mark)}), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({counted({.kind = Kind::kMap, .origin = at(mark)}), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    YamlNode node;
    YAML::anchor_t anchor;
    std::optional<YamlNode> waiting_key;
    std::map<std::string, int> key_lines;
    std::vector<YamlNode> merged;
  };

  Origin at(const YAML::Mark& mark) const { return {file_, mark.line + 1}; }

  YamlNode counted(YamlNode node) {
    count(node, open_.size(), node.origin);
    return node;
  }

  void count(const YamlNode& node, std::size_t depth, const Origin& origin) {
    bytes_ += node.key.size() + node.text.size();
    if (++nodes_ > YamlNode::kMaxNodes || bytes_ > YamlNode::kMaxTextBytes) {
      origin.fail(fmt::format("more than the limit of {} values or {} MB, with aliases expanded",
                              YamlNode::kMaxNodes, YamlNode::kMaxTextBytes >> 20));
    }
    if (depth > YamlNode::kMaxDepth) {
      origin.fail(fmt::format("nested deeper than the limit of {} levels", YamlNode::kMaxDepth));
    }
    for (const auto& child : node.children) count(child, depth + 1, origin);
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      root_ = std::move(node);
    } else if (Collection& parent = open_.back(); parent.node.kind == Kind::kList) {
      parent.node.children.push_back(std::move(node));
    } else if (!parent.waiting_key) {
      parent.waiting_key = std::move(node);
    } else {
      add_entry(parent, *std::exchange(parent.waiting_key, std::nullopt), std::move(node));
    }
  }

  static void add_entry(Collection& map, const YamlNode& key, YamlNode value) {
    if (key.kind != Kind::kScalar || key.text.empty()) key.origin.fail("expected a key here");
    // In {prune: 0,0,1} the commas end the value, and what follows them is read as keys.
    if (value.kind == Kind::kNull && parse_number<double>(key.text)) {
      key.origin.fail(R"(a comma ends a value inside { }; put the value in quotes, as in "0,0,1")");
    }
    if (const auto [first, fresh] = map.key_lines.emplace(key.text, key.origin.line); !fresh) {
      key.origin.fail(fmt::format("the key '{}' was given on line {} already; keep one of the two",
                                  key.text, first->second));
    }
    value.key = key.text;
    value.origin = key.origin;
    if (key.text != "<<") {
      map.node.children.push_back(std::move(value));
    } else {
      map.merged = value.kind == Kind::kList ? std::move(value.children) : std::vector{value};
    }
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    for (const auto& source : done.merged) {
      for (const auto& entry : source.entries()) {
        if (done.key_lines.emplace(entry.key, 0).second) done.node.children.push_back(entry);
      }
    }
    add(std::move(done.node), done.anchor);
  }

  std::filesystem::path file_;
  std::optional<YamlNode> root_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, YamlNode> anchors_;
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

/// What is most often wrong with a line that YAML refuses.
std::string_view hint_for(std::string_view line, std::string_view text) {
  if (line.starts_with('\t')) return "indent with spaces, not tabs";
  if (line.starts_with("```")) return "remove the lines of ``` around the text";
  if (text.find("\u00A0") != std::string_view::npos) {
    return "the file has no-break spaces, as text copied from a page can; retype them as spaces";
  }
  if (line.find_first_of("$*\\") != std::string_view::npos) {
    return "put a path with ${...}, * or \\ in single quotes";
  }
  return "check the indentation, brackets and quotes here and just above";
}

}  // namespace

YamlNode parse_yaml(const std::string& text, const std::filesystem::path& file) {
  TreeBuilder builder(file);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const auto lines = split(text, '\n');
    const int line = std::clamp(error.mark.line, 0, static_cast<int>(lines.size()) - 1);
    Origin{file, line + 1}.fail(
        fmt::format("not valid YAML ({}); {}", error.msg, hint_for(lines[line], text)));
  }
  return builder.take_root();
}

}  // namespace pds
