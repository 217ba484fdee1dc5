"""Flicks a second: our kernel against pymunk, on the same positions and flicks, one thread each.

    python benchmarks/physics.py [--quick]

Positions come from games between greedy players, half with paper and half with corks. The flicks
are those that a bot tries there, so most of them hit something. pymunk gets desk friction from
joints to the ground, sleeping bodies, and the longest step at which a ball at full speed
still rebounds from a post. It is spared the curve, the lump, swings and set plays.
"""

import argparse
import json
import math
import statistics
import time

import numpy as np
import pymunk

import paperpitch
from paperpitch.game.paperball.bots.ideas import ideas
from paperpitch.game.paperball.kernel import POSITION, play_flicks, position_of
from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.desk import NO_FRAMES, new_desk
from paperpitch.game.paperball.rules.referee import Phase

STEPS_A_SECOND = (30, 45, 60, 75, 90, 105, 120, 150, 180, 240)
STEPS_BETWEEN_LOOKS = 8
END_GROUP = 1  # Shapes of one group pass through each other: the ball, and the two ends.
OUR_REPEATS = 10


class PymunkDesk:
    """One space, used again for every flick."""

    def __init__(self, material, steps_a_second=None):
        self.space, self.material, self.rate = pymunk.Space(), material, steps_a_second
        self.space.sleep_time_threshold, self.space.idle_speed_threshold = 0.05, 0.5
        self.bodies = [self._body(c.CRUMPLED)] + [self._body(material) for _ in range(10)]
        self._fixtures()

    def _body(self, material):
        radius = c.BALL_RADIUS if material is c.CRUMPLED else c.PIECE_RADIUS
        body = pymunk.Body()
        if material is c.PAPER:
            shape = pymunk.Poly.create_box(body, (2 * radius, 2 * radius))
        else:
            shape = pymunk.Circle(body, radius)
        shape.mass, shape.elasticity, shape.friction = material.mass, material.bounce, material.grip
        if material is c.CRUMPLED:
            shape.filter = pymunk.ShapeFilter(group=END_GROUP)
        sliding = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
        turning = pymunk.GearJoint(self.space.static_body, body, 0, 1)
        sliding.max_bias = turning.max_bias = 0
        sliding.max_force = material.mass * material.braking
        turning.max_force = sliding.max_force * 0.7 * radius
        self.space.add(body, shape, sliding, turning)
        return body

    def _fixtures(self):
        ground, thick = self.space.static_body, 20
        sides = [((x, -thick), (x, c.LENGTH + thick)) for x in (-thick, c.WIDTH + thick)]
        ends = [((-thick, y), (c.WIDTH + thick, y)) for y in (-thick, c.LENGTH + thick)]
        shapes = [pymunk.Segment(ground, *line, thick) for line in ends + sides]
        for end in shapes[:2]:
            end.filter = pymunk.ShapeFilter(group=END_GROUP)
        posts = [(x, y) for x in (c.WEST_POST, c.EAST_POST) for y in (0, c.LENGTH)]
        shapes += [pymunk.Circle(ground, c.POST_RADIUS, post) for post in posts]
        for shape in shapes:
            shape.elasticity, shape.friction = c.WOOD.bounce, c.WOOD.grip
        self.space.add(*shapes)

    def set_out(self, poses):
        for body, (x, y, angle) in zip(self.bodies, poses, strict=True):
            body.position, body.angle = (x, y), -math.radians(angle)
            body.velocity, body.angular_velocity = (0, 0), 0

    def flick(self, poses, number, angle, power, touch):
        self.set_out(poses)
        body, arm = self.bodies[number], touch * c.PIECE_RADIUS
        spin = arm * body.mass / body.moment
        speed = self.material.top_speed * math.sqrt(power / 100 / (1 + arm * spin))
        body.velocity = speed * math.sin(math.radians(angle)), speed * math.cos(math.radians(angle))
        body.angular_velocity = speed * spin
        ball, step, seconds = self.bodies[c.BALL], self.space.step, 1 / self.rate
        while True:
            for _ in range(STEPS_BETWEEN_LOOKS):
                step(seconds)
            if abs(ball.position.y - c.LENGTH / 2) > c.LENGTH / 2 + c.BALL_RADIUS:
                ball.velocity, ball.angular_velocity = (0, 0), 0
            if body.kinetic_energy < 1 and all(b.kinetic_energy < 1 for b in self.bodies):
                return [(*b.position, b.angle) for b in self.bodies]

    def tunnels(self, rate):
        """Whether the fastest ball that a flick gives ever passes through a post."""
        share = self.material.mass / (self.material.mass + c.CRUMPLED.mass)
        speed = self.material.top_speed * share * (1 + self.material.bounce * c.CRUMPLED.bounce)
        for start in np.linspace(90, 97.8, 40):
            self.set_out([(c.WEST_POST, start, 0)] + [(10, 5 + 6 * n, 0) for n in range(10)])
            self.bodies[c.BALL].velocity = 0, speed
            for _ in range(rate // 4):
                self.space.step(1 / rate)
            if self.bodies[c.BALL].position.y > c.LENGTH:
                return True
        return False


def workload(pieces, count):
    positions, bot = [], paperpitch.bot("paperball", "greedy", seed=1)
    while len(positions) < count:
        state = paperpitch.new("paperball", pieces=pieces, ending="timed", flicks=40)
        while state.to_move:
            if state.phase == Phase.PLAY:
                positions.append(position_of(state))
            state = state.play(bot.choose(state, state.to_move[0]), state.to_move[0])
    positions = np.concatenate(positions[:count], dtype=POSITION)
    # With the game ending here, no time goes on setting out a restart, which is not physics.
    positions["flick_limit"] = 0
    flicks = ideas(positions, np.random.default_rng(1))
    return positions[~flicks["swing"]], flicks[~flicks["swing"]]


def timed(pieces, count, rounds):
    """Each round's seconds a flick, for us and for pymunk."""
    positions, flicks = workload(pieces, count)
    peer, desk = PymunkDesk(c.CORK if pieces == "cork" else c.PAPER), new_desk()
    peer.rate = next(rate for rate in STEPS_A_SECOND if not peer.tunnels(rate))
    calls = [
        (position["poses"].tolist(), 1 + 5 * position["mover"] + flick[0], *flick[1:4])
        for position, flick in zip(positions, flicks.tolist(), strict=True)
    ]
    play_flicks(positions.repeat(1), flicks, desk, NO_FRAMES)
    seconds = []
    for _ in range(rounds):
        started = time.process_time()
        for _ in range(OUR_REPEATS):
            play_flicks(positions.repeat(1), flicks, desk, NO_FRAMES)
        between = time.process_time()
        for call in calls:
            peer.flick(*call)
        seconds.append(((between - started) / OUR_REPEATS, time.process_time() - between))
    seconds = np.array(seconds) / len(calls)
    ours, theirs = 1 / np.median(seconds, axis=0)
    print(
        f"{pieces}: {ours:,.0f} flicks a second; pymunk {theirs:,.0f} at {peer.rate} steps a"
        f" second; {ours / theirs:.1f} times, over {len(calls)} flicks"
    )
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true")
    count, rounds = (300, 3) if parser.parse_args().quick else (1000, 7)
    both = (timed("paper", count, rounds) + timed("cork", count, rounds)) / 2
    ratios = sorted((both[:, 1] / both[:, 0]).round(1).tolist())
    ours, theirs = (1 / np.median(both, axis=0)).round().tolist()
    summary = {"ours": ours, "pymunk": theirs, "lowest": ratios[0], "highest": ratios[-1]}
    print(json.dumps(summary | {"ratio": statistics.median(ratios)}))


if __name__ == "__main__":
    main()
