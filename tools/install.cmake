# The checkpoints and the page are compiled in, so the program needs nothing here but its libraries.
set_target_properties(fourtran PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS fourtran DESTINATION bin)
install(FILES resources/icons/fourtran.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES resources/desktop/fourtran.xml DESTINATION share/mime/packages)
install(DIRECTORY resources/python resources/examples DESTINATION share/fourtran
  PATTERN __pycache__ EXCLUDE PATTERN *.egg-info EXCLUDE PATTERN build EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/fourtran)
install(DIRECTORY docs DESTINATION share/doc/fourtran)

# A desktop does not look in an environment's bin, so the entry has the whole path, which is known only on installing.
install(CODE "set(entry [[${PROJECT_SOURCE_DIR}/resources/desktop/fourtran.desktop.in]])")
install(CODE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  configure_file("${entry}" "$ENV{DESTDIR}${prefix}/share/applications/fourtran.desktop" @ONLY)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${prefix}/share/applications/fourtran.desktop")
]])
