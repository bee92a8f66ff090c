# Another project's view of libmerels. check.sh copies it out of the checkout and builds it.
cmake_minimum_required(VERSION 3.21)
project(Consumer LANGUAGES C)

if(MERELS_GIT_URL)
  enable_language(CXX)
  include(FetchContent)
  FetchContent_Declare(Merels GIT_REPOSITORY ${MERELS_GIT_URL} GIT_TAG ${MERELS_GIT_TAG})
  FetchContent_MakeAvailable(Merels)

  find_package(Threads REQUIRED)
  add_executable(threads threads.cpp)
  set_target_properties(threads PROPERTIES CXX_STANDARD 17)
  target_link_libraries(threads PRIVATE Merels::static Threads::Threads)
else()
  find_package(Merels 0.1 REQUIRED)
endif()

foreach(kind shared static)
  add_executable(example_${kind} example.c)
  set_target_properties(example_${kind} PROPERTIES C_STANDARD 99)
  target_link_libraries(example_${kind} PRIVATE Merels::${kind})
endforeach()
