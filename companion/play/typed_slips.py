"""A club match's typed totals. Hands scored at its table stay, and its start is the difference."""

from companion.model.records import GameRecord
from companion.model.revisions import Facts
from scoring import EndReason, GameEnding, Points, result_under, standings


def has_typed_slip(record: GameRecord) -> bool:
    return bool(record.night and record.game.ending and record.game.start)


def slip_facts(record: GameRecord, totals: tuple[Points, ...]) -> Facts:
    every_hand = GameEnding(reason=EndReason.RESULT)
    played = standings(record.game.model_copy(update={"start": (), "ending": every_hand})).totals
    start = tuple(total - gained for total, gained in zip(totals, played, strict=True))
    ending = result_under(record.rules, totals)
    return Facts(start=(start, record.game.hands_before), ending=(ending,))


def slip_held(old: GameRecord, new: GameRecord) -> GameRecord:
    """Whatever has become of the hands, the totals stay, unless they were typed anew."""
    if has_typed_slip(old) and old.game.start == new.game.start and old.game != new.game:
        return new.with_facts(slip_facts(new, standings(old.game).totals))
    return new
