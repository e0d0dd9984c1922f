# librocshmem.so and librocshmem.a from one set of objects, and the modules that they load.

set(patterns "${platform_folder}/*.c" "${platform_folder}/*.hip")
foreach(layer IN LISTS layers)
  list(APPEND patterns "src/${layer}/*.c" "src/${layer}/*.hip")
endforeach()
if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  list(APPEND patterns src/executor/*.c src/executor/*.cpp)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/(linkage|mpi|ucx|verbs|bitcode)/[^/]*$") # These are built apart.

# Each platform also takes some of the files in src/platform/common.
set(common_amd gpu stream_identity)
set(common_nvidia gpu plain_hip)
set(common_cpu plain_hip stream_identity)
foreach(name host_memory threads ${common_${ROCSHMEM_PLATFORM}})
  list(APPEND sources src/platform/common/${name}.c)
endforeach()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_library(rocshmem_objects OBJECT ${sources})
rocshmem_compile_as_hip(rocshmem_objects)
target_include_directories(rocshmem_objects PRIVATE src "${include_folder}")
target_compile_definitions(rocshmem_objects PRIVATE RSM_LIBRARY_KERNELS)
target_link_libraries(rocshmem_objects PRIVATE roc::rocshmem_gpu roc::rocshmem_mpi)
set_target_properties(rocshmem_objects PROPERTIES C_VISIBILITY_PRESET hidden
                                                  CXX_VISIBILITY_PRESET hidden)
set(objects $<TARGET_OBJECTS:rocshmem_objects>)

if(ROCSHMEM_PLATFORM STREQUAL "cpu")
  if(NOT ROCSHMEM_SANITIZE)
    target_compile_options(rocshmem_objects PRIVATE -g)
  endif()
  # Boost.Context's two assembly routines go into both libraries, so that no user has to link it.
  find_path(ROCSHMEM_BOOST_INCLUDE boost/context/detail/fcontext.hpp REQUIRED)
  find_library(ROCSHMEM_BOOST_CONTEXT libboost_context.a REQUIRED)
  target_include_directories(rocshmem_objects SYSTEM PRIVATE "${ROCSHMEM_BOOST_INCLUDE}")
  add_custom_command(OUTPUT fcontext.o DEPENDS "${ROCSHMEM_BOOST_CONTEXT}" VERBATIM
                     COMMAND "${CMAKE_LINKER}" -r -z noexecstack -u make_fcontext -u jump_fcontext
                             "${ROCSHMEM_BOOST_CONTEXT}" -o fcontext.o)
  add_custom_target(rocshmem_fcontext DEPENDS fcontext.o)
  add_dependencies(rocshmem_objects rocshmem_fcontext)
  list(APPEND objects "${PROJECT_BINARY_DIR}/fcontext.o")
endif()

add_library(rocshmem SHARED ${objects})
add_library(rocshmem_static STATIC ${objects})
foreach(library rocshmem rocshmem_static)
  add_library(roc::${library} ALIAS ${library})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME rocshmem LINKER_LANGUAGE CXX)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${include_folder}>"
                                                  $<INSTALL_INTERFACE:include>)
  target_compile_features(${library} INTERFACE cxx_std_17)
  target_link_libraries(${library} PUBLIC roc::rocshmem_gpu INTERFACE roc::rocshmem_mpi)
endforeach()
target_link_libraries(rocshmem_static INTERFACE stdc++)
# The archive's code finds its modules through the program's run path. rocshmem_info sets its own.
set(needs_run_path "$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,rocshmem_info>>")
target_link_options(rocshmem_static INTERFACE
                    "$<BUILD_INTERFACE:$<${needs_run_path}:LINKER:-rpath=${PROJECT_BINARY_DIR}/lib>>"
                    "$<INSTALL_INTERFACE:LINKER:-rpath=$<INSTALL_PREFIX>/lib>")

# Its threads and exit handlers outlive a dlclose, hence nodelete.
set(exports "${PROJECT_SOURCE_DIR}/cmake/exports.map")
target_link_options(rocshmem PRIVATE "LINKER:-z,nodelete" "LINKER:--version-script=${exports}")
set_target_properties(rocshmem PROPERTIES LINK_DEPENDS "${exports}")
if(NOT SKBUILD) # A wheel cannot hold links, so each further name would be a whole copy.
  set_target_properties(rocshmem PROPERTIES VERSION ${PROJECT_VERSION}
                                            SOVERSION ${PROJECT_VERSION_MAJOR}.${headers_hash})
endif()
install(TARGETS rocshmem rocshmem_static EXPORT rocshmem-targets DESTINATION lib)

# Makes librocshmem_NAME.so from the files of FOLDER. It links the remaining arguments.
function(rocshmem_add_module name folder)
  file(GLOB module_sources CONFIGURE_DEPENDS "${folder}/*.c")
  add_library(rocshmem_${name} MODULE ${module_sources} src/base/linkage/module_header.c)
  target_include_directories(rocshmem_${name} PRIVATE src "${include_folder}")
  target_link_libraries(rocshmem_${name} PRIVATE ${ARGN})
  target_link_options(rocshmem_${name} PRIVATE LINKER:--as-needed)
  set_target_properties(rocshmem_${name} PROPERTIES C_VISIBILITY_PRESET hidden)
  add_dependencies(rocshmem rocshmem_${name})
  add_dependencies(rocshmem_static rocshmem_${name})
  install(TARGETS rocshmem_${name} DESTINATION lib)
endfunction()

if(ROCSHMEM_WITH_MPI)
  rocshmem_add_module(mpi src/bootstrap/mpi roc::rocshmem_mpi roc::rocshmem_gpu)
  # Not in the archive, where it would take the place of a static MPI's own.
  target_sources(rocshmem PRIVATE src/api/shmem/linkage/mpi_finalize.c)
  target_include_directories(rocshmem PRIVATE src "${include_folder}")
endif()
if(ROCSHMEM_WITH_UCX)
  rocshmem_add_module(ucx src/ro/ucx "${ROCSHMEM_UCP_LIBRARY}" "${ROCSHMEM_UCS_LIBRARY}")
  target_include_directories(rocshmem_ucx SYSTEM PRIVATE "${ROCSHMEM_UCX_INCLUDE}")
  set_target_properties(rocshmem_ucx PROPERTIES C_EXTENSIONS ON) # UCX's headers use plain `asm`.
endif()
if(ROCSHMEM_WITH_VERBS)
  rocshmem_add_module(verbs src/gda/verbs "${ROCSHMEM_VERBS_LIBRARY}" "${ROCSHMEM_MLX5_LIBRARY}")
  target_include_directories(rocshmem_verbs SYSTEM PRIVATE "${ROCSHMEM_VERBS_INCLUDE}")
endif()

unset(CMAKE_LIBRARY_OUTPUT_DIRECTORY)
unset(CMAKE_ARCHIVE_OUTPUT_DIRECTORY)
