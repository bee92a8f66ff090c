find_package(Threads REQUIRED)

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page
    -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page}
  VERBATIM)

add_folder_library(merels_web SUBFOLDERS api)
target_sources(merels_web PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(merels_web
  PUBLIC merels_report
  PRIVATE merels_boost Threads::Threads "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")

# Boost's templates take long to optimise, and a request spends its time elsewhere.
target_compile_options(merels_web PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
