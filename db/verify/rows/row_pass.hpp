// The core of the full check: finds the best move of a whole row of positions at once.
//
// The positions of one row have the same outer ring, middle ring and centre, and differ only in the
// inner ring, which is their column. So a move that does not touch the inner ring is the same move
// in the whole row. It leads to one row of another matrix, and every position keeps its column.
//
//     A--------+--------.     In this row, the attacker (A) has stones on a7, d6 and b2, and one
//     |  .-----A-----.  |     on the inner ring (?), in a different place in each column.
//     |  |  ?--?--?  |  |
//     .--.--?     ?--.--.     Take the slide a7-d7 (to +). It leads to the row with d7 in place of
//     |  |  ?--?--?  |  |     a7. It closes the mill d7-d6-d5 only in the column where the inner
//     |  A-----D-----.  |     stone is on d5.
//     D--------.--------D
//
// The pass for slides that capture nothing masks that column out, and keeps the higher score in the
// others. A score of 250 is a win in 5 plies, and 0 is no win (see score_scale.hpp). With made-up
// scores, and six of the columns:
//
//     inner stone on            c5   d5   e5   e4   e3   d3
//     scores after a7-d7       248  252    0  250    0  246    a row of the source plane
//     mask                     255    0  255  255  255  255
//     best so far              250    0    0  244    0  252
//     max(best, after & mask)  250    0    0  250    0  252    e4 improves from 11 plies to 5
//
// The pass for slides that capture one stone uses the opposite mask, and a source plane that holds
// the score of the best capture. After all passes, the row holds the score of each best move.
//
// The moves that touch the inner ring or the centre, but not the outer ring, are done in the same
// way on the transpose, in which the inner ring is the rows (see row_view.hpp). That leaves flights
// between the outer ring and those points, which are split into lifting the stone in one view and
// placing it in the other.
//
// The solver also pulls scores along moves, but shares none of this code: see row_rules.hpp.
#pragma once

#include "db/verify/rows/column_masks.hpp"

namespace merels::verification {

// An index, with its matrices in the order in which a pass visits them when the stones of a role
// change. Those that read the same sources are then close together. The solver has its own order,
// since the two share no move code.
struct OrderedIndex {
  OrderedIndex(const Board& board, int attackers, int defenders);

  Index index;
  std::array<std::vector<const Matrix*>, 2> orders;  // by role
};

// One part of a ply, and the scores after it.
struct PlySource {
  PlyPart ply_part;
  PlaneBytes scores;
};

// Applies parts of a ply to one matrix at a time. It holds working memory, so each thread needs
// its own.
class RowPass {
 public:
  RowPass(const RowRules& row_rules, const ScoreKernels& kernels);

  // Raises each score in one matrix of `target` to the best that any of the parts leads to.
  void pull(const PlaneBytes& target, const Matrix& matrix, std::span<const PlySource> sources);

 private:
  void merge(const PlaneBytes& target, const Matrix& matrix, ScoreMatrix& best) const;
  void pull_ring_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part);
  void pull_split_flights(ScoreMatrix& best, const MatrixKey& key, const PlyPart& flight);
  void pull_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                    const ChangeSet& changes);
  template <class Next>
  void keep_higher(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                   const ChangeSet& changes, const Next& read_next);

  const RowRules* row_rules_;
  const ScoreKernels* kernels_;
  PlaneBytes source_;

  MatrixReader reader_;
  ColumnMasks masks_;
  ScoreMatrix best_;
  ScoreMatrix exchanged_;
  ScoreMatrix landings_;
  ScoreMatrix lifted_;
};

}  // namespace merels::verification
