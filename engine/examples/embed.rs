//! Loads a pack from text, and walks to the win. Run it with `cargo run -p tomlquest-engine --example embed`.

use tomlquest_engine::game::{Command, Events, Game, Outcome, Scene, SeatId};
use tomlquest_engine::pack::{Direction, Pack};

const PACK: &str = r##"
pack.id = "corridor"
terrain.floor = {}
pickups.crown.on_touch = ["win"]
zones.hall = { floor = "floor", legend = { C = "crown" }, map = "@..C" }
"##;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Pack::from_toml(PACK)?, 7)?;
    let (seat, mut events) = (SeatId::FIRST, Events::default());

    // A refusal says why, and changes nothing.
    let refusal = game.apply(seat, Command::Move(Direction::Left), &mut events);
    println!("left: {refusal:?}");

    while game.view(seat).scene() == Scene::Explore {
        game.apply(seat, Command::Move(Direction::Right), &mut events)?;
    }
    events.seen_by(seat).for_each(|event| println!("{event:?}"));
    assert_eq!(game.view(seat).scene(), Scene::Over(Outcome::Won));
    Ok(())
}
