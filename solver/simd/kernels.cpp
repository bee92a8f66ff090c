// Collects the kernels of each instruction set, and chooses among the sets at run time. Highway
// includes this file once more for each set.
#include "solver/simd/kernels.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstring>

#include "system/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/simd/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h has to come first.
#include <hwy/highway.h>

#include "solver/simd/byte_cells-inl.hpp"
#include "solver/simd/byte_pull-inl.hpp"
#include "solver/simd/cells-inl.hpp"
#include "solver/simd/pull-inl.hpp"
#include "solver/simd/transpose-inl.hpp"

namespace merels::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3_DL
constexpr const char* name = "gfni";
#elif HWY_TARGET == HWY_AVX3
constexpr const char* name = "avx512";
#elif HWY_TARGET == HWY_AVX2
constexpr const char* name = "avx2";
#elif HWY_TARGET == HWY_SSSE3
constexpr const char* name = "ssse3";
#elif HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
constexpr const char* name = "scalar";
#elif HWY_ARCH_ARM
constexpr const char* name = "neon";
#else  // what the compiler may assume: SSE2, on x86-64 with a newer Highway
constexpr const char* name = "baseline";
#endif

constexpr Kernels kernels = {
    name,
    {pull_bits, transpose, combine, untile_bits, retile_bits, count_bits, mask_and_count,
     extract_bits, toggle_bits, toggle_tiles, list_tiles, suppress_zeros_in_vectors},
    {pull_bytes, untile_bytes, retile_bytes, masked_store, store_in_tiles, bytes_of_bits,
     bits_of_unwinnable, find_due_cells, select, compress, expand}};

}  // namespace merels::HWY_NAMESPACE

#if HWY_ONCE
namespace merels {
namespace {

// Debian's libhwy measures its timer for 4 ms when it is loaded, which every `merels probe` would
// pay. Nothing else needs that library, so on x86 the compiler's own test takes its place.
std::int64_t supported_targets() {
#if HWY_ARCH_X86
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd");
  const bool gfni = avx512 && __builtin_cpu_supports("gfni") &&
                    __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                    __builtin_cpu_supports("avx512bitalg") &&
                    __builtin_cpu_supports("avx512vpopcntdq");
  return (ssse3 ? HWY_SSSE3 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0) |
         (gfni ? HWY_AVX3_DL : 0);
#else
  return hwy::SupportedTargets();
#endif
}

}  // namespace

std::vector<const Kernels*> available_kernels() {
  std::vector<const Kernels*> list;
  const auto add = [&](std::int64_t target, const Kernels* kernels) {
    if (kernels != nullptr && (supported_targets() & target) != 0) list.push_back(kernels);
  };
  add(HWY_AVX3_DL, HWY_CHOOSE_AVX3_DL(kernels));
  add(HWY_AVX3, HWY_CHOOSE_AVX3(kernels));
  add(HWY_AVX2, HWY_CHOOSE_AVX2(kernels));
  add(HWY_SSSE3, HWY_CHOOSE_SSSE3(kernels));
  add(HWY_NEON, HWY_CHOOSE_NEON(kernels));
  const Kernels* const fallback = HWY_CHOOSE_FALLBACK(kernels);
  if (std::find(list.begin(), list.end(), fallback) == list.end()) list.push_back(fallback);
  return list;
}

const Kernels& choose_kernels(std::string_view name) {
  std::string wanted;
  for (const unsigned char c : name) {
    if (c != '-') wanted += static_cast<char>(std::tolower(c));
  }
  std::string names;
  for (const Kernels* kernels : available_kernels()) {
    if (wanted.empty() || wanted == kernels->name) return *kernels;
    names += (names.empty() ? "" : ", ") + std::string(kernels->name);
  }
  throw Error(Fault::bad_input, "the instruction set '" + std::string(name) +
                                    "' is not available; this machine has " + names);
}

}  // namespace merels
#endif
