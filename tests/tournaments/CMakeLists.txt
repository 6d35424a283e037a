add_executable(mock-brain mock/main.cpp)
target_include_directories(mock-brain PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(mock-brain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

zeno_launcher(mock-brain mock)
zeno_launcher(pbrain-zeno brain)
zeno_launcher(zeno-match match)

zeno_test(tournaments zeno_tournaments)
add_dependencies(tournaments-tests mock-brain)
target_compile_definitions(tournaments-tests PRIVATE ZENO_MOCK_BRAIN="${mock}")

# The program as a script sees it: arguments, signals, exit codes, and the page in a browser.
set(programs ZENO_MATCH=${match} ZENO_BRAIN=${brain} ZENO_MOCK_BRAIN=${mock})
zeno_python_test(match-commands scripts/match_test.py ${programs})
zeno_python_test(match-verdicts scripts/verdict_test.py ${programs})
zeno_python_test(match-reports scripts/report_test.py ${programs})
zeno_python_test(match-opening-rules scripts/opening_rule_test.py ${programs})
zeno_python_test(match-folders-of-0.1.0 scripts/released_test.py ${programs})
if(NOT CMAKE_CROSSCOMPILING)
    zeno_python_test(report-in-browser scripts/browser_test.py ${programs})
endif()

add_subdirectory(training)
