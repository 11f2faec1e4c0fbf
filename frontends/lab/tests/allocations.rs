//! It counts allocations, so it has an allocator and a program of its own.

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::game::{Event, Events, Game, SeatId};
use tomlquest_engine::pack::Pack;

#[test]
fn no_plain_step_of_a_whole_game_allocates() {
    let pack = Library::default().load(&PackChoice::new("malloc-world", [])).unwrap().pack;
    let (mut game, mut commands) = (Game::new(pack, 0).unwrap(), Vec::new());
    tomlquest_lab::play(&mut game.clone(), |command, _| commands.push(command));
    let (mut events, mut steps) = (Events::default(), 0);
    for (index, command) in commands.into_iter().enumerate() {
        events.clear();
        let counted = allocation_counter::measure(|| {
            game.apply(SeatId::FIRST, command, &mut events).unwrap()
        });
        // The first fills the buffer of events, which is then reused.
        if index > 0 && matches!(events.seen_by(SeatId::FIRST).next(), Some(Event::Moved { .. })) {
            assert_eq!(counted.count_total, 0, "command {index}");
            steps += 1;
        }
    }
    assert!(steps > 1000);
}

#[test]
fn nor_does_a_formula() {
    let text = "pack.id = 'p'\nterrain.floor = {}\nzones.z = { floor = 'floor', map = '@' }\n\
        stats.attack.start = 9\nformulas.f = 'max(1, 2 * self.attack - foe.attack) + self.level'";
    let game = Game::new(Pack::from_toml(text).unwrap(), 0).unwrap();
    let (view, formula) = (game.view(SeatId::FIRST), game.pack().formula("f").unwrap());
    assert_eq!(allocation_counter::measure(|| assert_eq!(view.value(formula), 19)).count_total, 0);
}
