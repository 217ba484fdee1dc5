"""Running a flick until nothing moves."""

import math

from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics.bodies import advance, centre, place, refresh
from paperpitch.game.paperball.physics.contacts import Gap, gap_between
from paperpitch.game.paperball.physics.desk import (
    FIRST_POST,
    FIRST_WALL,
    MOST_HITS,
    NORTH,
    SOUTH,
    SPARE,
    Desk,
    Records,
)
from paperpitch.game.paperball.physics.impacts import collide, deflect_by_lump, ease_apart
from paperpitch.game.paperball.physics.lookahead import (
    in_range,
    may_reach_outline,
    may_reach_wall,
    on_course,
    steady_time,
    time_to_close,
    time_to_meet,
)
from paperpitch.jit.machine import inner


@inner
def run(desk: Desk, frames: Records) -> None:
    """Step until all is at rest on the grid. Frames are taken while `frames` has room."""
    passes = 0
    desk.nearest_first, desk.nearest_second = c.BALL, NORTH
    while desk.steps < c.MOST_STEPS:
        seconds = _survey(desk, passes < c.MOST_PASSES)
        if seconds == math.inf:
            break
        if seconds == 0:
            passes += 1
            continue
        if desk.frame_count < len(frames):
            _film(desk, frames, seconds, passes > 0 or desk.steps == 0)
        for number in range(desk.count):
            if desk.bodies[number].moving:
                advance(desk.bodies[number], seconds)
        desk.time += seconds
        desk.steps += 1
        passes = 0
        _note_crossing(desk)
    if desk.frame_count < len(frames):
        _film(desk, frames, 0.0, True)
    _settle(desk)
    _note_crossing(desk)


@inner
def _survey(desk: Desk, colliding: bool) -> float:
    """Collide what has met and return 0, or else return how far it is safe to step."""
    bodies = desk.bodies
    seconds = math.inf
    for number in range(desk.count):
        if bodies[number].moving:
            seconds = min(seconds, steady_time(bodies[number]))
    # The pair that cut the last step short often does so again, and a short step rules out others.
    known = desk.nearest_first, desk.nearest_second
    if bodies[known[0]].moving and bodies[known[0]].in_play and bodies[known[1]].in_play:
        seconds = _survey_pair(desk, known[0], known[1], seconds, colliding)
        if seconds == 0:
            return seconds
    else:
        known = c.BALL, c.BALL
    for first in range(desk.count):
        a = bodies[first]
        if not (a.moving and a.in_play):
            continue
        near_outline = may_reach_outline(a, seconds)
        for second in range(FIRST_WALL if near_outline else desk.count):
            b = bodies[second]
            seen = (second <= first) & b.moving
            if not in_range(a, b, seconds) & b.in_play & ~seen:  # & spares two branches.
                continue
            if second != first and (first, second) != known and on_course(a, b, seconds):
                seconds = _survey_pair(desk, first, second, seconds, colliding)
        for wall in range(FIRST_WALL, NORTH + 1 if near_outline else 0):
            if may_reach_wall(a, bodies[wall], seconds) and (first, wall) != known:
                seconds = _survey_pair(desk, first, wall, seconds, colliding)
    return seconds


@inner
def _survey_pair(desk: Desk, first: int, second: int, seconds: float, colliding: bool) -> float:
    a, b = desk.bodies[first], desk.bodies[second]
    gap = gap_between(a, b)
    if first == c.BALL and _lets_ball_through(desk, second, gap):
        to_go = Gap(gap.width + 2 * c.BALL_RADIUS + c.TOUCH_GAP, gap.x, gap.y)
        return time_to_close(a, b, to_go, 0.0, seconds)
    if gap.width < c.TOUCH_GAP and colliding and _hit(desk, first, second, gap):
        return 0.0
    safe = time_to_meet(a, b, gap, seconds) if seconds > 0 else math.inf
    if safe >= seconds:
        return seconds
    desk.nearest_first, desk.nearest_second = first, second
    return safe


@inner
def _lets_ball_through(desk: Desk, number: int, gap: Gap) -> bool:
    if number < FIRST_WALL:
        return False
    if number < SOUTH:
        return bool(desk.open_sides)
    # This deep in the mouth, a post stands between the ball and the wall on either side.
    in_mouth = c.WEST_POST < desk.bodies[c.BALL].x < c.EAST_POST and gap.width < c.POST_RADIUS
    return bool(desk.open_ends or in_mouth)


@inner
def _hit(desk: Desk, first: int, second: int, gap: Gap) -> bool:
    a, b = desk.bodies[first], desk.bodies[second]
    on_the_ball = min(first, second) == c.BALL and second < FIRST_POST
    if gap.width < 0:
        if on_the_ball:
            _note_touch(desk)
        ease_apart(a, b, gap)
    speed = collide(a, b, gap)
    if speed == 0:
        return False
    if desk.hit_count < MOST_HITS:
        hit = desk.hits[desk.hit_count]
        hit.time, hit.speed = desk.time, speed
        hit.first, hit.second = min(first, second), max(first, second)
        desk.hit_count += 1
    if on_the_ball:
        away = 1.0 if second == c.BALL else -1.0
        deflect_by_lump(desk.bodies[c.BALL], away * gap.x, away * gap.y, speed)
        _note_touch(desk)
    return True


@inner
def _note_touch(desk: Desk) -> None:
    ball = desk.bodies[c.BALL]
    desk.touching = 0
    for number in range(1, desk.count):
        piece = desk.bodies[number]
        if in_range(ball, piece, 0.0) and gap_between(ball, piece).width < c.TOUCH_GAP:
            desk.touching |= 1 << number


@inner
def _note_crossing(desk: Desk) -> None:
    """Once all of the ball is over a line it meets nothing more, and soon stops."""
    ball = desk.bodies[c.BALL]
    beyond = max(-ball.x, ball.x - c.WIDTH, -ball.y, ball.y - c.LENGTH)
    if ball.in_play and beyond > c.BALL_RADIUS:
        desk.crossed = True
        desk.crossing_time, desk.crossing_x, desk.crossing_y = desk.time, ball.x, ball.y
        ball.in_play = False
        ball.spin = 0.0
        ball.braking = max(ball.braking, ball.speed * ball.speed / (2 * c.RUN_OFF))
        refresh(ball)


@inner
def _film(desk: Desk, frames: Records, seconds: float, at_once: bool) -> None:
    """Take the frames due in the coming step. Copies are moved, so filming changes nothing."""
    due = desk.time if at_once else frames[desk.frame_count - 1].time + c.FRAME_SECONDS
    while due <= desk.time + seconds and desk.frame_count < len(frames):
        frame = frames[desk.frame_count]
        frame.time = due
        for number in range(desk.count):
            desk.bodies[SPARE] = desk.bodies[number]
            copy, pose = desk.bodies[SPARE], frame.poses[number]
            if copy.moving:
                advance(copy, due - desk.time)
            pose.x, pose.y = centre(copy)
            pose.angle = copy.angle
        desk.frame_count += 1
        due += c.FRAME_SECONDS


@inner
def _settle(desk: Desk) -> None:
    """Leave room around all that has moved, then round it to the grid."""
    for _ in range(c.MOST_STEPS):
        if not _make_room(desk):
            break
    for number in range(desk.count):
        body = desk.bodies[number]
        if body.disturbed:
            place(body, on_grid(body.x), on_grid(body.y), angle_on_grid(body.angle))


@inner
def _make_room(desk: Desk) -> bool:
    crowded = False
    for first in range(desk.count):
        a = desk.bodies[first]
        if not (a.disturbed and a.in_play):
            continue
        for second in range(NORTH + 1):
            b = desk.bodies[second]
            near = in_range(a, b, 0.0) if second < FIRST_WALL else may_reach_wall(a, b, 0.0)
            if near and b.in_play and second != first:
                gap = gap_between(a, b)
                through = first == c.BALL and _lets_ball_through(desk, second, gap)
                if gap.width < c.REST_GAP and not through:
                    ease_apart(a, b, gap)
                    crowded = True
    return crowded


@inner
def on_grid(distance: float) -> float:
    return math.floor(distance * c.PLACES_PER_UNIT + 0.5) / c.PLACES_PER_UNIT


@inner
def angle_on_grid(angle: float) -> float:
    places = math.floor(angle * c.PLACES_PER_DEGREE + 0.5)
    return places % (360 * c.PLACES_PER_DEGREE) / c.PLACES_PER_DEGREE


@inner
def read_poses(desk: Desk, poses: Records) -> None:
    for number in range(desk.count):
        body, pose = desk.bodies[number], poses[number]
        pose.x, pose.y, pose.angle = body.x, body.y, body.angle
