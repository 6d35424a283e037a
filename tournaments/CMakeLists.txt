add_library(zeno_tournaments STATIC)
zeno_sources(zeno_tournaments *.cpp)
zeno_embed(zeno_tournaments report/report.css report/report.js)
zeno_warnings(zeno_tournaments)
target_link_libraries(zeno_tournaments
    PUBLIC zeno_protocol nlohmann_json::nlohmann_json)

add_executable(zeno-match main.cpp)
zeno_warnings(zeno-match)
target_link_libraries(zeno-match PRIVATE zeno_tournaments)

# The rest is what the trainer finds beside zeno-match. None of it is shipped.
if(WIN32 OR CMAKE_CROSSCOMPILING OR ZENO_SANITIZE)
    return()
endif()

if(NOT ZENO_LIBRARY_SOURCES)
    find_package(Boost 1.74 QUIET COMPONENTS context)
endif()
if(TARGET Boost::context)
    file(GLOB arena_sources CONFIGURE_DEPENDS training/arena/*.cpp)
    add_executable(zeno-arena ${arena_sources})
    zeno_warnings(zeno-arena)
    set_target_properties(zeno-arena PROPERTIES UNITY_BUILD ON)
    target_link_libraries(zeno-arena PRIVATE zeno_tournaments Boost::context)
endif()

add_library(zeno-trunk MODULE training/trainer/network/trunk.cpp)
zeno_warnings(zeno-trunk)
set_target_properties(zeno-trunk PROPERTIES
    PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(zeno-trunk PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(zeno-trunk PRIVATE hwy::hwy)
target_compile_options(zeno-trunk PRIVATE -O3 -march=native -ffp-contract=fast)
target_compile_definitions(zeno-trunk PRIVATE HWY_COMPILE_ONLY_STATIC)

# `./run train` builds this. Without Boost.Context only the mentor cannot run, and says so.
add_custom_target(training)
add_dependencies(training zeno-match zeno-trunk)
if(TARGET zeno-arena)
    add_dependencies(training zeno-arena)
endif()
