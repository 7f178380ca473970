"""Checks how `citecue show` is told which paper to show."""

import json

from tests.support.fakes import paper


def test_an_author_and_a_year_need_no_quotation_marks(run_on):
    run = run_on(paper("naps", "Naps", author="Okafor"), paper("bees", "Bees"), paper("cod", "Cod"))
    assert json.loads(run("show", "Okafor", "2020", "--json").stdout)["citekey"] == "naps"
    assert "\n  @bees  Doe 2020: Bees\n  @cod  Doe 2020: Cod\n" in run("show", "Doe (2020)", status=1).stderr
