file(GLOB lookup_sources CONFIGURE_DEPENDS
  index/*.cpp system/*.cpp system/posix/*.cpp table/*.cpp compact/*.cpp query/*.cpp query/*/*.cpp play/*.cpp review/*.cpp
  puzzles/*.cpp)

# These need threads. libmerels starts none, so it leaves them out.
file(GLOB bulk_sources CONFIGURE_DEPENDS
  system/posix/limits.cpp system/loop.cpp system/posix/mapping.cpp system/threads.cpp compact/writer/*.cpp)
list(REMOVE_ITEM lookup_sources ${bulk_sources})

add_library(merels_db STATIC ${lookup_sources})
target_link_libraries(merels_db PUBLIC merels_game PRIVATE PkgConfig::zstd PkgConfig::xxhash)
add_subdirectory(api)

if(NOT MERELS_LOOKUP_ONLY)
  add_library(merels_bulk STATIC ${bulk_sources})
  target_link_libraries(merels_bulk PUBLIC merels_db OpenMP::OpenMP_CXX PRIVATE fmt::fmt-header-only)
  add_subdirectory(verify)
  add_subdirectory(proof)
endif()
