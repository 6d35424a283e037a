zeno_test(brain nlohmann_json::nlohmann_json Boost::headers)
add_dependencies(brain-tests pbrain-zeno)
target_compile_definitions(brain-tests PRIVATE ZENO_BRAIN="$<TARGET_FILE:pbrain-zeno>"
                                               ZENO_WEIGHTS="${PROJECT_SOURCE_DIR}/core/rating/weights.bin")
