"""Checks a moderator's choices against a ruleset's spec and fills in the defaults."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from pbem.engine import Setup, SetupError, Spec
from pbem.engine.ruleset import AnyRuleset
from pbem.kit.text import counted, decode, listed


def make_setup(
    spec: Spec,
    seats: Iterable[str] | None = None,
    options: Mapping[str, str] | None = None,
    files: Mapping[str, str] | None = None,
    edition: int | None = None,
) -> Setup:
    """All seats unless some are named, and the latest edition unless another is."""
    ids = [seat.id for seat in spec.seats]
    taken = ids if seats is None else list(seats)
    options, files = options or {}, files or {}
    _known(spec, "seat", taken, ids)
    _known(spec, "option", options, [option.name for option in spec.options])
    _known(spec, "data file", files, [file.name for file in spec.files])
    if len(set(taken)) < spec.fewest_seats:
        raise SetupError(f"{spec.title} needs at least {counted(spec.fewest_seats, 'seat')} of {listed(ids)}.")
    chosen = {option.name: options.get(option.name, option.values[0]).lower() for option in spec.options}
    for option in spec.options:
        if chosen[option.name] not in option.values:
            raise SetupError(f'{option.name} can\'t be "{chosen[option.name]}". Use {listed(option.values, "or")}.')
    seated = tuple(id for id in ids if id in taken)
    return _with_defaults(spec, Setup(seated, chosen, dict(files), spec.version if edition is None else edition))


def bind(kind: type[AnyRuleset], stored: Setup) -> AnyRuleset:
    """The rules for a stored set-up, which may be older than some of their options and data files."""
    spec = kind.spec
    if stored.edition > spec.version:
        raise SetupError(
            f"The game is played under edition {stored.edition} of {spec.title}, and this host has only "
            f"edition {spec.version}. Install the newer release."
        )
    return kind(_with_defaults(spec, stored))


def _with_defaults(spec: Spec, setup: Setup) -> Setup:
    options = {option.name: option.values[0] for option in spec.options}
    files = {file.name: decode(file.default.read_bytes()) for file in spec.files if file.name not in setup.files}
    return replace(setup, options=options | setup.options, files=files | setup.files)


def _known(spec: Spec, kind: str, given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            raise SetupError(f'{spec.title} has no {kind} "{name}". It has {listed(known) or "none"}.')
