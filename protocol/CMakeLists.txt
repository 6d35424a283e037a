add_library(zeno_protocol STATIC)
zeno_sources(zeno_protocol *.cpp)
zeno_embed(zeno_protocol page/board.css page/board.js page/board_viewer.js page/page.css)
zeno_warnings(zeno_protocol)
target_compile_definitions(zeno_protocol PUBLIC ZENO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zeno_protocol PUBLIC zeno::core Boost::program_options
                                    PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
if(WIN32)
    target_link_libraries(zeno_protocol PRIVATE Boost::locale)
else()
    find_package(Iconv REQUIRED)  # Outside glibc it is a library of its own.
    target_link_libraries(zeno_protocol PRIVATE Iconv::Iconv)
endif()
# A shared library would add to every start, but sanitizing fmt again in each unit is slow.
if(ZENO_SANITIZE)
    target_link_libraries(zeno_protocol PUBLIC fmt::fmt)
else()
    target_link_libraries(zeno_protocol PUBLIC fmt::fmt-header-only)
endif()
