"""Runs steps.hip, which explains the form of a step."""

from support.programs import BUILD, KILL_AT_ONCE, LAUNCHER, NETWORK, ProgramTest

PROGRAM = BUILD / "tests/check/check_steps"


class StepsTest(ProgramTest):
    def job(self, pes, steps, status=0, **settings):
        """Gives what the job printed. On a network there is always a peer."""
        launcher = [LAUNCHER, "-np", max(pes, 2)] if pes > 1 or NETWORK else []
        settings = {"HEAP_SIZE": "4M", "TEAM_SCRATCH_SIZE": "512K", "TIMEOUT": "60"} | settings
        variables = {f"ROCSHMEM_{name}": value for name, value in settings.items()} | KILL_AT_ONCE
        return self.execute([*launcher, PROGRAM, *steps], status, **variables).stderr
