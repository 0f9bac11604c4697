import pytest

from pca_core.places import gazetteer
from tests.support import analysis_of, codes, sample_table


def test_every_official_name_finds_its_own_district():
    for code, place in gazetteer.places().loc[list(gazetteer.names("district"))].iterrows():
        spellings = [place["name"], f"{place['name'].upper()} ZILA", f"{place['bangla']} জেলা", code, code[2:], code[4:]]
        assert {gazetteer.match(spelling) for spelling in spellings} == {code}


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("XvKv", "Dhaka"),
        ("PÆMÖvg", "Chattogram"),
        ("†gŠjexevRvi", "Moulvibazar"),
        ("wm‡jU †Rjv", "Sylhet"),
        ("12. Hobigonj", "Habiganj"),
        ("Bogra (Bogura)", "Bogura"),
        ("Dinajpore", "Dinajpur"),
    ],
)
def test_other_ways_of_writing(spelling, name):
    assert gazetteer.names("district")[gazetteer.match(spelling)] == name


@pytest.mark.parametrize(
    "spelling",
    [
        "Dhaka North",
        "Kazipur",
        "Rampur",
        "Sakhipur",
        "Bogra, Gaibandha",
        "Dhaka (Gazipur)",
        "Bagerhat Sadar",
        "BD10",
        "2",
    ],
)
def test_a_near_miss_is_no_match(spelling):
    assert gazetteer.match(spelling) is None


def test_likeness_only_proposes_until_the_user_confirms():
    analysis = analysis_of(sample_table().drop(columns="P-code").replace({"Kurigram": "Kurigramm City"}))
    assert analysis.dataset.placing.unmatched == ["Kurigramm City"]
    assert "unmatched_places" in codes(analysis.data_notices)
    assert gazetteer.propose("Kurigramm City") == "BD5549"
    assert analysis.choosing("columns.matches", {"Kurigramm City": "BD5549"}).mapped.without_data == []


def test_a_file_typed_in_bijoy():
    text = "†Rjv,K,L\nXvKv,1.5,2\nLyjbv,3,1\nh‡kvi,2,7\nKzwgjøv,9,4\n"
    assert analysis_of(text.encode("cp1252")).dataset.placing.names.tolist() == [
        "Dhaka",
        "Khulna",
        "Jashore",
        "Cumilla",
    ]
