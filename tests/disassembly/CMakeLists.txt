if(NOT ROCSHMEM_PLATFORM STREQUAL "amd")
  return()
endif()

# Each build tests its own compiler, on the newest GPUs that it has.
set(classes Gfx90a Gfx1030)
if(gfx942 IN_LIST usual_gpus)
  set(classes Gfx942 Bindings)
endif()
if(gfx950 IN_LIST usual_gpus)
  list(APPEND classes Gfx950)
endif()
foreach(class IN LISTS classes)
  string(TOLOWER ${class} name)
  rocshmem_add_script_test(NAME disassembly.${name} SCRIPT test_disassembly.py ARGS ${class}
                           HOST_ONLY)
endforeach()

rocshmem_add_script_test(NAME disassembly.scanner SCRIPT test_scan.py ARGS Scanner HOST_ONLY)
rocshmem_add_script_test(NAME disassembly.binaries SCRIPT test_scan.py ARGS Binaries HOST_ONLY
                         TIMEOUT 900)
