"""Miller, Chan and Eliassi-Rad's game between an analyst and an evader."""
