zeno_test(brain zeno_brain nlohmann_json::nlohmann_json Boost::headers)
add_dependencies(brain-tests pbrain-zeno)
target_compile_definitions(brain-tests PRIVATE ZENO_BRAIN="$<TARGET_FILE:pbrain-zeno>"
                                               ZENO_WEIGHTS="${PROJECT_SOURCE_DIR}/core/rating/weights.bin")

# The terminal game in a pseudo-terminal, and the review's page in a browser.
find_program(ZENO_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(script IN ITEMS terminal_game review_page)
    add_test(NAME ${script}
             COMMAND ${ZENO_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script}_test.py)
    set_tests_properties(${script} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
        "ZENO_BRAIN=$<TARGET_FILE:pbrain-zeno>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endforeach()
