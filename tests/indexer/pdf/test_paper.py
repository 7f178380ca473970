import json
import time

import pytest

from citecue_core.library.items import Item
from citecue_core.moves.paper import BodySentence, Paper, ReferenceMark
from citecue_indexer.pdf.extract.reader import PdfReader
from citecue_indexer.pdf.paper import read_paper
from citecue_indexer.pdf.references.identity import outside_key
from citecue_indexer.pdf.references.matching import ReferenceMatcher

NUMBERED = "References\n" + "\n".join(f"{n}. Alder A. Bee study {n}. J Apiol. 200{n};3:1-9." for n in range(1, 7))
BY_AUTHOR = """References
Alder, A. (2003a). Dances. Apiology, 1, 1-9.
Alder, A. (2003b). More dances. Apiology, 1, 10-19.
Alder, A. (2005). Last dances. Apiology, 2, 1-9.
Alder, A., & Birch, B. (2005). Hives. Apiology, 2, 10-19.
Alder, A., Birch, B., & Cedar, C. (2005). Swarms. Apiology, 2, 20-29.
van der Ölm, E. (1999). Wax. Apiology, 3, 1-9.
World Bee Council. (2010). Annual count. Hive Press.
Zhang San and Li Si. 2011. Queen cells. Apiology, 4, 1-9."""
ABSTRACT = (
    "We followed forty hives through two summers and recorded every dance that was performed in the dark. "
    "Dances were longer when food was far away, and recruits found the food more often after long dances. "
    "The effect held in both summers and in every hive, whatever the weather or the age of the queen. "
    "Darkness therefore does not keep bees from telling each other where they should go to find their food."
)


def marked(*pages):
    """Returns the sentences, with each mark's references in braces where it stood."""
    shown = []
    for sentence in read_paper(pages).sentences:
        text = sentence.text
        for mark in reversed(sentence.marks):
            text = f"{text[: mark.offset]}{{{','.join(map(str, mark.references))}}}{text[mark.offset :]}"
        shown.append(text)
    return " | ".join(shown)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bees dance [1, 3–5] and sing [2].", "Bees dance{0,2,3,4} and sing{1}."),
        ("Bees often dance [1]–[3], [6].", "Bees often dance{0,1,2,5}."),
        ("Bees often dance.[1,2] They also sing [3, p. 4].", "Bees often dance.{0,1} | They also sing{2}."),
        ("Bees often dance (1-3), as Alder (4) saw.", "Bees often dance{0,1,2}, as Alder{3} saw."),
        (
            "Honey aids healing.2,3 Next it binds Sox2 and p53.",
            "Honey aids healing.{1,2} | Next it binds Sox2 and p53.",
        ),
        ("Earlier reports¹,³ agree on 10² cells.", "Earlier reports{0,2} agree on 10² cells."),
        ("Scores lie in [0, 1] or the range [1, 5] here [2].", "Scores lie in [0, 1] or the range [1, 5] here{1}."),
        ("We use x[1] in (3) as others do [2].", "We use x[1] in (3) as others do{1}."),
        ("Bees (5, 6) need: (1) food and (2) Eq. (3) too.", "Bees{4,5} need: (1) food and (2) Eq. (3) too."),
        ("Bees often dance,[¹-³] and sing.", "Bees often dance,{0,1,2} and sing."),
        ("There is no such entry [40].", "There is no such entry [40]."),
    ],
)
def test_numeric_marks(text, expected):
    assert marked(text, NUMBERED) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bees often dance (Alder, 2003b; van der Olm 1999).", "Bees often dance{1,5}."),
        ("Bees often dance (e.g., Alder, 2003a, b, 2005, p. 4).", "Bees often dance{0,1,2}."),
        ("However, Alder et al. (2005) saw them swarm.", "However, Alder et al. (2005){4} saw them swarm."),
        ("Alder and Birch’s (2005) hives were very small.", "Alder and Birch’s (2005){3} hives were very small."),
        ("Hives are small [Alder & Birch, 2005] and few.", "Hives are small{3} and few."),
        ("We used the index (BI; World Bee Council, 2010) here.", "We used the index (BI{6}) here."),
        ("Queens are reared in cells (Zhang and Li, 2011).", "Queens are reared in cells{7}."),
        ("Bees often sting (Oak et al., 1990).", "Bees often sting."),
        ("Oak and Alder (2005) did not agree with that.", "Oak and Alder (2005) did not agree with that."),
        ("We counted them once (March, 2005) in (2) hives.", "We counted them once (March, 2005) in (2) hives."),
    ],
)
def test_author_year_marks(text, expected):
    assert marked(text, BY_AUTHOR) == expected


@pytest.mark.parametrize(
    ("entry", "mark"),
    [
        ("Ward, A. (2015). Dances of bees. Apiology, 1, 1-9.", ""),
        ("Ann Ward. Dances of bees. Apiology, 1:1-9, 2015.", ""),
        ("Ward, A., & Oak, B. (2015). Dances of bees. Apiology, 1, 1-9.", "{0}"),
        ("Ann Ward, Bo Kot lowski, and Cy Oak. Dances of bees. Apiology, 1:1-9, 2015.", "{0}"),
    ],
)
def test_et_al_never_means_a_lone_author(entry, mark):
    listed = f"References\n{entry}\nYew, C. (2001). Hives of the north. Apiology, 2, 10-19."
    assert marked(f"Bees often dance (Ward et al., 2015).\n\n{listed}") == f"Bees often dance{mark}."


def test_a_chinese_paper():
    page = (
        "蜜蜂研究\n摘 要：本文观察了四十个蜂群在黑暗中的舞蹈，发现食物越远，舞蹈持\n续的时间越长。\n"
        "关键词：蜜蜂；舞蹈\n1 引言\n"
        "蜜蜂通过舞蹈传递食物的位置［１，２］。张三等（2001）发现舞\n蹈与距离有关。蜂群的规模也有影响（王五，2004）。\n参考文献：\n"
        "［1］张三，李四．蜜蜂舞蹈研究［J］．养蜂学报，2001，12（3）：45-67．\n［2］王五．蜂群［M］．北京：蜂业出版社，2004．"
    )
    assert read_paper([page]).abstract == "本文观察了四十个蜂群在黑暗中的舞蹈，发现食物越远，舞蹈持续的时间越长。"
    assert (
        marked(page)
        == "蜜蜂通过舞蹈传递食物的位置{0,1}。 | 张三等（2001）{0}发现舞蹈与距离有关。 | 蜂群的规模也有影响{1}。"
    )


def test_pages_are_cleaned_and_joined():
    paper = read_paper(
        [
            "Journal of Apiology 11\n1 Introduction\nThe ﬁrst long-range ﬂights were seen in spring, when the for-\n"
            "agers left. Such long-\nrange trips are known to depend on the\n\n¹We thank the keepers.\n11",
            "Journal of Apiology 12\nweather of the day [2]. Rain stops them all.\n\nHive 1 0.5 0.7\nHive 2 0.1 0.9\n\n"
            f"x = ∑ y + z (1)\n\n{NUMBERED}\n12",
            "Journal of Apiology 13\nAppendix A. Counts\nWe counted them as others have done [6].\n13",
        ]
    )
    assert [(one.text, one.page, one.section) for one in paper.sentences] == [
        ("The first long-range flights were seen in spring, when the foragers left.", 1, "1 Introduction"),
        ("Such long-range trips are known to depend on the weather of the day.", 1, "1 Introduction"),
        ("Rain stops them all.", 2, "1 Introduction"),
        ("We thank the keepers.", 1, "1 Introduction"),
        ("We counted them as others have done.", 3, "Appendix A. Counts"),
    ]
    assert paper.sentences[-1].marks == (ReferenceMark(35, (5,)),)
    assert paper.references[-1] == "Alder A. Bee study 6. J Apiol. 2006;3:1-9."


def test_each_chapter_cites_its_own_list():
    pages = [
        "Chapter 1\nBees often dance [2].",
        NUMBERED,
        "Chapter 2\nWasps never dance [2].",
        NUMBERED.replace("Bee", "Wasp"),
    ]
    assert marked(*pages) == "Bees often dance{1}. | Wasps never dance{7}."


def test_a_text_file_and_an_empty_one():
    paper = read_paper(
        [f"# Bees\n\n## Abstract\n\n{ABSTRACT}\n\n## 1 Introduction\n\nBees often dance.\n\nWasps do not."]
    )
    assert paper.abstract == ABSTRACT
    first = paper.sentences[0].paragraph
    assert paper.sentences == (
        BodySentence("Bees often dance.", 1, first, "1 Introduction", ()),
        BodySentence("Wasps do not.", 1, first + 1, "1 Introduction", ()),
    )
    assert read_paper([]) == read_paper(["", " \n"]) == Paper("", (), ())


STRUCTURED = "Background: Bees dance in the dark.\nMethods: We watched forty hives.\nResults: They found food."


@pytest.mark.parametrize(
    ("front", "abstract"),
    [
        (f"Abstract—{ABSTRACT}\nIndex Terms—bees, dances", ABSTRACT),
        (f"A B S T R A C T\n{ABSTRACT} © 2001 Hive Press.", ABSTRACT),
        (f"Summary\n{ABSTRACT}", ABSTRACT),
        (ABSTRACT, ABSTRACT),
        (f"Abstract\n{STRUCTURED}", STRUCTURED.replace("\n", " ")),
        (STRUCTURED, STRUCTURED.replace("\n", " ")),
        (f"{ABSTRACT}\n\n{ABSTRACT}", ""),
        (ABSTRACT.replace("away,", "away [1],"), ""),
        ("", ""),
    ],
)
def test_abstracts(front, abstract):
    head = "Dances in the Dark\nAnn Alder and Carl Birch\nDepartment of Bees, Hive University"
    paper = read_paper([f"{head}\n\n{front}\n\n1 Introduction\nBees often dance.\n\nSummary\n{ABSTRACT[:101]}"])
    assert paper.abstract == abstract
    assert not abstract or paper.sentences[0].text == "Bees often dance."


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit",
    [
        "a",
        "[",
        "(",
        "[1]",
        "1,",
        "蜂",
        "¹",
        "´",
        "A. ",
        "Alder, A., ",
        "(Alder, 2005) ",
        "Alder 2005 ",
        "1. A\n",
        "a-\n",
        "References\n",
        "Abstract\n",
    ],
)
def test_hostile_text_is_read_within_a_budget_of_processor_time(unit):
    """Most of these take under a second, and the slowest four. The text is long so that a quadratic step stands out."""
    text = unit * (60_000 // len(unit))
    began = time.process_time()
    read_paper([text, BY_AUTHOR, text, NUMBERED, text])
    ReferenceMatcher([]).match(text)
    outside_key(text)
    assert time.process_time() - began < 20


@pytest.mark.parametrize("citing", ["C10-1018", "PMC4911752", "pmlr-v30-chiang13"])
def test_real_pdfs_cite_what_they_are_known_to(real_data, citing):
    folder = real_data / "pdf-library"
    items = {csl["id"]: Item("file", csl["id"], csl) for csl in json.loads((folder / "library.json").read_bytes())}
    edges = [line.split("\t") for line in (folder / "edges.tsv").read_text(encoding="utf-8").splitlines()]
    with PdfReader() as reader:
        paper = read_paper(reader.pages(folder / items[citing].csl["file"]))
    matcher = ReferenceMatcher(list(items.values()))
    marked = {position for one in paper.sentences for mark in one.marks for position in mark.references}
    cited = {item.key for position in marked if (item := matcher.match(paper.references[position]))}
    assert cited == {edge[1] for edge in edges if edge[0] == citing}


def test_a_running_head_does_not_break_a_list():
    first, second = NUMBERED.split("study 4. ")
    references = read_paper([f"{first}study 4.", f"References\n{second}"]).references
    assert references == read_paper([NUMBERED]).references


def test_the_line_numbers_of_a_preprint_are_dropped():
    lines = ["Bees were seen to dance on each of the", "days that we watched them [2]."] * 15 + NUMBERED.split("\n")
    page = "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))
    assert set(marked(page).split(" | ")) == {"Bees were seen to dance on each of the days that we watched them{1}."}


def test_the_numbers_of_a_table_are_kept_apart_from_those_of_sentences_and_references():
    page = "We watched 40 hives for 2.5 years in all.\n\nHive Dances\nNorth 1,250 .75\nSouth 40 61.5\n\n" + NUMBERED
    assert set(read_paper([page]).table_numbers) == {"1,250", ".75", "40", "61.5"}
