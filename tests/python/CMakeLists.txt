# This only gives clang-tidy a command for the file.
if(ROCSHMEM_SOFTGPU)
  add_library(bitcode_source OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/src/api/bitcode/bitcode.hip")
  rocshmem_compile_as_hip(bitcode_source)
  target_include_directories(bitcode_source PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(bitcode_source PRIVATE rocshmem)
endif()

if(NOT ROCSHMEM_WITH_PYTHON)
  return()
endif()

function(add_python_test name)
  rocshmem_add_script_test(NAME python.${name} SCRIPT test_jobs.py
                           ENVIRONMENT ROCSHMEM_HEAP_SIZE=32M ARGS ${ARGN})
endfunction()

add_python_test(plain Plain)
add_python_test(plain Plain.test_calls_under_mpirun FULL NETWORKS ro_tcp gda)
if(NOT ROCSHMEM_SOFTGPU) # PyTorch cannot use the software GPU.
  add_python_test(torch Torch TIMEOUT 600)
  add_python_test(torch Torch FULL NETWORKS ro_tcp gda TIMEOUT 900)
  add_python_test(preloaded Preloaded)
  add_python_test(cupy CuPy)
  add_python_test(examples Examples)
  add_python_test(inductor Inductor FULL TIMEOUT 600)
  rocshmem_add_script_test(NAME python.installed SCRIPT test_installed.py FULL TIMEOUT 1800)
endif()
if(ROCSHMEM_WITH_BITCODE)
  add_python_test(triton Triton TIMEOUT 900)
  add_python_test(triton Triton FULL NETWORKS ro_tcp gda TIMEOUT 900)
  cmake_path(REPLACE_FILENAME ROCSHMEM_BITCODE_OPT llvm-nm OUTPUT_VARIABLE nm)
  rocshmem_add_script_test(NAME python.bitcode SCRIPT test_bitcode.py HOST_ONLY
                           ENVIRONMENT "ROCSHMEM_TEST_NM=${nm}")
endif()
