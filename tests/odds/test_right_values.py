"""Values that other programs found, by counting."""

import pytest

from doorcard import equity


@pytest.mark.parametrize(
    ("game", "hands", "dead", "shares"),
    [
        ("stud", "AsKs9s4s2d QhQd7c7d3h", "Js5sQc8d", [0.378238, 0.621762]),
        ("stud", "AhAd8c5s3d 9s8s7s6d2c KhQh4hJc4c", "Ts5h2hAc", [0.363658, 0.333475, 0.302867]),
        ("stud", "As2s3d7s KhKd9c4d", "5s4cQhJd", [0.329232, 0.670768]),
        ("stud8", "As2s3d7s KhKd9c4d", "5s4cQhJd", [0.583636, 0.416364]),
        ("razz", "As2s3d7s KhKd9c4d", "5s4cQhJd", [0.936772, 0.063228]),
        ("stud8", "Ah2h4c5dKs 3s4s6d7c7h QcQd9h9sJd", "3c8dQs6h", [0.289700, 0.324720, 0.385580]),
        ("razz", "As2d4c7hKs 3c5d6h8s9d", "3h5s6cQd", [0.408616, 0.591384]),
        ("razz", "Ac2c3d3h7sKd 4s5h7d8cQh7h 2d4h6s9c9dTh", "Ad5c8h", [0.369114, 0.274861, 0.356025]),
        ("stud", "AsAhKd 9c8c7c", "", [0.562599, 0.437401]),
    ],
)
def test_known_spots_are_counted(game, hands, dead, shares):
    result = equity(game, hands.split(), dead=dead)
    assert result.exact
    assert [player.equity for player in result.players] == pytest.approx(shares, abs=5.1e-7)
    assert {player.error for player in result.players} == {0}


def test_every_win_and_loss_on_third_street():
    result = equity("stud", ["AsAhKd", "9c8c7c"])
    assert result.deals == 18_265_297_050
    assert [round(player.scoop * result.deals) for player in result.players] == [
        10_275_978_578,
        7_989_189_255,
    ]
