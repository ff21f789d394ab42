// A similarity method that a user wrote in Python.

#include "methods/method.hpp"
#include "similarity/plug_ins.hpp"
#include "similarity/stored_rows.hpp"

namespace pds {
namespace {

Method make_python(SettingsReader& settings) {
  const auto compute =
      [function = UserFunction::read(settings, "similarity")](const MethodContext& context) {
        Similarities similarities;
        for (const TargetSet& set : context.targets) {
          auto scores = std::make_unique<StoredRows>(std::vector(set.size(), true));
          plug_ins().score(function, context.corpus, set, scores->rows(0, set.size()));
          similarities.push_back(std::move(scores));
        }
        return similarities;
      };
  const auto stages = [=](const MethodContext& context) {
    std::uint64_t pairs = 0;
    for (const TargetSet& set : context.targets) pairs += set.size() * set.size();
    // The function has scores of its own, in doubles.
    const Bytes work{pairs * (sizeof(float) + sizeof(double))};
    return scores_stage(context, {.size = {work, {pairs * sizeof(float)}}}, compute);
  };
  return {.sources = {"methods/python.cpp"}, .stages = stages, .check = plug_ins};
}

}  // namespace

extern const MethodType kPythonMethod{"python", make_python};

}  // namespace pds
