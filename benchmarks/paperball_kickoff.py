"""Search for a kick-off that scores, against every formation.

    python benchmarks/paperball_kickoff.py

Random kick-offs are played with the lump anywhere, and with and without corners. Those that score
are bred towards the best chance under a human shake, and the winner is measured on fresh shakes.
Then a flick that scores without any shake is sought for each of the 360 places of the lump.
"""

import argparse
import json

import numpy as np

import paperpitch
from paperpitch.game.paperball.bots.ideas import snapped
from paperpitch.game.paperball.bots.levels import HUMAN_HAND
from paperpitch.game.paperball.kernel import FLICK, move_of, play_flicks, position_of
from paperpitch.game.paperball.physics.desk import NO_FRAMES, new_desk
from paperpitch.game.paperball.rules.layout import FORMATIONS

KICK = np.dtype([("flick", FLICK), ("lump", np.float64), ("corners", np.bool_)], align=True)
BATCH = 5_000
ELITE, CHILDREN, GENERATIONS, SHAKES, FINAL_SHAKES = 6, 6, 6, 32, 2_000


def scores(position, kicks):
    scored, desk = [np.zeros(0, bool)], new_desk()
    for start in range(0, len(kicks), BATCH):
        batch = kicks[start : start + BATCH]
        positions = position.repeat(len(batch))
        positions["poses"]["angle"][:, 0], positions["corners"] = batch["lump"], batch["corners"]
        play_flicks(positions, snapped(batch["flick"].copy()), desk, NO_FRAMES)
        scored.append(positions["score"][:, 0] == 1)
    return np.concatenate(scored)


def random_kicks(count, team_size, rng):
    """Anything played backwards or softly is out of range, so few of those are tried."""
    kicks = np.zeros(count, KICK)
    flicks = kicks["flick"]
    flicks["piece"] = rng.integers(team_size, size=count)
    flicks["angle"] = rng.normal(0, 45, count)
    flicks["power"] = 105 - rng.exponential(14, count)
    flicks["touch"] = rng.uniform(-1.1, 1.1, count) * rng.choice([0.3, 1, 1], count)
    # The most dangerous kind is a narrow one: aimed wide from the very edge, to bend back in.
    bent, side = flicks[::10], rng.choice([-1, 1], len(flicks[::10]))
    bent["angle"] = side * rng.uniform(25, 65, len(bent))
    bent["touch"], bent["power"] = side * rng.uniform(0.6, 1.15, len(bent)), 100
    kicks["lump"], kicks["corners"] = rng.integers(360, size=count), rng.random(count) < 0.5
    return kicks


def jittered(kicks, copies, rng, aim, power, touch=0.0, lump=0.0):
    kicks = kicks.repeat(copies)
    snapped(kicks["flick"])
    for field, spread in (("angle", aim), ("power", power), ("touch", touch)):
        kicks["flick"][field] += rng.normal(0, spread, len(kicks))
    kicks["lump"] = np.rint(kicks["lump"] + rng.normal(0, lump, len(kicks))) % 360
    return kicks


def chances(position, kicks, shakes, rng):
    shaken = jittered(kicks, shakes, rng, *HUMAN_HAND)
    return scores(position, shaken).reshape(-1, shakes).mean(axis=1)


def surest(position, goals, rng):
    def best(kicks, shakes, count):
        return kicks[np.argsort(-chances(position, kicks, shakes, rng))[:count]]

    elite = best(best(goals[:1000], 8, 10 * ELITE), SHAKES, ELITE)
    for _ in range(GENERATIONS):
        children = jittered(elite, CHILDREN, rng, aim=0.7, power=4, touch=0.04, lump=30)
        elite = best(np.concatenate([elite, children], dtype=KICK), SHAKES, ELITE)
    return best(elite, 8 * SHAKES, 1)


def lumps_with_a_goal(position, goals, rng):
    """Nudge the known goals until each place of the lump has one, on a pitch with corners."""
    missing = np.arange(360)
    for tries in (8, 16, 32, 64):
        kicks = jittered(rng.choice(goals, len(missing) * tries), 1, rng, aim=1.0, power=2)
        kicks["lump"], kicks["corners"] = missing.repeat(tries), True
        missing = missing[~scores(position, kicks).reshape(-1, tries).any(axis=1)]
    return 360 - len(missing)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tries", type=int, default=150_000, help="against each formation")
    parser.add_argument("--pieces", nargs="+", default=["paper", "cork"])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng, worst = np.random.default_rng(arguments.seed), 0.0
    for pieces in arguments.pieces:
        for size, formations in FORMATIONS.items():
            for name in formations:
                state = paperpitch.new("paperball", pieces=pieces, team_size=size)
                position = position_of(state.play(f"formation:{name}", 0).play(f"formation:{name}"))
                kicks = random_kicks(arguments.tries, size, rng)
                goals = kicks[scores(position, kicks)]
                line = f"{pieces:5} {name}: {len(goals):5} goals"
                if len(goals):
                    kick = surest(position, goals, rng)
                    chance = chances(position, kick, FINAL_SHAKES, rng)[0]
                    margin = 1.96 * np.sqrt(chance * (1 - chance) / FINAL_SHAKES)
                    worst = max(worst, chance)
                    line += f"; best {chance:.1%} ± {margin:.1%},"
                    line += f" {move_of(snapped(kick['flick'])[0])} at lump {kick['lump'][0]:.0f};"
                    line += f" exact for {lumps_with_a_goal(position, goals, rng)} of 360 lumps"
                print(line, flush=True)
    print(json.dumps({"best_chance": worst, "tries": arguments.tries}))


if __name__ == "__main__":
    main()
