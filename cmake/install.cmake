include(GNUInstallDirs)

install(TARGETS sweeplab)
install(DIRECTORY scenes DESTINATION "${CMAKE_INSTALL_DATADIR}/sweeplab")
set(doc_dir "${CMAKE_INSTALL_DATADIR}/doc/sweeplab")
install(FILES README.md third_party/NOTICES.md DESTINATION "${doc_dir}")
install(DIRECTORY docs DESTINATION "${doc_dir}")
if(SWEEPLAB_GUI)
  install(FILES assets/sweeplab.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES assets/sweeplab.svg
          DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()

# The licences of what is compiled into the program, as the system's packages state them.
foreach(package libimgui-dev python3-glad libglm-dev libeigen3-dev nlohmann-json3-dev libcli11-dev
        libfmt-dev libstb-dev fonts-dejavu-core)
  install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "${doc_dir}/licences"
          RENAME "${package}.txt" OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME sweeplab)
set(CPACK_PACKAGE_CONTACT "SweepLab maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Steps through PGS, TGS, Newton, convex, IPC and FFD solvers by hand.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
if(SWEEPLAB_GUI)
  # GLFW loads OpenGL while running, so the linker's list leaves it out.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libgl1-mesa-dri")
endif()
include(CPack)
