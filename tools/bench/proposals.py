"""Seeded descriptions of a host, and proposals for them."""

import json
import random
from typing import Any

WORDS = "board card column draft export filter folder label layer member note page report slide table task".split()

# Each kind of member: its schema, and a value that fits.
MEMBERS: list[tuple[dict[str, Any], Any]] = [
    ({"type": "string", "minLength": 1, "maxLength": 200}, "Quarterly figures for the northern region"),
    ({"type": "string", "pattern": "^[a-z]+-[0-9]+$"}, "card-1207"),
    ({"type": "integer", "minimum": 0, "maximum": 1000}, 42),
    ({"type": "boolean", "default": False}, True),
    ({"type": "string", "enum": ["low", "normal", "high", "urgent"]}, "high"),
    ({"type": "array", "items": {"type": "string"}, "maxItems": 10}, ["finance", "draft", "q3"]),
    ({"anyOf": [{"type": "number"}, {"type": "null"}]}, 1.5),
    (
        {"type": "object", "properties": {"x": {"type": "number"}, "y": {"type": "number"}}, "required": ["x", "y"]},
        {"x": 120, "y": 80.5},
    ),
]


class Host:
    def __init__(self, seed: int, count: int) -> None:
        self.random = random.Random(seed)
        self.actions = {
            f"{self.random.choice(WORDS)}.do{number}": {
                name: self.random.choice(MEMBERS) for name in self.random.sample(WORDS, self.random.randint(2, 7))
            }
            for number in range(count)
        }

    def sentence(self, length: int) -> str:
        return " ".join(self.random.choices(WORDS, k=length)).capitalize()

    def description(self) -> str:
        tools = [
            {
                "name": name,
                "description": self.sentence(20),
                "inputSchema": {
                    "type": "object",
                    "properties": {key: {**kind[0], "description": self.sentence(6)} for key, kind in members.items()},
                    "required": list(members)[:2],
                    "additionalProperties": False,
                },
            }
            for name, members in self.actions.items()
        ]
        return json.dumps({"tools": tools}, indent=2)

    def turn(self, wrong: bool = False) -> str:
        name = self.random.choice(list(self.actions))
        arguments = {key + "s" * wrong: kind[1] for key, kind in self.actions[name].items()}
        return (
            f"<dial>\n<dial-inform>{self.sentence(15)}.</dial-inform>\n"
            f'<dial-suggest action="{name}">{self.sentence(6)}?</dial-suggest>\n'
            f'<dial-declare context-key="doSuggestion">{json.dumps(arguments)}</dial-declare>\n</dial>'
        )

    def log(self, count: int) -> str:
        """One reply in twenty has misspelt keys."""
        return "".join(json.dumps({"id": n, "text": self.turn(n % 20 == 19)}) + "\n" for n in range(count))
