# Debian's PyTorch is for /usr/bin/python3, which need not be the first Python on the path.
find_program(ZENO_PYTHON python3 HINTS /usr/bin DOC "A Python with PyTorch")
if(ZENO_PYTHON AND TARGET zeno-trunk)
    add_executable(network-answers answers/main.cpp)
    target_compile_options(network-answers PRIVATE -O0)
    target_link_libraries(network-answers PRIVATE zeno_tournaments)

    foreach(suite commands linear network loop mentor released)
        add_test(NAME training-${suite}
                 COMMAND ${ZENO_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
        set_tests_properties(training-${suite} PROPERTIES
            ENVIRONMENT
                "ZENO_MATCH=$<TARGET_FILE:zeno-match>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tournaments/training"
            SKIP_REGULAR_EXPRESSION "No module named '(torch|numpy|matplotlib)'")
    endforeach()
endif()
