# What goes into the Python wheel, beside the module's own files, which pyproject.toml names.

# A wheel cannot hold a link, so the library itself has the name that the module looks for.
set_target_properties(merels_shared PROPERTIES SUFFIX "")
set_property(TARGET merels_shared PROPERTY VERSION)
set_property(TARGET merels_shared PROPERTY SOVERSION)
# A library that was found outside the system's folders must be found there again.
set_target_properties(merels_shared merels PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS merels_shared LIBRARY DESTINATION merels)
install(FILES tools/api/include/merels.h tools/api/include/merels_arrays.h
  tools/api/include/merels_study.h DESTINATION merels)
install(TARGETS merels DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(PROGRAMS ${PROJECT_BINARY_DIR}/merels-engine DESTINATION ${SKBUILD_SCRIPTS_DIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/licences/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses OPTIONAL)
