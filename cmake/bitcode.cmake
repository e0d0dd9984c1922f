# lib/librocshmem_device_ARCHITECTURE.bc: the device API for JIT compilers.

set(ROCSHMEM_WITH_BITCODE AUTO CACHE STRING "Build the bitcode for Triton (AUTO: if a compiler can)")

# What sed changes in the compiler's output. An installed file must not name the source folder.
set(edits -e [[/^source_filename/s,"/.*/,",]])
if(ROCSHMEM_PLATFORM STREQUAL "amd")
  set(bitcode_compiler "${kernel_compiler}")
  # The JIT compiler chooses the version of the code object. An older hipcc adds libraries to link.
  set(bitcode_options -x hip -Xclang -mcode-object-version=none -Wno-unused-command-line-argument)
else()
  # nvcc makes no bitcode, and an older clang cannot read CUDA 13's headers.
  find_program(ROCSHMEM_BITCODE_COMPILER NAMES clang++-22 clang++-23 clang++-24)
  set(bitcode_compiler "${ROCSHMEM_BITCODE_COMPILER}")
  set(bitcode_options -x cuda "--cuda-path=${ROCSHMEM_GPU_ROOT}" -Wno-unknown-cuda-version
                      -D__NV_NO_VECTOR_DEPRECATION_DIAG=)
  # Triton inlines no function that names a target, and links no module whose flag for denormals
  # differs from its own. To set that flag instead would make our sums flush them.
  list(APPEND edits -e [[/^attributes/s/ "target-(cpu|features)"="[^"]*"//g]]
       -e /^!/s/nvvm-reflect-ftz/unused-ftz/)
  # Triton's own shared memory follows our word, and its tensor core code needs it aligned to 1 KiB.
  list(APPEND edits -e [[s/(addrspace\(3\) global) i64 (.*align) 8/\1 [1024 x i8] \2 1024/]])
  # Triton 3.6 crashes on a call that copies a struct (byval). In unoptimised C++ the caller has
  # already made a copy of its own, so the pointer will do.
  list(APPEND edits -e [[/^define.* @rocshmem_/!s/ byval\((%"[^"]*"|[^)"]*)\)//g]])
endif()
list(TRANSFORM architectures REPLACE ":.*" "" OUTPUT_VARIABLE processors) # without xnack and the like
list(REMOVE_DUPLICATES processors)
set(cannot_compile ON)
if(bitcode_compiler)
  # The GPU or the toolkit may be newer than clang.
  list(TRANSFORM processors PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  execute_process(COMMAND "${bitcode_compiler}" ${bitcode_options} ${targets} --cuda-device-only
                          -fsyntax-only /dev/null
                  RESULT_VARIABLE cannot_compile OUTPUT_QUIET ERROR_QUIET)
  execute_process(COMMAND "${bitcode_compiler}" -print-resource-dir OUTPUT_VARIABLE resources
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_program(ROCSHMEM_BITCODE_OPT opt PATHS "${resources}/../../../bin" NO_DEFAULT_PATH)
endif()
rocshmem_settle(ROCSHMEM_WITH_BITCODE "a clang and LLVM that know this GPU and its toolkit"
                ROCSHMEM_BITCODE_OPT AND NOT cannot_compile)
if(NOT ROCSHMEM_WITH_BITCODE)
  return()
endif()

set(source "${PROJECT_SOURCE_DIR}/src/api/bitcode/bitcode.hip")
# clang lists no dependencies when it compiles for the device alone.
file(GLOB inputs CONFIGURE_DEPENDS src/api/bitcode/* include/rocshmem/*.h* include/rocshmem/calls/*)
set(bitcode_files "")
foreach(processor IN LISTS processors)
  set(file "${PROJECT_BINARY_DIR}/lib/librocshmem_device_${processor}.bc")
  # Nothing is optimised here, because inlining would multiply the size of the thousands of
  # functions. The JIT compiler optimises those that a kernel calls. Private functions lose their
  # names, or Triton would take our copy of one such as __ockl_get_num_groups for its own. Triton
  # 3.6 cannot read a file that has the attribute nocreateundeforpoison.
  add_custom_command(OUTPUT "${file}" DEPENDS ${inputs} ${private_headers} VERBATIM
                     COMMAND "${bitcode_compiler}" ${bitcode_options} --offload-arch=${processor}
                             --cuda-device-only -fgpu-rdc -S -emit-llvm -O3 -Xclang -disable-llvm-passes
                             -std=c++17 -Wall $<$<BOOL:${ROCSHMEM_WERROR}>:-Werror>
                             -I "${PROJECT_SOURCE_DIR}/src" -I "${include_folder}"
                             "${source}" -o "${file}"
                     COMMAND sed -i -E ${edits} "${file}"
                     COMMAND "${ROCSHMEM_BITCODE_OPT}" -passes=strip-nondebug,forceattrs
                             -force-remove-attribute=nocreateundeforpoison "${file}" -o "${file}"
                     COMMAND_EXPAND_LISTS COMMENT "Building the bitcode for ${processor}")
  list(APPEND bitcode_files "${file}")
endforeach()
add_custom_target(rocshmem_bitcode ALL DEPENDS ${bitcode_files})
install(FILES ${bitcode_files} DESTINATION lib)
