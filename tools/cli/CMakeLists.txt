file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(merels ${sources})
target_compile_definitions(merels PRIVATE MERELS_VERSION="${PROJECT_VERSION}")
target_link_libraries(merels PRIVATE
  merels_solver merels_pack merels_verify merels_certificate merels_engine merels_web merels_cli11)

if(WIN32)
  enable_language(RC)
  target_sources(merels PRIVATE windows/merels.rc)
endif()

# Every command includes CLI11, which takes longer to compile than all of them, so do it once.
set_target_properties(merels PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The commands take long to optimise, and leave all their work to the libraries.
target_compile_options(merels PRIVATE $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<CONFIG:Debug>>>:-O1>)

# Under this name the program is `merels engine`. It is a copy, since a file dialog may follow a link.
set(engine_copy ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/merels-engine${CMAKE_EXECUTABLE_SUFFIX})
add_custom_command(TARGET merels POST_BUILD BYPRODUCTS ${engine_copy} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:merels> ${engine_copy})

# Each library that is loaded delays every command: Debian's libhwy by 4 ms, and the C++ library,
# which a shared libfmt would need too, by 2 ms. On x86 nothing in libhwy is called, but only some
# compilers tell the linker to leave such libraries out.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(merels PRIVATE LINKER:--as-needed)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" MERELS_HAVE_STATIC_RUNTIME)
  if(MERELS_HAVE_STATIC_RUNTIME AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_link_options(merels PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
