"""Reads a recipe on disk, exactly as bindings/node/directory.ts does."""

import os
import re
import stat
from typing import Any

from ._core import core
from ._errors import UsageError
from ._request import opening, record
from ._types import Location, RecipeFile, RecipeFiles, Unreadable

# The listing said "file". If that has changed since, neither follow a link nor wait on a pipe.
_READ_FLAGS = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
_HAS_JUNCTIONS = os.name == "nt"
# IO_REPARSE_TAG_MOUNT_POINT, which `stat` has only on Windows.
_JUNCTION_TAG = 0xA0000003


class RecipeDirectory:
    """The core says which folders and files it wants, and follows links itself by asking for their targets' real
    paths, so nothing outside the root is ever opened. An object serves one call."""

    def __init__(self, location: Location) -> None:
        self._given = os.fspath(location)
        self.root = _local_path(self._given)
        self._records: list[bytes] = []
        self._files: dict[str, RecipeFile] = {}
        self._folders: set[str] = set()

    def run(self, operation: str, arguments: object, options: object) -> Any:
        self._records.append(opening(operation, arguments, options, self._given))
        try:
            self._list("")
            return core.perform(self._take_records(), self._supply)
        except OSError as error:
            # The caller gave text, and only this class works with bytes.
            if isinstance(error.filename, bytes):
                error.filename = os.fsdecode(error.filename)
            raise

    def snapshot(self) -> RecipeFiles:
        """Everything that the call saw on disk, sorted."""
        files = [self._files[path] for path in sorted(self._files, key=_javascript_order)]
        return {"files": files, "directories": sorted(self._folders, key=_javascript_order)}

    def _supply(self, wants: dict[str, Any]) -> bytes:
        for path in wants["folders"]:
            self._list(path)
        left = wants["budget"]
        for path in wants["files"]:
            if left < 0:
                break
            left -= self._read(path, wants["fileLimit"])
        return self._take_records()

    def _take_records(self) -> bytes:
        request = b"".join(self._records)
        self._records.clear()
        return request

    def _on_disk(self, path: str) -> bytes:
        """Bytes, so that names do not depend on the locale."""
        root = os.fsencode(self.root)
        return os.path.join(root, path.encode()) if path else root

    def _list(self, folder: str) -> None:
        self._records.append(record(b"D", folder))
        for entry in sorted(os.scandir(self._on_disk(folder)), key=lambda entry: entry.name):
            name = entry.name.decode(errors="replace")
            path = f"{folder}/{name}" if folder else name
            # A name that is not UTF-8 cannot be opened again from its decoded form.
            if "\ufffd" in name:
                self._add_unreadable(path, "encoding")
            elif entry.is_symlink() or _is_junction(entry):
                target = os.readlink(entry.path).decode(errors="replace")
                self._add({"path": path, "content": None, "symlink": target}, b"L", target)
            elif entry.is_dir(follow_symlinks=False):
                self._folders.add(path)
                self._records.append(record(b"F", path))
            elif entry.is_file(follow_symlinks=False):
                self._add({"path": path, "content": None}, b"P")
            else:
                self._add_unreadable(path, "special")

    def _read(self, path: str, limit: int) -> int:
        """Returns the number of bytes that were supplied."""
        reason: Unreadable
        try:
            with open(self._on_disk(path), "rb", buffering=0, opener=open_plain_file) as file:
                status = os.fstat(file.fileno())
                if not stat.S_ISREG(status.st_mode):
                    reason = "special"
                elif status.st_size > limit:
                    reason = "size"
                else:
                    data = file.read()
                    # As hosts decode it: each stray byte becomes U+FFFD.
                    text = data.decode(errors="replace")
                    self._add({"path": path, "content": text}, b"T", text)
                    return len(data)
        except PermissionError:
            reason = "permission"
        self._add_unreadable(path, reason)
        return 0

    def _add_unreadable(self, path: str, reason: Unreadable) -> None:
        self._add({"path": path, "content": None, "unreadable": reason}, b"U", reason)

    def _add(self, file: RecipeFile, kind: bytes, body: str = "") -> None:
        self._files[file["path"]] = file
        self._records.append(record(kind, file["path"], body))


def _is_junction(entry: os.DirEntry[bytes]) -> bool:
    """Python calls a Windows junction a folder, though it leads elsewhere as a link does."""
    return _HAS_JUNCTIONS and getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0) == _JUNCTION_TAG


def open_plain_file(path: str, flags: int) -> int:
    return os.open(path, flags | _READ_FLAGS)


def _javascript_order(path: str) -> bytes:
    return path.encode("utf-16-be")


def _local_path(location: str) -> str:
    """A `file://` URL as a path. Nothing is ever fetched."""
    if "://" not in location or not re.match(r"(?i)[a-z][a-z\d+.-]+://", location):
        return location
    # Imported here because it takes longer than a whole check.
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    url = urlsplit(location)
    if url.scheme != "file" or url.netloc not in ("", "localhost") or url.path.startswith("//"):
        raise UsageError("the location must be a path, or a file:// URL of this machine")
    return url2pathname(url.path)
