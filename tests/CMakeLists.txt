# The system's Python comes first, because Debian's modules are installed for that one.
find_program(ZENO_PYTHON python3 HINTS /usr/bin REQUIRED)

# A script of the current folder as a test, with the NAME=VALUE pairs in ARGN as its environment.
function(zeno_python_test name script)
    add_test(NAME ${name} COMMAND ${ZENO_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
                         ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support;${ARGN}")
endfunction()

# Sets `result` to a path that starts a program: itself, or a script that runs it in the emulator.
function(zeno_launcher target result)
    set(path $<TARGET_FILE:${target}>)
    if(CMAKE_CROSSCOMPILING)
        list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
        set(script "#!/bin/sh\nexec '${emulator}' '${path}' \"$@\"\n")
        set(path ${CMAKE_CURRENT_BINARY_DIR}/emulated/${target})
        file(GENERATE OUTPUT ${path} CONTENT "${script}"
             FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    endif()
    set(${result} ${path} PARENT_SCOPE)
endfunction()

if(WIN32)  # The other suites use POSIX.
    add_subdirectory(ports)
    return()
endif()

add_library(zeno_test_support OBJECT support/main.cpp)
target_compile_options(zeno_test_support PRIVATE -O0)
target_link_libraries(zeno_test_support PUBLIC doctest::doctest zeno_protocol)
target_compile_definitions(zeno_test_support
    PUBLIC ZENO_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

# From Clang 22 on doctest would name tests by their lines, which clash within one unit.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    target_compile_definitions(zeno_test_support PUBLIC DOCTEST_COUNTER=__COUNTER__)
endif()

if(ZENO_SANITIZE STREQUAL "thread")
    set(suite_filter --test-suite=threads)
endif()

# One test program from the current folder's files, linked with the targets in ARGN.
function(zeno_test name)
    add_executable(${name}-tests)
    zeno_sources(${name}-tests *.cpp)
    # Assertions are slow to optimise, and the code under test is optimised already.
    target_compile_options(${name}-tests PRIVATE -O0)
    target_link_libraries(${name}-tests PRIVATE zeno_test_support ${ARGN})
    add_test(NAME ${name} COMMAND ${name}-tests ${suite_filter})
    # The timeout only ends a hang: no test depends on how fast the machine is.
    set_tests_properties(${name} PROPERTIES LABELS doctest TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
