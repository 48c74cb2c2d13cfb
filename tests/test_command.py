import json
import os
import signal
import subprocess
import sys
import time

import pytest

from hornbill.resources import cache
from hornbill.resources.wordnet import wordnet_folder

HORNBILL = [sys.executable, "-m", "hornbill"]


def test_explain_reads_well_on_any_console(run):
    shown = run(
        "explain", "café table", "[red]carpet", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    ).stdout
    assert "café table  [café table]: table" in shown
    assert "[red]carpet" in shown


@pytest.mark.parametrize(
    ("arguments", "key"),
    [
        ("explain chainsaw", "paraphrases"),
        ("family chain", "members"),
        ("expand green yellow", "contexts"),
        ("analogy glove foot", "score"),
        ("sketch chain", "similar"),
        ("sketch tea coffee", "frequencies"),
        ("similarity dog dog --measure jcn", "senses"),
    ],
)
def test_each_question_has_a_plain_and_a_json_answer(run, arguments, key):
    assert len(run(*arguments.split()).stdout.splitlines()) > 2
    assert all(
        json.loads(line)[key] for line in run(*arguments.split(), "--json").stdout.splitlines()
    )


def test_a_list_can_be_piped_through(run):
    lines = run("annotate", "-", input="olive oil\nchainsaw\n").stdout.splitlines()
    assert [line.split(",")[:3] for line in lines[1:]] == [
        ["olive oil", "olive", "oil"],
        ["chainsaw", "chain", "saw"],
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("annotate missing.csv", "Cannot read missing.csv"),
        ("annotate in.csv -o out.doc", "End it in one of"),
        ("explain chainsaw --senses guess", "Choose one of: best"),
        ("explain chainsaw --relations levi", "Choose tratz or oseaghdha"),
        ("expand red --index nowhere", "hornbill index"),
        ("index nowhere -o index", "no file or folder nowhere"),
    ],
)
def test_errors_name_the_repair(run, arguments, message):
    done = run(*arguments.split(), fails=True)
    assert (done.stdout, message in done.stderr) == ("", True)


def test_help_loads_nothing_heavy():
    script = "import sys, hornbill.cli; print({'numpy', 'polars', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "list.txt").write_text("olive oil\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HORNBILL, "annotate", tmp_path / "list.txt"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_no_output(tmp_path):
    (tmp_path / "list.txt").write_text("olive oil\n" * 1_000_000)
    with subprocess.Popen(
        [*HORNBILL, "annotate", "list.txt", "-o", "out.csv"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not list(tmp_path.glob(".draft*")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode in (130, -signal.SIGINT)  # A shell shows both as 130.
    assert [path.name for path in tmp_path.iterdir()] == ["list.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    ("content", "command", "message"),
    [
        (b"compound\n" + b"a" * 30_000_000, "annotate", "too_long"),
        (b"compound\n" + b"a" * 60_000_000, "annotate", "over 50,000,000 characters"),
        (b"compound,n\n" + b"," * 5_000_000 + b"a", "annotate", "over 16,384 cells"),
        (b'{"text": "' + b"a " * 15_000_000, "scan", "over 20,000,000 characters"),
    ],
    ids=["compound", "line", "row", "document"],
)
def test_huge_input_is_refused_within_a_cap(run, tmp_path, content, command, message):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))

    (tmp_path / "huge").write_bytes(content)
    done = run(command, "huge", fails=message != "too_long", preexec_fn=cap)
    assert message in done.stdout[-200:] + done.stderr


@pytest.fixture
def fresh(tmp_path):
    """An environment with an empty cache and no network."""
    return os.environ | {"HORNBILL_HOME": str(tmp_path / "home"), "HORNBILL_OFFLINE": "1"}


def test_offline_first_use_names_the_repair(run, fresh):
    assert "hornbill download" in run("explain", "chainsaw", fails=True, env=fresh).stderr


def test_a_failed_or_damaged_download_leaves_nothing(tmp_path, monkeypatch):
    def unreachable(folder):
        raise ConnectionError("no route")

    def damaged(folder):
        (folder / "part").write_text("cut")
        cache.verify(folder / "part", "0" * 64)

    monkeypatch.setenv("HORNBILL_HOME", str(tmp_path))
    monkeypatch.delenv("HORNBILL_OFFLINE", raising=False)
    for fetch, message in ((unreachable, "Check the network"), (damaged, "arrived damaged")):
        with pytest.raises(cache.ResourceError, match=message):
            cache.downloaded("thing", "a thing", fetch)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_an_unwritable_cache_names_the_repair(run, fresh, tmp_path):
    (tmp_path / "home").write_text("a file is in the way")
    assert "Set HORNBILL_HOME" in run("similarity", "dog", "cat", fails=True, env=fresh).stderr


def test_two_first_runs_compile_a_users_wordnet_once_and_damage_is_named(run, fresh, tmp_path):
    arguments = ["similarity", "dog", "cat", "--wordnet", wordnet_folder()]
    options = {"env": fresh, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [subprocess.Popen([*HORNBILL, *arguments], **options) for _ in range(2)]
    shown = "".join(process.communicate()[0] for process in runs)
    assert (shown.count("Compiling"), shown.count("wup 0.8571429")) == (1, 2)
    next(tmp_path.glob("home/lexicon*/words.npy")).write_bytes(b"")
    assert "Delete that folder" in run(*arguments, fails=True, env=fresh).stderr


def test_another_wordnet_version_is_refused(run, tmp_path):
    (tmp_path / "data.noun").write_text("  14 WordNet 3.1 Copyright 2011\n")
    assert "not hold WordNet 3.0" in run("explain", "chainsaw", "--wordnet", ".", fails=True).stderr


@pytest.mark.parametrize("command", ["annotate", "scan"])
def test_half_an_emoji_in_json_spoils_nothing(run, tmp_path, command):
    (tmp_path / "in.jsonl").write_text(
        json.dumps({"compound": "olive oil", "text": "We 😀 buy olive oil, \ud83d"})
    )
    assert "We 😀 buy olive oil, \ufffd" in run(command, "in.jsonl").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_files_name_need_not_be_utf_8(run, tmp_path):
    name = os.fsdecode(b"caf\xe9")
    (tmp_path / f"{name}.txt").write_text("We buy olive oil.\n")
    assert "caf\ufffd.txt,1,7,16,olive oil" in run("scan", f"{name}.txt").stdout
    run("annotate", f"{name}.txt", "-o", f"{name}.xlsx")
    assert (tmp_path / f"{name}.xlsx").exists()
    assert "not valid Unicode" in run("index", f"{name}.txt", "-o", name, fails=True).stderr
