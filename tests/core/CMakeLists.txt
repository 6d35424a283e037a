zeno_test(core hwy::hwy)
# The plain checkers try every defence, which takes minutes without optimisation.
target_compile_options(core-tests PRIVATE -O1)
target_compile_definitions(core-tests
    PRIVATE ZENO_CORE="${PROJECT_SOURCE_DIR}/core")
