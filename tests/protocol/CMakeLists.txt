zeno_test(protocol)
