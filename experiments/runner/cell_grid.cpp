#include "experiments/runner/cell_grid.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "base/text.hpp"

namespace pds {
namespace {

/// One value of each swept setting.
struct Variant {
  std::string name;
  std::vector<Setting> settings;
};

void check_cell_count(std::size_t count, const Origin& origin) {
  if (count <= Experiment::kMaxCells) return;
  origin.fail(fmt::format("more than the limit of {} cells; sweep fewer values at once",
                          Experiment::kMaxCells));
}

std::vector<Variant> sweep(const YamlNode& entry, const std::vector<Setting>& settings) {
  std::vector<Variant> variants = {{entry.key, {}}};
  for (const auto& setting : settings) {
    if (setting.values.size() <= 1) {
      for (auto& variant : variants) variant.settings.push_back(setting);
      continue;
    }
    if (std::set(setting.values.begin(), setting.values.end()).size() < setting.values.size()) {
      setting.fail(
          R"(a list sweeps its values, and one is there twice; write thresholds as "0,0,1")");
    }
    check_cell_count(variants.size() * setting.values.size(), setting.origin);
    std::vector<Variant> longer;
    for (const auto& variant : variants) {
      for (const auto& value : setting.values) {
        longer.push_back(
            {fmt::format("{}/{}={}", variant.name, setting.key, value), variant.settings});
        longer.back().settings.push_back({setting.key, {value}, setting.origin});
      }
    }
    variants = std::move(longer);
  }
  return variants;
}

/// The windows or the seeds of a method. Its own must be of use to it; the experiment's need not.
class Axis {
 public:
  /// Takes `key` or its plural out of `settings`.
  template <class Number>
  Axis(std::string key, std::vector<Setting>& settings, const std::vector<Number>& defaults)
      : key_(std::move(key)) {
    const auto is_mine = [&](const Setting& s) { return s.key == key_ || s.key == key_ + 's'; };
    std::vector<Number> numbers = defaults;
    for (const auto& setting : settings) {
      if (!is_mine(setting)) continue;
      if (origin_) setting.fail(fmt::format("give '{0}' or '{0}s', not both", key_));
      origin_ = setting.origin;
      numbers = SettingsReader({setting}).numbers<Number>(setting.key, {}, 0,
                                                          std::numeric_limits<Number>::max());
    }
    std::erase_if(settings, is_mine);
    for (const Number number : numbers) values_.push_back(std::to_string(number));
  }

  std::size_t size() const { return std::max<std::size_t>(values_.size(), 1); }

  void apply(std::size_t index, SettingsReader& reader) const {
    if (origin_) {
      reader.give({key_, {values_[index]}, *origin_});
    } else if (!values_.empty()) {
      reader.offer(key_, values_[index]);
    }
  }

 private:
  std::string key_;
  std::vector<std::string> values_;
  std::optional<Origin> origin_;
};

template <class Number>
std::optional<Number> value_of(const ConfiguredMethod& method, std::string_view key) {
  for (const auto& setting : method.settings) {
    if (setting.first == key) return parse_number<Number>(setting.second);
  }
  return std::nullopt;
}

}  // namespace

void add_cells(const YamlNode& entry, const GridDefaults& defaults,
               std::vector<PlannedCell>& cells) {
  std::vector<Setting> settings = entry.settings();
  const Axis windows("window", settings, defaults.windows);
  const Axis seeds("seed", settings, defaults.seeds);
  for (const auto& variant : sweep(entry, settings)) {
    if (std::ranges::any_of(cells, [&](const auto& c) { return c.id.method == variant.name; })) {
      entry.origin.fail(fmt::format("two methods are named '{}'; rename one", variant.name));
    }
    const std::string type = SettingsReader(variant.settings, entry.origin).text("type", entry.key);
    for (std::size_t w = 0; w < windows.size(); ++w) {
      for (std::size_t s = 0; s < seeds.size(); ++s) {
        SettingsReader reader(variant.settings, entry.origin);
        for (const auto* key : {"type", "windows", "seeds"}) reader.allow(key);
        windows.apply(w, reader);
        seeds.apply(s, reader);
        ConfiguredMethod method = make_method(type, reader);
        const CellId id{variant.name, value_of<int>(method, "window"),
                        value_of<std::uint64_t>(method, "seed").value_or(defaults.seed)};
        cells.push_back({id, entry.key, std::move(method)});
        check_cell_count(cells.size(), entry.origin);
        if (!cells.back().method.reads("seed")) break;
      }
      if (!cells.back().id.window) break;
    }
  }
}

}  // namespace pds
