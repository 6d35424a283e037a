add_executable(pbrain-zeno main.cpp)
zeno_sources(pbrain-zeno *.cpp)
zeno_warnings(pbrain-zeno)
target_link_libraries(pbrain-zeno
    PRIVATE zeno_protocol Boost::program_options nlohmann_json::nlohmann_json)
