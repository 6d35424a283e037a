zeno_test(core)
