"""Seeded values that would break a command if they were spliced into it."""

import random

PIECES = [
    *"'\"`\\$;%{}[]()&?#/=+<>@:,* \t\n\r",
    *["'''", '"""', "$(touch made)", "$HOME", "$$", "--", "/*", "-rf", "\\n", "\\x41", "%s", "%2F", "{0}", "{{v0}}"],
    *["{{dialc_1}}", ":dialc_1", "'; DROP TABLE t; --", "é", "灯台", "🙂", "\u2028", "null", "007", "1.10", "a"],
]


def awkward_values(count: int = 60) -> list[str]:
    generator = random.Random(1)
    return ["", *PIECES, *("".join(generator.choices(PIECES, k=generator.randint(2, 8))) for _ in range(count))]


def set_flags(values: list[str]) -> list[str]:
    """Sets the keys v0, v1 and so on."""
    return [f"--set=v{index}={value}" for index, value in enumerate(values)]


def for_each(values: list[str], template: str) -> list[str]:
    """The template once for each value, with its reference in place of REF."""
    return [template.replace("REF", f"{{{{v{index}}}}}") for index in range(len(values))]
