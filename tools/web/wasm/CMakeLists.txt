# Builds the lookup code as WebAssembly. This is a project of its own, which build.sh configures.
cmake_minimum_required(VERSION 3.21)
project(MerelsWasm LANGUAGES C CXX)

set(HEADERS "" CACHE PATH "A folder with the headers of fmt, nlohmann-json and xxHash")

include(../../cmake/pinned.cmake)
unpack_pinned(zstd LICENSE lib/*)

set(CMAKE_CXX_STANDARD 20)
# Every visitor downloads the module, so all but the decoder is optimised for size.
add_compile_options(-Oz -flto -fwasm-exceptions)

file(GLOB sources ${source}/lib/common/*.c ${source}/lib/decompress/*.c)
add_library(zstd STATIC ${sources})
target_include_directories(zstd SYSTEM PUBLIC ${source}/lib)
target_compile_definitions(zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
  ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
# The linker drops whatever the answers do not call.
set(folders system system/posix system/io/posix game game/* db/index db/table db/compact db/query
  study/play study/explain study/openings study/review tools/web/api)
list(TRANSFORM folders REPLACE ".+" "${root}/\\0/*.cpp")
file(GLOB sources CONFIGURE_DEPENDS ${folders})
# The rest of these files' folders is large, and needs further libraries.
set(files system/io/text_input.cpp tools/report/explanation_json.cpp
  tools/report/probe/analysis.cpp
  tools/report/probe/json.cpp tools/report/review/record_input.cpp
  tools/report/review/record_json.cpp tools/report/review/record_nmm_llm.cpp)
list(TRANSFORM files PREPEND ${root}/)
# Only the files of one folder are compiled together, since other folders may use the same names.
foreach(file IN LISTS sources files)
  cmake_path(GET file PARENT_PATH folder)
  string(MD5 group ${folder})
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
endforeach()
file(GLOB decoder_sources ${root}/db/compact/*.cpp)
set_source_files_properties(${decoder_sources} PROPERTIES COMPILE_OPTIONS -O2)

add_executable(merels lookup.cpp ${sources} ${files})
set_target_properties(merels PROPERTIES SUFFIX .mjs UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(merels PRIVATE ${root})
target_compile_options(merels PRIVATE -Wall -Wextra -Wshadow -Werror -idirafter ${HEADERS})
target_compile_definitions(merels PRIVATE FMT_HEADER_ONLY FMT_USE_LOCALE=0 XXH_INLINE_ALL)
target_link_libraries(merels PRIVATE zstd)

# Above -O1, Emscripten gives wasm-opt an option that conda-forge's version lacks, so we call it.
add_custom_command(TARGET merels POST_BUILD COMMAND wasm-opt -Oz --enable-exception-handling
  --enable-bulk-memory --enable-multivalue --enable-mutable-globals --enable-reference-types
  --enable-nontrapping-float-to-int --enable-sign-ext merels.wasm -o merels.wasm)
target_link_options(merels PRIVATE -O1 -flto -Wl,--lto-O2 -fwasm-exceptions --no-entry
  -sEXPORTED_FUNCTIONS=_lookup,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=addFunction,HEAPU8,HEAPU32,stringToNewUTF8,UTF8ToString
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=1MB -sFILESYSTEM=0
  -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary,locateFile)
