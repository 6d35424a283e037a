# Sanitizers and emulators have memory of their own, which these would take for the brain's.
if(ZENO_SANITIZE OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(soak main.cpp)
target_compile_options(soak PRIVATE -O0)
target_link_libraries(soak PRIVATE zeno_tournaments)
add_test(NAME soak COMMAND soak $<TARGET_FILE:pbrain-zeno> 336)
set_tests_properties(soak PROPERTIES TIMEOUT 600)

zeno_python_test(hardship hardship_test.py ZENO_BRAIN=$<TARGET_FILE:pbrain-zeno>)
