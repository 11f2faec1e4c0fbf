//! A game of many seats with secret roles.

mod remarks;
mod rounds;
mod secrets;
