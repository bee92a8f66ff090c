// Codes the marks of a patch. A cell's value is mostly the strength of its outer ring (the row)
// plus that of its inner ring (the column), so a bias for each is updated after every bit, like an
// Elo rating. Twelve cells that are already coded select a further weight. Those four and eight
// back are useful because they show the ring mirrored, or with a stone moved. For the cell x:
//
//     11 . . . . . . . 10        8 rows up
//              9 . . . 8         4 rows up
//                      7
//                    4 5 6
//      3 . . . 2 . 1 0 x
//
// Each bit depends on the one before, so a patch cannot use vector instructions alone. Several
// patches can, each in a lane of the coder, if they go through their cells in step.
#pragma once

#include "db/compact/model.hpp"

namespace merels::compact {

// The learning rate of a row's or column's bias. It falls as more of its cells have been coded.
inline constexpr auto rates = [] {
  PatchLine<int> table = {};
  for (int seen = 0; seen < patch_side; ++seen) table[seen] = 256 + 6144 / (6 + seen);
  return table;
}();

template <int lanes, class Coder>
class MarksModel {
 public:
  // There is a lane for each of `patches`, and any others stay idle. So does a lane while the rest
  // are at a cell that its patch does not have.
  MarksModel(const Coder& coder, std::span<PatchValues* const> patches)
      : coder_(coder), patches_(patches), used_(std::min<int>(lanes, patches.size())) {
    for (int lane = 0; lane < used_; ++lane) {
      const Patch& patch = patches[lane]->patch;
      rows_ = std::max<int>(rows_, patch.rows.size());
      columns_ = std::max<int>(columns_, patch.columns.size());
      patch_features_[lane] = PatchFeatures(patch);
      patch_biases_[lane] = coder.weight(middle_input(patch));
      for (std::size_t column = 0; column < patch.columns.size(); ++column) {
        column_biases_[column][lane] = coder.weight(column_input(patch, column));
      }
    }
  }

  // A decoder overwrites the marks.
  Coder code() && {
    for (int row = 0; row < rows_; ++row) {
      begin_row(row);
      for (int column = 0; column < columns_; ++column) code_cell(row, column);
      for (int lane = 0; lane < used_; ++lane) {
        patches_[lane]->marks[row] =
            (std::uint64_t{high_marks_[lane]} << 32 | low_marks_[lane]) >> (64 - columns_);
      }
    }
    return coder_;
  }

 private:
  template <class Number>
  using Lanes = std::array<Number, lanes>;

  // Each bias starts at the weight of its ring's orbit, which saves adding that in every cell.
  static int middle_input(const Patch& patch) { return inputs::middle_orbit + patch.matrix.middle; }
  static int row_input(const Patch& patch, int row) {
    return orbit_input(patch.matrix.outer_material, patch.rows[row]);
  }
  static int column_input(const Patch& patch, int column) {
    return orbit_input(patch.matrix.inner_material, patch.columns[column]);
  }
  static int orbit_input(MaterialId material, Image image) {
    return inputs::ring_orbit + Rings::get().material(material).first_orbit + image / image_count;
  }

  void begin_row(int row) {
    widths_ = {};
    for (int lane = 0; lane < used_; ++lane) {
      const Patch& patch = patches_[lane]->patch;
      if (row >= std::ssize(patch.rows)) continue;
      widths_[lane] = static_cast<int>(patch.columns.size());
      low_marks_[lane] = static_cast<std::uint32_t>(patches_[lane]->marks[row]);
      high_marks_[lane] = patches_[lane]->marks[row] >> 32;
      row_biases_[lane] = coder_.weight(row_input(patch, row));
      const Features& features = features_[lane] = patch_features_[lane].of_row(row);
      for (int column = 0; column < widths_[lane]; ++column) {
        feature_logits_[column][lane] =
            coder_.weight(inputs::low_features + std::size_t{features.low[column]}) +
            coder_.weight(inputs::high_features + std::size_t{features.high[column]});
      }
    }
  }

  // The cells of the picture, as the bits of a number.
  [[nodiscard]] std::uint16_t neighbours(int lane, int column) const {
    // Bit `age` of a column's history becomes bit `to` of the result.
    const auto cell = [&](int left, int age, int to) -> std::uint16_t {
      const std::uint16_t bit = histories_[margin + column - left][lane] & 1 << age;
      return to >= age ? bit << (to - age) : bit >> (age - to);
    };
    return cell(1, 0, 0) | cell(2, 0, 1) | cell(4, 0, 2) | cell(8, 0, 3) | cell(1, 1, 4) |
           cell(0, 0, 5) | cell(-1, 0, 6) | cell(0, 1, 7) | cell(0, 3, 8) | cell(4, 4, 9) |
           cell(0, 7, 10) | cell(8, 8, 11);
  }

  // The lookups have loops of their own, so that they do not keep the others from using vectors.
  void code_cell(int row, int column) {
    Lanes<std::uint16_t> around;
    Lanes<int> numbers;  // a logit, then its level, and then its probability
    for (int lane = 0; lane < lanes; ++lane) around[lane] = neighbours(lane, column);
    for (int lane = 0; lane < lanes; ++lane) {
      numbers[lane] = coder_.weight(inputs::neighbours + std::size_t{around[lane]});
    }
    for (int lane = 0; lane < lanes; ++lane) {
      numbers[lane] = level_of(numbers[lane] + feature_logits_[column][lane] + patch_biases_[lane] +
                               row_biases_[lane] + column_biases_[column][lane]);
    }
    for (int& number : numbers) number = probabilities[number];

    Lanes<int> marks;
    Lanes<int> errors;
    for (int lane = 0; lane < lanes; ++lane) {
      const int inside = (column - widths_[lane]) >> 31;  // all ones, or 0 if the lane is idle
      const Probability probability = (numbers[lane] & inside) | (certainty & ~inside);
      const int bit = coder_.code(lane, probability, (low_marks_[lane] | ~inside) & 1);
      marks[lane] = bit & inside;
      errors[lane] = error_of(bit, probability);
    }
    coder_.settle();
    remember(row, column, marks, errors);
    if constexpr (Coder::learns) learn(row, column, around, errors);
  }

  void remember(int row, int column, const Lanes<int>& marks, const Lanes<int>& errors) {
    const int row_rate = rates[column];
    const int column_rate = rates[row];
    for (int lane = 0; lane < lanes; ++lane) {
      patch_biases_[lane] += errors[lane] >> 10;
      row_biases_[lane] += errors[lane] * row_rate >> 16;
      low_marks_[lane] = low_marks_[lane] >> 1 | high_marks_[lane] << 31;
      high_marks_[lane] = high_marks_[lane] >> 1 | static_cast<std::uint32_t>(marks[lane]) << 31;
    }
    for (int lane = 0; lane < lanes; ++lane) {
      column_biases_[column][lane] += errors[lane] * column_rate >> 16;
    }
    for (int lane = 0; lane < lanes; ++lane) {
      histories_[margin + column][lane] = histories_[margin + column][lane] << 1 | marks[lane];
    }
  }

  void learn(int row, int column, const Lanes<std::uint16_t>& around, const Lanes<int>& errors) {
    for (int lane = 0; lane < used_; ++lane) {
      if (errors[lane] == 0) continue;
      const Patch& patch = patches_[lane]->patch;
      coder_.learn(errors[lane], middle_input(patch), row_input(patch, row),
                   column_input(patch, column), inputs::low_features + features_[lane].low[column],
                   inputs::high_features + features_[lane].high[column],
                   inputs::neighbours + around[lane]);
    }
  }

  // The columns of zeros that lie to the left of a patch. One more lies to its right.
  static constexpr int margin = 8;

  Coder coder_;
  std::span<PatchValues* const> patches_;
  int used_;
  int rows_ = 0;
  int columns_ = 0;
  Lanes<PatchFeatures> patch_features_;
  Lanes<int> patch_biases_ = {};
  PatchLine<Lanes<int>> column_biases_ = {};
  // For each column, its coded cells, with the latest in bit 0.
  std::array<Lanes<std::uint16_t>, margin + patch_side + 1> histories_ = {};

  // Of the current row.
  Lanes<int> widths_ = {};
  Lanes<int> row_biases_ = {};
  // The marks pass through these 64 bits: the given ones leave at the bottom, and the coded ones
  // enter at the top. There are two halves, since vectors need numbers of one size.
  Lanes<std::uint32_t> low_marks_ = {};
  Lanes<std::uint32_t> high_marks_ = {};
  Lanes<Features> features_;
  PatchLine<Lanes<int>> feature_logits_ = {};
};

// Returns the coder as it is afterwards.
template <int lanes, class Coder>
Coder code_marks(const Coder& coder, std::span<PatchValues* const> patches) {
  return MarksModel<lanes, Coder>(coder, patches).code();
}

// That is four vectors of AVX2. With fewer, the processor would wait for each lookup.
inline constexpr int group_lanes = 32;

// Calls visit(group) for groups of up to group_lanes patches. Those of a group have similar shapes,
// so that lanes are seldom idle.
template <class Visit>
void in_groups(std::vector<PatchValues*> patches, const Visit& visit) {
  std::stable_sort(patches.begin(), patches.end(), [](const PatchValues* a, const PatchValues* b) {
    return std::pair(a->patch.columns.size(), a->patch.rows.size()) <
           std::pair(b->patch.columns.size(), b->patch.rows.size());
  });
  for (std::span<PatchValues* const> rest = patches; !rest.empty();) {
    const std::size_t size = std::min<std::size_t>(group_lanes, rest.size());
    visit(rest.first(size));
    rest = rest.subspan(size);
  }
}

}  // namespace merels::compact
