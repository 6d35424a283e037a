zeno_test(brain zeno_brain nlohmann_json::nlohmann_json Boost::headers)
add_dependencies(brain-tests pbrain-zeno)
zeno_launcher(pbrain-zeno brain)
target_compile_definitions(brain-tests PRIVATE ZENO_BRAIN="${brain}"
                                               ZENO_WEIGHTS="${PROJECT_SOURCE_DIR}/core/network/network.bin")

# The terminal game in a pseudo-terminal, and the review's page in a browser.
if(NOT CMAKE_CROSSCOMPILING)
    foreach(script IN ITEMS terminal_game review_page brain_options book_command)
        zeno_python_test(${script} scripts/${script}_test.py ZENO_BRAIN=${brain})
    endforeach()
endif()

if(NOT ZENO_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    zeno_python_test(book scripts/book_test.py ZENO_BRAIN=${brain})
    foreach(script IN ITEMS records review solve streams)
        zeno_python_test(${script} scripts/${script}_test.py ZENO_BRAIN=${brain}
                         ZENO_MATCH=$<TARGET_FILE:zeno-match>)
    endforeach()
endif()
