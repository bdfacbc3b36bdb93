import gzip
import io
import random
import re
import stat
import struct
import tarfile
import tracemalloc
import zipfile
import zlib
from pathlib import Path

import pytest
from recipes import EXAMPLE, MISSPELT, MODEL, recipe

from recipe_check import check_recipe, check_recipe_files, load_recipe_archive

FILES = {"package.json": b'{"name": "demo", "pi": {}}', "agents/agent.yaml": f"name: agent\n{MODEL}".encode()}
SERVICE = re.search(r"```py\n(.*?)```", (Path(__file__).parents[3] / "docs/python.md").read_text(), re.S)[1]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A `str` stands for a link's target."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK if isinstance(content, str) else stat.S_IFREG) << 16
            archive.writestr(info, content, method)
    return data.getvalue()


def tarred(files, compression="gz", link_type=tarfile.SYMTYPE):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}", pax_headers={"comment": "as git archive"}) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname = link_type, content
            else:
                info.size = len(content)
            archive.addfile(info, None if isinstance(content, str) else io.BytesIO(content))
    return data.getvalue()


def post(body):
    scope = {}
    exec(SERVICE, scope)
    statuses = []
    environ = {"CONTENT_LENGTH": str(len(body)), "wsgi.input": io.BytesIO(body)}
    text = b"".join(scope["app"](environ, lambda status, _headers: statuses.append(int(status[:3]))))
    return statuses[0], text.decode()


both = pytest.mark.parametrize("pack", [zipped, tarred])


def test_the_service_is_short():
    assert len(SERVICE.splitlines()) <= 20


@both
@pytest.mark.parametrize("top", ["", "./", "package/", "demo-1a2b3c/", "démo\\"])
def test_the_service_passes_a_sound_recipe(pack, top):
    status, text = post(pack({top + path: content for path, content in FILES.items()}))
    assert (status, text[:18]) == (200, "Valid: no problems")


@both
def test_the_service_applies_its_policy(pack):
    status, text = post(pack(FILES | {"agents/agent.yaml": FILES["agents/agent.yaml"] + b"tools: [bash]\n"}))
    assert status == 422
    assert text.startswith(
        'agents/agent.yaml:3:9: error[policy.tool]: the policy denies the tool "bash" '
        "(remove or replace it, or ask for the policy to be changed)\nInvalid: 1 "
    )


@both
@pytest.mark.parametrize("name", ["../x", "agents/../agents/agent.yaml", "/etc/x", "..\\x", "C:/x"])
def test_an_entry_that_leads_out_is_refused(pack, name):
    status, text = post(pack(FILES | {name: b""}))
    assert (status, "leads out of its folder" in text) == (400, True)


@both
@pytest.mark.parametrize("target", ["../../outside.md", "{}/outside.md"])
def test_a_link_that_leaves_the_root_is_not_followed(pack, target, tmp_path):
    (tmp_path / "outside.md").write_text("Private.")
    status, text = post(pack(FILES | {"SYSTEM.md": target.format(tmp_path)}))
    assert (status, text[:17]) == (422, "SYSTEM.md: error[")


@both
def test_a_link_is_kept(pack):
    files = load_recipe_archive(pack(FILES | {"SYSTEM.md": "prompt.md", "prompt.md": b"Be brief."}))
    assert {"path": "SYSTEM.md", "content": None, "symlink": "prompt.md"} in files["files"]
    assert check_recipe_files(files).valid


@both
@pytest.mark.parametrize(("more", "why"), [({"agents": "/tmp"}, "below a link"), ({"./package.json": b""}, "two")])
def test_no_entry_hides_another(pack, more, why):
    with pytest.raises(ValueError, match=why):
        load_recipe_archive(pack({"agents-x": b""} | more | FILES))


def test_a_hard_link_is_its_file_and_counts_as_large():
    files = load_recipe_archive(tarred(FILES | {"copy": "package.json"}, link_type=tarfile.LNKTYPE))["files"]
    assert {"path": "copy", "content": FILES["package.json"].decode()} in files
    copies = {"big": bytes(100_000)} | {f"copy{number}": "big" for number in range(20)}
    with pytest.raises(ValueError, match="holds more than"):
        load_recipe_archive(tarred(copies, link_type=tarfile.LNKTYPE), max_bytes=1 << 20)
    with pytest.raises(ValueError, match="outside it"):
        load_recipe_archive(tarred({"copy": "/etc/passwd"}, link_type=tarfile.LNKTYPE))


def with_size(archive, true, claimed):
    return archive.replace(true.to_bytes(4, "little"), claimed.to_bytes(4, "little"))


BOMB = 80 << 20


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda: zipped(FILES | {"zeros": bytes(BOMB)}), 2 << 20),
        (lambda: with_size(zipped(FILES | {"zeros": bytes(BOMB)}), BOMB, 10), 2 << 20),
        (lambda: zipped(FILES | {"zeros": bytes(1 << 20)}, zipfile.ZIP_BZIP2), 2 << 20),
        (lambda: gzip.compress(bytes(1 << 20)) * 4096, 140 << 20),
    ],
    ids=["zip", "zip that lies", "zip with bzip2", "4 GiB of gzip"],
)
def test_a_bomb_is_refused_before_it_is_inflated(make, most):
    bomb = make()
    tracemalloc.start()
    status, _ = post(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 400
    assert peak < most


@both
def test_damage_raises_only_a_value_error(pack):
    archive = pack(FILES) if pack is zipped else pack(FILES, "")[:4096]
    chance = random.Random(1)
    refused = 0
    for _ in range(1500):
        damaged = bytearray(archive[: chance.choice([len(archive)] * 5 + [chance.randrange(1, len(archive))])])
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            load_recipe_archive(damaged)
        except ValueError:
            refused += 1
    assert refused > 10


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
def test_an_archive_on_disk_gives_its_folders_diagnostics(compression, tmp_path):
    with tarfile.open(tmp_path / "upload", f"w:{compression}") as archive:
        archive.add(EXAMPLE, "package")
    report = check_recipe_files(load_recipe_archive(tmp_path / "upload"))
    assert (report.diagnostics, report.resources) == ((), check_recipe(EXAMPLE).resources)
    assert [path.name for path in tmp_path.iterdir()] == ["upload"]


def test_the_finders_folder_does_not_keep_the_top_one():
    files = {f"demo/{path}": content for path, content in FILES.items()} | {"__MACOSX/demo/._a": b""}
    assert load_recipe_archive(zipped(files)) == load_recipe_archive(zipped(FILES))


@pytest.mark.parametrize("more", [[], [{"path": "link", "symlink": "agents"}]])
def test_content_may_be_bytes(more):
    files = [{"path": file["path"], "content": file["content"].encode()} for file in MISSPELT["files"]]
    assert check_recipe_files({"files": files + more}) == check_recipe_files(MISSPELT)


def test_str_is_the_short_format_and_stays_text():
    report = check_recipe_files(recipe(agent=MODEL), "ci")
    assert (
        str(report)
        == 'Valid: no problems in the recipe (profile ci; edition latest, because package.json has an empty "pi")'
    )
    files = [*recipe(agent=MODEL)["files"], {"path": "agents/\x1b##[x\n.yaml", "content": f"name: b\n{MODEL}c: 1\n"}]
    (diagnostic,) = check_recipe_files({"files": files}).diagnostics
    place = r"agents/\u{1b}##\u{5b}x\n.yaml:3:1"
    assert str(diagnostic) == f'{place}: error[agent.key_unknown]: unknown key "c" ({diagnostic.help})'


APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        "


def paths_in(archive):
    return [file["path"] for file in load_recipe_archive(archive)["files"]]


def under(top):
    return {f"{top}/{path}": content for path, content in FILES.items()}


@both
@pytest.mark.parametrize(
    "litter",
    [
        {"._demo": APPLE_DOUBLE, "demo/agents/._agent.yaml": APPLE_DOUBLE},
        {".DS_Store": b"\0\0\0\1Bud1"},
        {"Thumbs.db": b"", "desktop.ini": b""},
    ],
)
def test_what_a_desktop_adds_is_dropped(pack, litter):
    assert paths_in(pack(under("demo") | litter)) == sorted(FILES)


@both
def test_a_file_is_not_dropped_for_its_name_alone(pack):
    assert "agents/._shell.yaml" in paths_in(pack(FILES | {"agents/._shell.yaml": b"name: shell"}))


@pytest.mark.parametrize("top", ["PKM", "BZh1"])
def test_a_plain_tarball_may_start_like_another_format(top):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in under(top).items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    assert paths_in(data.getvalue()) == sorted(FILES)


def test_names_in_a_local_code_page_stay_apart():
    archive = zipped(FILES | {"docs/XXX.md": b"", "docs/YYY.md": b""})
    archive = archive.replace(b"XXX", "дом".encode("cp866")).replace(b"YYY", "лом".encode("cp866"))
    assert paths_in(archive)[1:3] == ["docs/%A4%AE%AC.md", "docs/%AB%AE%AC.md"]
    assert post(archive)[0] == 200
    assert paths_in(tarred({chr(0xDC00 + byte): b"" for byte in b"\xe4\xf6"})) == ["%E4", "%F6"]


def test_a_second_name_in_utf8_is_the_one_that_counts():
    def named_twice(local, name):
        info = zipfile.ZipInfo("X" * len(local))
        body = struct.pack("<BL", 1, zlib.crc32(local)) + name.encode()
        info.extra = struct.pack("<HH", 0x7075, len(body)) + body
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr(info, b"")
        return data.getvalue().replace(info.filename.encode(), local)

    assert paths_in(named_twice("дом.md".encode("cp866"), "дом.md")) == ["дом.md"]
    with pytest.raises(ValueError, match="two names"):
        load_recipe_archive(named_twice(b"agent.yaml", "notes.md"))
