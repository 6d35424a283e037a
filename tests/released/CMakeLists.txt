if(NOT ZENO_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    zeno_python_test(released released_test.py ZENO_BRAIN=$<TARGET_FILE:pbrain-zeno>)
endif()
