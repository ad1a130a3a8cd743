"""The mathematics: frames in, frames out. Nothing here imports Django."""
