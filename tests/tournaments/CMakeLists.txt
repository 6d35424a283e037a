add_executable(mock-brain mock/main.cpp)
target_include_directories(mock-brain PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(mock-brain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

zeno_test(tournaments zeno_tournaments)
add_dependencies(tournaments-tests mock-brain)
target_compile_definitions(tournaments-tests PRIVATE ZENO_MOCK_BRAIN="$<TARGET_FILE:mock-brain>")

# The program as a script sees it: arguments, signals, exit codes, and the page in a browser.
# The system's Python comes first, because Debian's Selenium is installed for that one.
find_program(ZENO_PYTHON python3 HINTS /usr/bin REQUIRED)
function(zeno_script_test name script)
    add_test(NAME ${name} COMMAND ${ZENO_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
        "ZENO_MATCH=$<TARGET_FILE:zeno-match>;ZENO_BRAIN=$<TARGET_FILE:pbrain-zeno>;ZENO_MOCK_BRAIN=$<TARGET_FILE:mock-brain>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()
zeno_script_test(match-commands match_test.py)
zeno_script_test(report-in-browser browser_test.py)

add_subdirectory(training)
