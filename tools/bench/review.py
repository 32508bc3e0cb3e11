"""Pairs of turns for `dialc diff`, and a turn for rules."""

import random


def envelope(acts: list[str]) -> str:
    return "<dial>\n" + "\n".join(acts) + "\n</dial>\n"


def guarded_blocks(count: int, prefix: str) -> list[str]:
    """Each block has its own confirm. No node has an id, so all are matched by content."""
    return [
        f'<dial-ask response-type="confirm" yield="{prefix}{n}:yes {prefix}{n}:no">Build part {n}?</dial-ask>'
        f'<dial-execute observe="{prefix}{n}:yes"><step>make part-{n}</step></dial-execute>'
        for n in range(count)
    ]


def rewritten(count: int, seed: int) -> tuple[str, str]:
    """The same turn twice, the second time shuffled and with other names of events."""
    acts = guarded_blocks(count, "b")
    random.Random(seed).shuffle(acts)
    return envelope(guarded_blocks(count, "a")), envelope(acts)


def unguarded(count: int, _: int) -> tuple[str, str]:
    """Every block loses its confirm."""
    blocks = [f"<dial-execute><step>make part-{n}</step></dial-execute>" for n in range(count)]
    return envelope(guarded_blocks(count, "a")), envelope(blocks)


def cut_chain(count: int, _: int) -> tuple[str, str]:
    """A chain of equal blocks loses the confirm at its head."""
    confirm = '<dial-ask response-type="confirm" yield="e0:ok declined">Build?</dial-ask>'
    link = '<dial-execute observe="e{}:ok" yield="e{}:ok"><step>make</step></dial-execute>'
    chain = [link.format(n, n + 1) for n in range(count)]
    return envelope([confirm, *chain]), envelope(['<dial-inform yield="e0:ok">Building.</dial-inform>', *chain])


def parallel_chains(width: int, length: int) -> str:
    """The blocks are `cW-L`, and the inform `end` waits for every chain."""
    acts = [
        f'<dial-execute id="c{w}-{n}" observe="c{w}-{n}:ok" yield="c{w}-{n + 1}:ok c{w}-{n + 1}:failed">'
        "<step>make</step></dial-execute>".replace(f' observe="c{w}-0:ok"', "")
        for w in range(width)
        for n in range(length)
    ]
    ends = " ".join(f"c{w}-{length}:ok" for w in range(width))
    return envelope([*acts, f'<dial-inform id="end" observe="{ends}">Done.</dial-inform>'])


# The name of each change, what makes its two turns, and the exit status of `diff`.
CHANGES = [
    ("shuffled, with events renamed", rewritten, 0),
    ("each block loses its own confirm", unguarded, 1),
    ("a chain loses its first confirm", cut_chain, 1),
]
