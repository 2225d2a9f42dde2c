import semnet

TEXT = (
    "The Maria Lopez Foundation (MLF) pays the rent. The MLF pays the school. "
    "The Lopez-Smith family pays the rent. The Lopezes pay the school. Lopez pays the rent. "
    "The school pays the rent to the family."
)


def test_without_excerpts_no_longer_term_keeps_an_excluded_name():
    network = semnet.build([TEXT] * 3, exclude=["Lopez"], excerpts=False, quiet=True)
    assert "rent" in set(network.nodes["id"])
    assert [
        name for name, table in network.tables.items() if "lopez" in table.to_csv().lower()
    ] == []
