#include "db/verify/file_check.hpp"

#include <algorithm>

#include "db/table/table_scan.hpp"
#include "db/verify/digest.hpp"
#include "db/verify/position_counts.hpp"
#include "system/error.hpp"

namespace merels::verification {
namespace {

// This is far above any real distance, and low enough that adding a few plies fits in 16 bits.
constexpr int longest_plausible = 30'000;

std::string path_of(const TableCatalog& catalog, const TableId& id) {
  return catalog.open(id).file().path().string();
}

FileCheck check_outcome_file(const TableCatalog& catalog, const TableId& id, bool count) {
  const TableScan table = catalog.scan(id);
  const Index index = index_of(catalog.rules().board(), id);
  BlockDecoder decoder;
  Digest digest;
  PositionCounter counter(index);
  for (std::size_t number = 0; number < table.block_count(); ++number) {
    const DecodedBlock block = table.read(number, decoder);
    digest.add(block.marks);
    if (count) counter.add(block.marks);
  }
  FileCheck result = {digest.hex(), table.summary()};
  const std::uint64_t claimed = result.summary.total().positions;
  if (count && claimed != counter.positions()) {
    result.fault = path_of(catalog, id) + " marks " + std::to_string(counter.positions()) +
                   " positions, but its summary says " + std::to_string(claimed);
  }
  return result;
}

FileCheck check_distance_file(const TableCatalog& catalog, const TableId& id) {
  const TableScan table = catalog.scan(id);
  FileCheck result = {.summary = table.summary()};
  if (id.stores_values()) {
    BlockDecoder decoder;
    Digest digest;
    std::uint16_t longest = 0;
    for (std::size_t number = 0; number < table.block_count(); ++number) {
      const DecodedBlock block = table.read(number, decoder);
      digest.add_distances(block.distances);
      for (const std::uint16_t plies : block.distances) longest = std::max(longest, plies);
    }
    if (longest > longest_plausible) {
      throw Error(Fault::damaged, path_of(catalog, id) + " is damaged: it holds a distance of " +
                                      std::to_string(longest));
    }
    result.digest = digest.hex();
    result.longest = longest;
  }
  if (result.summary.total() != catalog.open(outcomes_of(id)).header().summary.total()) {
    result.fault = path_of(catalog, id) + " has a summary whose total is not that of " +
                   file_name(outcomes_of(id));
  }
  return result;
}

}  // namespace

FileCheck check_file(const TableCatalog& catalog, const TableId& id, bool count) {
  if (id.metric != Metric::outcome) return check_distance_file(catalog, id);
  if (!id.stores_values()) return {.summary = catalog.open(id).header().summary};
  return check_outcome_file(catalog, id, count);
}

}  // namespace merels::verification
