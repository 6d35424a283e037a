if(NOT EMSCRIPTEN)
    # Nothing native links the bridge. The target puts it before clang-tidy.
    add_library(zeno_bridge STATIC EXCLUDE_FROM_ALL)
    zeno_sources(zeno_bridge bridge/*.cpp)
    zeno_warnings(zeno_bridge)
    target_link_libraries(zeno_bridge PRIVATE zeno_brain nlohmann_json::nlohmann_json)
    return()
endif()

# What the page uses of the other folders: nothing that touches a file, a terminal or a thread.
file(GLOB borrowed CONFIGURE_DEPENDS ../../protocol/records/*.cpp ../../protocol/text/*.cpp)
list(FILTER borrowed EXCLUDE REGEX "/(game_file|settings_text)\\.cpp$")
list(APPEND borrowed ../commands/bench_searches.cpp ../play/game_history.cpp ../play/game_text.cpp
                     ../review/review.cpp ../review/review_text.cpp ../../protocol/files/text_file.cpp)

add_library(zeno_bridge OBJECT bridge/main.cpp ${borrowed})
set_source_files_properties(${borrowed} PROPERTIES UNITY_GROUP borrowed)
zeno_sources(zeno_bridge bridge/*.cpp)
zeno_warnings(zeno_bridge)
target_compile_definitions(zeno_bridge PRIVATE ZENO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zeno_bridge PUBLIC zeno::core hwy::hwy Boost::headers fmt::fmt-header-only
                                         nlohmann_json::nlohmann_json pugixml::pugixml)
# It links at -O1, which needs no recent Binaryen; the core is optimised as it is compiled.
target_link_options(zeno_bridge INTERFACE
    --no-entry -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_FUNCTIONS=_zeno_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

# A browser refuses a whole module for one instruction that it lacks. So there are two, and in the
# faster one the network's kernels, with relaxed SIMD, take the place of the core library's.
add_executable(strict)
add_executable(relaxed ../../core/network/kernels.cpp)
target_compile_options(relaxed PRIVATE -O3 -mrelaxed-simd)
foreach(module strict relaxed)
    target_link_libraries(${module} PRIVATE zeno_bridge)
    set_target_properties(${module} PROPERTIES SUFFIX .cjs)
endforeach()

# The page travels alone, so it shows the licences itself.
include(${PROJECT_SOURCE_DIR}/cmake/notices.cmake)
foreach(path ${PROJECT_SOURCE_DIR}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/LICENSE
             ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    file(APPEND ${PROJECT_BINARY_DIR}/NOTICES.txt "\n======== ${name}\n\n${text}")
endforeach()
