"""The judgement's weights, as scripts/fit_paperball.py wrote them."""

# Paper, then corks.
WEIGHTS = (
    (0.303, 0.365),  # own nearness
    (0.180, 0.318),  # own opening
    (0.080, 0.180),  # own access
    (0.967, 0.446),  # own threat
    (-0.018, 0.037),  # own support
    (0.073, 0.110),  # own cover
    (0.077, -0.022),  # own shield
    (0.059, 0.079),  # own set_play
    (0.008, -0.192),  # other nearness
    (-0.131, -0.158),  # other opening
    (-0.014, -0.014),  # other access
    (-0.069, -0.049),  # other threat
    (-0.027, -0.075),  # other support
    (-0.105, -0.101),  # other cover
    (-0.064, -0.074),  # other shield
    (0.000, 0.000),  # other set_play
    (-0.049, 0.026),  # having the flick
)
