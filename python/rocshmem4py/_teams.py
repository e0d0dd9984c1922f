"""Teams, as objects and under the names of the C interface."""

import array
from dataclasses import dataclass

from . import _job, _native


class Team(int):
    """A set of PEs. It is also its own handle, so it serves wherever a team is an int.

    The world's handle is 0, so compare with ROCSHMEM_TEAM_INVALID rather than test for truth.
    """

    __slots__ = ()

    @property
    def rank(self) -> int:
        """This PE's number in the team, or -1 in an invalid team."""
        return _native.rocshmem_team_my_pe(self)

    @property
    def size(self) -> int:
        """The number of members, or -1 in an invalid team."""
        return _native.rocshmem_team_n_pes(self)

    def translate(self, rank: int, other: int = 0) -> int:
        """Gives a member's rank in `other`, which by default is the world, or -1."""
        return _native.rocshmem_team_translate_pe(self, rank, other)

    def split_strided(self, start: int, stride: int, size: int) -> "Team":
        """Makes the team of the ranks start + i * stride, for i < size.

        All new members call. Any other caller gets ROCSHMEM_TEAM_INVALID.
        """
        return Team(_native.rocshmem_team_split_strided(self, start, stride, size))

    def split_2d(self, width: int) -> tuple["Team", "Team"]:
        """Collective. Lays the ranks out in rows of `width`. Gives this PE's row and column."""
        handles = array.array("Q", [0, 0])
        first = handles.buffer_info()[0]
        _native.rocshmem_team_split_2d(self, width, first, first + handles.itemsize)
        return Team(handles[0]), Team(handles[1])

    def destroy(self) -> None:
        """Releases the team on this PE. The predefined teams stay."""
        if _job.running is not None:
            _native.rocshmem_team_destroy(self)

    def __enter__(self) -> "Team":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.destroy()


ROCSHMEM_TEAM_WORLD = Team(0)
ROCSHMEM_TEAM_INVALID = Team(-1)


def node_team() -> Team:
    """Gives the team of this node's PEs, which C calls ROCSHMEM_TEAM_SHARED."""
    return Team(_native.shared_team())


@dataclass
class TeamConfig:
    """The options of a split. They are ignored, because contexts never run out."""

    num_contexts: int = 0


def rocshmem_team_split_strided(
    parent: int, start: int, stride: int, size: int, config: TeamConfig | None = None, mask: int = 0
) -> tuple[int, Team]:
    """Acts as Team.split_strided, but gives ROCSHMEM_SUCCESS with the team."""
    team = Team(_native.rocshmem_team_split_strided(parent, start, stride, size))
    return _native.CONSTANTS["ROCSHMEM_SUCCESS"], team


def rocshmem_team_destroy(team: int) -> None:
    """Releases a team on this PE."""
    Team(team).destroy()


def rocshmem_team_my_pe(team: int) -> int:
    """Gives this PE's rank in a team, or -1."""
    return _native.rocshmem_team_my_pe(team)


def rocshmem_team_n_pes(team: int) -> int:
    """Gives a team's size, or -1."""
    return _native.rocshmem_team_n_pes(team)


def rocshmem_team_translate_pe(src_team: int, src_pe: int, dest_team: int) -> int:
    """Gives the rank in `dest_team` of rank `src_pe` of `src_team`, or -1."""
    return _native.rocshmem_team_translate_pe(src_team, src_pe, dest_team)
