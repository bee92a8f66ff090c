// Collects the row kernels of each instruction set, and chooses among the sets at run time. Highway
// includes this file once more for each set.
#include "db/verify/rows/row_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "db/verify/rows/row_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "db/verify/rows/row_kernels-inl.hpp"
#include "db/verify/rows/slot_kernels-inl.hpp"

namespace merels::verification::HWY_NAMESPACE {

template <int bits>
constexpr ScoreKernels number_kernels = {
    bits,         keep_higher<bits>, copy<bits>,  transpose<bits>,    merge<bits>,
    assign<bits>, expand<bits>,      tally<bits>, marks_nonzero<bits>};

constexpr ScoreKernels bit_kernels = {
    1, keep_higher_bits, copy<1>, transpose<1>, merge<1>, assign_bits, nullptr, nullptr, nullptr};

constexpr RowKernels kernels = {{bit_kernels, number_kernels<8>, number_kernels<16>},
                                count_in_rows};

}  // namespace merels::verification::HWY_NAMESPACE

#if HWY_ONCE
namespace merels::verification {

std::vector<const RowKernels*> available_row_kernels() {
  std::vector<const RowKernels*> list;
  // Highway's own test of the processor is in a library that takes 4 ms to load.
#if HWY_ARCH_X86
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    list.push_back(HWY_CHOOSE_AVX2(kernels));
  }
  if (__builtin_cpu_supports("ssse3")) list.push_back(HWY_CHOOSE_SSSE3(kernels));
#endif
  const RowKernels* const baseline = &HWY_STATIC_DISPATCH(kernels);  // NEON on 64-bit Arm
  std::erase(list, nullptr);
  std::erase(list, baseline);
  list.push_back(baseline);
  return list;
}

const RowKernels& row_kernels() {
  static const RowKernels& fastest = *available_row_kernels().front();
  return fastest;
}

}  // namespace merels::verification
#endif
