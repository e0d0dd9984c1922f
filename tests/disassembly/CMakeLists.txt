if(NOT ROCSHMEM_PLATFORM STREQUAL "amd")
  return()
endif()

set(ROCSHMEM_NEW_DEVICE_LIBRARIES "" CACHE PATH
    "The bitcode folder of rocm-device-libs 6, for the gfx942 test with clang-19")

foreach(class Gfx90a Gfx1030 Gfx942 Bindings)
  string(TOLOWER ${class} name)
  rocshmem_add_script_test(NAME disassembly.${name} SCRIPT test_disassembly.py ARGS ${class}
                           HOST_ONLY ENVIRONMENT NEW_DEVICE_LIBRARIES=${ROCSHMEM_NEW_DEVICE_LIBRARIES})
endforeach()
