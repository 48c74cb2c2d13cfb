import http.client
import io
import mimetypes
import time

import httpx2
import polars as pl
import pytest
from fastapi.testclient import TestClient

import hornbill
from hornbill.web.app import create_app


@pytest.fixture
def client(address):
    with httpx2.Client(base_url=f"{address}/api", timeout=60, trust_env=False) as opened:
        yield opened


@pytest.fixture
def table(client):
    content = b"compound,rt\notter bank,1\ncarpet,2\nolive oil,3\n"
    path = (
        "/tables/"
        + client.post("/tables", params={"name": "../../t.csv"}, content=content).json()["id"]
    )
    for _ in range(600):
        if client.get(path).json()["ready"]:
            return path
        time.sleep(0.05)
    raise TimeoutError


def test_the_api_says_what_the_library_says(client, address):
    answer = client.get("/explain", params={"compound": "oil company executive"}).json()
    assert hornbill.Analysis.from_dict(answer) == hornbill.explain("oil company executive")
    assert "/api/tables/{key}/rows/{row}" in client.get(f"{address}/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.get("/tables", headers=headers).status_code == 403


def test_a_huge_upload_is_refused_before_it_is_read(address):
    connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/tables?name=t.csv", headers={"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()


def test_no_request_names_a_path(client, address):
    for path in ("/api/tables/..%2Flexicon-1", "/api/tables/%2E%2E/rows", "/%2E%2E/app.py"):
        assert client.get(address + path).status_code == 404


def test_bad_requests_say_why(client, table):
    assert "Did you mean" in client.get("/sketch", params={"word": "chaiin"}).json()["detail"]
    assert "compound" in client.get("/explain", params={"compound": "a" * 300}).json()["detail"]
    assert (
        "Unknown sense"
        in client.put(f"{table}/rows/0", json={"head_sense": "dog.n.01"}).json()["detail"]
    )
    assert client.put(f"{table}/rows/1", json={}).status_code == 400


def test_corrections_reach_every_download(client, table):
    assert [row["compound"] for row in client.get(f"{table}/rows").json()] == [
        "otter bank",
        "olive oil",
    ]
    client.put(f"{table}/rows/0", json={"head_sense": "bank.n.10"})
    client.put(f"{table}/rows/0", json={"relation": "TIME-OF2"})

    def download(content):
        response = client.get(f"{table}/download", params={"content": content, "format": "csv"})
        return pl.read_csv(io.BytesIO(response.content))

    whole = download("table")
    assert whole["checked"].to_list() == [True, False, False]
    corrected = whole.select("head_sense", "head_probability", "relation_group").row(0)
    assert corrected == ("bank.n.10", None, "time")
    assert download("relations").rows() == [("otter", "bank", "TIME-OF2")]
    assert hornbill.evaluate(download("senses"), "first")["items"] == 1
    client.delete(table)
    assert client.get(table).status_code == 404


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(interpreter):
    mimetypes.add_type("text/plain", ".js")
    response = TestClient(create_app(interpreter), "http://127.0.0.1").get("/main.js")
    assert response.headers["content-type"].startswith("text/javascript")
