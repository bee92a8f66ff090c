# The known digests are built in, so that the program needs no data folder.
set(checksums_path ${PROJECT_SOURCE_DIR}/data/checksums.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${checksums_path})
file(READ ${checksums_path} checksums)
configure_file(checksums.hpp.in generated/db/verify/checksums.hpp @ONLY)

# Never link the solver here. A bug in move code that both shared would pass its own check.
add_folder_library(merels_verify SUBFOLDERS rows)
target_include_directories(merels_verify PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(merels_verify PRIVATE MERELS_VERSION="${PROJECT_VERSION}")
target_link_libraries(merels_verify PUBLIC merels_db merels_machine
  PRIVATE merels_xxhash merels_highway)

# Highway includes this file once more for each instruction set. Where it has none, the kernels need
# its emulated vectors. Highway avoids those under GCC 12 for a fault in a multiplication, which the
# kernels do not use; the tests run every set.
set_source_files_properties(rows/row_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS
  "HWY_BROKEN_EMU128=0;HWY_DISABLED_TARGETS=~(HWY_AVX2|HWY_SSSE3|HWY_EMU128|HWY_BASELINE_TARGETS)")
