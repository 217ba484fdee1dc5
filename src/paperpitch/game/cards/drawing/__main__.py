"""Prints the toy's parts, for the browser."""

from paperpitch.game.cards.drawing.toy import sprite_sheet

if __name__ == "__main__":
    print(sprite_sheet())
