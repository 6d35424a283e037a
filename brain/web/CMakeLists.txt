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

add_executable(zeno bridge/main.cpp ${borrowed})
set_source_files_properties(${borrowed} PROPERTIES UNITY_GROUP borrowed)
zeno_sources(zeno bridge/*.cpp)
zeno_warnings(zeno)
target_compile_definitions(zeno PRIVATE ZENO_VERSION="${PROJECT_VERSION}")
target_link_libraries(zeno PRIVATE zeno::core Boost::headers fmt::fmt-header-only
                                   nlohmann_json::nlohmann_json pugixml::pugixml)
set_target_properties(zeno PROPERTIES SUFFIX .cjs)
# It links at -O1, which needs no recent Binaryen; the core is optimised as it is compiled.
target_link_options(zeno PRIVATE
    --no-entry -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_FUNCTIONS=_zeno_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

# The page travels alone, so it shows the licences itself.
include(${PROJECT_SOURCE_DIR}/cmake/notices.cmake)
foreach(path ${PROJECT_SOURCE_DIR}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/LICENSE
             ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    file(APPEND ${PROJECT_BINARY_DIR}/NOTICES.txt "\n======== ${name}\n\n${text}")
endforeach()
