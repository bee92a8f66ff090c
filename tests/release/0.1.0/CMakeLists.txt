# A user's project. It builds each client against the installed headers, and against the released
# ones, which stands for a program that was compiled then and has not been rebuilt.
cmake_minimum_required(VERSION 3.21)
project(Clients LANGUAGES C CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
find_package(Merels 0.1 REQUIRED)

foreach(language c cpp)
  add_executable(${language}_rebuilt client.${language})
  target_link_libraries(${language}_rebuilt PRIVATE Merels::static)
  add_executable(${language}_released client.${language})
  target_include_directories(${language}_released BEFORE PRIVATE include)
  target_link_libraries(${language}_released PRIVATE Merels::shared)
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(merels REQUIRED IMPORTED_TARGET merels)
add_executable(scan ../scan.c)
target_link_libraries(scan PRIVATE PkgConfig::merels)
