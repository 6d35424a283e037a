zeno_test(tournaments zeno_tournaments)

add_executable(mock-brain mock/main.cpp)
target_include_directories(mock-brain PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(mock-brain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(training)
