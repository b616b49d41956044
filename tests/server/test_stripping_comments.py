import pytest

from starledger.server.static_files import stripped


def test_comments_on_their_own_lines_go():
    assert stripped(b'// One\n/* Two\n */\n  a("// b", `/* c */`);\n') == b'a("// b", `/* c */`);\n'


@pytest.mark.parametrize("source", [b"a = `\n  // b\n`;\n", b'a = "b\\\n  c";\n'])
def test_strings_that_span_lines_are_kept(source):
    assert stripped(source) == source
