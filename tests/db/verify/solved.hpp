// Solved games that a test may damage, and ways to look at what the verifier then finds.
#pragma once

#include <algorithm>
#include <map>
#include <stdexcept>

#include "db/pack/pack.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/db/verify/forgery.hpp"
#include "tests/support/files.hpp"

namespace merels {

inline VerifyOptions quick() { return {.threads = 2, .sample_size = 200}; }
inline VerifyOptions full() { return {.full = true, .threads = 2, .sample_size = 1}; }

// A private copy of a database, which is solved only once for all tests.
class Solved {
 public:
  explicit Solved(const Rules& rules, Metric detail = Metric::dtw,
                  std::optional<int> max_total = {}, bool reachable = false) {
    static std::map<std::tuple<std::string, Metric, std::optional<int>, bool>, TempFolder>
        originals;
    const auto [original, fresh] =
        originals.try_emplace({describe(rules), detail, max_total, reachable});
    if (fresh) {
      solve({.folder = original->second.path(),
             .rules = rules,
             .detail = detail,
             .max_total = max_total,
             .threads = 2,
             .reachable = reachable});
    }
    std::filesystem::copy(original->second.path(), temp_.path());
  }

  [[nodiscard]] Folder folder() const { return Folder(temp_.path()); }
  [[nodiscard]] std::filesystem::path file(const TableId& id) const {
    return temp_ / file_name(id);
  }

  // Rewrites a table with sound checksums, after calling change(its summary).
  template <class Change>
  void change_summary(const TableId& id, const Change& change) const {
    TableHeader header = folder().open(id).header();
    change(header.summary);
    write_verdicts(temp_.path(), header,
                   id.stores_values() ? read_verdicts(folder(), id) : Verdicts());
  }

  // Packs the tables as they are now, leaving out all that a search can replace.
  [[nodiscard]] std::filesystem::path packed(bool with_distance = true) const {
    pack({.from = temp_.path(),
          .to = temp_ / "db.mrlz",
          .with_distance = with_distance,
          .always_store_below = 0});
    return temp_ / "db.mrlz";
  }

 private:
  TempFolder temp_;
};

inline bool has_fault(const VerifyReport& report, const std::string& words) {
  return std::any_of(report.faults.begin(), report.faults.end(), [&](const std::string& fault) {
    return fault.find(words) != std::string::npos;
  });
}

// The mismatch at an image of the position in `slot`, if the report has one.
inline std::optional<Mismatch> mismatch_at(const VerifyReport& report, const TableId& id,
                                           Slot slot) {
  const Index index = index_of(report.rules.board(), id);
  for (const Mismatch& mismatch : report.mismatches) {
    if (mismatch.table == id &&
        index.slot(stones_by_role(mismatch.position, id.mover)) == index.slot(index.stones(slot))) {
      return mismatch;
    }
  }
  return std::nullopt;
}

// Returns the first slot that is `wanted`, starting at a random one and wrapping around.
template <class Wanted>
Slot pick_slot(Slot slots, RandomPositions& random, const Wanted& wanted) {
  const Slot first = random.below(slots);
  for (Slot i = 0; i < slots; ++i) {
    if (wanted((first + i) % slots)) return (first + i) % slots;
  }
  throw std::logic_error("no such slot");
}

}  // namespace merels
