// `merels prove`: writes the certificate that the game is a draw.
#include <fmt/core.h>

#include "study/certificate/certificate.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/cli/solve_options.hpp"

namespace merels {
namespace {

CertificateSize prove_with_progress(const Location& location, ProofOptions options) {
  ProgressMeter meter("Proving");
  options.on_progress = [&](double share_done) { meter.update(share_done); };
  return write_certificate(location.folder, location.rules, options);
}

int run_prove(const Arguments& arguments) {
  const std::string to = arguments.text("--to").value_or("");
  if (to.empty()) refuse("name the file to write with --to FILE");
  const CertificateSize size = prove_with_progress(
      locate(arguments),
      {.to = to, .threads = read_threads(arguments), .force = arguments.has(force_option().name)});
  print(fmt::format("Wrote {}: {} positions in {}\n", to, grouped(size.positions),
                    readable_size(size.bytes)));
  flush_output();
  tell(
      fmt::format("Nothing is proved until it is checked. From the source of Merels:\n"
                  "  g++ -std=c++20 -O2 -pthread tools/proof/check.cpp -o check\n"
                  "  zstd -dc {} | ./check\n",
                  shell_word(to)));
  return 0;
}

}  // namespace

Command prove_subcommand() {
  return {
      "prove",
      "Write a certificate that the game is a draw",
      {{"--to", "FILE", "The file to write, as a zstd stream"}, force_option(), threads_option()},
      {"merels prove --to draw.zst", "merels prove --rules no-flying --stones 5 --to five.zst"},
      run_prove};
}

}  // namespace merels
