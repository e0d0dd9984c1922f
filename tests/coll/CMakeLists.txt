set(subjects bad_input_test.hip barrier_test.hip data_test.hip long_run_test.hip
             own_dests_test.hip soak_test.hip stale_flags_test.hip stream_order_test.hip
             streams_test.hip teams_test.hip traffic_test.hip)
set(forms moves.hip reductions.hip tile_moves.hip tile_allreduce.hip typed_host_calls.hip)
# These instantiate the same templates for more types, and take a GPU compiler minutes.
string(COMPARE NOTEQUAL "${ROCSHMEM_SOFTGPU}" ON usually)
option(ROCSHMEM_TEST_EVERY_FORM "Build the collectives' tests for every type and tile reduction"
       ${usually})
if(ROCSHMEM_TEST_EVERY_FORM)
  list(APPEND forms floating_moves.hip signed_moves.hip unsigned_moves.hip bitwise_reductions.hip
       floating_reductions.hip signed_reductions.hip unsigned_reductions.hip tile_reduce.hip
       tile_reduce_scatter.hip)
endif()
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  list(APPEND forms sized_types.hip)
endif()
list(TRANSFORM forms PREPEND forms/)
set(grids any_memory_test.hip forms/grid.hip grid_soak_test.hip rmsnorm.hip rmsnorm_test.hip
          same_bits_test.hip)
rocshmem_add_job_program(coll_test arithmetic.cpp cases.cpp model.cpp stage.hip ${subjects} ${forms}
                         ${grids})

# With no GPU code to generate, most of a file's time goes on its headers: hence three batches.
if(ROCSHMEM_PLATFORM STREQUAL "cpu" OR "tests" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
  set_target_properties(coll_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(stage.hip ${subjects} PROPERTIES UNITY_GROUP subjects)
  set_source_files_properties(${forms} PROPERTIES UNITY_GROUP forms)
  set_source_files_properties(${grids} PROPERTIES UNITY_GROUP grids)
endif()
if("tests" IN_LIST ROCSHMEM_SKIP_KERNELS_IN)
  set_source_files_properties(arithmetic.cpp cases.cpp model.cpp PROPERTIES UNITY_GROUP subjects)
endif()

function(add_coll_test name filter)
  rocshmem_add_job_test(NAME coll.${name} PROGRAM coll_test ARGS --gtest_filter=${filter} ${ARGN})
endfunction()

set(everyday -Crowded.*:Grid*:Huge.*:Late.*:LongRun.*:Traffic.*)
add_coll_test(3pe ${everyday} PES 3 TIMEOUT 600)
if(ROCSHMEM_SANITIZE)
  # There the test above waits for --full, as these cases take minutes unoptimised.
  set(long "Buffers.LongEnough*:Streams.EveryCollective*:Streams.FourTeams*:Streams.TwoTeams*")
  add_coll_test(3pe.short ${everyday}:${long} PES 3 TIMEOUT 600)
endif()
# Each count runs at one wave width at least, and a GPU has only one.
set(wide 1 2 5)
if(NOT ROCSHMEM_PLATFORM STREQUAL "cpu")
  list(APPEND wide 8)
endif()
foreach(pes IN LISTS wide)
  add_coll_test(${pes}pe ${everyday} PES ${pes} FULL TIMEOUT 1800)
endforeach()
foreach(pes 3 8)
  add_coll_test(${pes}pe.wave32 ${everyday} PES ${pes} WAVE 32 FULL TIMEOUT 1800)
endforeach()

add_coll_test(shuffled Barriers.*:Tiles.None*:Soak.ATeamForEachWave PES 3 SHUFFLE 1)
add_coll_test(shuffled.3pe ${everyday} PES 3 WAVE 32 SHUFFLE 2 FULL TIMEOUT 1800)
add_coll_test(shuffled.4pe Barriers.*:Buffers.OnPartial*:Tiles.*:Soak.* PES 4 WAVE 32 SHUFFLE 3 FULL
              TIMEOUT 1800 NETWORKS ro_mixed gda_mixed)

add_coll_test(long_run LongRun.* PES 2 TIMEOUT 600)
add_coll_test(late Late.* PES 3)
if(NOT ROCSHMEM_PLATFORM STREQUAL "amd") # whose streams share four hardware queues
  add_coll_test(crowded Crowded.* PES 2 ENVIRONMENT ROCSHMEM_TIMEOUT=60)
endif()
add_coll_test(huge Huge.* PES 2 FULL ENVIRONMENT ROCSHMEM_HEAP_SIZE=3g TIMEOUT 600)

rocshmem_add_script_test(NAME coll.fatal SCRIPT test_fatal.py
                         ARGS BadInput Grids.test_a_sample_of_disagreements)
rocshmem_add_script_test(NAME coll.grid.fatal SCRIPT test_fatal.py ARGS Grids FULL)

# Three PEs that map nobody; and four that alternate between two hosts, whose halves share one.
set(on_networks WAVE ${ROCSHMEM_TEST_NARROW_WAVE} FULL TIMEOUT 1800 NETWORKS)
add_coll_test(3pe ${everyday} PES 3 ${on_networks} ro_tcp gda)
add_coll_test(2pe ${everyday} PES 2 ${on_networks} ro_shm)
add_coll_test(4pe ${everyday} PES 4 ${on_networks} ro_mixed gda_mixed)
add_coll_test(long_run LongRun.* PES 2 ${on_networks} ${ROCSHMEM_TEST_NETWORKS})
rocshmem_add_script_test(NAME coll.fatal SCRIPT test_fatal.py ARGS BadInput FULL
                         NETWORKS ${ROCSHMEM_TEST_NETWORKS})

# Good programs draw no complaint from the checks, and run the same while they are counted.
set(inspected ENVIRONMENT ROCSHMEM_CHECK=1 ROCSHMEM_STATS=1)
# A kernel's refusal then ends the job, which tests/check shows.
add_coll_test(checked Barriers.*:OwnDests.Tiles*:Tiles.Source*:Soak.ATeamForEachStream PES 3 ${inspected})
add_coll_test(checked.3pe ${everyday}:BadInput.* PES 3 ${inspected} FULL TIMEOUT 1800)
add_coll_test(checked.4pe ${everyday}:BadInput.* PES 4 ${inspected} ${on_networks} ro_mixed gda_mixed)
add_coll_test(counted BadInput.* PES 3 ENVIRONMENT ROCSHMEM_STATS=1 FULL)

add_coll_test(hosts Barriers.OfEveryScope*:OwnDests.* PES 4 SHUFFLE 1 ${on_networks} ro_mixed
              SAMPLE ro_mixed)
add_coll_test(traffic Traffic.* PES 4 ${on_networks} ro_mixed gda_mixed SAMPLE ro_mixed gda_mixed)
add_coll_test(uneven_hosts Traffic.*:Buffers.OnPartial*:Tiles.Random*:Soak.OneTeam PES 6
              ENVIRONMENT ROCSHMEM_TEST_PLACEMENT=011211 ${on_networks} ro_posed)

# The collectives of a grid, whose suites all start with Grid.
function(add_grid_test name filter)
  add_coll_test(grid.${name} ${filter} ENVIRONMENT ${ROCSHMEM_TEST_SMALL_SCRATCH} ${ARGN})
endfunction()

set(long GridMemory.EveryType* GridMemory.InSeveral* GridMemory.None* GridMemory.OnPartial*
         GridNorm.TheShortest* GridPool.Members* GridSoak.*)
list(JOIN long : long)
add_grid_test(sample Grid*-${long} PES 3 TIMEOUT 600)
if(ROCSHMEM_SANITIZE OR ROCSHMEM_SOFTGPU)
  # There the test above waits for --full.
  add_grid_test(short GridMemory.InPlace*:GridNorm.AGraph*:GridSoak.* PES 3 TIMEOUT 600
                ENVIRONMENT ROCSHMEM_TEST_SOAK_CALLS=32)
endif()
set(slow FULL TIMEOUT 1800)
set(counts 1 2 3 8)
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  list(APPEND counts 9) # A lane takes eight members' packets at a time.
endif()
foreach(pes IN LISTS counts)
  add_grid_test(${pes}pe Grid* PES ${pes} ${slow})
endforeach()
add_grid_test(5pe.wave32 Grid* PES 5 WAVE 32 ${slow})
add_grid_test(shuffled GridBarrier.*:GridSoak.* PES 3 SHUFFLE 1
              ENVIRONMENT ROCSHMEM_TEST_SOAK_CALLS=64)
add_grid_test(shuffled.3pe Grid* PES 3 WAVE 32 SHUFFLE 2 ${slow})
add_grid_test(checked Grid* PES 3 ${inspected} ${slow})
add_grid_test(3pe Grid* PES 3 ${on_networks} ro_tcp gda)
add_grid_test(2pe Grid* PES 2 ${on_networks} ro_shm)
add_grid_test(4pe Grid* PES 4 ${on_networks} ro_mixed gda_mixed)

# Three and five nodes of unequal sizes, whose ranks are mixed.
foreach(placement 10121 012342)
  string(LENGTH ${placement} pes)
  set(placed PES ${pes} ENVIRONMENT ROCSHMEM_TEST_PLACEMENT=${placement} ROCSHMEM_TEST_SOAK_CALLS=256)
  add_coll_test(nodes_${placement} ${everyday} ${placed} ${on_networks} ro_posed gda_posed)
  add_grid_test(nodes_${placement} Grid* ${placed} ${on_networks} ro_posed gda_posed)
  add_grid_test(nodes_${placement}.shuffled GridCalls.*:GridSoak.*:Tiles.Random*:Soak.OneTeam ${placed}
                SHUFFLE 4 ${on_networks} ro_posed gda_posed)
endforeach()
add_grid_test(nodes GridMemory.InSeveral*:GridMemory.InPlace*:GridStaleFlags.OfAnother* PES 4
              ENVIRONMENT ROCSHMEM_TEST_PLACEMENT=0121 ${on_networks} ro_posed gda_posed SAMPLE gda_posed)
add_coll_test(grid.nodes.default_scratch GridMemory.InSeveral*:GridBits.*:GridNorm.OnBoth* PES 4
              ${on_networks} ro_posed gda_posed)
add_coll_test(grid.nodes.no_scratch GridMemory.InSeveral*:GridBits.*:GridNorm.OnBoth* PES 4
              ENVIRONMENT ROCSHMEM_TEAM_SCRATCH_SIZE=0 ${on_networks} ro_posed)

set(sizes GridMemory.OnBoth*:GridMemory.InSeveral*:GridCalls.Pair*:GridNorm.OnBoth*:GridBits.*:GridSoak.*)
add_coll_test(grid.default_scratch ${sizes} PES 4 ${slow})
add_grid_test(no_scratch ${sizes} PES 3 ${slow} ENVIRONMENT ROCSHMEM_TEAM_SCRATCH_SIZE=0)
add_grid_test(pipelined ${sizes} PES 3 ${slow} ENVIRONMENT ROCSHMEM_LARGE_PROTOCOL=pipelined)
add_grid_test(one_unit ${sizes} PES 3 ${slow} ENVIRONMENT ROCSHMEM_COLLECTIVE_CUS=1)
add_grid_test(limits ${sizes} PES 2 ${slow} ENVIRONMENT ROCSHMEM_ONE_SHOT_LIMIT=10001
              ROCSHMEM_LL_LIMIT=20003)
rocshmem_add_script_test(NAME coll.grid.own_units SCRIPT test_units.py FULL)

add_coll_test(huge Huge.* PES 2 ENVIRONMENT ROCSHMEM_HEAP_SIZE=3g ${on_networks} ro_tcp gda)

if(ROCSHMEM_SOFTGPU)
  set(sample Barriers.*:Buffers.EveryLength*:Tiles.Random*:OwnDests.OnBoth*:Streams.AGraph*)
  add_coll_test(sample ${sample} PES 3 ${on_networks} ro_tcp gda)
  add_coll_test(write_back_by_wave Buffers.*:Tiles.* PES 2 ENVIRONMENT SOFTGPU_WRITE_BACK=wave)
endif()
