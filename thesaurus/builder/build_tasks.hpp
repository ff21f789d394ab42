#pragma once

#include "thesaurus/builder/job_plan.hpp"
#include "thesaurus/thesaurus.hpp"

namespace pds {

/// The arguments of `build_thesaurus`, and between how many tasks the work is shared out.
struct SharedBuild {
  std::vector<std::string> inputs;
  std::filesystem::path folder;
  BuildOptions options;
  int shares;
};

/// The work that is missing from a build, in the stages text, corpus, counts, models, profiles and
/// thesaurus. Writes nothing.
JobPlan plan_build_tasks(const SharedBuild& build, const Runtime& runtime);
/// Does one task of that plan. The thesaurus's throws if a share is missing.
void run_build_task(const SharedBuild& build, std::string_view task, const Runtime& runtime);

}  // namespace pds
