"""An outcome or a reading in words, for the terminal, the pages and the explorer alike."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from kanhu_rules import CRUXES, InvalidCardError, Reading, Step, parse_cards
from kanhu_rules.cards import Card
from kanhu_rules.questions import say
from kanhu_rules.readings import NAMED
from kanhu_rules.study import Estimate, Outcome, Position
from kanhu_rules.study.positions import command_line
from kanhu_rules.wording import Wording, names_cards


def verdict(outcome: Outcome, wording: Wording) -> list[str]:
    """The result or the refusal, a sentence at a time."""
    if outcome.refusal or not outcome.position:
        return [say(wording, "outcome.refused", cause=outcome.refusal)]
    return list(outcome.position.question.verdict(outcome.answer, wording))


def verdict_line(outcome: Outcome, wording: Wording) -> str:
    """The whole verdict, for a line or a cell."""
    return one_line(verdict(outcome, wording), wording)


def one_line(sentences: Iterable[str], wording: Wording) -> str:
    """The sentences run together."""
    stop, space = wording["outcome.stop"], wording["outcome.space"]
    return space.join(line.removesuffix(stop) + stop for line in sentences)


def conventions(positions: Iterable[Position | None], wording: Wording) -> list[str]:
    """What the answers to these take for granted. Of each command, the largest speaks for all."""
    by_size = sorted(filter(None, positions), key=lambda each: len(each.groups))
    largest = {each.command: each for each in by_size}.values()
    return [line for each in largest for line in each.question.conventions(each.groups, wording)]


def conventions_of(outcome: Outcome, wording: Wording) -> list[str]:
    """What an answer takes for granted. A refusal takes nothing."""
    return [] if outcome.refusal else conventions([outcome.position], wording)


def apart_from_doubts(steps: Sequence[Step]) -> tuple[list[Step], list[Step]]:
    """The steps that tell what happened, and those that only say which crux it rests on."""
    doubts = [step for step in steps if step.key == "rests-on"]
    return [step for step in steps if step not in doubts], doubts


def name_or_code(reading: Reading) -> str:
    """The shortest way to write the reading."""
    return next((name for name in NAMED if Reading.named(name) == reading), reading.code)


def needs_of(option: str) -> list[str]:
    """The settings that are taken with a crux, or a ``crux=option``, wherever it is tried."""
    return ["=".join(setting) for setting in CRUXES[option.partition("=")[0]].needs.items()]


def ways_to_matter(crux: str, wording: Wording) -> list[str]:
    """One phrase for what the crux needs or what will do instead; none if it needs nothing."""
    ways = (CRUXES[crux].needs, CRUXES[crux].or_needs)
    told = ["+".join(map("=".join, way.items())) for way in ways if way]
    return [wording["site.crux.or-needs"].join(told)] if told else []


def needs_note(option: str, wording: Wording) -> str:
    """Those settings in words, as “with pack=half-cash”; empty if there are none."""
    needs = needs_of(option)
    return say(wording, "evidence.with", need="+".join(needs)) if needs else ""


def setting_tried(option: str, wording: Wording) -> str:
    """``crux=option``, followed by any settings that it needs."""
    return f"{option} {needs_note(option, wording)}".rstrip()


def idle_notes(reading: Reading, wording: Wording) -> list[str]:
    """A sentence for each rival option taken without a setting that it needs."""
    notes, written = [], reading.code.split("+")
    for crux in CRUXES.values():
        taken = f"{crux.id}={reading[crux.id]}"
        wanted = [f"{id}={option}" for id, option in crux.needs.items() if reading[id] != option]
        is_idle = wanted and all(reading[id] != option for id, option in crux.or_needs.items())
        # What a code takes from its baseline was not the reader's choice.
        if is_idle and reading[crux.id] != crux.default and taken in written:
            notes.append(say(wording, "outcome.idle", option=taken, needs="+".join(wanted)))
    return notes


def reading_flags(reading: Reading) -> list[str]:
    """The flags that give a command this reading, with its hypotheses."""
    settings = reading.without_rules()
    named = [] if settings == Reading.named("edition") else ["--reading", name_or_code(settings)]
    return [*named, *rules_flags(reading)]


def rules_flags(*readings: Reading) -> list[str]:
    """The flags that give a command the hypotheses which these readings' codes name."""
    paths = (getattr(each, "path", each.name) for r in readings for each in r.hypotheses)
    return [word for path in dict.fromkeys(paths) for word in ("--rules", path)]


def typed(cards: Iterable[Card], wording: Wording) -> str:
    """Cards as a reader of this language would type them: in English, by their codes."""
    by_name = names_cards(wording)
    return " ".join(card.localised(wording) if by_name else card.code for card in cards)


def retyped(words: str, wording: Wording) -> str:
    """An argument that an English reader can type. Only cards named in Chinese are changed."""
    if not (names_cards(wording) or words.isascii()):
        with suppress(InvalidCardError):
            return " | ".join(typed(parse_cards(part), wording) for part in words.split("|"))
    return words


def command_in(wording: Wording, arguments: Sequence[str], flags: Sequence[str] = ()) -> str:
    """The command for a position, as a reader of this language would type it."""
    return command_line([*(retyped(word, wording) for word in arguments), *flags])


def card_key(source: str, wording: Wording) -> str:
    """For a reader of English, each Chinese word of some code that names cards, with its sense."""
    key = {}
    for word in () if names_cards(wording) else re.findall(r"[^\W\x00-\x7f]+", source):
        with suppress(InvalidCardError):
            key[word] = Card.in_words(parse_cards(word), wording)
    return "; ".join(f"{word} = {cards}" for word, cards in key.items())


def percent(estimate: Estimate) -> str:
    """A share with its interval."""
    return f"{estimate.value:.1%} [{100 * estimate.low:.1f}, {100 * estimate.high:.1f}]"


def control_words(disturbances: Sequence[str], wording: Wording) -> str:
    """What a control does."""
    ways = disturbances or ["nothing"]
    return wording["control.and"].join(wording[f"control.{way}"] for way in ways)


def control_sentence(disturbances: Sequence[str], is_lucky: bool, wording: Wording) -> str:
    """The same in full. ``is_lucky`` says that the players have ties to break."""
    ways = [*disturbances, *["luck"] * is_lucky]
    return say(wording, "control.sentence", ways=control_words(ways, wording))


def signed(estimate: Estimate) -> str:
    """A mean with its interval."""
    return f"{estimate.value:+.2f} [{estimate.low:+.2f}, {estimate.high:+.2f}]"
