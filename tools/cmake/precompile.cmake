# Catch2's header takes longer to parse than most tests, so do it once. This is off by default
# because clang-tidy cannot read GCC's precompiled headers, and ccache needs settings for them.
if(MERELS_TESTS)
  target_precompile_headers(test_support PRIVATE <filesystem> <map> tests/support/catch.hpp)
  get_directory_property(test_folders DIRECTORY tests TESTS)
  foreach(folder IN LISTS test_folders)
    target_precompile_headers(test_${folder} REUSE_FROM test_support)
  endforeach()
endif()
