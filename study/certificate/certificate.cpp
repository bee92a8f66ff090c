#include "study/certificate/certificate.hpp"

#include <zstd.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "db/query/database.hpp"
#include "study/certificate/closure.hpp"
#include "study/certificate/stated_rules.hpp"
#include "system/error.hpp"
#include "system/machine/threads.hpp"
#include "system/output_file.hpp"

namespace merels {
namespace {

constexpr std::uint8_t end_of_records = 255;

// It trades the file's size against the time to write it.
constexpr int certificate_zstd_level = 7;

// One zstd frame with a checksum, written as its contents arrive.
class CompressedFile {
 public:
  CompressedFile(OutputFile file, int threads) : file_(std::move(file)) {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, certificate_zstd_level);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
    // A zstd that was built without threads refuses this, and compresses on the calling thread.
    if (threads > 1) ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_nbWorkers, (threads + 3) / 4);
  }

  void append(ByteSpan bytes) {
    ZSTD_inBuffer input = {bytes.data(), bytes.size(), 0};
    while (input.pos < input.size) compress(input, ZSTD_e_continue);
  }

  // Returns the size of the file.
  std::uint64_t commit() {
    ZSTD_inBuffer nothing = {};
    while (compress(nothing, ZSTD_e_end) > 0) continue;
    return file_.commit();
  }

 private:
  // Returns how many bytes zstd has still to write.
  std::size_t compress(ZSTD_inBuffer& input, ZSTD_EndDirective directive) {
    ZSTD_outBuffer output = {buffer_.data(), buffer_.size(), 0};
    const std::size_t left = ZSTD_compressStream2(context_.get(), &output, &input, directive);
    if (ZSTD_isError(left) != 0) throw Error(Fault::system, ZSTD_getErrorName(left));
    file_.append(ByteSpan(buffer_).first(output.pos));
    return left;
  }

  OutputFile file_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  Bytes buffer_ = Bytes(ZSTD_CStreamOutSize());
};

// The version is the first that can state the rules, so that earlier checkers read what they can.
Bytes certificate_header(const Rules& rules) {
  const std::uint8_t version = rules.capture_optional || rules.double_mill_takes_two ? 2 : 1;
  Bytes bytes = {'M', 'R', 'L', 'S', 'D', 'R', 'A', 'W', version};
  bytes.push_back(rules.stones[white]);
  bytes.push_back(rules.has_flying() ? 1 : 0);
  if (version == 1) return bytes;
  bytes.push_back(rules.capture_optional ? 1 : 0);
  bytes.push_back(rules.double_mill_takes_two ? 1 : 0);
  return bytes;
}

// The first `size` bytes in a zstd stream. There are fewer if it is shorter, or no such stream.
Bytes decompressed_start(const File& file, std::size_t size) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  const Bytes first_block =
      file.read(0, std::min<std::uint64_t>(file.size(), 2 * ZSTD_DStreamInSize()));
  Bytes start(size);
  ZSTD_inBuffer input = {first_block.data(), first_block.size(), 0};
  ZSTD_outBuffer output = {start.data(), start.size(), 0};
  ZSTD_decompressStream(context.get(), &output, &input);
  start.resize(output.pos);
  return start;
}

Bytes certificate_record(const Subspace& subspace, const PositionSet& set, std::uint32_t formation,
                         Points stones) {
  Bytes bytes;
  for (const int number : {subspace.other_hand, subspace.mover_hand, subspace.mover_board}) {
    bytes.push_back(number);
  }
  for (const int shift : {0, 8, 16}) bytes.push_back(stones >> shift);
  const std::size_t start = bytes.size();
  bytes.resize(start + 8 * std::size_t{set.word_count()});
  for (std::uint32_t index = 0; index < set.word_count(); ++index) {
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t word = set.of(formation).word(index);
    std::memcpy(&bytes[start + 8 * std::size_t{index}], &word, sizeof word);
  }
  bytes.resize(start + (set.rank_count() + 7) / 8);
  return bytes;
}

void check_drawn(const Folder& folder, const Rules& rules) {
  const Database database(folder, rules);
  const Outcome start = database.value(start_position(rules), Metric::outcome).outcome;
  if (start != Outcome::draw) {
    refuse("the game '" + describe(rules) +
           "' is not a draw: " + (start == Outcome::win ? "White" : "Black") + " wins");
  }
  // Opening a table throws if it is missing, which is better said before the work than after it.
  for (const Subspace& subspace : subspaces(rules)) {
    static_cast<void>(folder.open({subspace, attacker}));
  }
}

}  // namespace

void check_provable(const Rules& rules) {
  if (rules == as_stated(rules)) return;
  refuse("a certificate cannot state the rules '" + describe(rules) +
         "'; they may differ from 'standard' only in --flying, --capture, --double-mill and "
         "--stones, with as many stones for each side");
}

CertificateSize write_certificate(const Folder& folder, const Rules& rules,
                                  const ProofOptions& options) {
  check_provable(rules);
  check_drawn(folder, rules);
  const Bytes header = certificate_header(rules);
  const Objection objection = [&](const File& existing) {
    return decompressed_start(existing, header.size()) == header
               ? std::string()
               : "it is not a certificate for the rules '" + describe(rules) + "'";
  };
  CompressedFile file(OutputFile(options.to, options.force ? nullptr : objection),
                      team_size(options.threads));
  file.append(header);
  const Numbering numbering(rules.stones[white]);
  CertificateSize size;
  const auto write_set = [&](const Subspace& subspace, const PositionSet& set) {
    const std::span<const Formation> formations = numbering.formations(subspace.other_board);
    for (std::uint32_t formation = 0; formation < formations.size(); ++formation) {
      if (set.of(formation).empty()) continue;
      file.append(certificate_record(subspace, set, formation, formations[formation].stones));
      size.positions += set.of(formation).size();
    }
  };
  close_under_opponent_moves(folder, numbering, options.threads, write_set, options.on_progress);
  file.append(Bytes{end_of_records});
  size.bytes = file.commit();
  return size;
}

}  // namespace merels
