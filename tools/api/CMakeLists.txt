# libmerels holds the `parts` below, and exports only the functions of this folder.
add_folder_library(merels_api)
target_include_directories(merels_api PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_definitions(merels_api PRIVATE MERELS_EXPORTS MERELS_VERSION="${PROJECT_VERSION}")
target_link_libraries(merels_api PUBLIC merels_study)

set(parts merels_api merels_study merels_db merels_game merels_system)
set_target_properties(${parts} PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

# A library that was built from its sources is not installed, so libmerels must hold its code.
set(system_libraries "")
foreach(library zstd xxhash)
  if(TARGET merels_${library}_code)
    list(APPEND objects $<TARGET_OBJECTS:merels_${library}_code>)
  else()
    list(APPEND system_libraries ${library})
  endif()
endforeach()
if(Iconv_LIBRARIES)
  list(APPEND system_libraries iconv)
endif()

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(merels_${kind} ${type} ${objects})
  add_library(Merels::${kind} ALIAS merels_${kind})
  set_target_properties(merels_${kind} PROPERTIES
    OUTPUT_NAME merels EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
  target_include_directories(merels_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(merels_${kind} PRIVATE
    $<BUILD_INTERFACE:merels_zstd> $<BUILD_INTERFACE:merels_xxhash>
    $<BUILD_INTERFACE:${Iconv_LIBRARIES}> $<BUILD_INTERFACE:Threads::Threads>)
endforeach()

# A C program that links the static library needs the C++ runtime too.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
if(CMAKE_THREAD_LIBS_INIT)  # Before glibc 2.34, threads are not part of the C library.
  list(APPEND runtime pthread)
endif()
foreach(library IN LISTS runtime)
  target_link_libraries(merels_static INTERFACE $<INSTALL_INTERFACE:${library}>)
endforeach()
set_target_properties(merels_static PROPERTIES
  MERELS_RUNTIME "${runtime}" MERELS_SYSTEM_LIBRARIES "${system_libraries}")

function(export_only_the_api library)
  # The soname changes only if programs that were linked before would stop working.
  set_target_properties(${library} PROPERTIES
    SOVERSION 1 VERSION 1.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(APPLE)
    target_link_options(${library} PRIVATE "LINKER:-exported_symbol,_merels_*")
  elseif(WIN32)
    set_target_properties(${library} PROPERTIES PREFIX "")
  else()
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    target_link_options(${library} PRIVATE LINKER:--version-script=${exports})
    set_target_properties(${library} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()
export_only_the_api(merels_shared)
