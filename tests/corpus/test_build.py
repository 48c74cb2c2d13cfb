import errno
import json
import shutil
import subprocess
import sys
import threading
import time

import psutil
import pytest

import hornbill
from hornbill.corpus import build


@pytest.fixture
def corpus(tmp_path, farm_text):
    folder = tmp_path / "corpus"
    folder.mkdir()
    for number in range(12):
        (folder / f"{number:02}.conllu").write_text(farm_text * (300 + number))
    return folder


@pytest.fixture
def expected(corpus, tmp_path):
    return hornbill.Index.build(corpus, tmp_path / "expected", workers=1).store.fingerprint


def finished_blocks(tmp_path):
    return list(tmp_path.glob("index.partial/*/[!.]*/summary.json"))


def wait_for_a_block(tmp_path):
    deadline = time.monotonic() + 120
    while not finished_blocks(tmp_path) and time.monotonic() < deadline:
        time.sleep(0.005)


def test_the_header_records_how_it_was_made(farm):
    about = farm.about
    assert about["corpus"][0].endswith("farm.conllu")
    assert (about["tokens"], about["parsed_by"], about["min_count"]) == (
        46,
        ["the corpus's own trees"],
        1,
    )


def test_three_spellings_are_one_term(farm):
    assert {farm.sketch(word).frequency for word in ("chain saw", "Chain-saws", "chainsaw")} == {3}


def test_only_the_chosen_contexts_are_counted(corpus, tmp_path):
    index = hornbill.Index.build(
        corpus / "00.conllu", tmp_path / "index", contexts=["frame"], workers=1
    )
    assert index.expand(["red"])[0].contexts == ("¶ … paint",)
    assert hornbill.explain("olive oil", index=index).status == "ok"
    with pytest.raises(hornbill.HornbillError, match="no 'grammar' contexts"):
        index.sketch("red")


def test_a_corpus_of_one_word(tmp_path, make_conllu):
    (tmp_path / "one.conllu").write_text(make_conllu("Otters/otter/NOUN/0/root"))
    index = hornbill.Index.build(tmp_path / "one.conllu", tmp_path / "index", workers=1)
    assert (index.expand(["otter"]), index.sketch("otter").relations) == ([], {})
    assert hornbill.explain("otter tunnel", index=index).relation


def test_a_killed_build_resumes_to_the_same_index(corpus, expected, tmp_path, run):
    arguments = ["index", corpus, "-o", tmp_path / "index", "--workers"]
    with subprocess.Popen([sys.executable, "-m", "hornbill", *arguments, "1"]) as process:
        wait_for_a_block(tmp_path)
        process.kill()
    with pytest.raises(hornbill.HornbillError, match="unfinished"):
        hornbill.Index.open(tmp_path / "index")
    done = len(finished_blocks(tmp_path))
    assert f"Resumed: {done} of 12" in run(*arguments, 2).stderr
    assert hornbill.Index.open(tmp_path / "index").store.fingerprint == expected
    assert not (tmp_path / "index.partial").exists()


def test_workers_end_when_their_build_is_killed(corpus, tmp_path):
    arguments = ["index", corpus, "-o", tmp_path / "index", "--workers", "2"]
    with psutil.Popen([sys.executable, "-m", "hornbill", *arguments]) as process:
        wait_for_a_block(tmp_path)
        workers = process.children(recursive=True)
        process.kill()
    assert len(workers) >= 2
    deadline = time.monotonic() + 60
    while any(map(is_working, workers)) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not any(map(is_working, workers))


def is_working(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_any_name_will_do_for_a_folder(tmp_path, farm_text, run):
    (folder := tmp_path / "Zoë's 语料 [v2] 100%").mkdir()
    (folder / "é.conllu").write_text(farm_text)
    run("index", folder, "-o", folder / "index[1]", "--workers", 2)
    assert (
        "Dogs chase cats" in run("sketch", "cat", "--json", "--index", folder / "index[1]").stdout
    )


def test_a_full_disk_harms_neither_the_old_index_nor_finished_work(
    corpus, farm, tmp_path, monkeypatch
):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copytree(farm.store.folder, tmp_path / "index")
    monkeypatch.setattr("numpy.save", lambda *arguments, **options: full())
    with pytest.raises(hornbill.HornbillError, match="No space left.*same command again"):
        hornbill.Index.build(corpus, tmp_path / "index", workers=1)
    assert hornbill.Index.open(tmp_path / "index").sketch("cat") == farm.sketch("cat")
    monkeypatch.undo()
    monkeypatch.setattr(build, "count_block", full)
    assert hornbill.Index.build(corpus, tmp_path / "index", workers=1).about["files"] == 12


def test_a_cluster_gives_the_same_index_though_a_worker_is_killed(corpus, expected, tmp_path):
    from distributed import LocalCluster

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        victim, left_to_do = cluster.workers[0].process.process, []

        def kill():
            wait_for_a_block(tmp_path)
            left_to_do.append(12 - len(finished_blocks(tmp_path)))
            psutil.Process(victim.pid).kill()

        killer = threading.Thread(target=kill)
        killer.start()
        index = hornbill.Index.build(
            corpus, tmp_path / "index", scheduler=cluster.scheduler_address
        )
        killer.join()
    assert 0 < left_to_do[0] < 12
    assert index.store.fingerprint == expected


@pytest.mark.parametrize("name", ["index/notes.txt", "index.partial/notes.txt"])
@pytest.mark.parametrize("over_an_index", [False, True])
def test_other_peoples_files_are_never_replaced(corpus, farm, tmp_path, name, over_an_index):
    if over_an_index:
        shutil.copytree(farm.store.folder, tmp_path / "index")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("precious")
    with pytest.raises(hornbill.HornbillError, match="another -o"):
        hornbill.Index.build(corpus, tmp_path / "index", workers=1)
    assert (tmp_path / name).read_text() == "precious"


def test_an_empty_corpus_is_refused(tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(hornbill.HornbillError, match="no text to index"):
        hornbill.Index.build(tmp_path / "empty.txt", tmp_path / "index", workers=1)
    assert [path.name for path in tmp_path.iterdir()] == ["empty.txt"]


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("terms.npy", lambda content: content[:-3], "wrong size. Build it"),
        ("terms.npy", lambda content: content[:-3] + b"zz\n", "fails its checksum. Build it"),
        ("sentences.parquet", lambda content: content[:50], "cannot be read. Build it"),
        ("header.json", lambda content: content[:200], "damaged.*Build it"),
        ("header.json", lambda c: json.dumps(json.loads(c) | {"version": 99}).encode(), "Upgrade"),
    ],
)
def test_a_damaged_or_newer_index_is_refused(farm, tmp_path, name, harm, message):
    folder = shutil.copytree(farm.store.folder, tmp_path / "index")
    (folder / name).write_bytes(harm((folder / name).read_bytes()))
    with pytest.raises(hornbill.HornbillError, match=message):
        hornbill.Index.open(folder).sketch("cat")


def test_merging_in_shares_gives_the_same_index(corpus, expected, tmp_path, monkeypatch):
    monkeypatch.setattr("hornbill.corpus.merge._ROWS_AT_A_TIME", 100)
    assert hornbill.Index.build(corpus, tmp_path / "index", workers=1).store.fingerprint == expected
