"""Characters that stand in for what the parser must not see. Unicode sets these aside for a program's own use."""

REMARK_START, REMARK_END, PIPE = "\ufdd0", "\ufdd1", "\ufdd2"


def remove_typed(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, (REMARK_START, REMARK_END, PIPE)), "\ufffd"))
