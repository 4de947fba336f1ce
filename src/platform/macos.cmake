# build/whorl stays a plain program, for the terminal, and build/Whorl.app gets a copy. macOS draws at Retina resolution
# only for a program with an Info.plist, so the plain one has it linked in.
configure_file(${PROJECT_SOURCE_DIR}/assets/macos/Info.plist.in Info.plist @ONLY)
target_link_options(whorl PRIVATE LINKER:-sectcreate,__TEXT,__info_plist,${CMAKE_CURRENT_BINARY_DIR}/Info.plist)
add_custom_command(TARGET whorl POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:whorl> -DBUNDLE=${PROJECT_BINARY_DIR}/Whorl.app
          -DPROJECT_VERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/macos-bundle.cmake)
