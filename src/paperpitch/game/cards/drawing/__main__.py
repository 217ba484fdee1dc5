"""Prints the toy's parts, for the browser."""

from paperpitch.drawing.cards.toy import sprite_sheet

if __name__ == "__main__":
    print(sprite_sheet())
