find_package(Threads REQUIRED)

file(GLOB_RECURSE page CONFIGURE_DEPENDS page/*.css page/*.html page/*.js page/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/page
    -DOUTPUT=${embedded} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page}
  VERBATIM)

add_library(merels_web STATIC
  connection.cpp
  page_routes.cpp
  route.cpp
  router.cpp
  server.cpp
  ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(merels_web
  PUBLIC merels_db
  PRIVATE merels_boost merels_json Threads::Threads "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock>")

# Boost's templates take long to optimise, and a request spends its time elsewhere.
target_compile_options(merels_web PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
