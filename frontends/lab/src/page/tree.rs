//! The crafting tree: what is gathered on the left, and what is made of it to the right.

use indexmap::IndexMap;
use maud::{Markup, html};
use tomlquest_engine::pack::{ItemId, Pack};

use super::name;
use crate::sim::Run;
use crate::summary::Summary;

/// A larger tree could not be read.
const MOST_RECIPES: usize = 300;
const NODE: (usize, usize) = (230, 24);
const PITCH: (usize, usize) = (370, 30);
const LONGEST_NAME: usize = 24;

/// The column of each item that a recipe names: one after the last of what first makes it.
fn columns(pack: &Pack) -> IndexMap<ItemId, usize> {
    let recipes = || pack.recipes.iter().map(|(_, recipe)| recipe).take(MOST_RECIPES);
    let is_made = |item| recipes().any(|recipe| recipe.makes.iter().any(|&(made, _)| made == item));
    let needed = || recipes().flat_map(|recipe| &recipe.needs).map(|&(item, _)| item);
    let mut columns: IndexMap<ItemId, usize> =
        needed().filter(|&item| !is_made(item)).map(|item| (item, 0)).collect();
    loop {
        let known = columns.len();
        for recipe in recipes() {
            if let Some(last) = recipe
                .needs
                .iter()
                .try_fold(0, |last, (need, _)| Some(*columns.get(need)?.max(&last)))
            {
                recipe
                    .makes
                    .iter()
                    .for_each(|&(item, _)| _ = columns.entry(item).or_insert(last + 1));
            }
        }
        if columns.len() == known {
            // Recipes that make each other's ingredients have to start somewhere.
            let Some(item) = needed().find(|item| !columns.contains_key(item)) else {
                return columns;
            };
            columns.insert(item, 0);
        }
    }
}

pub(super) fn section(run: &Run, summary: &Summary) -> Markup {
    let (pack, columns) = (&**run.start.pack(), columns(run.start.pack()));
    let mut heights = vec![0; columns.values().max().map_or(0, |last| last + 1)];
    columns.values().for_each(|&column| heights[column] += 1);
    let (tallest, mut filled) =
        (heights.iter().copied().max().unwrap_or(0), vec![0; heights.len()]);
    let mut place = |column: usize| {
        filled[column] += 1;
        (column * PITCH.0 + 1, (2 * filled[column] - 1) * tallest * PITCH.1 / (2 * heights[column]))
    };
    let places: IndexMap<ItemId, (usize, usize)> =
        columns.iter().map(|(&item, &column)| (item, place(column))).collect();
    let recipes = || pack.recipes.iter().take(MOST_RECIPES);
    let makers = |item| {
        recipes().filter(move |(_, recipe)| recipe.makes.iter().any(|&(made, _)| made == item))
    };
    let counted = |&(item, count): &(ItemId, u32)| format!("{count} {}", name(&pack[item].about));
    html! {
        @if !places.is_empty() {
            section {
                h2 { "Crafting tree" }
                p.note {
                    "Each item that is made has the share of games that made it. Point at one for its recipe. "
                    @if pack.recipes.len() > MOST_RECIPES { "These are the first " (MOST_RECIPES) " recipes of " (pack.recipes.len()) "." }
                }
                div.wide {
                    svg width=(heights.len() * PITCH.0 + NODE.0 + 2 - PITCH.0) height=(tallest * PITCH.1) role="img" aria-label="Crafting tree" {
                        @for (&item, &(x, y)) in &places {
                            @let games = makers(item).map(|(id, _)| run.tally.recipes.get(&id).copied().unwrap_or(0)).max();
                            @let label = name(&pack[item].about);
                            g.never[games == Some(0)] {
                                title { (label) @for (_, recipe) in makers(item) { "\n" (recipe.needs.iter().map(counted).collect::<Vec<_>>().join(" + ")) } }
                                @for &(from_x, from_y) in makers(item).flat_map(|(_, recipe)| &recipe.needs).filter_map(|(need, _)| places.get(need)) {
                                    @let bend = (PITCH.0 - NODE.0) / 2;
                                    path d=(format!("M{} {from_y}C{} {from_y} {} {y} {x} {y}", from_x + NODE.0, from_x + NODE.0 + bend, x.saturating_sub(bend))) {}
                                }
                                rect x=(x) y=(y - NODE.1 / 2) width=(NODE.0) height=(NODE.1) rx="5" {}
                                text x=(x + 8) y=(y + 4) { (label.chars().take(LONGEST_NAME).collect::<String>()) @if label.chars().count() > LONGEST_NAME { "…" } }
                                text.share x=(x + NODE.0 - 8) y=(y + 4) {
                                    @match games { Some(0) => "never", Some(games) => { ((100 * games).div_ceil(summary.runs)) "%" }, None => {} }
                                }
                            }
                        }
                    }
                }
                @if !summary.never_made.is_empty() { p { "Never worth making, to this bot: " (summary.never_made.iter().filter_map(|id| Some(name(&pack[pack.items.find(id)?].about))).collect::<Vec<_>>().join(", ")) "." } }
            }
        }
    }
}
