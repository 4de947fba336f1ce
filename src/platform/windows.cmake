# What makes the target whorl a Windows program, and whorl.com.
target_link_libraries(whorl_platform PUBLIC shell32 ole32 uuid)
target_compile_definitions(whorl_platform PRIVATE WIN32_LEAN_AND_MEAN)
# As much stack as on Linux.
target_link_options(whorl_platform INTERFACE LINKER:--stack,8388608)

# std::codecvt<wchar_t, char, mbstate_t>::do_in; windows_text.cpp says why.
set(converter _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
target_compile_definitions(whorl_platform PRIVATE WHORL_PATH_CONVERTER="__wrap_${converter}")
target_link_options(whorl_platform INTERFACE LINKER:--wrap=${converter} LINKER:--undefined=__wrap_${converter})

set(icon_sizes 16 24 32 48 64 256)
set(icon_commands "")
foreach(size IN LISTS icon_sizes)
  list(APPEND icon_commands COMMAND rsvg-convert -w ${size} -h ${size} -o icon-${size}.png
       ${PROJECT_SOURCE_DIR}/assets/desktop/whorl.svg)
endforeach()
list(TRANSFORM icon_sizes REPLACE "^(.+)$" "icon-\\1.png" OUTPUT_VARIABLE icons)
list(TRANSFORM icons PREPEND --raw= AT -1)
add_custom_command(OUTPUT whorl.ico ${icon_commands} COMMAND icotool --create -o whorl.ico ${icons}
                   DEPENDS ${PROJECT_SOURCE_DIR}/assets/desktop/whorl.svg VERBATIM)
configure_file(${PROJECT_SOURCE_DIR}/assets/windows/whorl.rc.in whorl.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/whorl.rc PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/whorl.ico;${PROJECT_SOURCE_DIR}/assets/windows/whorl.manifest")
add_library(whorl_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/whorl.rc)
target_link_libraries(whorl PRIVATE whorl_resources)
set_target_properties(whorl PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(whorl PRIVATE LINKER:--gc-sections)

add_executable(whorl_terminal platform/windows_terminal_main.cpp)
target_include_directories(whorl_terminal PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(whorl_terminal PRIVATE ${WHORL_WARNINGS})
set_target_properties(whorl_terminal PROPERTIES OUTPUT_NAME whorl SUFFIX .com)
add_dependencies(whorl whorl_terminal)
