gpuvet_tests(store gpuvet_store test_examples)
