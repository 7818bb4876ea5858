"""One module per command or small family of commands. Each adds itself to the app when imported."""
