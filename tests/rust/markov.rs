//! Direct tests of the parts that know no game.
