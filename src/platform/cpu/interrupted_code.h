/* Reads a signal handler's context, whose layout depends on the processor. */
#pragma once

#include <stdint.h>
#include <ucontext.h>

/* Gives the address of the instruction that the signal has interrupted. */
static inline uintptr_t rsm_interrupted_code(const ucontext_t *context) {
#ifdef __x86_64__
  return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#else
  return (uintptr_t)context->uc_mcontext.pc;
#endif
}
