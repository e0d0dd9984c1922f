# librocshmem_nccl.so, and the same under NCCL's and RCCL's own file names in lib/rocshmem/nccl.

add_library(rocshmem_nccl_objects OBJECT src/api/nccl/linkage/forward.c)
target_include_directories(rocshmem_nccl_objects PRIVATE src "${include_folder}")
target_link_libraries(rocshmem_nccl_objects PRIVATE roc::rocshmem_gpu)

function(rocshmem_add_nccl_library target name version folder path_to_lib)
  add_library(${target} SHARED $<TARGET_OBJECTS:rocshmem_nccl_objects>)
  target_link_libraries(${target} PUBLIC rocshmem)
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SOVERSION ${version}
                        LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY ${folder} ROCSHMEM_HOST_ONLY ON
                        INSTALL_RPATH "$ORIGIN${path_to_lib}" INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} ${ARGN} DESTINATION ${folder})
endfunction()

set(nccl_home lib/rocshmem/nccl)
rocshmem_add_nccl_library(rocshmem_nccl rocshmem_nccl 2 lib "" EXPORT rocshmem-targets)
rocshmem_add_nccl_library(rocshmem_as_nccl nccl 2 ${nccl_home}/lib /../../..)
rocshmem_add_nccl_library(rocshmem_as_rccl rccl 1 ${nccl_home}/lib /../../..)
add_library(roc::rocshmem_nccl ALIAS rocshmem_nccl)

# These are whole copies, because build tools read the version from the header's text. A program for
# NCCL on NVIDIA has no HIP headers.
set(nccl_header "${PROJECT_SOURCE_DIR}/include/rocshmem/nccl.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${nccl_header}")
file(READ "${nccl_header}" nccl_text)
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  string(REPLACE hip/hip_runtime_api.h cuda_runtime.h nccl_text "${nccl_text}")
  string(REPLACE hipStream_t cudaStream_t nccl_text "${nccl_text}")
endif()
foreach(name nccl.h rccl.h rccl/rccl.h)
  file(CONFIGURE OUTPUT ${nccl_home}/include/${name} CONTENT "@nccl_text@" @ONLY)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/${nccl_home}/include" DESTINATION ${nccl_home})
