#include "methods/method.hpp"

namespace pds {

MethodStages scores_stage(const MethodContext& context, Stage stage,
                          std::function<Similarities(const MethodContext&)> compute) {
  return {make_stage<Similarities>(
      std::move(stage), {[context, compute = std::move(compute)](const Runtime& runtime) {
        return compute(context.with(runtime));
      }})};
}

}  // namespace pds
