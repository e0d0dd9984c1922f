# The tests of a build with ROCSHMEM_SOFTGPU.

# These run no kernel, or only on the CPU executor.
set(areas_left_out "adversary|fuzz|hosts|models|mutation|scale|unit")

# These run by default, and all others wait for --full.
set(sampled_tests ".*")
