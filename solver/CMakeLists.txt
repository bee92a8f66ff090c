add_folder_library(merels_solver SUBFOLDERS tasks planes simd moves retrograde tables reachable
  schedule)
target_link_libraries(merels_solver PUBLIC merels_db merels_machine PRIVATE merels_highway)

# The instruction sets that kernels.cpp offers. SVE's vectors cannot go into arrays.
target_compile_definitions(merels_solver PRIVATE HWY_WANT_AVX3_DL
  "HWY_DISABLED_TARGETS=~(HWY_AVX3_DL|HWY_AVX3|HWY_AVX2|HWY_SSSE3|HWY_NEON|HWY_EMU128|HWY_SCALAR|HWY_BASELINE_TARGETS)")

# Highway includes this file once more for each instruction set.
set_source_files_properties(simd/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Always in few units, which lets the compiler inline across these small files.
set_target_properties(merels_solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 15)

# Only tests and benchmarks use the reference solver.
add_library(merels_reference STATIC EXCLUDE_FROM_ALL
  ../tests/solver/reference/reference.cpp ../tests/solver/reference/reference_index.cpp
  ../tests/solver/reference/reference_search.cpp)
target_link_libraries(merels_reference PUBLIC merels_game)

# What tests/solver/thread_sanitizer.sh runs.
add_executable(threaded_solves EXCLUDE_FROM_ALL ../tests/solver/threads/threaded_solves.cpp)
target_link_libraries(threaded_solves PRIVATE merels_solver)
set_target_properties(threaded_solves PROPERTIES UNITY_BUILD OFF)
