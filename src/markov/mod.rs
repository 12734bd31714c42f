//! Markov chains and decision processes. Nothing here knows a game.
