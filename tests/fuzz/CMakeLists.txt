# Each NAME_fuzz.cpp is the libFuzzer program fuzz_NAME, which run.sh builds and runs.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.*)_fuzz.cpp" "fuzz_\\1" program ${source})
  add_executable(${program} ${source})
  target_link_options(${program} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${program} PRIVATE merels_study)
endforeach()
