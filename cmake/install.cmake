# `cmake --install`, and the Debian package that scripts/package makes from the same rules.
include(GNUInstallDirs)

install(TARGETS whorl)
configure_file(assets/desktop/whorl.1.in whorl.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/whorl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/desktop/whorl.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/desktop/whorl.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES assets/icon.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps RENAME whorl.png)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES third_party/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The binary holds these two, so their licences go with it.
foreach(package fonts-inter libimgui-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party
          RENAME ${package}.copyright OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Whorl authors")
set(CPACK_PACKAGE_DESCRIPTION "Vortex smoke, mouse swirl, curl noise, a snow globe and flow over surfaces,\n"
                              "with live divergence figures, films, and vector fields for game engines.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libdecor-0-plugin-1-cairo") # The plugin draws a title bar on Wayland.
include(CPack)
