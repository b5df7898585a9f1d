"""Tags on their way from a segment to its translation. The text is model-written."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from moses_plugins.delivery.projection import tagged
from moses_plugins.delivery.tags import parse_tags


def through(segment, order):
    """A translation that writes each word in capitals with a prefix, in the given order."""
    text, root = parse_tags(segment)
    words = list(re.finditer(r"\S+", text))
    translation, traces = "", []
    for word in (words[at] for at in order(len(words))):
        start = len(translation) + bool(translation)
        translation = f"{translation} {word[0] if word[0].isupper() else '¬' + word[0].encode().hex()}".lstrip()
        traces.append((word.span(), (start, len(translation))))
    return re.sub(
        "¬([0-9a-f]+)", lambda it: bytes.fromhex(it[1]).decode().upper(), tagged(text, root, translation, traces)
    )


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ('a <b class="x>y">b <i>c</i></b> d', 'D <b class="x>y"><i>C</i> B</b> A'),
        ("<p>a b</p>", "<p>B A</p>"),
        ('<x id="1"/>a b<br/>', '<x id="1"/>B A<br/>'),
        ("<b>LED</b>S x LED", "LED X <b>LED</b>S"),
        ("A&amp;B <b>&#67;</b> &own; d", "&own;D <b>C</b> A&amp;B"),
        ('a <bx id="1"/>b c<ex id="1"/> d', 'D <bx id="1"/>C B<ex id="1"/> A'),
        (
            '<bpt id="1">&lt;b></bpt>a<ept id="1">&lt;/b></ept> b',
            'B <bpt id="1">&lt;b></bpt>A<ept id="1">&lt;/b></ept>',
        ),
        ("a </b>b c <i>d", "D C </b><i>B A"),
    ],
)
def test_tags_follow_their_words(segment, expected):
    assert through(segment, lambda count: range(count)[::-1]) == expected


segments = st.recursive(
    st.sampled_from(["a ", "B", " cc ", "<x/>", "&lt; ", " "]),
    lambda inner: (
        st.lists(inner, max_size=4).map("".join)
        | st.builds('<{0} n="1">{1}</{0}>'.format, st.sampled_from("gh"), inner)
    ),
    max_leaves=15,
)


@given(segments, st.integers(0, 99))
def test_each_tag_comes_back_once_inside_the_same_elements(segment, seed):
    def paths(text):
        tree = etree.fromstring(f"<r>{text}</r>")
        return Counter((it.tag, it.get("n"), *(up.tag for up in it.iterancestors())) for it in tree.iter())

    text, root = parse_tags(segment)
    choose, translation = random.Random(seed), "B a < cc B a cc"
    words = [word.span() for word in re.finditer(r"\S+", translation)]
    traces = [(word.span(), choose.choice(words)) for word in re.finditer(r"\S+", text) if choose.random() < 0.8]
    output = tagged(text, root, translation, traces)
    assert paths(output) == paths(segment) and parse_tags(output)[0] == translation


def test_deep_and_broken_nesting_loses_no_tag():
    segment = "<b>a " * 500 + "</i> </b>" * 300
    assert Counter(re.findall("<.*?>", through(segment, range))) == Counter(re.findall("<.*?>", segment))
