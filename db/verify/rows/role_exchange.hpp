// Renumbers a plane of bits so that the attacker's stones are the defender's, and the reverse.
//
// That takes each state of a ring to a state of another material, and so permutes both the rows and
// the columns of a matrix. Only rows are quick to move, so the columns are moved in the transpose:
//
//     source, transposed  ->  permute the rows  ->  transpose  ->  permute the rows  ->  target
#pragma once

#include "db/verify/rows/score_matrix.hpp"

namespace merels::verification {

// It holds working memory, so each thread needs its own.
class RoleExchange {
 public:
  // Sets the bits of one matrix of `target` whose positions are set in `source`.
  void add(const PlaneBytes& target, const Matrix& matrix, const PlaneBytes& source);

 private:
  void permute_rows(const MatrixKey& key, const Rows& rows);

  const ScoreKernels* kernels_ = &row_kernels().for_bits(1);
  MatrixReader reader_{*kernels_};
  ScoreMatrix permuted_{*kernels_};
  ScoreMatrix transposed_{*kernels_};
  std::vector<std::uint8_t> all_columns_ = std::vector<std::uint8_t>(3 * chunk_bytes, 0xFF);
};

}  // namespace merels::verification
