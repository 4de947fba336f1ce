# Lays out Whorl.app. It is a script, so that a test can run it on any system:
#   cmake -DPROGRAM=build/whorl -DBUNDLE=build/Whorl.app -DPROJECT_VERSION=2.0.0 -P cmake/macos-bundle.cmake
set(assets ${CMAKE_CURRENT_LIST_DIR}/../assets)
file(REMOVE_RECURSE ${BUNDLE}/Contents)
file(COPY ${PROGRAM} DESTINATION ${BUNDLE}/Contents/MacOS)
configure_file(${assets}/macos/Info.plist.in ${BUNDLE}/Contents/Info.plist @ONLY)
file(MAKE_DIRECTORY ${BUNDLE}/Contents/Resources)
if(CMAKE_HOST_APPLE)
  execute_process(COMMAND sips -s format icns ${assets}/icon.png --out ${BUNDLE}/Contents/Resources/whorl.icns OUTPUT_QUIET)
endif()
