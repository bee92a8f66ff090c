find_package(benchmark REQUIRED)

add_library(bench_support INTERFACE)
target_link_libraries(bench_support INTERFACE merels_study merels_machine merels_fmt)

add_executable(merels_bench kernels.cpp main.cpp whole_solve.cpp)
target_link_libraries(merels_bench PRIVATE
  bench_support merels_solver merels_reference benchmark::benchmark)

# Each NAME_bench.cpp is a program of its own, bench_NAME.
add_custom_target(benchmarks DEPENDS merels_bench)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.*)_bench.cpp" "bench_\\1" program ${source})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE bench_support merels_zstd)
  add_dependencies(benchmarks ${program})
endforeach()
