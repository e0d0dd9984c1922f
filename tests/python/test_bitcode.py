"""The bitcode has the symbols that its clients call, and Triton can link it."""

import itertools
import os
import re

from interpreter import PYTHON, PythonTest, cases, needs
from programs import BUILD, ON_SOFTGPU

BITCODE = min((BUILD / "lib").glob("librocshmem_device_*.bc"))

GROUP = "{,_wave,_wg}"
TYPES = "{float,double,char,schar,short,int,long,longlong,uchar,ushort,uint,ulong,ulonglong}"
BITWISE = "uint,ulong,ulonglong,int32,uint32,int64,uint64"
INTEGERS = f"{BITWISE},int,long,longlong,size,ptrdiff"
FAMILIES = (
    "{my_pe,n_pes,ptr,query_thread,fence,fence_pe,quiet,pe_quiet,threadfence_system,int64_p}",
    f"{{putmem,getmem,putmem_signal}}{{,_nbi}}{GROUP}{{,_wrapper}}",
    f"{{barrier_all,barrier,sync_all,signal_fetch}}{GROUP}",
    f"{TYPES}_{{put,get,put_signal}}{{,_nbi}}{GROUP}",
    f"{TYPES}_{{p,g,test,wait_until}}",
    f"{TYPES}_wait_until_{{any,all,some}}{{,_vector}}",
    "uint64_{test,wait_until}",
    f"{{{INTEGERS}}}_atomic_{{add,inc,fetch_add,fetch_inc,compare_swap}}",
    f"{{{INTEGERS},float,double}}_atomic_{{fetch,set,swap}}",
    f"{{{BITWISE}}}_atomic_{{,fetch_}}{{and,or,xor}}",
    "{short,int,long,longlong,float,double}_{sum,min,max,prod}_reduce_wg",
    f"{{ctx_tile_put,ctx_tile_get,tile_allgather,tile_broadcast}}{GROUP}",
    f"tile_{{sum,max,min}}_reduce{GROUP}",
    "{,ctx_}{alltoallmem,broadcastmem}_wg",
    f"barrier_all{GROUP}_wrapper",
    "{fence,my_pe,n_pes,ptr,int_p,ulong_put_signal,ulong_wait_until}_wrapper",
    "{set_ctx,tile_collective_wait}",
)


def expand(family):
    choices = [part.split(",") for part in re.split("[{}]", family)]
    return {"rocshmem_" + "".join(parts) for parts in itertools.product(*choices)}


class Bitcode(PythonTest):
    def test_symbols(self):
        command = [os.environ["ROCSHMEM_TEST_NM"], "--defined-only", "--extern-only", BITCODE]
        defined = set(self.execute(command).stdout.split())
        wanted = {"ROCSHMEM_CTX_DEFAULT", "ROCSHMEM_TEAM_WORLD", "ROCSHMEM_TEAM_SHARED"}
        self.assertEqual(wanted.union(*map(expand, FAMILIES)) - defined, set())

    @needs("torch", "triton")
    def test_triton_compiles(self):
        gpu = BITCODE.stem.removeprefix("librocshmem_device_")
        # There python.triton has compiled the kernels, and has run them too.
        tests = "compiling.Compiling.test_mistakes_are_named" if ON_SOFTGPU else "compiling"
        self.run_python([PYTHON, *cases(tests)], ROCSHMEM_TEST_GPU=gpu)
