#include "db/compact/patches.hpp"

#include <algorithm>

#include "system/require.hpp"

namespace merels::compact {
namespace {

// The rows or the columns of a matrix, cut into parts of nearly equal length.
class Axis {
 public:
  explicit Axis(ImageList images) : images_(images), size_(static_cast<int>(images.size())) {}

  [[nodiscard]] int parts() const { return (size_ + patch_side - 1) / patch_side; }

  [[nodiscard]] ImageList part(int number) const {
    return images_.subspan(start(number), start(number + 1) - start(number));
  }

  // The part that an image lies in, and its offset within that part.
  [[nodiscard]] std::pair<int, int> find(Image image) const {
    const int rank = std::lower_bound(images_.begin(), images_.end(), image) - images_.begin();
    // This inverts start(). With 100 images, the parts start at ranks 0, 33 and 66:
    //
    //     rank 32:  (33 * 3 - 1) / 100 = 0
    //     rank 33:  (34 * 3 - 1) / 100 = 1
    const int number = ((rank + 1) * parts() - 1) / size_;
    return {number, rank - start(number)};
  }

 private:
  [[nodiscard]] int start(int number) const { return number * size_ / parts(); }

  ImageList images_;
  int size_;
};

Axis rows_of(const Matrix& matrix) { return Axis(Index::stored_rows(matrix)); }
Axis columns_of(const Matrix& matrix) {
  return Axis(Index::distinct_images(matrix.inner_material));
}

}  // namespace

Patches::Patches(const Board& board, int attackers, int defenders)
    : index_(board, attackers, defenders), firsts_(1) {
  firsts_.reserve(index_.matrices().size() + 1);
  for (const Matrix& matrix : index_.matrices()) {
    firsts_.push_back(firsts_.back() + rows_of(matrix).parts() * columns_of(matrix).parts());
  }
}

Patch Patches::operator[](std::uint32_t number) const {
  MERELS_REQUIRE(number < size());
  const int at = std::upper_bound(firsts_.begin(), firsts_.end(), number) - firsts_.begin() - 1;
  const Matrix& matrix = index_.matrices()[at];
  const auto within = static_cast<int>(number - firsts_[at]);
  const Axis columns = columns_of(matrix);
  return {MatrixId{at}, matrix, rows_of(matrix).part(within / columns.parts()),
          columns.part(within % columns.parts())};
}

PatchCell Patches::cell_of(Stones stones) const {
  const Cell cell = index_.canonical_cell(index_.any_cell(stones));
  const Matrix& matrix = index_.matrices()[cell.matrix];
  const Axis columns = columns_of(matrix);
  const auto [down, row] = rows_of(matrix).find(cell.row);
  const auto [across, column] = columns.find(cell.column);
  return {firsts_[cell.matrix] + down * columns.parts() + across, row, column};
}

}  // namespace merels::compact
