add_library(zeno_core STATIC)
add_library(zeno::core ALIAS zeno_core)
zeno_sources(zeno_core *.cpp)
zeno_warnings(zeno_core)
target_include_directories(zeno_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(zeno_core PUBLIC Threads::Threads PRIVATE hwy::hwy $<BUILD_INTERFACE:Boost::headers>)
if(NOT MSVC)
    # Sanitized tests spend their time here too, so the longer compile pays for itself.
    target_compile_options(zeno_core PRIVATE $<$<CONFIG:Release>:-O3> $<$<CONFIG:Sanitize>:-O1>)
    # The plain network is the yardstick for the vector kernels.
    set_source_files_properties(network/plain_kernels.cpp PROPERTIES
                                COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
    set_source_files_properties(rating/built_in_files.cpp PROPERTIES
                                COMPILE_OPTIONS -Wno-overlength-strings)
endif()
# By default GCC stops inlining in so large a unit before it has done the search by fours.
target_compile_options(zeno_core PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=100>)

# The search is all small calls across folders, so the core is one unit. Highway includes its
# kernels' files several times over, so they stand apart, as do files with options of their own.
get_target_property(core_sources zeno_core SOURCES)
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP all)
if(NOT ZENO_FEW_UNITS)  # The player only calls the engine, and changes without rebuilding it.
    list(FILTER core_sources INCLUDE REGEX "^player/")
    set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP player)
endif()
set_source_files_properties(
    board/kernels.cpp network/kernels.cpp network/plain_kernels.cpp rating/built_in_files.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Sanitizers make the vector kernels many times slower, and with them every test. The plain ones
# touch the same memory and stay checked, and the fuzzers check both.
if(ZENO_SANITIZE AND NOT ZENO_SANITIZE MATCHES fuzzer)
    set_source_files_properties(network/kernels.cpp PROPERTIES
                                COMPILE_OPTIONS -fno-sanitize=all)
endif()

# The weights are built in as strings, which compile far faster than lists of numbers.
foreach(file rating/weights.bin network/network.bin network/threats.bin)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    cmake_path(GET file STEM name)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
    file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "\"@bytes@\"\n" @ONLY)
endforeach()
target_include_directories(zeno_core SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
