if(WIN32)
  set(platform system/windows)
else()
  set(platform system/posix)
endif()

file(GLOB lookup_sources CONFIGURE_DEPENDS index/*.cpp system/*.cpp ${platform}/*.cpp table/*.cpp
  compact/*.cpp query/*.cpp query/*/*.cpp play/*.cpp review/*.cpp puzzles/*.cpp)

# libmerels starts no threads and has no terminal, so it leaves these out.
file(GLOB bulk_sources CONFIGURE_DEPENDS ${platform}/*.cpp
  system/limits.cpp system/loop.cpp system/pages.cpp system/threads.cpp compact/writer/*.cpp)
list(FILTER bulk_sources EXCLUDE REGEX "/file.cpp$")
list(REMOVE_ITEM lookup_sources ${bulk_sources})

# The macros of <windows.h> must not reach other files.
file(GLOB windows_sources system/windows/*.cpp)
set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(merels_db STATIC ${lookup_sources})
target_link_libraries(merels_db PUBLIC merels_game PRIVATE merels_zstd merels_xxhash)
add_subdirectory(api)

if(NOT MERELS_LOOKUP_ONLY)
  add_library(merels_bulk STATIC ${bulk_sources})
  target_link_libraries(merels_bulk
    PUBLIC merels_db OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS} PRIVATE merels_fmt)
  if(WIN32)
    target_link_libraries(merels_bulk PRIVATE merels_boost)
  else()
    find_package(Iconv REQUIRED)
    target_link_libraries(merels_bulk PRIVATE Iconv::Iconv)
  endif()
  add_subdirectory(verify)
  add_subdirectory(proof)
endif()
