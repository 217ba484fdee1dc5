"""An entrant is one player whatever phone they hold."""

from paperpitch import records
from tests.server.services.players.people import account
from tests.server.tournaments.field import Member, begun


def names(member):
    return [entrant["name"] for entrant in member.news()["entrants"]]


def holder_of(pupils, game, seat):
    return next(pupil for pupil in pupils if pupil.number == game["seats"][seat])


def moved(server, teacher, pupil):
    """The pupil's new phone."""
    name = next(e["name"] for e in teacher.news()["entrants"] if e["number"] == pupil.number)
    teacher.do(f"entrants/{pupil.number}/release")
    return Member(server).join(teacher.code, name)


def test_a_running_game_moves_to_the_new_phone_and_the_old_one_is_told(any_server):
    teacher, pupils = begun(any_server)
    (game,) = teacher.news()["games"]
    old, table = holder_of(pupils, game, 0), game["table"]
    new = moved(any_server, teacher, old)
    assert (new.news()["your_table"], new.look(table)["seat"]) == (table, 0)
    assert old.move(table, "0", number=0).json()["error"] == "not-seated"
    assert new.move(table, "0").is_success
    assert (old.news()["you"], old.news()["notice"]) == (None, "moved")


def test_finished_games_follow_a_guest_and_stay_with_an_account(server):
    teacher = Member(server).create()
    guest = Member(server).join(teacher.code, "Ola")
    regular = Member(server, cookies=account(server).cookies).join(teacher.code, "Kuba")
    table = teacher.do("rounds", number=1)["games"][0]["table"]
    Member(server).join(teacher.code, "Late")
    teacher.do("entrants/3/let-in")
    guest.post(f"/api/tables/{table}/resign").raise_for_status()
    phones = [guest, moved(server, teacher, guest), regular, moved(server, teacher, regular)]
    listed = [table in phone.get("/account/games").text for phone in phones]
    assert listed == [False, True, True, False]


def test_one_who_changes_phones_in_the_break_plays_the_next_round(server):
    teacher, pupils = begun(server, 4)
    for game in teacher.news()["games"]:
        teacher.do("results", table=game["table"], result="draw")
    teacher.do(f"entrants/{pupils[0].number}/release")
    assert teacher.do("rounds", number=2)["byes"] == [[], []]
    new = Member(server).join(teacher.code, "Pupil 0")
    assert new.look(new.news()["your_table"])["seat"] is not None


def test_a_name_tapped_by_mistake_goes_back_on_the_list(server):
    teacher = Member(server).create()
    teacher.do("entrants", name="Ola")
    Member(server).join(teacher.code, "Ola").do("leave")
    assert names(teacher) == ["Ola"]
    assert Member(server).join(teacher.code, "Ola").number == 1


def test_a_name_given_back_in_mid_game_keeps_its_game_for_its_owner(server):
    teacher, (wrong, _) = begun(server)
    table = wrong.news()["your_table"]
    seat = wrong.look(table)["seat"]
    wrong.do("give-back")
    assert (wrong.look(table)["seat"], wrong.look(table)["outcome"]) == (None, None)
    assert Member(server).join(teacher.code, "Pupil 0").look(table)["seat"] == seat


def test_a_removed_name_is_told_and_comes_back_only_by_the_organiser(server):
    teacher, wall = Member(server).create(), Member(server)
    wall.find(teacher.code)
    teacher.do("entrants", name="Ola")
    rude = Member(server).join(teacher.code, "Rude")
    teacher.do(f"entrants/{rude.number}/remove")
    for phone, name in ((rude, "Rude"), (rude, "Ruder"), (Member(server), "rude"), (rude, "Ola")):
        phone.join(teacher.code, name)
        assert [(e["name"], e["joined"]) for e in wall.news()["entrants"]] == [("Ola", False)]
        phone.do("leave")
    teacher.do(f"entrants/{rude.join(teacher.code, 'Kuba').number}/let-in")
    assert names(wall) == ["Ola", "Kuba"]
    teacher.do(f"entrants/{rude.number}/remove")
    assert rude.news()["notice"] == "removed"


def test_ones_own_name_on_a_new_phone_asks_the_organiser_for_the_seat(server):
    teacher, (old, _) = begun(server)
    table, new, other = old.news()["your_table"], Member(server), Member(server)
    refusal = new.find(teacher.code).attempt("join", name="pupil 0").json()
    assert refusal["detail"] == "that name is in this event already, on another phone"
    assert new.do("claim", name="pupil 0")["claiming"] == old.number
    assert other.find(teacher.code).attempt("claim", name="Pupil 0").status_code == 409
    assert new.look(table)["seat"] is None
    teacher.do(f"entrants/{old.number}/move")
    assert (new.news()["your_table"], names(teacher)) == (table, ["Pupil 0", "Pupil 1"])
    other.do("claim", name="Pupil 0")
    teacher.do(f"entrants/{old.number}/keep")
    assert (other.news()["notice"], new.news()["you"]) == ("turned-away", old.number)


def test_a_players_lists_and_record_have_the_events_names(server):
    teacher, (ola, kuba) = begun(server, title="Spring cup")
    table = ola.news()["your_table"]
    seat = ola.look(table)["seat"]
    teacher.do(f"entrants/{kuba.number}/rename", name="Kuba")
    assert "Kuba" in ola.get("/account").text
    ola.post(f"/api/tables/{table}/resign").raise_for_status()
    assert "Kuba" in ola.get("/account/games").text
    assert ola.get(f"/t/{table}/players").json()[1 - seat]["name"] == "Kuba"
    teacher.do("title", title="Summer cup")
    (own,) = records.read(ola.get(f"/api/tables/{table}/record").text)
    (organisers,) = records.read(teacher.fetch("games.pgn").text)
    assert (own.tags["Event"], own.tags[f"Seat{1 - seat}"]) == ("Summer cup", "Kuba")
    assert own.tags == organisers.tags
