"""Standing orders in plain words."""

from pbem.kit.english import Small
from pbem.kit.spotting import Spot, has, segments, values
from pbem_salamis.language.english.clauses import NAMES
from pbem_salamis.language.english.lexicon import Word


def standing_order(clause: list[Spot]) -> str:
    numbers, ranks = values(clause, Small.NUMBER), values(clause, Word.RANK)
    if has(clause, Word.FIRE, Word.ATTACK) and has(clause, Word.AREA) and not has(clause, *NAMES):
        return f"fire {values(clause, Word.AREA)[0]}"
    if has(clause, *NAMES) and ranks:
        return ""
    if has(clause, Word.FIRE) and ranks:
        return f"fire {'bow' if ranks == ['infantry'] else 'stern'}"
    if ranks and has(clause, Word.ORDER, Word.DUEL):
        parts = (part for part in segments(clause) if has(part, Word.RANK))
        last = "last" in values(clause, Word.ORDER)
        return "duel " + ", ".join(
            f"{', '.join(values(part, Word.RANK))} {(values(part, Word.ORDER) or ['last' if last else 'first'])[-1]}"
            for part in parts
        )
    if has(clause, Word.PREFER) and has(clause, Word.TARGET) and not has(clause, Word.SHIP, Word.ATTACK):
        return f"prefer {', '.join(values(clause, Word.TARGET))}"
    if has(clause, Word.SPARE) and numbers:
        return f"spare ships under {numbers[0]} men"
    if has(clause, Word.STOP) and has(clause, Word.LOSS):
        return "stop if I lose a ship"
    return f"stop at round {numbers[0]}" if has(clause, Word.STOP) and numbers else ""
