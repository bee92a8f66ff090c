file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(merels_play STATIC ${sources})
target_link_libraries(merels_play PUBLIC merels_prober PRIVATE fmt::fmt)
