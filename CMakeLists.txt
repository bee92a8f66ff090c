cmake_minimum_required(VERSION 3.21)
project(Merels VERSION 0.2.0 LANGUAGES CXX
  DESCRIPTION "Solver and endgame database for Nine Men's Morris")

if(MSVC)
  message(FATAL_ERROR "On Windows, Merels needs MinGW's GCC. See docs/windows.md.")
endif()

string(COMPARE NOTEQUAL ${PROJECT_IS_TOP_LEVEL} ON within_another_project)
option(MERELS_LOOKUP_ONLY "Build only libmerels (needs only zstd and xxHash)"
  ${within_another_project})
option(MERELS_TESTS "Build the tests (needs Catch2)" OFF)
option(MERELS_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(MERELS_FUZZ "Build for the fuzzers alone (needs Clang; checksums are not checked)" OFF)
option(MERELS_PRECOMPILE "Precompile the tests' headers, for a quicker first build" OFF)
option(MERELS_STATIC_RUNTIME "Link GCC's C++ and OpenMP libraries statically" ${WIN32})
option(MERELS_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)  # if CMAKE_UNITY_BUILD is on, as it is in the scripts
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${MERELS_WERROR}>:-Werror>)
# A seed must give the same result on every machine, and a fused multiply-add rounds differently.
add_compile_options(-ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # a false alarm on "text" + std::string in GCC 12
  if(MERELS_PRECOMPILE)  # and more of that kind, once <string> is precompiled
    add_compile_options(-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  endif()
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
  add_compile_options(-Wno-array-bounds)  # a false alarm on adding to a vector of one string
endif()

if(MERELS_FUZZ)
  add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION _GLIBCXX_ASSERTIONS)
  add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

if(WIN32)
  include(tools/cmake/windows.cmake)
elseif(MERELS_STATIC_RUNTIME)
  add_link_options(-static-libstdc++ -static-libgcc)
endif()
include(tools/cmake/dependencies.cmake)
find_package(Threads REQUIRED)
if(NOT WIN32)
  find_package(Iconv REQUIRED)  # part of glibc, but a library of its own on macOS and in conda
endif()
include(tools/cmake/folders.cmake)

# These folders are libmerels.
foreach(folder system game db study tools/api)
  add_subdirectory(${folder})
endforeach()
if(MERELS_FUZZ)
  add_subdirectory(tests/fuzz)
endif()

if(NOT MERELS_LOOKUP_ONLY)
  foreach(folder system/machine system/io db/pack db/verify solver study/season study/certificate
      tools/api/solve tools/report tools/engine tools/web tools/cli)
    add_subdirectory(${folder})
  endforeach()
  if(MERELS_BENCHMARKS)
    add_subdirectory(tools/bench)
  endif()
  if(MERELS_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(MERELS_PRECOMPILE)
    include(tools/cmake/precompile.cmake)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL AND SKBUILD)
  include(tools/cmake/wheel.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/install.cmake)
  if(NOT WIN32)
    add_subdirectory(tools/api/python python)
  endif()
endif()
