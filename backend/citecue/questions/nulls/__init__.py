"""Tells a null finding, such as "had no effect", from a positive one: in a question, and in a paper's sentence."""

from citecue.questions.nulls.asking import Finding, asked_finding
from citecue.questions.nulls.chance import may_be_null, null_chance

__all__ = ["Finding", "asked_finding", "may_be_null", "null_chance"]
