"""Tells when the files that the tasks read have changed."""

from crossexam.project.config import Config
from crossexam.reading.files import stamp


def fingerprint(config: Config) -> str:
    each = ([*task.paths, *config.recordings(task).values()] for task in config.tasks.values())
    return stamp((path for paths in each for path in paths), config.layout.root)
