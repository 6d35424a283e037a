find_package(doctest REQUIRED)

add_library(zeno_test_support OBJECT support/main.cpp)
target_link_libraries(zeno_test_support PUBLIC doctest::doctest zeno_protocol)
target_compile_definitions(zeno_test_support
    PUBLIC ZENO_SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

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
