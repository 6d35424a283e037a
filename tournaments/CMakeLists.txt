add_library(zeno_tournaments STATIC)
zeno_sources(zeno_tournaments *.cpp)
zeno_warnings(zeno_tournaments)
target_link_libraries(zeno_tournaments
    PUBLIC zeno_protocol Boost::program_options nlohmann_json::nlohmann_json)

add_executable(zeno-match main.cpp)
zeno_warnings(zeno-match)
target_link_libraries(zeno-match PRIVATE zeno_tournaments)

# The trainer loads this from beside zeno-match. It is never shipped, so it may use all of this CPU.
if(NOT CMAKE_CROSSCOMPILING AND NOT ZENO_SANITIZE)
    add_library(zeno-trunk MODULE training/trainer/network/trunk.cpp)
    zeno_warnings(zeno-trunk)
    set_target_properties(zeno-trunk PROPERTIES
        PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    target_include_directories(zeno-trunk PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(zeno-trunk PRIVATE hwy::hwy)
    target_compile_options(zeno-trunk PRIVATE -O3 -march=native)
    target_compile_definitions(zeno-trunk PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
