// Lets plain loops use the instructions that this processor has, although the program is compiled
// for any x86-64. Those are wider vectors, and single instructions that count and shift bits.
#pragma once

namespace merels {

#if defined(__x86_64__)

// `flatten` inlines all that this function calls, so that code is compiled again for AVX2.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto compiled_for_avx2(const Work& work) {
  return work();
}

// Returns work(). Only the code that the calling file can see becomes quicker. All of that is
// copied, so large functions that run rarely should be `noinline`.
template <class Work>
auto with_fast_instructions(const Work& work) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    return compiled_for_avx2(work);
  }
  return work();
}

#else

template <class Work>
auto with_fast_instructions(const Work& work) {
  return work();
}

#endif

}  // namespace merels
