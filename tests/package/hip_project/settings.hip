// Compiles only if the project's settings for HIP reach the compiler.
#if __cplusplus < 202002L || !defined(FROM_HIP_FLAGS)
#error "HIP_STANDARD or CMAKE_HIP_FLAGS was dropped"
#endif
