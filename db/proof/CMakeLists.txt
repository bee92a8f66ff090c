file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(merels_proof STATIC ${sources})
target_link_libraries(merels_proof PUBLIC merels_bulk PRIVATE merels_zstd)
