//! The bot in real time.

use crate::{bundled, summary};

#[test]
fn the_careful_bot_wins_each_easy_level_and_fewer_hard_ones() {
    for level in ["player.mode=level-1", "player.mode=level-2", "player.mode=level-3"] {
        let [easy, hard] = ["easy", "hard"].map(|id| summary(&bundled("bomber", id, &[level]), 10));
        assert!(
            easy.wins >= 8 && hard.wins < easy.wins && easy.stuck + hard.stuck == 0,
            "{easy}{hard}"
        );
    }
}
