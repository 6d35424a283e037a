add_library(zeno_core STATIC)
add_library(zeno::core ALIAS zeno_core)
zeno_sources(zeno_core *.cpp)
zeno_warnings(zeno_core)
target_include_directories(zeno_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(zeno_core PUBLIC Threads::Threads PRIVATE hwy::hwy)
target_compile_options(zeno_core PRIVATE $<$<CONFIG:Release>:-O3>)

# The search is all small calls across folders, so the core is one unit. Highway includes its
# kernels' file several times over, so that one stands apart.
get_target_property(core_sources zeno_core SOURCES)
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP all)
set_source_files_properties(simd/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The weights are built in as a list of bytes.
set(weights_file ${CMAKE_CURRENT_SOURCE_DIR}/rating/weights.bin)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights_file})
file(READ ${weights_file} weights HEX)
string(REGEX REPLACE "(..)" "0x\\1," weights "${weights}")
file(CONFIGURE OUTPUT generated/weights.inc CONTENT "@weights@\n" @ONLY)
target_include_directories(zeno_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
