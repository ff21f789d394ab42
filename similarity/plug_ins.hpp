#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "base/settings/settings_reader.hpp"
#include "corpus/corpus.hpp"
#include "lm/kernel/window_model.hpp"
#include "similarity/masked/encoder.hpp"
#include "similarity/similarity.hpp"

// What only the Python package can do. Its module installs these when it is imported.
namespace pds {

/// A function in a user's Python file, with its keyword arguments.
struct UserFunction {
  std::filesystem::path file;
  std::string name;
  SettingList options;

  /// From the keys `file`, `function` and `options.*`.
  static UserFunction read(SettingsReader& settings, const std::string& usual_name);
};

/// Each failure is an Error.
class PlugIns {
 public:
  /// Sets the log10 weight of every word. Safe from several threads at once.
  using Weigh = std::function<void(const SlotContext& context, std::span<double> weights)>;

  virtual ~PlugIns() = default;

  /// The commit of a hub's model, or a hash of a folder's files.
  virtual std::string revision(const std::string& model) const = 0;
  virtual std::unique_ptr<Encoder> encoder(const MaskedModel& model) const = 0;
  /// Fits the map of a model's uses to the senses in a folder of SemCor, and saves it where
  /// `encoder` finds it. Gives a report for the user.
  virtual std::string fit_map(const std::string& model, const std::filesystem::path& semcor,
                              int threads) const = 0;
  virtual Weigh fit(const UserFunction& function, const Corpus& corpus) const = 0;
  /// Fills the square matrix `scores`, row by row.
  virtual void score(const UserFunction& function, const Corpus& corpus, const TargetSet& targets,
                     std::span<float> scores) const = 0;
};

/// `plug_ins` must last until others, or null for none, take their place.
void install_plug_ins(const PlugIns* plug_ins);
/// Throws an Error that says how to get them, if they are not there.
const PlugIns& plug_ins();

}  // namespace pds
