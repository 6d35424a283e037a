cmake_minimum_required(VERSION 3.22)
project(zeno VERSION 0.2.0 DESCRIPTION "A gomoku and renju engine" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(MSVC)
    add_compile_options(/utf-8 /bigobj /constexpr:steps10000000)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
    add_link_options(/STACK:8388608)
elseif(CMAKE_CROSSCOMPILING)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")  # Quicker to build. The core sets its own level.
else()
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
# For ZENO_SANITIZE: assertions on, and just enough optimisation and debug data to be quick.
set(CMAKE_CXX_FLAGS_SANITIZE "-Og -g1 -D_GLIBCXX_ASSERTIONS")

# zeno-match, which the tests need, runs its engines through the system calls of these two.
if(WIN32 OR CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(has_matches ON)
endif()
option(ZENO_TESTS "Build the tests" ${has_matches})
option(ZENO_WERROR "Treat warnings in the source as errors" OFF)
option(ZENO_FEW_UNITS "Compile each target as one unit: quick from scratch, slow to rebuild" OFF)
set(ZENO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(ZENO_SANITIZE)
    add_compile_options(-fsanitize=${ZENO_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${ZENO_SANITIZE})
endif()

if(MINGW)
    include(cmake/mingw.cmake)
endif()
if(NOT MSVC AND NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    # A fused multiply-add, which ARM64 has by default, rounds otherwise and would change play.
    add_compile_options(-ffp-contract=off)
endif()

include(cmake/embed.cmake)
include(cmake/libraries.cmake)

# Adds the .cpp files among ARGN's globs to a target. Each folder compiles as one unit, because
# parsing the libraries' headers is most of the time that a build or a lint takes.
function(zeno_sources target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$|/(trainer|arena)/")
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        string(MAKE_C_IDENTIFIER "in_${folder}" group)
        if(ZENO_FEW_UNITS)
            set(group all)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(zeno_warnings target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic
                                                 $<$<BOOL:${ZENO_WERROR}>:-Werror>)
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(protocol)
add_subdirectory(brain)
if(has_matches)
    add_subdirectory(tournaments)
endif()
include(cmake/install.cmake)

if(ZENO_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
