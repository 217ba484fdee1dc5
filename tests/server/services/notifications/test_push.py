"""Games over days and their notices, with the time passed in. Each `Arcade` is one process."""

import asyncio
import socket
import time

import pytest

import paperpitch
from paperpitch.rules.errors import InvalidOptions
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.notifications import push_services, sending
from paperpitch.server.services.runtime import uptime
from paperpitch.server.services.settings import Settings
from paperpitch.server.services.tables.connection import Connection
from paperpitch.server.store import notifications as stored
from paperpitch.server.store.database import open_database
from paperpitch.server.tables.clock import DAY, clock_named
from paperpitch.server.tables.terms import Terms, check_terms
from tests.server.services.notifications.push_service import PushService
from tests.server.services.players.people import account, refusal
from tests.server.services.tables.watch import Watch, answer, run, sweep
from tests.server.threaded import ThreadedServer
from tests.serving import Guest, eventually

HOUR = 3600
SLOW = Terms("3d/move")


class World:
    def __init__(self, engine, service, watch):
        self.engine, self.service, self.watch = engine, service, watch

    async def start(self, after=0):
        """A new process, once the last has been down for so long."""
        self.watch.now += after
        self.arcade = Arcade(self.engine, Settings(push_services=(self.service.origin,)))
        self.play = self.arcade.play
        await self.play.uptime.beat()

    async def subscribe(self, player, language="en"):
        target = self.service.subscription(player)
        await self.arcade.notifications.subscribe(player, player, language, "a.example", **target)

    async def begin(self, game="bounce"):
        await self.start()
        table = (await self.play.open_between(["ann", "ben"], game, {}, SLOW)).id
        for player in ("ann", "ben"):
            await self.subscribe(player)
            await self.play.attend(table, player)
        return table

    async def wait(self, seconds=0):
        """Gives the notices that are taken once that much time has passed."""
        self.watch.now += seconds
        await self.play.uptime.beat()
        await sweep(self.arcade)
        await self.arcade.notifications.send_due()
        await self.arcade.notifications.finish(None)
        return self.service.titles()


@pytest.fixture
def service():
    with PushService() as service:
        yield service


@pytest.fixture
def world(engine, service, monkeypatch):
    watch = Watch()
    monkeypatch.setattr(time, "time", lambda: watch.now)
    # Days pass in one step, and only a restart is an outage.
    monkeypatch.setattr(uptime, "GAP_SECONDS", 1000 * DAY)
    return World(engine, service, watch)


def test_a_game_of_three_days_a_move_is_pushed_through_a_restart_a_reminder_and_a_claim(world):
    async def story():
        table = await world.begin()
        await world.play.move(table, "ann", None, "0", 0)
        assert await world.wait() == [("ben", "Your turn")]
        await world.play.move(table, "ben", None, "0", 0)
        key = (await world.arcade.notifications.sender()).public_key

        await world.start(after=2 * HOUR)
        assert (await world.arcade.notifications.sender()).public_key == key
        assert await world.wait() == [("ann", "Your turn")]
        await world.start()
        assert await world.wait(DAY) == []
        assert len(world.arcade.cache) == 0
        assert await world.wait(DAY + 11 * HOUR) == []
        assert await world.wait(HOUR + 1) == [("ann", "Your time is running short")]
        assert await world.wait(11 * HOUR) == []
        assert await answer(world.play.claim(table, "ben", None)) == "not-late"
        assert await world.wait(HOUR) == [("ben", "The other player is out of time")]
        assert await world.wait(5 * DAY) == []
        assert (await world.play.claim(table, "ben", None)).outcome == (1, "time")
        assert ("ann", "Game over") in await world.wait()
        assert await world.wait(30 * DAY) == []

    run(story())


def test_a_slow_table_waits_two_weeks_for_a_guest_and_an_unclaimed_win_is_given(world):
    async def story():
        running = await world.begin()
        for player in ("ann", "ben"):
            await world.play.move(running, player, None, "0", 0)
        waiting = (
            await world.play.open("ann", "cards", {}, "friend", SLOW._replace(listed=True))
        ).id
        outcomes = []
        for days in (13.9, 0.2, 2.8, 0.2):
            await world.wait(days * DAY)
            outcomes.append(
                [(await world.arcade.cache.load(one)).outcome for one in (waiting, running)]
            )
        closed = (None, "aborted")
        assert outcomes == [[None, None], [closed, None], [closed, None], [closed, (1, "time")]]

    run(story())


@pytest.mark.parametrize("game", paperpitch.games())
def test_every_game_can_be_played_over_days(server, game):
    ann, ben = account(server), account(server)
    table = ann.post("/api/tables", json={"game": game, "clock": "14d/move", "rated": True}).json()[
        "id"
    ]
    assert ben.sit(table).json()["clocks"]["left"] == [14 * DAY] * 2
    mover = ann if ann.look(table)["seat"] == 0 else ben
    assert "13 days left" in mover.get("/").text
    outlook = mover.get("/summons").json()
    assert (outlook["next_table"], outlook["games"]) == (table, [])


def test_a_clock_has_one_to_fourteen_days_and_none_in_a_tournament():
    assert clock_named("1d/move").seconds == DAY
    for terms in (Terms("0d/move"), Terms("15d/move"), Terms("3d/move", event="cup")):
        with pytest.raises(InvalidOptions, match=r"14d/move|in days"):
            check_terms(terms)


def test_a_push_tells_of_no_secret_move_and_speaks_the_browsers_language(world):
    async def story():
        table = await world.begin("cards")
        await world.subscribe("ann", "pl")
        await world.play.move(table, "ann", None, "rock", 0)
        assert await world.wait() == []
        await world.play.move(table, "ben", None, "paper", 0)
        await world.arcade.notifications.send_due()
        await world.arcade.notifications.finish(None)
        ((browser, notice),) = world.service.taken
        assert (browser, notice["title"], notice["url"]) == ("ann", "Twój ruch", f"/t/{table}")
        assert notice.keys() == {"title", "body", "url"}
        assert not any(secret in str(notice) for secret in ("rock", "paper"))
        assert table not in str(world.service.requests[0])

    run(story())


def test_nobody_who_is_looking_is_pushed_to_until_they_leave_their_move_unseen(world):
    async def story():
        table = await world.begin()
        frames = world.arcade.broadcaster.frames(table, Connection("ben"), None)
        await anext(frames)
        await world.play.move(table, "ann", None, "0", 0)
        assert await world.wait() == []
        await frames.aclose()
        assert await world.wait(HOUR) == []
        with world.arcade.notifications.attention.page("ann") as report:
            report(True)
            await world.play.move(table, "ben", None, "0", 0)
            assert await world.wait() + await world.wait(HOUR) == []
            report(False)
            assert await world.wait(60) == [("ann", "Your turn")]

    run(story())


def test_two_processes_push_a_notice_once(world):
    async def story():
        table = await world.begin()
        first = world.arcade.notifications
        await world.play.move(table, "ann", None, "0", 0)
        await world.start()
        await asyncio.gather(first.send_due(), world.arcade.notifications.send_due())
        await first.finish(None)
        assert await world.wait() == [("ben", "Your turn")]

    run(story())


@pytest.mark.parametrize(
    ("status", "later", "subscribed"),
    [(404, [], False), (410, [], False), (307, [], True), (429, [("ben", "Your turn")], True)],
)
def test_a_push_services_refusal_is_handled(world, status, later, subscribed):
    async def story():
        table = await world.begin()
        world.service.answers["ben"] = [status]
        await world.play.move(table, "ann", None, "0", 0)
        assert await world.wait() + await world.wait(299) == []
        await world.start()
        assert await world.wait(2) + await world.wait(DAY) == later
        assert await world.arcade.notifications.is_subscribed("ben") == subscribed

    run(story())


def test_a_silent_push_service_delays_no_move_or_other_notice_and_is_not_asked_twice(
    world, monkeypatch
):
    async def story():
        table = await world.begin()
        world.service.answers["ben"] = [None]
        notifications = world.arcade.notifications
        await world.play.move(table, "ann", None, "0", 0)
        await notifications.send_due()
        await asyncio.to_thread(eventually, lambda: world.service.taken)
        await world.play.move(table, "ben", None, "0", 0)
        await notifications.send_due()
        await asyncio.to_thread(eventually, lambda: len(world.service.taken) == 2)
        await notifications.finish(0.01)
        assert world.service.titles() == [("ann", "Your turn"), ("ben", "Your turn")]

        monkeypatch.setattr(sending, "_CONNECTING_SECONDS", 1)
        monkeypatch.setattr(sending, "_ANSWER_SECONDS", 0)
        world.service.answers["ben"] = [None]
        await world.play.move(table, "ann", None, "0", 1)
        assert await world.wait() + await world.wait(DAY) == [("ben", "Your turn")]
        assert await notifications.is_subscribed("ben")

    run(story())


def test_a_named_push_service_with_a_private_address_is_sent_nothing(
    tmp_path, service, monkeypatch
):
    def resolve(host, port, *_, **__):
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    target = sending.Target(**service.subscription("ann"))
    target = target._replace(endpoint=f"http://push.example:{service.server_port}/ann")
    sender = sending.Sender(sending.new_private_key())
    assert asyncio.run(sender.send(target, b"{}", "a.example", "t", 60)).verdict == "again"
    assert service.requests == []


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/g", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.example.org/a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.other.example/a", False),
        ("https://fcm.googleapis.com@other.example/a", False),
        ("https://other.example\\.push.apple.com/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_known_and_named_push_services_are_allowed(endpoint, allowed):
    named = push_services.checked_services(["Push.example.org"])
    assert push_services.is_allowed(endpoint, named) == allowed


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", "http://push.example.org"])
def test_a_push_service_is_named_by_its_public_name(host):
    with pytest.raises(ValueError, match="a host's name"):
        push_services.checked_services([host])


def test_a_server_pushes_a_challenge_and_a_seated_friend_until_the_sign_out(
    tmp_path, service, monkeypatch
):
    monkeypatch.setattr(push_services, "checked_services", lambda _: (service.origin,))
    monkeypatch.setattr("paperpitch.server.services.notifications.planning._ARRIVING_SECONDS", 0)
    with ThreadedServer(tmp_path) as server:
        ann, ben = Guest(server), Guest(server)
        for name, guest in (("ann", ann), ("ben", ben)):
            guest.get("/")
            guest.post(
                "/notifications/subscribe", json=service.subscription(name)
            ).raise_for_status()
            account(server, name.title(), guest)
        for fault, expected in (
            ({"endpoint": "https://other.example/a"}, (409, "unknown-push-service")),
            ({"p256dh": "B" * 87}, (422, "malformed")),
        ):
            wrong = {**service.subscription("ann"), **fault}
            assert refusal(ann.post("/notifications/subscribe", json=wrong)) == expected
        table = ann.post(
            "/api/tables", json={"game": "bounce", "challenge": {"name": "Ben"}}
        ).json()["id"]
        eventually(lambda: service.taken)
        assert service.taken[0][1]["body"] == "Paper Soccer, with Ann"
        ben.sit(table)
        eventually(lambda: len(service.taken) == 2)
        assert service.titles() == [("ann", "Your game has begun"), ("ben", "You are challenged")]
        ann.post("/account/sign-out")
        ben.post("/account/delete", json={"password": "correct horse"})
    with open_database(str(server.database)).connect() as connection:
        assert connection.execute(stored.subscriptions.select()).all() == []


def test_a_school_has_no_push(tmp_path, service):
    with ThreadedServer(tmp_path, "--school") as server:
        guest = Guest(server)
        assert (
            "data-notify" not in guest.get(f"/t/{guest.open()}").text + guest.get("/account").text
        )
        refused = guest.post("/notifications/subscribe", json=service.subscription("ann"))
        assert refusal(refused) == (403, "switched-off")
