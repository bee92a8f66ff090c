# What every part needs on Windows, where the compiler is MinGW's GCC.
add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX _FILE_OFFSET_BITS=64)

# GCC does not align the stack for AVX on Windows, so no vector move may rely on that.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)

# GCC relies on the registers that its own copy of an inline function leaves alone, though the
# linker may keep another file's copy.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-ipa-ra>)

# Every thread gets a stack of 8 MiB, as on Linux.
add_link_options(LINKER:--stack,8388608 $<$<BOOL:${MERELS_STATIC_RUNTIME}>:-static>)

# GCC 12.2 and some earlier versions read a path's bytes as Latin-1, but write them as UTF-8 (GCC's
# bug 95048). A copy of the header that reads UTF-8, as later versions do, is found before theirs.
find_file(MERELS_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  NO_DEFAULT_PATH REQUIRED)
file(READ ${MERELS_PATH_HEADER} header)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
  "_UCvt : std::codecvt_utf8_utf16<wchar_t>" header "${header}")
file(CONFIGURE OUTPUT corrected/bits/fs_path.h CONTENT "@header@" @ONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/corrected)
