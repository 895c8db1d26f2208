"""Finds a model's files, given a folder or a name on the Hugging Face hub."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from crossexam.errors import UserError

# OpenMP reads this once, as torch loads, and every model is found here before that. Threads that
# spin while they wait make a model several times slower as soon as another program takes a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

# Data only: no pickle and no code can arrive with a model.
_DESCRIPTION = ["*.json", "*.model", "*.txt", "*.jinja"]
_WEIGHTS = ["*.safetensors"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*", "original/*"]
_LONGEST_WAIT_SECONDS = 86_400
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_SHA256 = re.compile(r"[0-9a-f]{64}")


def locate(model: str, root: Path, revision: str | None = None) -> Path:
    """The model's folder. Downloads on first use, and makes no network call after that."""
    folder = describe(model, root, revision)
    if not _own_folder(model, root):
        folder = _snapshot(model, folder.name, _DESCRIPTION + _WEIGHTS)
    if not any(folder.rglob("*.safetensors")):
        raise _no_weights(model)
    return folder


def describe(model: str, root: Path, revision: str | None = None) -> Path:
    """The same folder as `locate`, in which only configuration and tokenizer are sure to be."""
    return _own_folder(model, root) or _snapshot(model, revision, _DESCRIPTION)


def read_json(path: Path) -> dict[str, object]:
    """One of a model's JSON files."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise _unreadable(path, str(error)) from error


def weight_files(folder: Path) -> list[Path]:
    """Where a transformers model's weights are, or will be once they are downloaded."""
    index = folder / "model.safetensors.index.json"
    shards = read_json(index).get("weight_map") if index.exists() else None
    names = set(shards.values()) if isinstance(shards, dict) else {"model.safetensors"}
    return [folder / name for name in sorted(names)]


def weight_digests(model: str, root: Path, revision: str | None = None) -> list[str]:
    """The SHA-256 of each file of weights, without downloading any."""
    folder = describe(model, root, revision)
    digests = []
    for path in weight_files(folder):
        if path.exists():
            digests.append(file_digest(path))
        elif _own_folder(model, root):
            raise _no_weights(model)
        else:
            with _hub_errors(model):
                from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

                url = hf_hub_url(model, path.name, revision=folder.name)
                found = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
                digests.append(str(found.etag))
    return digests


def file_digest(path: Path) -> str:
    """A file's SHA-256. It is remembered until the file changes."""
    from huggingface_hub import constants

    if not path.is_file():
        raise _unreadable(path, "there is no such file")
    path = path.resolve()
    if path.parent.name == "blobs" and _SHA256.fullmatch(path.name):
        return path.name  # The hub's cache names a large file by its hash.
    stat = path.stat()
    version = repr((str(path), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    name = hashlib.sha256(version.encode()).hexdigest()
    note = Path(constants.HF_ASSETS_CACHE, "crossexam", "digests", name)
    if note.exists() and _SHA256.fullmatch(digest := note.read_text()):
        return digest
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    with suppress(OSError):  # With a read-only cache the file is hashed each time.
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(digest)
    return digest


def _own_folder(model: str, root: Path) -> Path | None:
    path = root / Path(model).expanduser()
    if model and path.is_dir():
        return path
    if _HUB_NAME.fullmatch(model):
        return None
    raise UserError(
        f"The model `{model}` cannot be loaded: there is no folder {path}.\n"
        "Set `model` in crossexam.yml to a model's folder, or to a Hugging Face name "
        "such as google/flan-t5-base."
    )


def _snapshot(model: str, revision: str | None, patterns: list[str]) -> Path:
    with _hub_errors(model):
        from huggingface_hub import snapshot_download
        from huggingface_hub.errors import LocalEntryNotFoundError

        def fetch(*, cached: bool) -> Path:
            return Path(
                snapshot_download(
                    model,
                    revision=revision,
                    allow_patterns=patterns,
                    ignore_patterns=_EXPORTS,
                    local_files_only=cached,
                )
            )

        with suppress(LocalEntryNotFoundError):
            folder = fetch(cached=True)
            # A folder that another program cached may lack the listing that proves it whole.
            if any(folder.rglob(patterns[-1] if _WEIGHTS[0] in patterns else patterns[0])):
                return folder
        return fetch(cached=False)


@contextmanager
def _hub_errors(model: str) -> Iterator[None]:
    """Switch the hub's telemetry off, and turn its failures into advice."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants, errors
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

    constants.HF_HUB_DISABLE_TELEMETRY = True  # It may have been imported before us.
    # A time-out of many days, meant as "for ever", overflows the system's call to wait.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT_SECONDS)
    try:
        yield
    except errors.RemoteEntryNotFoundError as error:
        raise _no_weights(model) from error
    except (OSError, httpx.HTTPError, errors.HFValidationError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise UserError(
            f"The model `{model}` cannot be loaded: it is not a folder, is not in the cache, "
            f"and could not be downloaded ({cause}).\n"
            "Check `model` and `revision` in crossexam.yml, the network, and HF_TOKEN for a "
            "private model. Without a network, copy the model here and name its folder."
        ) from error


def _no_weights(model: str) -> UserError:
    return UserError(
        f"The model `{model}` cannot be loaded: it has no model.safetensors, or lacks a part of "
        "it. Pickled weights (.bin) are never read.\n"
        "Set `model` in crossexam.yml to one with safetensors weights, or convert it with "
        "`save_pretrained`."
    )


def _unreadable(path: Path, cause: str) -> UserError:
    return UserError(
        f"{path}: the model cannot be loaded without this file ({cause}).\n"
        "Set `model` in crossexam.yml to a folder written by `save_pretrained`, with its "
        "tokenizer, or copy the model again."
    )
