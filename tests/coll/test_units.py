"""Each PE may give its stream collectives another number of compute units."""

from support.programs import BUILD, LAUNCHER, ProgramTest, one_rank_each


class Units(ProgramTest):
    def test_a_cap_that_differs_on_each_pe(self) -> None:
        tests = "GridMemory.OnBoth*:GridMemory.InSeveral*:GridNorm.OnBoth*:GridSoak.OnAStream"
        program = [BUILD / "tests/coll/coll_test", "--gtest_color=no", f"--gtest_filter={tests}"]
        ranks = [["env", f"ROCSHMEM_COLLECTIVE_CUS={units}", *program] for units in (2, 0, 5)]
        result = self.execute([LAUNCHER, *one_rank_each(*ranks)], ROCSHMEM_TEAM_SCRATCH_SIZE="512K")
        self.assertIn("[  PASSED  ] 4 tests", result.stdout)
