"""Reading a command line, and saying what to write where it is wrong."""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from ..messages.errors import InputError
from ..messages.phrases import command_line
from ..options import CHOICES, meant
from ..report.flags import DEFAULTS
from ..version import __version__
from .declared import (
    ALIASES,
    COMMANDS,
    FLAG_OF,
    FLAGS,
    GROUPS,
    NAME_LISTS,
    OWN_DEFAULTS,
    SHORT_HELP,
)
from .words import cluster_names, items

_EXAMPLES = """\
examples:
  kmeans-trace example app-users
  kmeans-trace run mine.csv --init P1 P4
  kmeans-trace run --points "A(1,1) B(1,2) C(8,8)" -k 2 -o answer.html
  kmeans-trace run --help"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str]) -> dict[str, Any]:
    """The command and the flags that were given. With no command, print the help."""
    shared: dict[str, Any] = {
        "formatter_class": partial(argparse.RawDescriptionHelpFormatter, width=80),
        "argument_default": argparse.SUPPRESS,
        "allow_abbrev": False,
    }
    parser = _Parser(
        "kmeans-trace",
        description="k-means step by step, exact to the last figure.",
        epilog=_EXAMPLES,
        **shared,
    )
    parser.add_argument("--version", action="version", version=f"kmeans-trace {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    # argparse takes -1e3 or -1,2 for a flag, unless it starts with a space.
    hidden = {word: f" {word}" for word in argv if re.match(r"-\.?\d", word)}
    words = [hidden.get(word, word) for word in argv] or ["--help"]
    for name, (summary, _, _) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary.capitalize()}.", **shared
        )
        if name == words[0]:
            _declare(command, name)
    if words[0] not in COMMANDS:
        if words[0] in ("-h", "--help", "--version"):
            parser.parse_args(words[:1])
        like = meant(words[0], COMMANDS)
        line = command_line([like, *argv[1:]] if like else ["run", *argv])
        raise InputError(
            f"start with a command, as in: kmeans-trace {line} (see kmeans-trace --help)"
        )
    command = commands.choices[words[0]]
    found, strays = command.parse_known_intermixed_args(words[1:])  # Files may stand between flags.
    if strays:
        _refuse(command, strays)
    given = vars(found)
    shown = {new: old for old, new in hidden.items()}

    def restored(value: Any) -> Any:
        return list(map(restored, value)) if isinstance(value, list) else shown.get(value, value)

    flags: dict[str, Any] = {"command": words[0]}
    flags |= {key: restored(value) for key, value in given.items()}
    for option in flags.keys() & NAME_LISTS:
        flags[option] = items(flags[option])
    if "cluster_names" in flags:
        flags["cluster_names"] = cluster_names(flags["cluster_names"])
    return flags


def _refuse(command: argparse.ArgumentParser, strays: list[str]) -> NoReturn:
    flags = {action.dest: action.option_strings[:1] for action in command._actions}
    flag = next((word.partition("=")[0] for word in strays if word.startswith("-")), "")
    other = meant(flag.lstrip("-").replace("-", "_"), [name for name in flags if flags[name]])
    if other:
        raise InputError(f"there is no flag {flag}; write {flags[other][0]}")
    command.error(f"unrecognized arguments: {' '.join(strays)}")


def _declare(command: argparse.ArgumentParser, name: str) -> None:
    (_, positionals, groups), only = COMMANDS[name], SHORT_HELP.get(name, ())
    command.usage = " ".join(["%(prog)s", *(f"[{word}]" for word, _ in positionals), "[options]"])
    for word, text in positionals:
        command.add_argument(word.lower(), nargs="?", metavar=word, help=text, default=None)
    flags = dict(FLAG_OF)
    for title in groups.split():
        group = command.add_argument_group(title) if title in GROUPS and not only else command
        for option in GROUPS.get(title, [title[2:]]):
            if option not in flags:  # An earlier group has it.
                continue
            flag = flags.pop(option)
            text, more = FLAGS[flag]
            if option in CHOICES and not more:
                more = {"metavar": f"{{{','.join(filter(None, CHOICES[option]))}}}"}
            default = OWN_DEFAULTS.get((name, option), DEFAULTS.get(option))
            if default is not None and default is not False:
                text += f" (default: {default})"
            if only and option not in only:
                text = argparse.SUPPRESS
            group.add_argument(*dict.fromkeys([flag, ALIASES.get(flag, flag)]), help=text, **more)
