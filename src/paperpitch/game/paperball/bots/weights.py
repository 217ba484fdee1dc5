"""The judgement's weights, as `training/fitting.py` wrote them."""

# Paper, then corks.
WEIGHTS = (
    (0.224, 0.456),  # own nearness
    (0.304, 0.221),  # own opening
    (0.048, 0.152),  # own access
    (0.967, 0.442),  # own threat
    (-0.023, -0.014),  # own support
    (0.057, 0.101),  # own cover
    (0.036, 0.006),  # own shield
    (0.072, 0.104),  # own set_play
    (-0.052, -0.179),  # other nearness
    (-0.120, -0.117),  # other opening
    (0.016, -0.012),  # other access
    (-0.169, -0.108),  # other threat
    (-0.016, -0.085),  # other support
    (-0.082, -0.110),  # other cover
    (-0.044, 0.005),  # other shield
    (0.000, 0.000),  # other set_play
    (-0.009, -0.052),  # having the flick
)
