# What "cmake --install" puts in place, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
set(app_id org.nicoscope.Nicoscope)

install(TARGETS nicoscope nicoscope-cli)
install(FILES ${app_id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${app_id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../resources/icons/nicoscope.svg RENAME ${app_id}.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES 70-nicoscope.rules DESTINATION lib/udev/rules.d)
install(DIRECTORY ../resources/models DESTINATION ${CMAKE_INSTALL_DATADIR}/nicoscope FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/nicoscope)
install(DIRECTORY ../docs/ DESTINATION ${doc_dir}/manual)
install(FILES copyright DESTINATION ${doc_dir})

# Debian wants these compressed, and with no time stamp in them.
function(install_compressed source name destination)
    set(packed ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz)
    add_custom_command(OUTPUT ${packed} COMMAND gzip -9nc ${source} > ${packed} DEPENDS ${source})
    add_custom_target(compress-${name} ALL DEPENDS ${packed})
    install(FILES ${packed} DESTINATION ${destination})
endfunction()
if(UNIX)
    foreach(page nicoscope.1 nicoscope-cli.1)
        install_compressed(${CMAKE_CURRENT_SOURCE_DIR}/${page} ${page} ${CMAKE_INSTALL_MANDIR}/man1)
    endforeach()
    install_compressed(${PROJECT_SOURCE_DIR}/CHANGELOG.md changelog ${doc_dir})
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME nicoscope)
set(CPACK_PACKAGE_CONTACT "The Nicoscope project <nicoscope@nicoscope.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "records, outcomes and research for stop-smoking clinics")
set(CPACK_PACKAGE_DESCRIPTION
    "Nicoscope keeps a stop-smoking service's visits, quit attempts and outcomes
in an encrypted store, records vital signs from oximeters and blood-pressure
monitors, forecasts smoking from a diary, and prints reports. Researchers
evaluate classifiers on the clinic's data or their own.
.
It is not a certified medical device.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-translations-l10n, fonts-inter, fonts-nanum, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, xdg-utils")
include(CPack)
