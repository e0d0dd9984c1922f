# What other builds find the installed library by, and the Debian package.

include(CMakePackageConfigHelpers)
set(staging "${PROJECT_BINARY_DIR}/exported")

configure_file(cmake/rocshmem-config.cmake.in "${staging}/rocshmem-config.cmake" @ONLY)
write_basic_package_version_file("${staging}/rocshmem-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(EXPORT rocshmem-targets NAMESPACE roc:: DESTINATION lib/cmake/rocshmem)
install(FILES "${staging}/rocshmem-config.cmake" "${staging}/rocshmem-config-version.cmake"
              cmake/rocshmem-dependencies.cmake cmake/rocshmem-kernels.cmake
        DESTINATION lib/cmake/rocshmem)

list(TRANSFORM user_includes PREPEND -I OUTPUT_VARIABLE pc_cflags)
list(TRANSFORM user_definitions PREPEND -D OUTPUT_VARIABLE pc_definitions)
list(APPEND pc_cflags ${pc_definitions})
list(JOIN pc_cflags " " pc_cflags)
list(TRANSFORM user_libraries REPLACE "^(.*)/([^/]+)$" "-L\\1 -Wl,-rpath,\\1 -l:\\2"
     OUTPUT_VARIABLE pc_libs)
list(JOIN pc_libs " " pc_libs)
configure_file(cmake/rocshmem.pc.in "${staging}/rocshmem.pc" @ONLY)
install(FILES "${staging}/rocshmem.pc" DESTINATION lib/pkgconfig)

install(FILES LICENSE DESTINATION share/doc/rocshmem)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# rocm-cmake changed its package's name in ROCm 6.
find_package(ROCmCMakeBuildTools QUIET NAMES ROCmCMakeBuildTools ROCM PATHS /opt/rocm)
if(NOT ROCmCMakeBuildTools_FOUND)
  return()
endif()

set(ROCM_DEP_ROCMCORE OFF CACHE BOOL "Make the package depend on rocm-core")
set(ROCM_USE_DEV_COMPONENT OFF CACHE BOOL "Put the headers in a package of their own")
set(CPACK_SET_DESTDIR OFF CACHE BOOL "Package CMAKE_INSTALL_PREFIX")
# A prefix of its own, since our hip/ folder must not hide another.
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/rocshmem/${ROCSHMEM_PLATFORM})
set(CPACK_GENERATOR DEB)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(depends g++ "python3 >= 3.10")
if(ROCSHMEM_WITH_MPI)
  list(APPEND depends libopenmpi-dev openmpi-bin)
endif()
if(ROCSHMEM_PLATFORM STREQUAL "amd")
  list(APPEND depends hipcc "libamdhip64-dev | hip-dev" rocm-device-libs)
endif()

include(ROCMCreatePackage)
rocm_create_package(NAME rocshmem-${ROCSHMEM_PLATFORM} DESCRIPTION "${PROJECT_DESCRIPTION}"
                    MAINTAINER "The rocshmem developers" DEPENDS ${depends})
