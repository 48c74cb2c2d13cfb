import numpy as np
import pytest

import hornbill
from hornbill.arrays import entropy


def test_a_constituent_has_the_vector_of_its_sense():
    vectors = hornbill.compound_vectors(["star cluster", "star athlete", "star system", "carpet"])
    cluster, athlete, system, _ = vectors.modifier
    assert cluster @ system > cluster @ athlete + 0.2
    assert np.linalg.norm(vectors.compound[:3], axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors.words[3] is None
    assert np.isnan(vectors.compound[3]).all()


def test_composition_depends_on_the_roles():
    first, second = hornbill.compound_vectors(["house boat", "boat house"]).compound
    assert first @ second < 0.95


def test_vector_files(run, tmp_path):
    (tmp_path / "list.txt").write_text("starfish\ncarpet\nstar cluster\n")
    assert "no vectors: 2" in run("vectors", "list.txt", "-o", "out.txt").stderr
    run("vectors", "list.txt", "-o", "out.npz")
    header, *lines = (tmp_path / "out.txt").read_text().splitlines()
    by_name = {name: np.array(numbers, float) for name, *numbers in map(str.split, lines)}
    assert header == f"{len(by_name)} 160"
    arrays = np.load(tmp_path / "out.npz")
    np.testing.assert_allclose(by_name["star@star_cluster"], arrays["modifier"][2], atol=1e-5)


def test_a_family_groups_compounds_by_sense_and_role():
    family = hornbill.family("Chains")
    senses = {member.compound.replace(" ", ""): member.sense for member in family.members}
    assert (senses["supermarketchain"], senses["chainsaw"]) == ("chain.n.04", "chain.n.03")
    assert family.all.size == family.modifier.size + family.head.size == len(family.members)
    sizes = [group.size for group in family.all.senses.groups]
    assert family.all.senses.type_entropy == pytest.approx(entropy(sizes), abs=1e-4)


def test_a_family_counts_all_spellings_in_a_users_index(farm):
    (member,) = hornbill.family("chain", hornbill.Interpreter(farm)).members
    assert (member.role, member.count) == ("modifier", 3)


def test_entropy_is_in_bits():
    assert entropy([2, 1, 1, 0]) == 1.5
