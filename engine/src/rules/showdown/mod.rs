//! A game of many seats with secret roles.

mod rounds;
mod secrets;
