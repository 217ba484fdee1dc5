"""Paper Soccer positions, and plain exhaustive searches to hold the compiled code against."""

import random

import paperpitch


def after(turns, **options):
    state = paperpitch.new("bounce", **options)
    for turn in turns.split():
        state = state.play(turn)
    return state


def wandering(seed, **options):
    """The positions of a random game that ends only when it must, so that the pitch fills up."""
    rng, state = random.Random(seed), after("", **options)
    while state.to_move:
        yield state
        steps = [state.play(step) for step in state.legal_moves()]
        state = rng.choice([step for step in steps if step.to_move] or steps)


def whole_turns(state, most=3000):
    """Where each distinct turn leads, by drawn segments; None if there are too many."""
    seen, ends, waiting = set(), {}, [state]
    while waiting:
        here = waiting.pop()
        for step in here.legal_moves():
            following = here.play(step)
            if not following.mid_turn:
                ends[following.drawn] = following
            elif following.drawn not in seen:
                seen.add(following.drawn)
                waiting.append(following)
        if len(seen) > most:
            return None
    return ends


def exhaustive_winner(state, known):
    """Minimax step by step. Its only short cuts are a goal in reach and trying forward first."""
    if state.outcome:
        return state.outcome.winner
    if state.drawn not in known:
        mover = state.mover()
        steps = sorted(state.legal_moves(), key=("07162534", "45362710")[mover].index)
        wins = _can_score(state) or any(
            exhaustive_winner(state.play(step), known) == mover for step in steps
        )
        known[state.drawn] = mover if wins else 1 - mover
    return known[state.drawn]


def _can_score(state):
    pitch, seen, waiting = state.pitch, {state.ball}, [state.ball]
    while waiting:
        for dot, segment in pitch.exits[waiting.pop()].values():
            if not state.drawn & segment and dot not in seen:
                seen.add(dot)
                if pitch.defender[dot] is None:
                    waiting += [dot] * bool(pitch.border[dot] or state.drawn & pitch.around[dot])
    return any(pitch.defender[dot] == 1 - state.mover() for dot in seen)
