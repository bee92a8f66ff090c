// The core of the full check: finds the best move of a whole row of positions at once.
//
// The positions of one row have the same outer and middle ring, and differ only in the inner ring,
// which is their column. So a move that does not touch the inner ring is the same move in the whole
// row. It leads to one row of another matrix, and every position keeps its column.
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
// others. A score of 250 is a win in 5 plies, and 0 is no win (see recomputation.hpp). With made-up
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
// Exchanging the outer and the inner ring is a symmetry of the board, and transposes the matrix. So
// the moves that touch the inner ring but not the outer are done in the same way on the transpose.
// That leaves flights between those two rings, which are split into lifting the stone from one ring
// and placing it on the other.
//
// The solver also pulls scores along moves, but shares none of this code: see row_rules.hpp.
#pragma once

#include <optional>
#include <tuple>
#include <utility>

#include "db/verify/row_rules.hpp"
#include "db/verify/score_matrix.hpp"

namespace merels::verification {

// Applies one part of a ply to one matrix at a time. It holds working memory, so each thread needs
// its own.
template <class Format>
class RowPass {
 public:
  explicit RowPass(const RowRules& row_rules) : row_rules_(&row_rules) {}

  // Raises each score in one matrix of `target` to the best in `source` that `ply_part` leads to.
  void pull(const ScorePlane<Format>& target, const Matrix& matrix,
            const ScorePlane<Format>& source, const PlyPart& ply_part) {
    source_ = &source;
    ply_part_ = ply_part;
    in_transposed_.reset();
    const MatrixKey key = {rings_->state(image_count * matrix.middle), matrix.outer_material,
                           matrix.inner_material};
    exchanged_.clear(key.exchanged());
    pull_outer_changes(exchanged_, key.exchanged());
    best_.transpose(key, exchanged_);
    pull_outer_changes(best_, key);
    for (const StoneChange& change : row_rules_->of(ply_part.kind)) {
      if (change.on(outer_ring) == StoneChange()) pull_change(best_, key, change);
    }

    merge(target, matrix);
  }

 private:
  using Word = typename Format::Word;
  using Mask = std::vector<Word>;
  using Masks = std::array<Mask, static_cast<int>(AllowedColumns::all) + 1>;

  void pull_outer_changes(ScoreMatrix<Format>& best, const MatrixKey& key) {
    for (const StoneChange& change : row_rules_->of(ply_part_.kind)) {
      if (change.on(outer_ring) != StoneChange()) pull_change(best, key, change);
    }
    if (ply_part_.kind == PlyPart::fly) pull_flights_to_inner_ring(best, key);
  }

  void pull_change(ScoreMatrix<Format>& best, const MatrixKey& key, const StoneChange& change) {
    const Role role = ply_part_.role;
    const StoneChange outer = change.on(outer_ring);
    const StoneChange middle = change.on(middle_ring);
    if (!middle.fits(key.middle, role)) return;
    const MatrixKey next = {middle.applied(key.middle, role),
                            material_after(key.outer_material, outer), key.inner_material};

    // Mills are tested on the stones after a landing, but on the stones before a capture.
    const Points others = key.middle[role] << ring_size ^ (ply_part_.lands() ? change.ends() : 0);
    const Masks& masks = masks_for(key.inner_material, change.focus() & (ring_size - 1));
    bool opened = false;
    for (const RowSet& row_set : row_rules_->row_sets(role, outer, key.outer_material)) {
      const Points stones = others ^ row_set.stones;
      const AllowedColumns columns = row_rules_->columns(ply_part_, stones, change.focus());
      if (columns == AllowedColumns::none) continue;
      if (columns == AllowedColumns::ask_each) {
        fill_mask(own_mask_, key.inner_material, [&](Points inner) {
          return row_rules_->allows(ply_part_, stones | inner << 2 * ring_size, change.focus());
        });
      }
      if (!std::exchange(opened, true)) open(next);
      const Mask& mask =
          columns == AllowedColumns::ask_each ? own_mask_ : masks[static_cast<int>(columns)];
      if (next.outer_material <= next.inner_material) {
        for (const RowPair& pair : row_set.pairs) stored_.prefetch(pair.next_row);
        raise_rows(best, row_set, stored_, mask);
      } else {
        raise_rows(best, row_set, transposed_, mask);
      }
    }
  }

  // Prepares the rows of one matrix of the source: in `stored_` if the index has the matrix in this
  // orientation, and otherwise in `transposed_`.
  void open(const MatrixKey& key) {
    if (key.outer_material <= key.inner_material) return stored_.open(*source_, key);
    const auto name = std::tuple(key.middle, key.outer_material, key.inner_material);
    if (std::exchange(in_transposed_, name) == name) return;
    stored_.open(*source_, key.exchanged());
    transposed_.transpose(key, stored_);
  }

  // First finds the best landing on the inner ring for each position with the stone lifted, and
  // then pulls that score back to each point of the outer ring that the stone can have left.
  void pull_flights_to_inner_ring(ScoreMatrix<Format>& best, const MatrixKey& key) {
    const MatrixKey lifted = {key.middle, material_after(key.outer_material, {.from = Point{0}}),
                              key.inner_material};
    if (lifted.outer_material == no_material) return;
    landings_.clear(lifted.exchanged());
    for (const Point to : Each(0xFF)) pull_change(landings_, lifted.exchanged(), {.to = to});
    lifted_.transpose(lifted, landings_);

    for (const Point from : Each(0xFF)) {
      for (const RowSet& row_set :
           row_rules_->row_sets(ply_part_.role, {.from = from}, key.outer_material)) {
        raise_rows(best, row_set, lifted_, all_columns(key.inner_material));
      }
    }
  }

  // Raises the stored rows of `matrix` in `target` to the scores in `best_`.
  void merge(const ScorePlane<Format>& target, const Matrix& matrix) {
    const Word* mask = all_columns(matrix.inner_material).data();
    const auto rows = Index::stored_rows(matrix);
    const int width = matrix.columns / Format::slots_per_word;
    Word* to = target.from(matrix.first_slot);
    const Word* end = to + rows.size() * width;
    for (const Image image : rows) {
      const Word* from = best_.row(image);
      // Whole chunks may reach into the next row, but not into another thread's matrix.
      if (end - to >= best_.stride()) {
        raise(to, from, mask, best_.stride());
      } else {
        std::transform(to, to + width, from, to, Format::best);
      }
      to += width;
    }
  }

  template <class Rows>
  static void raise_rows(ScoreMatrix<Format>& best, const RowSet& row_set, Rows& next,
                         const Mask& mask) {
    for (const RowPair& pair : row_set.pairs) {
      raise(best.row(pair.row), next.row(pair.next_row), mask.data(), best.stride());
    }
  }

  // The innermost loop: best = max(best, next & mask), over whole chunks.
  static void raise(Word* __restrict best, const Word* __restrict next, const Word* __restrict mask,
                    int words) {
    constexpr int chunk = ScoreMatrix<Format>::chunk;
    for (int first = 0; first < words; first += chunk) {
#pragma omp simd
      for (int i = 0; i < chunk; ++i) {
        best[first + i] = Format::best(best[first + i], next[first + i] & mask[first + i]);
      }
    }
  }

  [[nodiscard]] MaterialId material_after(MaterialId material, StoneChange places) const {
    std::array<int, 2> stones = rings_->material(material).stones;
    stones[ply_part_.role] += (places.to != no_point ? 1 : 0) - (places.from != no_point ? 1 : 0);
    return rings_->material_with(stones[attacker], stones[defender]);
  }

  // Sets `mask` to the columns where wanted(the role's stones on the inner ring) is true.
  template <class Wanted>
  void fill_mask(Mask& mask, MaterialId material, const Wanted& wanted) const {
    const int columns = rows_of_material(material);
    mask.assign(ScoreMatrix<Format>::stride_for(material), 0);
    for (Image first = 0; first < columns; first += image_count) {
      std::uint8_t bits = 0;
      for (Image image = 0; image < image_count; ++image) {
        bits |= (wanted(rings_->state(material, first + image)[ply_part_.role]) ? 1 : 0) << image;
      }
      const auto group = Format::spread(bits);
      std::copy(group.begin(), group.end(), &mask[first / Format::slots_per_word]);
    }
  }

  const Mask& all_columns(MaterialId material) {
    return masks_for(material, 0)[static_cast<int>(AllowedColumns::all)];
  }

  // Returns the mask for each value of AllowedColumns, for the spoke at `place`. They are cached.
  const Masks& masks_for(MaterialId material, int place) {
    Masks& masks = masks_[ply_part_.role][material][place];
    if (!masks.front().empty()) return masks;
    for (Points columns = 0; columns < masks.size(); ++columns) {
      fill_mask(masks[columns], material,
                [&](Points inner) { return (columns >> (inner >> place & 1) & 1) != 0; });
    }
    return masks;
  }

  const Rings* rings_ = &Rings::get();
  const RowRules* row_rules_;
  const ScorePlane<Format>* source_ = nullptr;
  PlyPart ply_part_;

  ScoreMatrix<Format> best_;
  ScoreMatrix<Format> exchanged_;
  ScoreMatrix<Format> landings_;
  ScoreMatrix<Format> lifted_;
  StoredMatrix<Format> stored_;
  ScoreMatrix<Format> transposed_;
  std::optional<std::tuple<Stones, int, int>> in_transposed_;

  std::array<std::array<std::array<Masks, ring_size>, Rings::material_count>, 2> masks_;
  Mask own_mask_;
};

}  // namespace merels::verification
