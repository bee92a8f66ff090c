file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(merels_game STATIC ${sources})
target_include_directories(merels_game PUBLIC ${PROJECT_SOURCE_DIR})
