if(NOT ZENO_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    zeno_python_test(install install_test.py ZENO_BUILD=${PROJECT_BINARY_DIR}
                     ZENO_CMAKE=${CMAKE_COMMAND} CXX=${CMAKE_CXX_COMPILER} LDFLAGS=-fno-lto
                     "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()

# Never built here. This lists it for the linter.
add_library(install-client OBJECT EXCLUDE_FROM_ALL client.cpp)
target_link_libraries(install-client PRIVATE zeno::core)
