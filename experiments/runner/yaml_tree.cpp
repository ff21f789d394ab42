#include "experiments/runner/yaml_tree.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

using Kind = YamlNode::Kind;

Setting to_setting(const YamlNode& node, std::string key) {
  Setting setting{std::move(key), {}, node.origin};
  if (node.kind == Kind::kScalar) setting.values.push_back(node.text);
  for (const auto& item : node.children) {
    if (item.kind != Kind::kScalar) setting.fail("expected a list of plain values");
    setting.values.push_back(item.text);
  }
  return setting;
}

void flatten(const YamlNode& map, const std::string& prefix, std::vector<Setting>& settings) {
  for (const auto& entry : map.entries()) {
    if (entry.kind == Kind::kMap) {
      flatten(entry, prefix + entry.key + '.', settings);
      continue;
    }
    Setting setting = to_setting(entry, prefix + entry.key);
    const auto earlier = std::ranges::find(settings, setting.key, &Setting::key);
    if (earlier == settings.end()) {
      settings.push_back(std::move(setting));
    } else if (setting.origin.file.empty()) {
      *earlier = std::move(setting);
    } else if (!earlier->origin.file.empty()) {
      setting.fail(fmt::format("given on line {} already", earlier->origin.line));
    }
  }
}

/// The entry whose key is the longest run of `path`'s first parts: keys may hold dots.
YamlNode& step_into(YamlNode& map, std::string_view path) {
  YamlNode* best = nullptr;
  for (auto& entry : map.children) {
    const bool leads = path == entry.key || path.starts_with(entry.key + '.');
    if (leads && (best == nullptr || entry.key.size() > best->key.size())) best = &entry;
  }
  if (best != nullptr) return *best;
  return map.children.emplace_back(YamlNode{.key = std::string(path.substr(0, path.find('.')))});
}

}  // namespace

const YamlNode* YamlNode::find(std::string_view child_key) const {
  const auto child = std::ranges::find(entries(), child_key, &YamlNode::key);
  return child == children.end() ? nullptr : &*child;
}

const std::vector<YamlNode>& YamlNode::entries() const {
  if (kind == Kind::kScalar || kind == Kind::kList) {
    origin.fail(fmt::format("{}expected keys with values, as in {{key: value}}",
                            key.empty() ? "" : key + ": "));
  }
  return children;
}

std::vector<Setting> YamlNode::settings() const {
  std::vector<Setting> flat;
  flatten(*this, "", flat);
  return flat;
}

YamlNode read_yaml(const std::filesystem::path& file) {
  LineReader reader(file);
  std::string text;
  bool ends_line = false;
  for (std::string_view piece; reader.next_piece(piece, ends_line);) {
    text.append(piece).append(ends_line ? "\n" : "");
    if (text.size() > YamlNode::kMaxFileBytes) {
      throw Error("{}: larger than the limit of {} KB for an experiment file", reader.name(),
                  YamlNode::kMaxFileBytes >> 10);
    }
  }
  return parse_yaml(text, file);
}

void assign(YamlNode& root, std::string_view assignment) {
  const Setting setting = Setting::parse(assignment);
  if (split(setting.key, '.').size() > YamlNode::kMaxDepth) {
    setting.fail(fmt::format("the key has more parts than the limit of {}", YamlNode::kMaxDepth));
  }
  // Only a list or a map needs the parser; any other value is taken as it stands.
  const std::string& text = setting.values.front();
  YamlNode value = text.find_first_of("[{\"'") == 0
                       ? parse_yaml(text, {})
                       : YamlNode{.kind = text.empty() ? Kind::kNull : Kind::kScalar, .text = text};

  YamlNode* node = &root;
  for (std::string_view path = setting.key; !path.empty();) {
    if (node->kind != Kind::kNull && node->kind != Kind::kMap) {
      setting.fail(fmt::format("'{}' has a value, not keys", node->key));
    }
    node->kind = Kind::kMap;
    node = &step_into(*node, path);
    path.remove_prefix(std::min(path.size(), node->key.size() + 1));
  }
  value.key = node->key;
  *node = std::move(value);
}

}  // namespace pds
