// Writes the certificate that a game is a draw. docs/internals/certificate.md specifies the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "db/table/folder.hpp"

namespace merels {

struct ProofOptions {
  std::filesystem::path to = {};
  int threads = 0;     // 0 stands for default_threads().
  bool force = false;  // Whether to replace a regular file even if something is lost by that.
  std::function<void(double share_done)> on_progress = {};
};

struct CertificateSize {
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;  // compressed
};

// Throws Error unless the certificate's format can state these rules.
void check_provable(const Rules& rules);

// Writes an OutputFile, which replaces only a certificate of the same game. Throws Error if the
// folder lacks a table of outcomes, or if its game is not a draw.
CertificateSize write_certificate(const Folder& folder, const Rules& rules,
                                  const ProofOptions& options);

}  // namespace merels
