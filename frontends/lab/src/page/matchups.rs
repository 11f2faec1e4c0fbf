//! Each weapon against each monster.

use maud::{Markup, html};
use tomlquest_engine::game::Matchup;
use tomlquest_engine::pack::Pack;

use super::name;
use crate::report::figure;

const MOST_WEAPONS: usize = 40;
const MOST_MONSTERS: usize = 200;

pub(super) fn section(pack: &Pack) -> Markup {
    let hands = (!pack.fight.unarmed_damage.is_zero()).then_some((None, "Bare hands"));
    let weapons = pack
        .items
        .iter()
        .filter(|(_, item)| item.weapon.is_some())
        .map(|(id, item)| (Some(id), name(&item.about)));
    let weapons: Vec<_> = hands.into_iter().chain(weapons).collect();
    let monsters: Vec<_> = pack
        .kinds
        .iter()
        .filter_map(|(id, kind)| kind.body.as_ref().map(|_| (name(&kind.about), id)))
        .collect();
    let shown = &weapons[..weapons.len().min(MOST_WEAPONS)];
    html! {
        @if !weapons.is_empty() && !monsters.is_empty() {
            section {
                h2 { "Each weapon against each monster" }
                p.note {
                    "The blows that it takes, and under them the damage taken meanwhile with no armour, on average. "
                    "×2 means that it wears out two of the weapon. Shaded: more than can be carried. "
                    @if weapons.len() > MOST_WEAPONS || monsters.len() > MOST_MONSTERS {
                        "At most " (MOST_WEAPONS) " weapons and " (MOST_MONSTERS) " monsters are shown."
                    }
                }
                div.wide {
                    table.matchups {
                        tr { th {} th { "Health" } @for (_, weapon) in shown { th { (weapon) } } }
                        @for &(monster, kind) in monsters.iter().take(MOST_MONSTERS) {
                            tr {
                                th { (monster) }
                                td { (figure(pack[kind].full_hp().into())) }
                                @for &(weapon, _) in shown {
                                    @match Matchup::of(pack, weapon, kind) {
                                        None => td.beyond { "never" },
                                        Some(duel) => td.beyond[!duel.can_be_carried] {
                                            b { (figure(duel.blows as f64)) }
                                            @if duel.copies > 1 { " ×" (duel.copies) }
                                            small { (figure(duel.expected_damage as f64)) }
                                        },
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
