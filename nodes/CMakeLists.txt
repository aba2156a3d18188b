# kerf_add_nodes(NAME LIBRARIES... [EXCEPT SUB_FOLDERS...])
#
# A folder's algorithms become the static library kerf_NAME, which tests and higher plugins link.
# Its nodes.cpp becomes the object kerf_NAME_nodes, and with the algorithms the plugin NAME.so.
function(kerf_add_nodes name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  file(GLOB_RECURSE algorithms CONFIGURE_DEPENDS *.cpp)
  foreach(apart nodes.cpp ${arg_EXCEPT})
    list(FILTER algorithms EXCLUDE REGEX "/${name}/${apart}(/[^/]*)?$")
  endforeach()
  add_library(kerf_${name} STATIC ${algorithms})
  kerf_unite(kerf_${name})
  target_include_directories(kerf_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(kerf_${name} PUBLIC kerf::sdk ${arg_UNPARSED_ARGUMENTS})

  add_library(kerf_${name}_nodes OBJECT nodes.cpp)
  target_link_libraries(kerf_${name}_nodes PUBLIC kerf_${name})
  target_compile_definitions(kerf_${name}_nodes PRIVATE KERF_VERSION="${PROJECT_VERSION}")

  kerf_add_plugin(kerf_${name}_plugin)
  target_link_libraries(kerf_${name}_plugin PRIVATE kerf_${name}_nodes)
  set_target_properties(kerf_${name}_plugin PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${KERF_PLUGIN_DIR})
  add_dependencies(kerf_plugins kerf_${name}_plugin)
  install(TARGETS kerf_${name}_plugin LIBRARY DESTINATION ${KERF_PLUGIN_DIR})
endfunction()

# kerf_add_module(PLUGIN FOLDER LIBRARIES...)
#
# FOLDER becomes a module, which the plugin loads when it first needs it. See basic/modules.h.
function(kerf_add_module plugin name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(kerf_${name} MODULE ${sources})
  kerf_unite(kerf_${name})
  target_include_directories(kerf_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(kerf_${name} PRIVATE kerf::sdk ${ARGN})
  set_target_properties(kerf_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${KERF_PLUGIN_DIR}/modules)
  target_link_libraries(kerf_${plugin} PUBLIC ${CMAKE_DL_LIBS})
  add_dependencies(kerf_${plugin} kerf_${name})
  install(TARGETS kerf_${name} LIBRARY DESTINATION ${KERF_PLUGIN_DIR}/modules)
endfunction()

add_custom_target(kerf_plugins ALL)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
if(KERF_KERNELS_ONLY)
  list(FILTER folders EXCLUDE REGEX "/nodes/(basic|compose|io)/CMakeLists.txt$")
endif()
foreach(folder ${folders})
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
