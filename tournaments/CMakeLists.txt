add_library(zeno_tournaments STATIC)
zeno_sources(zeno_tournaments *.cpp)
zeno_warnings(zeno_tournaments)
target_link_libraries(zeno_tournaments
    PUBLIC zeno_protocol Boost::program_options nlohmann_json::nlohmann_json)

add_executable(zeno-match main.cpp)
zeno_warnings(zeno-match)
target_link_libraries(zeno-match PRIVATE zeno_tournaments)
