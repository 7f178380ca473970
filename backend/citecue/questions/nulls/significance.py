"""Reads from a p value or a confidence interval whether a test found an effect. The text is in lower case."""

import re

_LEVEL = 0.05
_NUMBER = r"\d{0,6}[.·]?\d{1,8}"
_P_VALUE = re.compile(
    r"(?<![a-z\d_])ps?(?:[- ]?values?)?(?:[- ](?:for )?(?:trend|interaction|difference))? ?"
    r"(?P<sign>[=<>≤≥⩽⩾:＞＜]=?|(?<=value )(?:was|of)) ?(?P<value>0?[.·]\d++|0,\d++|1\.0+\b|n\.?s\b)"
    r"(?P<power> ?[×x*] ?10|e[-−–]\d)?"
)
_INTERVAL = re.compile(
    rf"(?<![a-z])(?:ci|c\.i\.|confidence intervals?|cri)(?![a-z])[\])]?(?: of| was)?[ :,=(\[]{{0,4}}"
    rf"(?P<low>[-−–‐+]? ?{_NUMBER}) ?%?(?: to | ?[,;~] ?| ?[-−–‐] ?)(?P<high>[-−–‐+]?{_NUMBER})"
)
# "Or" is a conjunction unless a figure or a bracket follows it.
_RATIO = re.compile(r"\b(?:ratios?|relative risks?|odds|a?(?:rr|hr|irr)|a?or(?=[\])=:,]| ?=| \d+[.·]\d))(?![a-z])")
_TEST = re.compile(r"[(\[{（\d]|signific|differ|test")
_NO_TEST = re.compile(r"dropout|probabilit|bernoulli|parameter|\b(?:let|set|sets|setting|suppose|sampling)\b")
_LOOK_BACK = 120


def null_tests(text: str) -> list[bool]:
    """Tells of each test in the text whether it found nothing. Intervals count only where there is no p value."""
    found = [_is_null_p(value) for value in _P_VALUE.finditer(text) if _is_test(value)]
    found = found or [_is_null_interval(interval) for interval in _INTERVAL.finditer(text)]
    return [is_null for is_null in found if is_null is not None]


def _is_test(found: re.Match[str]) -> bool:
    """Tells a p value from a parameter named p."""
    before = _before(found)
    return bool(_TEST.search(before) or "value" in found[0] or found["sign"] != "=") and not _NO_TEST.search(before)


def _is_null_p(found: re.Match[str]) -> bool | None:
    if found["value"].startswith("n"):
        return True
    value = _number(found["value"])
    if found["sign"][0] in ">≥⩾＞":
        return value >= _LEVEL or None
    if found["power"] or value <= _LEVEL:
        return False
    return None if found["sign"][0] in "<≤⩽＜" else True


def _is_null_interval(found: re.Match[str]) -> bool | None:
    low, high = sorted((_number(found["low"]), _number(found["high"])))
    if low < 0:
        return high > 0
    # Without a ratio, it may be the interval of a plain mean, which tests nothing.
    return low < 1 < high if _RATIO.search(_before(found)) else None


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - _LOOK_BACK) : found.start()]


def _number(written: str) -> float:
    value = float(re.sub("[·,]", ".", written.lstrip("-−–‐+ ")))
    return -value if written[0] in "-−–‐" else value
