// The script of `plan --slurm`, against stand-ins that log how they were called.
#include <sstream>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

struct Submission {
  Result result;
  std::vector<std::string> calls;
};

// The site accepts `limit` jobs, and numbers them from 1.
Submission submit_plan(const std::string& arguments, int limit = 100,
                       const std::string& folder = "db") {
  const TempFolder temp;
  const Result plan = merels(
      {"plan", "--slurm", "--stones", "4", "--split", "3", "--threads", "1", "--db", folder});
  write_file(temp / "submit.sh", plan.out);
  write_file(temp / "sbatch", "#!/bin/sh\necho \"sbatch $*\" >>log\nn=$(grep -c . log)\n[ $n -le " +
                                  std::to_string(limit) + " ] && echo \"$n;north\"\n");
  write_file(temp / "scancel", "#!/bin/sh\necho \"scancel $*\" >>log\n");
  Submission submission;
  submission.result = merels({}, {.shell = "cd '" + temp.path().string() +
                                           "'; chmod +x sbatch scancel; PATH=$PWD:$PATH\n"
                                           "exec sh submit.sh " +
                                           arguments});
  std::istringstream log(read_file(temp / "log"));
  for (std::string line; std::getline(log, line);) submission.calls.push_back(line);
  REQUIRE(submission.calls.size() > 2);
  return submission;
}

TEST_CASE("a user's memory for each core takes the place of the script's") {
  for (const std::string& call : submit_plan("").calls) {
    CHECK_THAT(call, ContainsSubstring(" --mem="));
  }
  for (const char* arguments : {"--mem-per-cpu=2G", "-p long --mem-per-gpu 2G"}) {
    for (const std::string& call : submit_plan(arguments).calls) {
      CHECK_THAT(call, ContainsSubstring(arguments) && !ContainsSubstring(" --mem="));
    }
  }
}

TEST_CASE("a user's dependency delays the first job, and does not replace those of the others") {
  const auto [result, calls] = submit_plan("-d afterany:77");
  CHECK(result.status == 0);
  CHECK(result.out == std::to_string(calls.size()) + "\n");
  CHECK_THAT(calls[0], ContainsSubstring("-d afterany:77 /dev/stdin"));
  CHECK_THAT(calls[1], ContainsSubstring("-d afterany:77 --dependency=afterok:1 /dev/stdin"));
}

TEST_CASE("a chain of jobs that cannot be submitted whole is cancelled") {
  const auto [result, calls] = submit_plan("", 2);
  check_failed(result, 1, "a smaller --split");
  CHECK(calls.back() == "scancel --clusters=north 1 2");
}

TEST_CASE("a folder's name reaches the jobs as text") {
  const std::string name = R"name(a b'$(exit 9)`exit 9`"; exit 9 #) {} *)name";
  const auto [result, calls] = submit_plan("", 100, name);
  CHECK(result.status == 0);
  for (const std::string& call : calls)
    CHECK_THAT(call, ContainsSubstring("/" + name + " --rules"));
}

}  // namespace
}  // namespace merels
