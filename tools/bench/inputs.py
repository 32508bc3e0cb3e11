"""Seeded inputs for the benchmark. Each is valid unless its name says otherwise."""

import json
from collections.abc import Callable, Iterator
from random import Random
from typing import Any
from xml.sax.saxutils import escape

WORDS = (
    "account backlog branch café cache cluster customer dataset deploy draft export folder invoice image ledger "
    "metric naïve order payment quarter release report review schedule server snapshot summary ticket "
    "東京 update upload version warehouse the a of for with and to in your this is"
).split()
COMMANDS = [
    ("shell", "ls -la /srv/{0} | wc -l"),
    ("shell", "cd /srv/{0} && git pull --ff-only 2>&1"),
    ("shell", "tar czf /backup/{0}.tgz /srv/{1}"),
    ("shell", "grep -c '{0}' < /var/log/{1}.log"),
    ("shell", '\n        for file in /data/{0}/*.csv; do\n          wc -l "$file"\n        done\n      '),
    ("sql", "SELECT count(*) FROM {0} WHERE {1} < 100"),
    ("http", "GET https://api.example.com/{0}?page=1&sort={1}"),
    ("python", "\n        import json\n        print(json.dumps(dict({0}=1)))\n      "),
]
OPEN = '<dial version="0.1" actor="agent">\n'


class Writer:
    """Writes acts as a model would. With `raw`, commands are not escaped, so the result is not XML."""

    def __init__(self, seed: int, raw: bool = False) -> None:
        self.random = Random(seed)
        self.raw = raw
        self.count = 0

    def word(self) -> str:
        return self.random.choice([word for word in WORDS[:33] if word.isascii()])

    def sentence(self, most: int = 16) -> str:
        return " ".join(self.random.choices(WORDS, k=self.random.randint(4, most))).capitalize()

    def name(self) -> str:
        self.count += 1
        return f"{self.word()}-{self.count}"

    def payload(self) -> str:
        rows = [
            {
                "id": self.name(),
                "title": self.sentence(5),
                "price": self.random.randint(100, 99999) / 100,
                "stock": self.random.random() < 0.5,
            }
            for _ in range(self.random.randint(1, 4))
        ]
        lines = ",\n        ".join(json.dumps(row, ensure_ascii=False) for row in rows)
        return f'    <dial-payload type="application/json">\n      [\n        {lines}\n      ]\n    </dial-payload>\n'

    def steps(self) -> str:
        text = wait = ""
        for _ in range(self.random.randint(1, 4)):
            env, command = self.random.choice(COMMANDS)
            command, name = command.format(self.word(), self.word()), self.name()
            text += (
                f'    <step env="{env}" id="{name}"{wait} yield="{name}:done">'
                f"{command if self.raw else escape(command)}</step>\n"
            )
            wait = f' observe="{name}:done"' if self.random.random() < 0.8 else ""
        return text

    def gated_block(self) -> str:
        ask, block = self.name(), self.name()
        return (
            f'  <dial-ask id="{ask}" response-type="confirm" yield="{ask}:confirmed {ask}:cancelled">\n'
            f"    {self.sentence()}?\n  </dial-ask>\n"
            f'  <dial-execute id="{block}" observe="{ask}:confirmed" yield="{block}:done {block}:failed">\n'
            f"{self.steps()}  </dial-execute>\n"
            f'  <dial-inform observe="{block}:done">{self.sentence()}.</dial-inform>\n'
            f'  <dial-acknowledge of="{ask}" observe="{ask}:cancelled">{self.sentence(8)}.</dial-acknowledge>\n'
        )

    def cards(self) -> str:
        name = self.name()
        return (
            f'  <dial-inform id="{name}" render="prose" yield="{name}:shown">\n    {self.sentence(30)}.\n'
            f'  </dial-inform>\n  <dial-suggest observe="{name}:shown" action="add" render="card-list"'
            f' yield="{name}:selected {name}:dismissed">\n{self.payload()}  </dial-suggest>\n'
        )

    def choice(self) -> str:
        name = self.name()
        values = [self.name() for _ in range(self.random.randint(2, 4))]
        options = "".join(f'    <dial-option value="{value}">{self.sentence(4)}</dial-option>\n' for value in values)
        return (
            f'  <dial-ask id="{name}" response-type="choice" timeout="{self.random.randint(1, 20) * 15}"'
            f' yield="{name}:chosen">\n    {self.sentence()}?\n{options}  </dial-ask>\n'
            f'  <dial-inform observe="{name}:chosen choice:{values[0]}">{self.sentence()}.</dial-inform>\n'
        )

    def declare(self) -> str:
        return (
            f"  <!-- {self.sentence(8)} -->\n"
            f'  <dial-declare context-key="{self.word()}">\n{self.payload()}  </dial-declare>\n'
        )

    def acts(self, size: int) -> Iterator[str]:
        while size > 0:
            text = self.random.choice([self.gated_block, self.gated_block, self.cards, self.choice, self.declare])()
            size -= len(text)
            yield text

    def envelope(self, size: int) -> str:
        return (
            f'<dial version="0.1" actor="agent" turn="{self.random.randint(1, 40)}" session="{self.name()}">\n'
            + "".join(self.acts(size))
            + "</dial>\n"
        )

    def turn(self) -> str:
        """About 1.4 KB."""
        self.count = 0
        text = self.envelope(950)
        return (
            f"{self.sentence()}, with `<dial>` & more:\n```xml\n{text}```\n{self.sentence()}?\n" if self.raw else text
        )

    def wuce(self, count: int) -> list[dict[str, Any]]:
        actions: list[Callable[[], tuple[str, str, dict[str, Any]]]] = [
            lambda: ("filesystem", "cd", {"path": f"/srv/{self.word()}"}),
            lambda: ("filesystem", "copy", {"source": f"{self.sentence(4)}.txt", "destination": f"~/{self.word()}"}),
            lambda: ("filesystem", "read", {"path": f"/srv/{self.word()}/{self.word()}.md"}),
            lambda: ("database", "query", {"query": f"SELECT * FROM {self.word()} WHERE n < 5"}),
            lambda: ("shell", "exec", {"command": f"make {self.word()} && make test"}),
        ]
        steps = []
        for index in range(count):
            domain, kind, meta = self.random.choice(actions)()
            steps.append(
                {
                    "stepName": f"step-{index}",
                    "stepDescription": self.sentence(6),
                    "actionDomain": domain,
                    "observe": f"s{index - 1}:done" if index else None,
                    "actionType": kind,
                    "actionMeta": meta,
                    "yield": [f"s{index}:done"],
                }
            )
        return steps


def with_errors(text: str) -> str:
    """Well-formed still, with schema faults that xmllint reports too, and dead nodes."""
    return text.replace(' render="', ' rendr="').replace(' observe="', ' observe="x').replace('timeout="', 'timeout="m')


def repeat(count: int, line: Callable[[int], str], first: str = "") -> str:
    return OPEN + first + "".join(line(index) + "\n" for index in range(count)) + "</dial>\n"


def ladder(count: int, dead: bool) -> str:
    """Each rung joins two confirms, and has a side branch that needs other answers."""
    return repeat(
        count // 4,
        lambda n: (
            f'<dial-ask response-type="confirm" observe="r{n}" yield="a{n}:yes a{n}:no"/>'
            f'<dial-ask response-type="confirm" observe="r{n}" yield="b{n}:yes b{n}:no"/>'
            f'<dial-inform observe="a{n}:yes b{n}:no" yield="r{n + 1}"/>'
            f'<dial-inform observe="a{n}:no {"a" if dead else "b"}{n}:yes"/>'
        ),
        '<dial-inform yield="r0"/>\n',
    )


# Inputs that would expose work that grows faster than the input, by their number of nodes or faults.
SHAPES: dict[str, Callable[[int], str]] = {
    "chain": lambda count: repeat(
        count,
        lambda n: f'<dial-inform observe="e{n}" yield="e{n + 1}">Next.</dial-inform>',
        '<dial-inform yield="e0"/>\n',
    ),
    "ring": lambda count: repeat(count, lambda n: f'<dial-inform observe="e{n}" yield="e{(n + 1) % count}"/>'),
    "ladder of joins": lambda count: ladder(count, dead=False),
    "ladder of dead joins": lambda count: ladder(count, dead=True),
    "one name for all": lambda count: repeat(
        count // 2, lambda n: '<dial-inform yield="e"/><dial-inform observe="e"/>'
    ),
    "misspelt names": lambda count: repeat(count, lambda n: f'<dial-inform observe="redy{n}" yield="ready{n}"/>'),
    "errors on one line": lambda count: repeat(
        count, lambda n: f'<dial-inform rendr="prose">{"é text " * 20}</dial-inform>'
    ).replace("\n", ""),
    "unclosed backticks": lambda count: repeat(
        1,
        lambda _: "<dial-inform>"
        + "".join(f"x {'`' * (n + 1)} <b> " for n in range(int((count * 100) ** 0.5)))
        + "</dial-inform>",
    ),
    "unclosed comments": lambda count: repeat(count, lambda n: "<dial-inform>Open with <!-- here.</dial-inform>"),
    "unclosed CDATA": lambda count: repeat(count, lambda n: "<dial-inform>Open with <![CDATA[ here.</dial-inform>"),
    "unclosed acts": lambda count: repeat(count, lambda n: '<dial-phatic signal="typing">'),
    "keys in a payload": lambda count: repeat(
        1,
        lambda _: "<dial-inform><dial-payload>"
        + json.dumps({f"key-{n}": n for n in range(count)})
        + "</dial-payload></dial-inform>",
    ),
    "options of a choice": lambda count: repeat(
        1,
        lambda _: '<dial-ask yield="chosen">'
        + "".join(f'<dial-option value="v{n}"/>' for n in range(count))
        + "</dial-ask>",
    ),
    "envelopes": lambda count: count * (OPEN + "<dial-inform>Hello.</dial-inform></dial>\n"),
}
