# The tests of a build with ROCSHMEM_SOFTGPU.

# These run no kernel, or only on the CPU executor.
set(areas_left_out "adversary|fuzz|hosts|models|mutation|scale|unit")

# These mostly run the compiler, or code that is the same on cpu, so they wait for --full.
set(slow_in_this_build "^(bench|compiler|package|validate|faults|softnic|threads)\\.|^runtime_(stalls|heap)|^nccl\\.(stalls|loss)$")
string(APPEND slow_in_this_build "|\\.(fatal|tutorial|installed|programs|headers|example)$|^rma_fatal$")
string(APPEND slow_in_this_build "|^network\\.(cut|dead)|^rma_3_pes_wave_64$|^examples\\.cg\\.")
string(APPEND slow_in_this_build "|^coll\\.grid\\.sample$")

# These run by default here, so that every area meets every back end.
set(sampled_in_this_build "^coll\\.sample\\.(ro_tcp|gda)$|^gpucomm\\.2pe\\.sample\\.gda$")

# On busy cores, an interpreted wave misses the time that it has to answer a hang query.
set(alone_in_this_build "^faults\\.stalls")
