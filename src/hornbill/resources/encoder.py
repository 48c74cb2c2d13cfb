"""The sentence encoder's files."""

from pathlib import Path

from hornbill.resources.cache import downloaded, verify

ENCODER = "Xenova/all-MiniLM-L6-v2"
_SHA256 = {
    "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


def encoder_folder() -> Path:
    return downloaded("all-MiniLM-L6-v2", "the MiniLM encoder (91 MB)", _fetch)


def _fetch(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    for name, sha256 in _SHA256.items():
        verify(Path(hf_hub_download(ENCODER, name, local_dir=folder)), sha256)
