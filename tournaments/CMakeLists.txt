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
if(CMAKE_CROSSCOMPILING OR ZENO_SANITIZE)
    return()
endif()

file(GLOB arena_sources CONFIGURE_DEPENDS training/arena/*.cpp)
add_executable(zeno-arena ${arena_sources})
zeno_warnings(zeno-arena)
set_target_properties(zeno-arena PROPERTIES UNITY_BUILD ON)
target_link_libraries(zeno-arena PRIVATE zeno_tournaments)

add_library(zeno-trunk MODULE training/trainer/network/trunk.cpp)
zeno_warnings(zeno-trunk)
set_target_properties(zeno-trunk PROPERTIES
    PREFIX "" SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_include_directories(zeno-trunk PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(zeno-trunk PRIVATE hwy::hwy)
target_compile_options(zeno-trunk PRIVATE -O3 -march=native)
target_compile_definitions(zeno-trunk PRIVATE HWY_COMPILE_ONLY_STATIC)

# By hand, because the oldest CMake that Zeno supports knows no C++20 for CUDA.
if(ZENO_CUDA)
    find_program(ZENO_NVCC nvcc HINTS /usr/local/cuda/bin REQUIRED)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/training/trainer/network/trunk.cu)
    set(library ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/zeno-trunk-cuda.so)
    add_custom_command(OUTPUT ${library} DEPENDS ${source} DEPFILE trunk-cuda.d
        COMMAND ${ZENO_NVCC} -std=c++20 -O3 -arch=${ZENO_CUDA} --expt-relaxed-constexpr -shared
                -Xcompiler=-fPIC -I${PROJECT_SOURCE_DIR} -MD -MF trunk-cuda.d -o ${library} ${source})
    add_custom_target(zeno-trunk-cuda ALL DEPENDS ${library})
endif()
