# The known digests are built in, so that the program needs no data folder.
set(checksums_path ${PROJECT_SOURCE_DIR}/data/checksums.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${checksums_path})
file(READ ${checksums_path} checksums)
configure_file(checksums.hpp.in generated/verify/checksums.hpp @ONLY)

# Never link the solver here: the check is worth something because it shares no code with it.
add_library(merels_verify STATIC
  census.cpp
  compact_check.cpp
  digest.cpp
  full_check.cpp
  inventory.cpp
  move_check.cpp
  record.cpp
  scan.cpp
  steps.cpp
  values.cpp
  verify.cpp)
target_include_directories(merels_verify PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(merels_verify PRIVATE MERELS_VERSION="${PROJECT_VERSION}")
target_link_libraries(merels_verify PUBLIC merels_db OpenMP::OpenMP_CXX PRIVATE PkgConfig::xxhash)
