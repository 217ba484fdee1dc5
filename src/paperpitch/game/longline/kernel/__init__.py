"""The rules of Long Line, compiled.

A game is one record of `record.GAME`, changed in place, so an array of them is a batch. `match`
lists and plays moves; a search that takes moves back uses the parts in `sheet` and `moves`.
"""
