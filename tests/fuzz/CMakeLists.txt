if(ZENO_SANITIZE STREQUAL "thread")  # Nothing here is in the suite that it runs.
    return()
endif()

set(fuzz_definitions ZENO_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/corpus"
                     ZENO_CORE="${PROJECT_SOURCE_DIR}/core")

# Without libFuzzer, the targets replay their corpus.
if(NOT ZENO_SANITIZE MATCHES fuzzer)
    zeno_test(corpus Boost::headers)
    target_compile_definitions(corpus-tests PRIVATE ${fuzz_definitions})
    return()
endif()

add_library(zeno_fuzz_targets STATIC)
zeno_sources(zeno_fuzz_targets *_target*.cpp)
target_compile_definitions(zeno_fuzz_targets PRIVATE ${fuzz_definitions})
target_link_libraries(zeno_fuzz_targets PUBLIC zeno_protocol PRIVATE Boost::headers)
# The harness's own loops would only slow the fuzzer and mislead it.
target_compile_options(zeno_fuzz_targets PRIVATE -O2 -fno-sanitize=fuzzer-no-link)

# Tracing the search's comparisons would take most of the time, and they guide nothing.
target_compile_options(zeno_core PRIVATE -fno-sanitize-coverage=trace-cmp)

file(GLOB names RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/corpus corpus/*)
foreach(name IN LISTS names)
    add_executable(fuzz-${name} libfuzzer/main.cpp)
    target_compile_definitions(fuzz-${name} PRIVATE ZENO_FUZZ_TARGET=${name})
    target_link_libraries(fuzz-${name} PRIVATE zeno_fuzz_targets -fsanitize=fuzzer)
endforeach()
