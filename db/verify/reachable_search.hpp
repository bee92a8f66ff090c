// Derives a subspace's reachable positions afresh, from the stored tables of the subspaces before
// it. docs/internals/verifier.md says why comparing with them is a proof.
//
// The solver has a search of its own (solver/reachable). The two are independent on purpose.
#pragma once

#include <map>
#include <vector>

#include "db/verify/plane_passes.hpp"
#include "db/verify/rows/role_exchange.hpp"

namespace merels::verification {

// A bit for each slot, set if the position is reachable.
using Marks = ScorePlane<BitScores>;

// The planes that it returns must not outlive it.
class ReachableSearch {
 public:
  ReachableSearch(const TableCatalog& catalog, PagePool& pool, int threads);

  // The two tables that derive() gives for a subspace, which may be the same. Over all subspaces,
  // that is every table of marks.
  [[nodiscard]] std::array<TableId, 2> derived_tables(const Subspace& subspace) const;

  // Returns what those tables should hold. Under a no-progress limit, the result can lack marks if
  // one of the two tables does, but then it differs from that table.
  std::map<TableId, Marks> derive(const Subspace& subspace);

  // Returns a stored table of marks, numbered so that the side to move has the role `mover`.
  Marks read(const TableId& id, Role mover);

 private:
  using Passes = PlanePasses<BitScores>;
  using MatrixCounts = std::vector<std::size_t>;  // of marks, by matrix

  // One of the two subspaces between which quiet moves lead to and fro.
  struct Side {
    TableId id;  // with the role that the side to move has in `marks`
    Marks marks;
    MatrixCounts found;
    MatrixCounts stored;
  };

  Side start_side(const TableId& table, Role mover);
  Marks entered_by_conversion(const TableId& id);
  bool add_quiet_ply(Side& side, const Side& other, bool everywhere);
  void add_moves(const TableId& to, const Marks& target, const Subspace& from, const Marks& source,
                 const Passes::Wanted& wanted = {});
  Marks with_roles_exchanged(const TableId& id, const Marks& marks);
  [[nodiscard]] MatrixCounts count_by_matrix(const Marks& marks) const;

  const TableCatalog* catalog_;
  RowRules row_rules_;
  Passes passes_;
  std::vector<RoleExchange> exchanges_;  // by thread
};

}  // namespace merels::verification
