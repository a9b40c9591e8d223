"""Why the reader cannot have something that it needs."""

from dataclasses import dataclass

# The HM_ERROR codes.
LIMIT, FILE, FORMAT = 3, 6, 7


@dataclass
class Refusal(Exception):
    """The reader does without the file, or fails with its path, the line and the cause."""

    code: int
    cause: str
    line: int = 0
