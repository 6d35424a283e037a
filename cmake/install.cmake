# `cmake --install` takes the programs and the core as a library; CPack takes the programs alone.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS pbrain-zeno COMPONENT programs)
if(TARGET zeno-match)
    install(TARGETS zeno-match COMPONENT programs)
endif()
install(FILES README.md CHANGELOG.md LICENSE brain/zeno.ini TYPE DOC COMPONENT programs)
install(DIRECTORY docs TYPE DOC COMPONENT programs)
if(ZENO_LIBRARY_SOURCES)
    include(cmake/notices.cmake)
endif()

# The front door and what it includes. They keep their paths, below include/zeno.
foreach(header
        engine.hpp solver.hpp proof/means.hpp time/stop_condition.hpp
        board/linear_weights.hpp book/book.hpp book/book_format.hpp game/referee.hpp
        position/cell.hpp position/position.hpp position/score.hpp position/types.hpp
        position/units.hpp proof/prover_tuning.hpp
        rating/weights.hpp search/limits.hpp search/report.hpp search/tuning.hpp table/entry.hpp
        time/time_budget.hpp)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES core/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/zeno/core/${folder}
            COMPONENT library)
endforeach()

set_target_properties(zeno_core PROPERTIES EXPORT_NAME core)
target_compile_features(zeno_core PUBLIC cxx_std_20)
set(exported zeno_core)
if(TARGET zeno_highway)
    list(APPEND exported zeno_highway)
else()
    set(find_highway "find_dependency(hwy)")
endif()
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zeno)
install(TARGETS ${exported} EXPORT zeno-targets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/zeno)
install(EXPORT zeno-targets NAMESPACE zeno:: DESTINATION ${config_folder} COMPONENT library)
file(CONFIGURE OUTPUT zeno-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
@find_highway@
include(${CMAKE_CURRENT_LIST_DIR}/zeno-targets.cmake)
]])
write_basic_package_version_file(zeno-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/zeno-config.cmake ${PROJECT_BINARY_DIR}/zeno-config-version.cmake
        DESTINATION ${config_folder} COMPONENT library)

if(WIN32)
    configure_file(cmake/windows-readme.txt README.txt @ONLY NEWLINE_STYLE CRLF)
    if(CMAKE_SIZEOF_VOID_P EQUAL 8)
        # Managers tell the 64-bit program by its name.
        set_target_properties(pbrain-zeno PROPERTIES OUTPUT_NAME pbrain-zeno64)
    endif()
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} zeno programs /)
set(CPACK_PACKAGE_FILE_NAME zeno-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "the Zeno developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "pbrain-zeno speaks the Gomocup protocol, and zeno-match plays matches between brains.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
