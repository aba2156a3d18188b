# Copies the shipped pipelines and the plugin template to where the program looks for them.

set(copies)
function(kerf_copy_data from to)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${from} ${PROJECT_SOURCE_DIR}/${from}/*)
  foreach(file ${files})
    set(copy ${PROJECT_BINARY_DIR}/${KERF_DATA_DIR}/${to}/${file})
    add_custom_command(OUTPUT ${copy} DEPENDS ${PROJECT_SOURCE_DIR}/${from}/${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${from}/${file} ${copy})
    list(APPEND copies ${copy})
  endforeach()
  set(copies ${copies} PARENT_SCOPE)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/${from}/ DESTINATION ${KERF_DATA_DIR}/${to})
endfunction()

kerf_copy_data(pipelines pipelines)
kerf_copy_data(runner/editor/page editor)
kerf_copy_data(sdk/template template)
add_custom_target(kerf_data ALL DEPENDS ${copies})
