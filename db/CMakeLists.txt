file(GLOB sources CONFIGURE_DEPENDS *.cpp compact/*.cpp)
add_library(merels_db STATIC ${sources})
target_link_libraries(merels_db PUBLIC merels_game PRIVATE PkgConfig::zstd PkgConfig::xxhash)

# This needs OpenMP, so it is no part of libmerels, which takes only the objects of merels_db.
if(NOT MERELS_LOOKUP_ONLY)
  add_library(merels_system STATIC system/limits.cpp system/threads.cpp)
  target_link_libraries(merels_system PRIVATE merels_game OpenMP::OpenMP_CXX)
  target_link_libraries(merels_db INTERFACE merels_system)
endif()
