# Turns files into C++ string literals, so that the binary runs from anywhere. Included, this defines whorl_embed;
# run as a script, it writes one group's source file.

if(CMAKE_SCRIPT_MODE_FILE)
  string(REPLACE "|" ";" FILES "${FILES}")
  set(rows "")
  foreach(path IN LISTS FILES)
    cmake_path(IS_PREFIX ROOT "${path}" ours)
    if(ours)
      file(RELATIVE_PATH name "${ROOT}" "${path}")
    else()
      cmake_path(GET path STEM name)
      set(name "${GROUP}/${name}")
    endif()
    file(SIZE "${path}" size)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"core/resources.h\"\nnamespace whorl {\n"
       "std::vector<Resource> embedded_${GROUP}() {\n  return {\n${rows}  };\n}\n}\n")
  return()
endif()

# whorl_embed(TARGET GROUP FILE...) adds the function embedded_GROUP() to TARGET.
function(whorl_embed target group)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${group}.cpp)
  string(REPLACE ";" "|" files "${ARGN}")
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DGROUP=${group} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}" -P
            ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${group}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
