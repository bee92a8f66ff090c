// `merels prove`: writes the certificate that the game is a draw.
#include <fmt/core.h>

#include "study/certificate/certificate.hpp"
#include "system/io/output.hpp"
#include "system/io/progress.hpp"
#include "system/io/user.hpp"
#include "system/machine/limits.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"

namespace merels {

int run_prove(CommandLine& line, const DatabaseOptions& where) {
  ProofOptions options;
  add_output_file(line, options.to, options.force, "The file to write, as a zstd stream");
  add_threads(line, options.threads);
  line.read({"merels prove --to draw.zst",
             "merels prove --rules no-flying --stones 5 --to five.zst",
             "merels prove --rules tournament --capture may --to tournament.zst"});

  const Location location = where.locate();
  ProgressMeter meter("Proving");
  options.on_progress = [&](double share_done) { meter.update(share_done); };
  const CertificateSize size = write_certificate(location.folder, location.rules, options);
  meter.clear();
  const std::string to = options.to.string();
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

}  // namespace merels
