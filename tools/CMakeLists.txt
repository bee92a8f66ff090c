find_package(CLI11 2.1 REQUIRED)
find_package(Iconv REQUIRED)

add_subdirectory(web)

file(GLOB sources CONFIGURE_DEPENDS
  io/*.cpp analysis/*.cpp engine/*.cpp web/api.cpp web/parameters.cpp cli/*.cpp)
add_executable(merels ${sources})
target_compile_definitions(merels PRIVATE MERELS_VERSION="${PROJECT_VERSION}")
target_link_libraries(merels PRIVATE
  merels_solver merels_verify merels_proof merels_web
  CLI11::CLI11 fmt::fmt Iconv::Iconv nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
set_target_properties(merels PROPERTIES UNITY_BUILD_BATCH_SIZE 12)

# Under this name the program is `merels engine`. It is a copy, since a file dialog may follow a link.
set(engine_copy ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/merels-engine${CMAKE_EXECUTABLE_SUFFIX})
add_custom_command(TARGET merels POST_BUILD BYPRODUCTS ${engine_copy} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:merels> ${engine_copy})

# The argument parser takes long to optimise, and runs once.
set_source_files_properties(cli/parser.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)

# Each library that is loaded delays every command, and Debian's libhwy by 4 ms. On x86 nothing in it
# is called, but only some compilers tell the linker to leave such libraries out.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(merels PRIVATE LINKER:--as-needed)
endif()
