#include "experiments/slurm/jobs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

/// One word for bash, in printable ASCII. It has no line end, so it cannot end a here-document.
std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos)
    return std::string(text);
  std::string word = "$'";
  for (const unsigned char c : text) {
    if (c == '\'' || c == '\\') word += '\\';
    word += c < ' ' || c > '~' ? fmt::format("\\{:03o}", c) : std::string(1, static_cast<char>(c));
  }
  return word + '\'';
}

std::string shell_words(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

/// Slurm reads % in the name of a log, unless the name has a backslash. Then it reads those, and
/// the tasks of a stage share one log.
std::string log_option(const fs::path& folder, const std::string& stage) {
  const std::string path = fs::absolute(folder / kJobsFolder / stage).string();
  const char special = path.find('\\') == std::string::npos ? '%' : '\\';
  std::string option = "--output=";
  for (const char c : path) option.append(c == special ? 2 : 1, c);
  return option + (special == '%' ? "-%A_%a.log" : ".log");
}

bool has_sbatch_option(const SlurmSettings& settings, std::string_view name) {
  return std::ranges::any_of(settings.sbatch_options, [&](std::string_view word) {
    return word.substr(0, word.starts_with("--") ? word.find('=') : 2) == name;
  });
}

/// The user's options are on sbatch's command line, and so take the place of these directives.
std::string job_script(const SlurmJob& job, const SlurmSettings& settings) {
  return fmt::format(
      "#!/usr/bin/env bash\n"
      "#SBATCH --job-name=pds-{} --array=0-{}\n"
      "#SBATCH --ntasks=1 --cpus-per-task={}{}\n"
      "#SBATCH --export=ALL --requeue --open-mode=append --kill-on-invalid-dep=yes\n"
      "tasks=({})\n"
      "task=${{tasks[SLURM_ARRAY_TASK_ID]}}\n"
      "echo \"task: $task\"\n"
      "cd {} || exit\n"
      "{}exec {} {}=\"$task\" {}\n",
      job.stage, job.tasks.size() - 1, settings.threads,
      job.megabytes == 0 ? "" : fmt::format(" --mem={}M", job.megabytes), shell_words(job.tasks),
      shell_word(fs::current_path().string()),
      settings.cache.empty()
          ? ""
          : fmt::format("export PDS_CACHE={}\n", shell_word(settings.cache.string())),
      shell_words(settings.command), kTaskOption, shell_words(settings.arguments));
}

}  // namespace

std::vector<SlurmJob> slurm_jobs(const JobPlan& plan, const SlurmSettings& settings) {
  for (const char* ours : {"--array", "-a", "--wrap"}) {
    if (has_sbatch_option(settings, ours))
      throw UsageError("pds writes the jobs and their arrays itself; leave {} out", ours);
  }
  // sbatch refuses two ways of asking for memory.
  const bool has_memory = has_sbatch_option(settings, "--mem") ||
                          has_sbatch_option(settings, "--mem-per-cpu") ||
                          has_sbatch_option(settings, "--mem-per-gpu");
  std::vector<SlurmJob> jobs;
  for (const StageTask& task : plan.tasks) {
    const std::uint64_t bytes = settings.memory > 0 ? settings.memory : task.bytes;
    const std::uint64_t megabytes = has_memory ? 0 : ((bytes - 1) >> 20) + 1;
    const auto job = std::ranges::find_if(jobs, [&](const SlurmJob& other) {
      return other.stage == task.kind() && other.megabytes == megabytes &&
             other.tasks.size() < kMostArrayTasks;
    });
    if (job == jobs.end()) {
      jobs.push_back({task.kind(), {task.name}, megabytes});
    } else {
      job->tasks.push_back(task.name);
    }
  }
  for (SlurmJob& job : jobs) {
    job.sbatch = {"sbatch", "--parsable", log_option(plan.folder, job.stage)};
    std::ranges::copy(settings.sbatch_options, std::back_inserter(job.sbatch));
    job.script = job_script(job, settings);
  }
  return jobs;
}

std::string dependency_option(std::span<const SlurmJob> jobs, std::span<const std::string> ids) {
  std::vector<std::string> conditions;
  for (std::size_t i = 0; jobs[i].stage != jobs[ids.size()].stage; ++i)
    conditions.push_back((jobs[i].stage == "corpus" ? "afterok:" : "afterany:") + ids[i]);
  return conditions.empty() ? "" : fmt::format("--dependency={}", fmt::join(conditions, ","));
}

std::string submission_script(std::span<const SlurmJob> jobs, const fs::path& folder) {
  std::string script = fmt::format("#!/usr/bin/env bash\nset -e\nmkdir -p {}\n",
                                   shell_word(fs::absolute(folder / kJobsFolder).string()));
  std::vector<std::string> ids;
  for (const SlurmJob& job : jobs) {
    const std::string dependency = dependency_option(jobs, ids);
    const std::string variable = fmt::format("job{}", ids.size() + 1);
    script += fmt::format("\n{}=$({}{}{} <<'JOB'\n{}JOB\n)\n", variable, shell_words(job.sbatch),
                          ids.empty() ? "" : " ${cluster:+\"--clusters=$cluster\"}",
                          dependency.empty() ? "" : " \"" + dependency + '"', job.script);
    // After the number, sbatch may name the cluster, where the other jobs must go too.
    if (ids.empty()) script += "cluster=$(cut -s -d ';' -f 2 <<<\"$job1\")\n";
    ids.push_back(fmt::format("${{{}%;*}}", variable));
  }
  return script;
}

}  // namespace pds
