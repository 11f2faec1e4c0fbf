//! The checksum that recordings of format 1 hold.

use tomlquest_engine::game::View;
use tomlquest_engine::pack::Id;

use super::format::scene_name;
use crate::fnv;

/// A hash of the scene, the turn, the player and the bag: 32-bit FNV-1a of their values, each
/// followed by a space. In a song, where none of those changes, the beat and the score follow.
pub(crate) fn checksum(view: View<'_>) -> u32 {
    let (pack, player, actor) = (view.pack(), view.player(), view.actor());
    let mut text = format!(
        "{} {} {} {} {} {} {} {} {} ",
        scene_name(view.scene()),
        view.turn(),
        player.level,
        player.xp,
        actor.hp,
        view.max_hp(),
        pack.zones.key(actor.zone),
        actor.pos.x,
        actor.pos.y
    );
    for stack in player.bag.stacks() {
        let durability = stack.durability.map_or("null".to_owned(), |left| left.to_string());
        text += &format!("{} {} {durability} ", pack.items.key(stack.item), stack.count);
    }
    if let Some(performance) = view.performance() {
        text +=
            &format!("{} {} ", performance.beat, performance.tallies[view.seat().index()].score);
    }
    fnv(text.as_bytes())
}
