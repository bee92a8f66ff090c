# Makes the current folder the static library NAME. Its sources are the folder's own, those in its
# posix/ or windows/, and those in the SUBFOLDERS, which have no CMakeLists.txt of their own.
function(add_folder_library name)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "" SUBFOLDERS)
  if(WIN32)
    set(patterns ${CMAKE_CURRENT_SOURCE_DIR} windows ${folder_SUBFOLDERS})
  else()
    set(patterns ${CMAKE_CURRENT_SOURCE_DIR} posix ${folder_SUBFOLDERS})
  endif()
  list(TRANSFORM patterns APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})

  # The macros of <windows.h> must not reach other files.
  file(GLOB windows_sources windows/*.cpp)
  set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
