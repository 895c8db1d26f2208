"""A project's settings and tasks, read and checked together."""

from dataclasses import dataclass, field
from pathlib import Path

from crossexam.answerers.hosted.settings import HostedSettings
from crossexam.errors import UserError, about
from crossexam.project.layout import SETTINGS_FILE, Layout
from crossexam.project.settings import AnswererSettings, RecordedSettings, Settings, read_settings
from crossexam.project.study import Audit, Study
from crossexam.project.task import Task, check_name
from crossexam.project.yaml_files import read_yaml


@dataclass(frozen=True)
class Config:
    layout: Layout
    settings: Settings
    tasks: dict[str, Task]
    studies: dict[str, Study] = field(default_factory=dict)
    audits: dict[str, Audit] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, task in self.tasks.items():
            for answerer in task.answerers:
                with about(f"tasks/{name}.yml"):
                    self.answerer(answerer)
            if task.student and task.answerers[0] in self.recordings(task):
                raise UserError(
                    f"tasks/{name}.yml: a student learns from a model, and `{task.answerers[0]}` "
                    "is recorded.\nRemove `student`."
                )
        self._check_hosted_differ()

    def _check_hosted_differ(self) -> None:
        """Answerers with one fingerprint share their answers, and only one of them is asked."""
        seen: dict[str, tuple[str, object]] = {}
        for name in sorted({name for task in self.tasks.values() for name in task.answerers}):
            if isinstance(settings := self.answerer(name), HostedSettings):
                route = (settings.base_url, settings.api, settings.key_variable)
                fingerprint = settings.open(self.layout.root).fingerprint
                first, first_route = seen.setdefault(fingerprint, (name, route))
                if route != first_route:
                    raise UserError(
                        f"{SETTINGS_FILE}: `{first}` and `{name}` name the same model on the same "
                        "host, so they would share their answers.\nUse one of them in every task, "
                        "or tell them apart by giving one a `revision: ANY_TEXT`."
                    )

    def task(self, name: str) -> Task:
        if name not in self.tasks:
            known = ", ".join(self.tasks) or "none yet"
            raise UserError(
                f"There is no task `{name}` in {self.layout.tasks}. Tasks: {known}.\n"
                "Check the name, or make the task with `crossexam add`."
            )
        return self.tasks[name]

    def answerer(self, name: str) -> AnswererSettings:
        if name not in self.settings.answerers:
            raise UserError(
                f"There is no answerer `{name}`. Add it to {SETTINGS_FILE}, "
                f"or use one of: {', '.join(self.settings.answerers)}."
            )
        return self.settings.answerers[name]

    def recordings(self, task: Task) -> dict[str, str]:
        """The path of each recorded answerer of a task."""
        named = ((name, self.answerer(name)) for name in task.answerers)
        return {name: one.path for name, one in named if isinstance(one, RecordedSettings)}


def read_config(layout: Layout) -> Config:
    tasks = {name: read_yaml(path, Task) for name, path in task_files(layout).items()}
    studies = {name: read_yaml(path, Study) for name, path in named_files(layout.studies).items()}
    audits = {name: read_yaml(path, Audit) for name, path in named_files(layout.audits).items()}
    return Config(layout, read_settings(layout), tasks, studies, audits)


def task_files(layout: Layout) -> dict[str, Path]:
    return named_files(layout.tasks)


def named_files(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.y*ml")):
        try:
            check_name(path.stem)
        except ValueError as error:
            raise UserError(f"{folder.name}/{path.name}: rename the file, and {error}.") from None
        if files.setdefault(path.stem, path) != path:
            raise UserError(
                f"{folder.name}/ has both {path.name} and {files[path.stem].name}. Remove one."
            )
    return files
