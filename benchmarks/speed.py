"""hornbill beside its peers, each pair in the same run and on one thread."""

import random
from collections.abc import Iterator
from pathlib import Path

import nltk
import spacy

import hornbill
from benchmarks.inputs import compound_list, treebank_copies, wikipedia_sample
from benchmarks.peers.nltk_data import lay_out
from benchmarks.peers.scipy_expand import SciPyExpander
from benchmarks.publish import publish
from benchmarks.timing import ONE_THREAD, duration, median_time, run_hornbill, run_python, time_call
from hornbill.corpus.parser import Parser
from hornbill.resources.parser import parser_source
from training.workspace import Workspace

PEERS = Path(__file__).parent / "peers"
SEEDS = ("green yellow", "ohio texas utah", "oak elm birch", "violin flute", "iron copper zinc")
_SAMPLED_PAIRS = 5000  # NLTK's time for a large job is scaled up from this many pairs,
_SAMPLED_COMPOUNDS = 2000  # or from this many compounds.
type Race = tuple[str, str, float, float]  # The job, the peer, our seconds and theirs.


def wordnet_races(workspace: Workspace) -> Iterator[Race]:
    nltk.data.path.insert(0, str(lay_out(workspace.work / "nltk")))
    chooser = random.Random(0)
    synsets = chooser.sample(list(nltk.corpus.wordnet.all_synsets("n")), 1500)
    names = [synset.name() for synset in synsets]
    pairs = [chooser.sample(synsets, 2) for _ in range(_SAMPLED_PAIRS)]
    a_pair = {}
    for measure in ("path", "lch", "wup"):
        score = getattr(type(synsets[0]), f"{measure}_similarity")
        a_pair[measure] = median_time(lambda f=score: [f(*pair) for pair in pairs], 3) / len(pairs)
        ours = median_time(lambda m=measure: hornbill.similarity_matrix(names, measure=m))
        yield f"1,500 × 1,500 `{measure}` matrix", "NLTK", ours, a_pair[measure] * 1500**2
    named = [(first.name(), second.name()) for first, second in pairs]
    ours = median_time(lambda: [hornbill.similarity(*pair) for pair in named]) / len(named)
    yield "One `similarity` call", "NLTK", ours, a_pair["wup"]
    table = workspace.table("relations/oseaghdha.tsv")
    distinct_pairs = sum(table[role].n_unique() ** 2 for role in ("modifier", "head"))
    ours = median_time(lambda: hornbill.evaluate(table, "lch-sum"), 3)
    yield (
        "Leave-one-out `lch-sum`, 1,443 rows",
        "NLTK, each pair of words once",
        ours,
        a_pair["lch"] * distinct_pairs,
    )


def expansion_race() -> Race:
    index = hornbill.Index.open()
    peer, queries = SciPyExpander(index), [seeds.split() for seeds in SEEDS]
    rows = [index.term_rows(seeds).tolist() for seeds in queries]
    assert index.spellings[int(peer.expand(rows[1])[0])] == index.expand(queries[1])[0].word
    ours = median_time(lambda: list(map(index.expand, queries)), 15)
    theirs = median_time(lambda: list(map(peer.expand, rows)), 15)
    return (
        "`expand`, warm, with its evidence",
        "SciPy products",
        ours / len(rows),
        theirs / len(rows),
    )


def compound_races(workspace: Workspace) -> Iterator[Race]:
    environment = ONE_THREAD | {"NLTK_DATA": str(workspace.work / "nltk")}
    start_up = median_time(lambda: run_python(PEERS / "nltk_one.py", environment=environment), 3)
    ours = median_time(lambda: run_hornbill("explain", "supermarket chain", environment=ONE_THREAD))
    yield "`hornbill explain`", "An NLTK script that prints one score", ours, start_up
    sample, whole = (compound_list(workspace, size) for size in (_SAMPLED_COMPOUNDS, 20_000))
    output = workspace.work / "annotated.csv"
    ours = median_time(
        lambda: run_hornbill("annotate", whole, "-o", output, environment=ONE_THREAD), 3
    )
    sampled = run_python(PEERS / "nltk_senses.py", sample, environment=environment).seconds
    theirs = start_up + (sampled - start_up) * 20_000 / _SAMPLED_COMPOUNDS
    yield "`hornbill annotate`, 20,000 compounds", "NLTK, best Wu-Palmer pair", ours, theirs


def corpus_races(workspace: Workspace) -> Iterator[Race]:
    def ours(*arguments: object) -> float:
        return run_hornbill(*arguments, "--workers", 1, environment=ONE_THREAD).seconds

    text, trees = wikipedia_sample(workspace, 300_000), treebank_copies(workspace, 16)
    index = workspace.work / "timed-index"
    spacy = run_python(PEERS / "spacy_counter.py", text, parser_source(), environment=ONE_THREAD)
    peer = "spaCy's `nlp.pipe` without NER, and a Counter"
    yield "`hornbill index`, 300,000 words", peer, ours("index", text, "-o", index), spacy.seconds
    scan = ours("scan", text, "-o", workspace.work / "scanned.csv")
    yield "`hornbill scan`, 300,000 words", peer, scan, spacy.seconds
    parsing = run_python(PEERS / "parse_only.py", text, environment=ONE_THREAD)
    yield "The same", "hornbill's own parser, alone", scan, parsing.seconds
    counted = ours("index", trees, "-o", index, "--contexts", "dependency")
    conllu = time_call(lambda: run_python(PEERS / "conllu_counter.py", trees))
    yield "`hornbill index`, 4M tokens of CoNLL-U", "`conllu`, and a Counter", counted, conllu


def publish_same_arcs(workspace: Workspace) -> None:
    lines = wikipedia_sample(workspace, 30_000).read_text("utf-8").splitlines()
    texts = [" ".join(line.split()) for line in lines if line.strip() and not line.startswith("<")]
    ours = Parser().parse(texts)
    theirs = (
        token for doc in spacy.load(parser_source(), exclude=["ner"]).pipe(texts) for token in doc
    )
    same = [
        (ours.heads[at] - at, ours.dep[at]) == (token.head.i - token.i, token.dep_)
        for at, token in enumerate(theirs)
    ]
    row = [len(same), f"{sum(same) / len(same):.2%}"]
    publish("speed.md", "arcs", ("Tokens", "Same head and label as spaCy's"), [row])


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    races = [
        *wordnet_races(workspace),
        expansion_race(),
        *compound_races(workspace),
        *corpus_races(workspace),
    ]
    rows = [
        [
            job,
            duration(ours),
            peer,
            duration(theirs),
            f"{theirs / ours:,.{(theirs < 100 * ours) + (theirs < ours)}f}",
        ]
        for job, peer, ours, theirs in races
    ]
    publish("speed.md", "peers", ("Job", "hornbill", "Peer", "Its time", "Times faster"), rows)
    publish_same_arcs(workspace)


if __name__ == "__main__":
    main()
