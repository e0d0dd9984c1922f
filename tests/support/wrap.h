/* Names for the linker's --wrap. They expand in two steps, because a HIP call may be a macro. */
#pragma once

#define JOIN(prefix, name) prefix##name
#define WRAPPER(name) JOIN(__wrap_, name)
#define REAL(name) JOIN(__real_, name)
