# Finds or builds the libraries that Merels uses. Each becomes the target merels_NAME.
set(MERELS_DEPENDENCIES system CACHE STRING "Which libraries to build from pinned sources")
set_property(CACHE MERELS_DEPENDENCIES PROPERTY STRINGS system missing pinned)
if(NOT MERELS_DEPENDENCIES MATCHES "^(system|missing|pinned)$")
  message(FATAL_ERROR "MERELS_DEPENDENCIES takes system, missing or pinned.")
endif()
include(${CMAKE_CURRENT_LIST_DIR}/pinned.cmake)

if(NOT MERELS_DEPENDENCIES STREQUAL pinned)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(zstd IMPORTED_TARGET libzstd)
    pkg_check_modules(xxhash IMPORTED_TARGET libxxhash)
    if(NOT MERELS_LOOKUP_ONLY)
      pkg_check_modules(utf8proc IMPORTED_TARGET libutf8proc)
    endif()
  endif()
  if(NOT MERELS_LOOKUP_ONLY)
    find_package(hwy 1.0.3 QUIET)
    find_package(fmt QUIET)
    find_package(nlohmann_json QUIET)
    find_package(CLI11 2.1 QUIET)
    find_path(BOOST_INCLUDE_DIR boost/beast/http.hpp)  # only headers are needed
    if(BOOST_INCLUDE_DIR)
      add_library(boost_headers INTERFACE IMPORTED)
      target_include_directories(boost_headers INTERFACE ${BOOST_INCLUDE_DIR})
    endif()
  endif()
endif()

# Makes merels_NAME. It stands for the system's target `found` if that exists, and otherwise for the
# pinned sources: the folders of HEADERS, and the files to COMPILE, which become merels_NAME_code.
function(use_library name found)
  cmake_parse_arguments(PARSE_ARGV 2 pinned "" "LICENCE" "UNPACK;HEADERS;COMPILE;DEFINE")
  add_library(merels_${name} INTERFACE)
  if(TARGET ${found} AND NOT MERELS_DEPENDENCIES STREQUAL pinned)
    target_link_libraries(merels_${name} INTERFACE ${found})
    return()
  elseif(MERELS_DEPENDENCIES STREQUAL system)
    message(FATAL_ERROR "The library ${name} was not found. Install it as docs/install.md says, or "
      "add -DMERELS_DEPENDENCIES=missing to have it built from its sources.")
  endif()
  unpack_pinned(${name} ${pinned_LICENCE} ${pinned_UNPACK})
  set(headers ${source})
  if(pinned_HEADERS)
    list(TRANSFORM pinned_HEADERS PREPEND ${source}/)
    file(GLOB headers LIST_DIRECTORIES ON ${pinned_HEADERS})
  endif()
  target_include_directories(merels_${name} SYSTEM INTERFACE ${headers})
  target_compile_definitions(merels_${name} INTERFACE ${pinned_DEFINE})
  if(pinned_COMPILE)
    list(TRANSFORM pinned_COMPILE PREPEND ${source}/)
    file(GLOB files ${pinned_COMPILE})
    add_library(merels_${name}_code STATIC ${files})
    target_include_directories(merels_${name}_code PRIVATE ${headers})
    target_compile_definitions(merels_${name}_code PRIVATE ${pinned_DEFINE})
    set_target_properties(merels_${name}_code PROPERTIES
      COMPILE_OPTIONS -w POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_link_libraries(merels_${name} INTERFACE merels_${name}_code)
  endif()
endfunction()

if(NOT MERELS_DEPENDENCIES STREQUAL system)
  enable_language(C)
endif()
use_library(zstd PkgConfig::zstd LICENCE LICENSE UNPACK lib/* HEADERS lib
  COMPILE lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM)
use_library(xxhash PkgConfig::xxhash LICENCE LICENSE UNPACK xxhash.? COMPILE xxhash.c)
if(MERELS_LOOKUP_ONLY)
  return()
endif()

# On 64-bit Arm, Highway's choice of instruction set asks for the size of the vectors.
set(highway_sources hwy/targets.cc)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND highway_sources hwy/per_target.cc)
endif()
use_library(highway hwy::hwy LICENCE LICENSE UNPACK hwy/*
  COMPILE ${highway_sources} DEFINE HWY_STATIC_DEFINE)
# This version of fmt checks its formats at compile time in a way that Clang 20 refuses.
use_library(fmt fmt::fmt-header-only LICENCE LICENSE.rst UNPACK include/* HEADERS include
  DEFINE FMT_HEADER_ONLY $<$<NOT:$<CXX_COMPILER_ID:GNU>>:FMT_CONSTEVAL=>)
use_library(json nlohmann_json::nlohmann_json LICENCE LICENSE.MIT UNPACK include/* HEADERS include)
use_library(cli11 CLI11::CLI11 LICENCE LICENSE UNPACK include/* HEADERS include)
use_library(utf8proc PkgConfig::utf8proc LICENCE LICENSE.md UNPACK utf8proc.? utf8proc_data.c
  COMPILE utf8proc.c DEFINE UTF8PROC_STATIC)
use_library(boost boost_headers LICENCE LICENSE_1_0.txt UNPACK libs/*/include/*
  HEADERS libs/*/include libs/numeric/*/include)

# OpenMP's runtime comes with the compiler. CMake would choose the shared one.
if(MERELS_STATIC_RUNTIME)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libgomp.a
    OUTPUT_VARIABLE libgomp OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(OpenMP_gomp_LIBRARY ${libgomp} CACHE FILEPATH "GCC's OpenMP runtime")
endif()
# Apple's compiler has none, and Homebrew keeps its own where CMake does not look.
if(APPLE)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH
    $ENV{HOMEBREW_PREFIX}/opt/libomp /opt/homebrew/opt/libomp /usr/local/opt/libomp)
endif()
find_package(OpenMP COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  message(FATAL_ERROR "OpenMP was not found. GCC has it built in. On macOS, run `brew install libomp`. "
    "For Clang on Debian, install libomp-dev.")
endif()
