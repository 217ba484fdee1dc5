"""Files of weights, as `net=` takes them."""

import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

import paperpitch
from paperpitch import InvalidOptions
from paperpitch.bots.nets import read_weights

GAMES = Path(paperpitch.__file__).with_name("game")
NETS = {
    "bounce": GAMES / "bounce/bots/net.npz",
    "longline": GAMES / "longline/bots/net.npz",
    "paperball": GAMES / "paperball/bots/net.npz",
    "cards": GAMES / "cards/bots/weights.npz",
}


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def moves(game, **settings):
    bot, state, played = (
        paperpitch.bot(game, nodes=300, seed=1, **settings),
        paperpitch.new(game),
        [],
    )
    for _ in range(12):
        if state.to_move:
            bot = pickle.loads(pickle.dumps(bot))
            played.append(bot.choose(state, state.to_move[0]))
            state = state.play(played[-1], state.to_move[0])
    return played


def test_all_shipped_weights_are_under_15_megabytes():
    assert sum(file.stat().st_size for file in GAMES.rglob("*.npz")) < 15e6


@pytest.mark.parametrize("game", NETS)
def test_a_net_from_a_file_is_the_one_that_plays(game, tmp_path):
    weights = read_weights(NETS[game])
    turned = {
        name: -value if name.endswith(("_out", "last")) else value
        for name, value in weights.items()
    }
    np.savez(tmp_path / "turned.npz", **turned)
    assert moves(game, net=NETS[game]) == moves(game) != moves(game, net=tmp_path / "turned.npz")
    state = paperpitch.new(game)
    for move in moves(game)[:4]:
        state = state.play(move, state.to_move[0])
    seen = [
        paperpitch.evaluate(state, state.to_move[0], nodes=2000, net=net)
        for net in (None, str(NETS[game]), tmp_path / "turned.npz")
    ]
    assert seen[0] == seen[1] != seen[2]


@pytest.mark.parametrize(("game", "other"), [(a, b) for a in NETS for b in NETS if a != b])
def test_another_games_net_is_refused(game, other):
    with pytest.raises(InvalidOptions, match=r"the net (is not for this game|does not fit)"):
        paperpitch.bot(game, net=NETS[other])


def test_a_pickle_is_never_loaded(tmp_path):
    trap = Trap(tmp_path / "sprung")
    np.savez(tmp_path / "inside.npz", first=np.array([trap], object))
    (tmp_path / "bare.npz").write_bytes(pickle.dumps(trap))
    for name in ("inside.npz", "bare.npz"):
        with pytest.raises(InvalidOptions, match=f"{name} is not a net"):
            paperpitch.bot("bounce", net=tmp_path / name)
    assert not trap.path.exists()


def test_files_that_are_no_nets_are_refused_with_the_cause(tmp_path):
    weights = read_weights(NETS["longline"])
    np.savez(tmp_path / "nan.npz", **weights | {"second": np.nan * weights["second"]})
    np.savez(tmp_path / "words.npz", **weights | {"second": weights["second"].astype(str)})
    np.savez(tmp_path / "games.npz", observations=np.zeros(3))
    (tmp_path / "cut.npz").write_bytes(NETS["longline"].read_bytes()[:5000])
    with zipfile.ZipFile(tmp_path / "huge.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as huge:
        huge.writestr("first.npy", bytes(70 << 20))
    causes = {
        "nan.npz": "second is not all finite",
        "words.npz": "second is not all finite",
        "games.npz": "has no array first",
        "cut.npz": "is not a net",
        "huge.npz": "too large",
        "missing.npz": "No such file",
        "": "Is a directory",
    }
    for name, cause in causes.items():
        with pytest.raises(InvalidOptions, match=cause):
            paperpitch.bot("longline", net=tmp_path / name)
    with pytest.raises(InvalidOptions, match="only levels 1 to 5"):
        paperpitch.bot("longline", "greedy", net=NETS["longline"])


def test_the_usual_pitchs_net_is_refused_on_another_and_the_other_net_plays_on_any():
    with pytest.raises(InvalidOptions, match="8×10 pitch alone, not for 6×10"):
        paperpitch.match("bounce", f"level5:net={NETS['bounce']}", "greedy", width=6)
    any_pitch = NETS["bounce"].with_name("any_pitch.npz")
    assert moves("bounce", net=any_pitch) != moves("bounce")


@pytest.mark.parametrize("name", [3, "3", "level3", " Level3 ", np.int64(3)])
def test_a_level_has_one_meaning_under_each_of_its_names(name):
    assert moves("bounce", level=name) == moves("bounce", level=3)
    assert paperpitch.match("bounce", name, "random", games=2, seed=1).wins == 2
