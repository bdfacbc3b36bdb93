"""Reads an uploaded archive into a snapshot. Nothing is written to disk."""

import bz2
import gzip
import io
import lzma
import re
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, Literal

from ._errors import UsageError
from ._types import Location, RecipeFile, RecipeFiles

# The core's own limits; see docs/limits.md.
MAX_BYTES = 64 << 20
MAX_ENTRIES = 200_000

_Kind = Literal["file", "folder", "link", "special"]
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)
_ZIP_ENTRY_MARK = b"PK\x01\x02"
_ZIP_UTF8_FLAG = 0x800
_ZIP_UNICODE_PATH = 0x7075
# Whole signatures, since a plain tarball starts with a name, which may be "PKM" or "BZh1".
_ZIP_START = re.compile(rb"(PK00)?PK(\x03\x04|\x05\x06|\x07\x08)")
_BZIP2_START = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
# The Finder adds it beside the folder that it zips.
_FINDER_FOLDER = "__MACOSX"
# A Mac's tar keeps the attributes of NAME in an entry "._NAME" that starts so.
_APPLE_DOUBLE = "\x00\x05\x16\x07"
# What file managers leave in any folder that they show.
_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")
# The bytes of a name that are no UTF-8, as Python decodes them.
_STRAY_BYTES = {0xDC00 + byte: f"%{byte:02X}" for byte in range(0x80, 0x100)}


@dataclass(frozen=True, slots=True)
class _Member:
    name: str
    kind: _Kind
    size: int
    # A file's content, or a link's target.
    read: Callable[[], bytes]


def load_recipe_archive(archive: bytes | Location, *, max_bytes: int = MAX_BYTES) -> RecipeFiles:
    """A snapshot of a zip or a tarball (plain, gzip, bzip2 or xz), given as bytes or as a path.

    A single top folder is dropped, and links stay links. Raises a UsageError for an archive that is damaged, holds
    more than `max_bytes` packed or unpacked, or could put a file in another place than the one that is checked.
    """
    if isinstance(archive, bytes | bytearray | memoryview):
        data = bytes(archive)
    else:
        with open(archive, "rb") as file:
            data = file.read(max_bytes + 1)
    _limit_size(len(data), max_bytes)
    try:
        members = _zip_members(data) if _ZIP_START.match(data) else _tar_members(data, max_bytes)
        return _snapshot(_by_path(members, max_bytes))
    except _DAMAGE as error:
        raise UsageError(f"the archive is damaged, encrypted, or neither a zip nor a tarball: {error}") from error


def _limit_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise UsageError(f"the archive holds more than {max_bytes} bytes")


def _limit_count(count: int) -> None:
    if count > MAX_ENTRIES:
        raise UsageError(f"the archive has more than {MAX_ENTRIES} entries")


def _zip_members(data: bytes) -> Iterator[_Member]:
    # ZipFile makes an object of each entry at once.
    _limit_count(data.count(_ZIP_ENTRY_MARK))
    archive = zipfile.ZipFile(io.BytesIO(data))
    for info in archive.infolist():
        yield _zip_member(archive, info)


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Member:
    # With other methods, zipfile inflates all that it is given, however little is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UsageError("the zip has a compression other than deflate")
    name = _zip_name(info)
    is_link = stat.S_ISLNK(info.external_attr >> 16)
    kind: _Kind = "folder" if name.endswith(("/", "\\")) else "link" if is_link else "file"

    def read() -> bytes:
        with archive.open(info) as file:
            # One more than it claims, so that the end is reached and the checksum compared.
            return file.read(info.file_size + 1)

    return _Member(name, kind, info.file_size, read)


def _zip_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _ZIP_UTF8_FLAG:
        return info.filename
    # zipfile takes a name without the flag for code page 437, and unzip takes it as it is.
    raw = info.orig_filename.encode("cp437")
    name = raw.partition(b"\0")[0]
    # Some programs on Windows give the name a second time, in UTF-8, and only some extractors read that one.
    at = 0
    while at + 4 <= len(info.extra):
        tag, length = struct.unpack_from("<HH", info.extra, at)
        body = info.extra[at + 4 : at + 4 + length]
        if tag == _ZIP_UNICODE_PATH and body[5:] and body[:5] == struct.pack("<BL", 1, zlib.crc32(raw)):
            if name.isascii() and body[5:].isascii() and name != body[5:]:
                raise UsageError(f"the archive's entry {_quoted(_text(name))} has two names")
            name = body[5:]
        at += 4 + length
    return name.decode(errors="surrogateescape")


def _tar_members(data: bytes, max_bytes: int) -> Iterator[_Member]:
    # tarfile would inflate a header of any length, so it gets plain bytes.
    with _inflating(data) as stream:
        plain = stream.read(max_bytes + 1)
    _limit_size(len(plain), max_bytes)
    # Some programs read on after a damaged header or the end mark, so what lies there counts.
    with tarfile.open(
        fileobj=io.BytesIO(plain), mode="r:", ignore_zeros=True, encoding="utf-8", errors="surrogateescape"
    ) as tar:
        files: dict[str, _Member] = {}
        for info in tar:
            member = _tar_member(tar, info, files)
            files[info.name] = member
            yield member
    if not files:
        raise tarfile.ReadError("it has no entries")


def _inflating(data: bytes) -> IO[bytes] | gzip.GzipFile:
    stream = io.BytesIO(data)
    if data.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=stream)
    if _BZIP2_START.match(data):
        return bz2.BZ2File(stream)
    return lzma.LZMAFile(stream) if data.startswith(b"\xfd7zXZ") else stream


def _tar_member(tar: tarfile.TarFile, info: tarfile.TarInfo, earlier: dict[str, _Member]) -> _Member:
    if info.size < 0:
        raise tarfile.ReadError("an entry has a negative size")
    if info.islnk():
        if info.linkname not in earlier:
            raise UsageError(f"the archive's entry {_quoted(info.name)} is a hard link to a file outside it")
        same = earlier[info.linkname]
        return _Member(info.name, same.kind, same.size, same.read)
    if info.issym():
        return _Member(info.name, "link", len(info.linkname), info.linkname.translate(_STRAY_BYTES).encode)
    file = tar.extractfile(info) if info.isfile() else None
    if file is None:
        return _Member(info.name, "folder" if info.isdir() else "special", 0, bytes)

    def read() -> bytes:
        file.seek(0)
        return file.read()

    return _Member(info.name, "file", info.size, read)


def _by_path(members: Iterator[_Member], max_bytes: int) -> dict[str, tuple[_Kind, str]]:
    """Each entry's kind and text. One is inflated only once its size is known to fit."""
    entries: dict[str, tuple[_Kind, str]] = {}
    size = 0
    for count, member in enumerate(members, 1):
        size += member.size
        _limit_count(count)
        _limit_size(size, max_bytes)
        path = _path_of(member.name)
        if path in entries and (member.kind, entries[path][0]) != ("folder", "folder"):
            raise UsageError(f"the archive has two entries for {_quoted(path)}")
        if not path or path.partition("/")[0] == _FINDER_FOLDER:
            continue
        text = _text(member.read())
        if not (member.kind == "file" and path.rpartition("/")[2].startswith("._") and text.startswith(_APPLE_DOUBLE)):
            entries[path] = member.kind, text
    return entries


def _path_of(name: str) -> str:
    # Their code page is unknown, and escapes keep different names apart.
    segments = name.translate(_STRAY_BYTES).replace("\\", "/").split("/")
    if ".." in segments or (len(segments) > 1 and segments[0] == "") or segments[0][1:] == ":":
        raise UsageError(f"the archive's entry {_quoted(name)} leads out of its folder")
    return "/".join(segment for segment in segments if segment not in ("", "."))


def _snapshot(entries: dict[str, tuple[_Kind, str]]) -> RecipeFiles:
    # In this order, what lies below a path comes right after it.
    paths = sorted(entries, key=lambda path: path.replace("/", "\0"))
    for path, following in pairwise(paths):
        if entries[path][0] != "folder" and following.startswith(f"{path}/"):
            raise UsageError(f"the archive's entry {_quoted(following)} lies below a link or a file")
    own = [path for path in paths if entries[path][0] != "file" or "/" in path or not _LITTER.fullmatch(path)]
    tops = {path.partition("/")[0] for path in own}
    has_top = len(tops) == 1 and all("/" in path or entries[path][0] == "folder" for path in own)
    start = len(tops.pop()) + 1 if has_top else 0
    paths = own if has_top else paths
    files = [_file(path[start:], *entries[path]) for path in paths if entries[path][0] != "folder"]
    return {
        "files": files,
        "directories": [path[start:] for path in paths if entries[path][0] == "folder" and path[start:]],
    }


def _file(path: str, kind: _Kind, text: str) -> RecipeFile:
    if kind == "link":
        return {"path": path, "content": None, "symlink": text}
    return (
        {"path": path, "content": text} if kind == "file" else {"path": path, "content": None, "unreadable": "special"}
    )


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _quoted(name: str) -> str:
    return ascii(name[:200])
