# The checks of the software GPU itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/..")

rocshmem_add_program(softgpu_unkindness unkindness.hip)
target_include_directories(softgpu_unkindness PRIVATE ../..)
target_link_libraries(softgpu_unkindness PRIVATE GTest::gtest_main)
target_compile_options(softgpu_unkindness PRIVATE -ffp-contract=off)
rocshmem_add_job_test(NAME softgpu.unkindness PROGRAM softgpu_unkindness
                      ENVIRONMENT GPU_MAX_HW_QUEUES=4)
rocshmem_add_job_test(NAME softgpu.unkindness.by_wave PROGRAM softgpu_unkindness
                      ARGS --gtest_filter=Caches.* ENVIRONMENT SOFTGPU_WRITE_BACK=wave)

rocshmem_add_program(softgpu_mistakes mistakes.hip)
rocshmem_add_script_test(NAME softgpu.mistakes SCRIPT test_mistakes.py)

set(compared SCRIPT test_interpreter.py ENVIRONMENT "CPU_BUILD=${PROJECT_SOURCE_DIR}/build/cpu")
rocshmem_add_script_test(NAME softgpu.interpreter ${compared} ARGS Sample)
rocshmem_add_script_test(NAME softgpu.interpreter.many ${compared} ARGS Many FULL TIMEOUT 1800)
