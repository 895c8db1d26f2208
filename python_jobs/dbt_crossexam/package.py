"""Updates a project's copy of our dbt package, and the models that its task files call for."""

from collections.abc import Iterator
from pathlib import Path

from ruamel.yaml import YAML

from crossexam.databases import identifier, literal
from crossexam.drafts import draft_of
from crossexam.project.config import Config
from crossexam.project.layout import DBT_FILES
from crossexam.project.task import PRIMARY_QUESTION
from crossexam.reading.source import TableName

_SHIPPED = ("dbt_project.yml", "models/**/*.*", "macros/*.sql", "seeds/*.*", "tests/dbt/*.sql")

_FEATURES_SQL = "{{{{ crossexam.pivot_features('{task}', {declared}) }}}}\n"
_FEATURES_YAML = """\
models:
  - name: features_{task}
    description: One row per answerer and document, and one column per question.
    config:
      meta: {{publish: features.{task}}}
    data_tests:
      - crossexam.grain: {{arguments: {{key: [answerer, document_id]}}}}
"""
_ACTIVATIONS_SQL = "{{{{ crossexam.study_activations('{study}') }}}}\n"
_ACTIVATIONS_YAML = """\
models:
  - name: activations_{study}
    description: One row per prompt of the study, with the last decoder layer's output.
    config:
      meta: {{publish: activations.{study}}}
    data_tests:
      - crossexam.grain: {{arguments: {{key: [prompt_hash]}}}}
"""


def install(config: Config, project_name: str, for_deps: bool) -> None:
    """`dbt deps` replaces the installed copy by a link to the folder that `packages.yml` names."""
    root = config.layout.root
    project = YAML(typ="safe", pure=True).load(root / "dbt_project.yml")
    generated = {"table_sources.sql": _table_sources(config, project_name, _nodes(root, project))}
    for task, settings in config.tasks.items():
        declared = [PRIMARY_QUESTION, *settings.questions]
        generated[f"features_{task}.sql"] = _FEATURES_SQL.format(task=task, declared=declared)
        generated[f"features_{task}.yml"] = _FEATURES_YAML.format(task=task)
    for study in config.studies:
        generated[f"activations_{study}.sql"] = _ACTIVATIONS_SQL.format(study=study)
        generated[f"activations_{study}.yml"] = _ACTIVATIONS_YAML.format(study=study)
    # Even a disabled model is parsed, so these join a project only once it has a use for them.
    for stage, uses in (("probing", config.studies), ("audit", config.audits)):
        paths = (DBT_FILES / "optional_models" / stage).glob("*.*") if uses else ()
        generated |= {path.name: path.read_text() for path in paths}
    files = {Path("generated", name): text.encode() for name, text in generated.items()}
    if project_name == "crossexam":
        _mirror(files, root, root / "generated")
        return
    for pattern in _SHIPPED:
        shipped = (path for path in DBT_FILES.glob(pattern) if path.suffix != ".pyc")
        files |= {path.relative_to(DBT_FILES): path.read_bytes() for path in shipped}
    installed = root / project.get("packages-install-path", "dbt_packages") / "crossexam"
    package = root / ".crossexam" if for_deps else installed.resolve()
    _mirror(files, package, package)


def _nodes(root: Path, project: dict[str, list[str]]) -> set[str]:
    """The names of the project's own models and seeds."""
    folders = [*project.get("model-paths", ["models"]), *project.get("seed-paths", ["seeds"])]
    files = (path for folder in folders for path in (root / folder).rglob("*"))
    return {path.stem for path in files if path.suffix in (".sql", ".py", ".csv")}


def _table_sources(config: Config, project_name: str, nodes: set[str]) -> str:
    def rows() -> Iterator[str]:
        yield "select null::varchar as task, null::varchar as relation where false"
        for name, task in config.tasks.items():
            if not isinstance(task.documents, TableName):
                continue
            table = task.documents.table
            if table in nodes:
                relation = f"$${{{{ ref({project_name!r}, {table!r}).render() }}}}$$"
            else:
                # Braces would be read as Jinja.
                relation = literal(identifier(table)).replace("{", "' || chr(123) || '")
            yield f"select '{name}', {relation}"

    return "\nunion all\n".join(rows()) + "\n"


def _mirror(files: dict[Path, bytes], base: Path, owned: Path) -> None:
    """Make `owned` hold these files alone. Unchanged ones stay, so that dbt need not parse them."""
    for name, content in files.items():
        path = base / name
        if not path.is_file() or path.read_bytes() != content:
            with draft_of(path) as draft:
                draft.write_bytes(content)
    for path in owned.rglob("[!.]*.*"):
        if path.relative_to(base) not in files:
            path.unlink(missing_ok=True)
