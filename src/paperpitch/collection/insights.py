"""What one player's games show. Nothing is said that chance alone would explain."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from paperpitch.analysis.mistakes import Kind, Mistake, mistakes_in
from paperpitch.analysis.review import Judged
from paperpitch.collection.facts import folded, score_of
from paperpitch.collection.statistics import differ, interval
from paperpitch.collection.tallies import digests_to_look_up
from paperpitch.i18n.message import Message
from paperpitch.records import Record
from paperpitch.rules import game_named
from paperpitch.rules.contract import State

LEAST_GAMES = 10
"""Fewer games than this are given no figure."""
_LEAST_MISTAKES = 20
_RECURS = 3
_MOST_BARS, _PERIODS, _MOST_POSITIONS = 6, 5, 10
_OPENING_TURNS = 2

_KINDS: dict[Kind, Message] = {
    "missed-goal": Message("A goal missed"),
    "own-goal": Message("An own goal"),
    "open-goal": Message("A goal left open"),
    "dead-end": Message("A dead end"),
    "missed-win": Message("A forced win missed"),
}
_THIRDS = (Message("The first third"), Message("The middle third"), Message("The last third"))


class Played(NamedTuple):
    """One finished game of the player's."""

    source: str
    """Whatever the caller finds the game by."""
    record: Record
    seat: int
    opponent: str | None
    date: datetime.date | None
    judged: Sequence[Judged] | None = None
    """Its review, if it has one."""


class Slip(NamedTuple):
    source: str
    mistake: Mistake


class Bar(NamedTuple):
    label: Message | str
    value: float
    """From 0 to 1."""
    sample: int
    """How many games or mistakes it stands for."""
    interval: tuple[float, float] | None
    slips: list[Slip]
    """The costliest mistakes behind it."""
    position: str | None = None
    """For an opening, the text of the position that it leads to."""


class Insight(NamedTuple):
    topic: str
    title: Message
    of_mistakes: bool
    """Its bars are shares of the mistakes, and not scores."""
    bars: list[Bar]
    sentences: list[Message]


@dataclass
class _Group:
    games: list[Played] = field(default_factory=list)

    @property
    def tally(self) -> tuple[float, int]:
        return sum(map(_points, self.games)), len(self.games)

    @property
    def percent(self) -> int:
        points, games = self.tally
        return round(100 * points / games)


def insights(games: Sequence[Played]) -> list[Insight]:
    """`games` are all of one kind, the oldest first. A topic with too few games is left out."""
    finished = [game for game in games if score_of(game.record.outcome) is not None]
    if len(finished) < LEAST_GAMES:
        return []
    study = _Study(finished)
    topics = study.sides, study.mistakes, study.thirds, study.openings, study.opponents, study.time
    return [insight for topic in topics if (insight := topic()).bars]


def _points(game: Played) -> float:
    return abs(game.seat - (score_of(game.record.outcome) or 0))


def _costliest(slips: Sequence[Slip]) -> list[Slip]:
    return sorted(slips, key=lambda slip: -slip.mistake.loss)[:_MOST_POSITIONS]


class _Study:
    def __init__(self, games: list[Played]) -> None:
        self._games = games
        self._rules = game_named(games[0].record.game)
        self._reviewed = {game.source: game for game in games if game.judged is not None}
        self._slips = {
            source: [
                Slip(source, m) for m in mistakes_in(game.record, game.judged or (), game.seat)
            ]
            for source, game in self._reviewed.items()
        }
        self._all_slips = [slip for slips in self._slips.values() for slip in slips]

    def sides(self) -> Insight:
        whole, groups = _Group(self._games), self._grouped(lambda game: game.seat)
        low, high = (round(100 * end) for end in interval(*whole.tally))
        said = Message(
            "You scored {score}% (games: {count}), so your true score is likely {low} to {high}%.",
            score=whole.percent,
            count=len(self._games),
            low=low,
            high=high,
        )
        names = [self._rules.sides[group.games[0].seat] for group in groups]
        sentences = [said]
        if len(groups) == 2 and differ(groups[0].tally, groups[1].tally):
            worse, better = sorted(groups, key=lambda group: group.percent)
            sentences.append(
                Message(
                    "You do better as {side}: {score}% against {other}%.",
                    side=self._rules.sides[better.games[0].seat],
                    score=better.percent,
                    other=worse.percent,
                )
            )
        bars = [self._bar(Message("All games"), whole), *map(self._bar, names, groups)]
        return Insight("sides", Message("By side"), False, bars, sentences)

    def opponents(self) -> Insight:
        groups = self._grouped(lambda game: game.opponent and folded(game.opponent))
        sentences = [
            Message(
                "Against {name} you score {score}%, and against the others {other}%.",
                name=str(group.games[0].opponent),
                score=group.percent,
                other=rest.percent,
            )
            for group, rest in self._standing_out(groups, lambda group: self._games)
        ]
        bars = [self._bar(str(group.games[0].opponent), group) for group in groups]
        return Insight("opponents", Message("By opponent"), False, bars, sentences)

    def openings(self) -> Insight:
        groups = self._grouped(_opening_key) if self._rules.mirror else []

        def name(group: _Group) -> Message:
            game = group.games[0]
            moves = " ".join(move.text for move in game.record.moves[:_OPENING_TURNS])
            return Message("{moves}, as {side}", moves=moves, side=self._rules.sides[game.seat])

        def same_side(group: _Group) -> list[Played]:
            return [game for game in self._games if game.seat == group.games[0].seat]

        sentences = [
            Message(
                "After {opening}, you score {score}%, and after other openings {other}%.",
                opening=name(group),
                score=group.percent,
                other=rest.percent,
            )
            for group, rest in self._standing_out(groups, same_side)
        ]
        bars = [
            self._bar(name(group), group)._replace(position=_opening(group.games[0]).to_text())
            for group in groups
        ]
        return Insight("openings", Message("By opening"), False, bars, sentences)

    def time(self) -> Insight:
        """The games of one day are taken to be in the order in which they were given."""
        dated = sorted((g for g in self._games if g.date), key=lambda game: str(game.date))
        count = min(_PERIODS, len(dated) // (2 * LEAST_GAMES))
        if count < 2 or dated[0].date == dated[-1].date:
            return Insight("time", Message("Over time"), False, [], [])
        periods, (earlier, later) = _parts(dated, count), _parts(dated, 2)
        sentences = []
        if differ(earlier.tally, later.tally):
            sentences.append(
                Message(
                    "Your score went from {first}% in the earlier half of your games to {second}%"
                    " in the later half.",
                    first=earlier.percent,
                    second=later.percent,
                )
            )
        bars = [
            self._bar(Message("From {date}", date=str(part.games[0].date)), part)
            for part in periods
        ]
        return Insight("time", Message("Over time"), False, bars, sentences)

    def mistakes(self) -> Insight:
        counts = Counter(slip.mistake.kind for slip in self._all_slips)
        kinds = [
            kind for kind, count in counts.most_common() if kind in _KINDS and count >= _RECURS
        ]
        bars = [
            self._share(_KINDS[kind], [s for s in self._all_slips if s.mistake.kind == kind])
            for kind in kinds
        ]
        said = Message(
            "Games reviewed: {games}. Your mistakes in them: {count}.",
            games=len(self._reviewed),
            count=len(self._all_slips),
        )
        return Insight("mistakes", Message("Mistakes that recur"), True, bars, [said])

    def thirds(self) -> Insight:
        title, slips = Message("Where chances are lost"), self._all_slips
        if len(self._reviewed) < LEAST_GAMES or len(slips) < _LEAST_MISTAKES:
            return Insight("thirds", title, True, [], [])
        parts: list[list[Slip]] = [[], [], []]
        for slip in slips:
            moves = len(self._reviewed[slip.source].record.moves)
            parts[3 * slip.mistake.move // moves].append(slip)
        bars = list(map(self._share, _THIRDS, parts))
        most = max(bars, key=lambda bar: bar.sample)
        sentences = []
        # One game's mistakes go together, so the games are the sample.
        if interval(most.value * len(self._reviewed), len(self._reviewed))[0] > 1 / 3:
            sentences.append(
                Message(
                    "{part} of a game holds {share}% of your mistakes.",
                    part=most.label,
                    share=round(100 * most.value),
                )
            )
        return Insight("thirds", title, True, bars, sentences)

    def _grouped(self, key: Callable[[Played], Hashable]) -> list[_Group]:
        """The largest groups that can bear a figure. A game whose key is None is in none."""
        groups: dict[Hashable, _Group] = defaultdict(_Group)
        for game in self._games:
            groups[key(game)].games.append(game)
        groups.pop(None, None)
        large = (group for group in groups.values() if len(group.games) >= LEAST_GAMES)
        return sorted(large, key=lambda group: -len(group.games))[:_MOST_BARS]

    def _standing_out(
        self, groups: list[_Group], among: Callable[[_Group], list[Played]]
    ) -> Iterator[tuple[_Group, _Group]]:
        for group in groups:
            own = {game.source for game in group.games}
            rest = _Group([game for game in among(group) if game.source not in own])
            if len(rest.games) >= LEAST_GAMES and differ(group.tally, rest.tally, len(groups)):
                yield group, rest

    def _bar(self, label: Message | str, group: _Group) -> Bar:
        points, games = group.tally
        slips = [slip for game in group.games for slip in self._slips.get(game.source, ())]
        return Bar(label, points / games, games, interval(points, games), _costliest(slips))

    def _share(self, label: Message, slips: list[Slip]) -> Bar:
        return Bar(label, len(slips) / len(self._all_slips), len(slips), None, _costliest(slips))


def _parts(games: list[Played], count: int) -> list[_Group]:
    size = len(games)
    return [_Group(games[size * n // count : size * (n + 1) // count]) for n in range(count)]


def _opening(game: Played) -> State:
    return next(islice(game.record.positions(), _OPENING_TURNS, None))


def _opening_key(game: Played) -> Hashable:
    if game.record.position or len(game.record.moves) <= _OPENING_TURNS:
        return None
    return game.seat, min(digests_to_look_up(_opening(game)))
