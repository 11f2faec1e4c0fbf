//! What is still moving on screen after the game has moved on: steps, blows and floating words.

use tomlquest_engine::game::{Event, Origin, Outcome, Scene, View};
use tomlquest_engine::pack::{Color, Direction, KindId, Pos, ShotId};
use tomlquest_engine::world::ThingId;
use tomlquest_paint::Canvas;
use tomlquest_screens::Icon;
use tomlquest_screens::words::{Span, Tone, Words};

/// Milliseconds since the program started.
pub(crate) type Ms = u64;

pub(crate) const STEP_MS: Ms = 115;
/// A monster answers this long after the player's blow, so that both can be seen.
pub(crate) const ANSWER_MS: Ms = 170;
const SCROLL_MS: Ms = 320;
const SHOT: Color = Color(0xff, 0xe0, 0x80);
const MOST_FLOURISHES: usize = 400;

pub(crate) enum Show {
    /// Comes from the tile that it was on, in this time. A lone step eases, and a run keeps an even pace.
    Slide {
        from: Pos,
        length: Ms,
        eases: bool,
    },
    /// The whole map shakes, by this share of a tile.
    Quake(f32),
    /// A boss's name, or with the player's picture, an announcement, is shown large.
    Banner(Icon, Span),
    Radiance,
    /// What a seat says, over its head.
    Speech(Span),
    /// A shot goes from one tile to another.
    Flight(ShotId, Pos, Pos),
    /// Darts towards a tile and back.
    Lunge(Pos),
    Flash,
    Float(Span, Option<Icon>),
    /// Bursts into pieces of its colour.
    Burst(KindId),
    Appear,
    /// A tile glows in a skill's colour.
    Sweep(Pos, Color),
    /// A piece of this size flies to the thing from a tile.
    Fly(Pos, Icon, u32),
    Celebrate,
}

pub(crate) struct Flourish {
    pub thing: ThingId,
    pub show: Show,
    start: Ms,
    length: Ms,
}

/// A fight that is over, and stays on screen for a moment.
pub(crate) struct Finale {
    pub foe: ThingId,
    loser: ThingId,
    /// When the loser starts to fall.
    start: Ms,
    pub end: Ms,
    /// Whether the game ended with it.
    pub is_the_end: bool,
}

impl Finale {
    /// How far a thing has fallen, from 0 to 1, if it has started to.
    pub fn fall_of(&self, thing: ThingId, now: Ms) -> Option<f32> {
        let length = (self.end - self.start) as f32 * 0.7;
        (thing == self.loser && now >= self.start)
            .then(|| ((now - self.start) as f32 / length).min(1.0))
    }
}

#[derive(Default)]
pub(crate) struct Motion {
    pub finale: Option<Finale>,
    flourishes: Vec<Flourish>,
    /// The seats' things that last went that way.
    pub facing_left: std::collections::HashSet<ThingId>,
    /// The way that each thing last went.
    pub headings: std::collections::HashMap<ThingId, Direction>,
    /// The picture of the room that has just been left, the way that the player went, and when.
    scroll: Option<(Canvas, Direction, Ms)>,
    /// When the player last took a step.
    last_step: Option<Ms>,
    /// The bosses that have made their entrance.
    announced: Vec<KindId>,
    /// With reduced motion only the floating words, a boss's name and the tiles that are struck remain, and they stand still.
    pub is_reduced: bool,
}

fn was_knocked(thing: ThingId, events: &[Event]) -> bool {
    events.iter().any(|it| matches!(*it, Event::Knocked { thing: same, .. } if same == thing))
}

impl Motion {
    pub fn clear(&mut self) {
        self.flourishes.clear();
        self.finale = None;
    }

    /// Notes the way that each thing went of its own accord.
    pub fn turn(&mut self, events: &[Event]) {
        for &event in events {
            let Event::Moved { thing, from, to, .. } = event else { continue };
            let way = from.way_to(to).filter(|_| !was_knocked(thing, events));
            self.headings.extend(way.map(|way| (thing, way)));
        }
    }

    /// Holds a fight on screen, if these events have just decided it.
    pub fn begin_finale(&mut self, events: &[Event], foe: ThingId, view: View<'_>, now: Ms) {
        let fell = |event: &Event| match *event {
            Event::Damaged { thing, hp: 0, .. } => Some(thing),
            _ => None,
        };
        let is_the_end = matches!(view.scene(), Scene::Over(_));
        // Of several, the last to fall is shown.
        let is_over = !matches!(view.scene(), Scene::Fight(_));
        self.finale = events.iter().rev().find_map(fell).filter(|_| is_over).map(|loser| {
            let foe = if loser == view.player().actor { foe } else { loser };
            let start = now + if loser == foe { ANSWER_MS } else { 2 * ANSWER_MS };
            let end = start + if is_the_end { 1800 } else { 650 };
            Finale { foe, loser, start, end, is_the_end }
        });
    }

    /// What floated over the arena does not float again over the map.
    pub fn end_finale(&mut self, view: View<'_>, now: Ms) {
        self.clear();
        if view.scene() == Scene::Over(Outcome::Won) {
            self.add(view.player().actor, Show::Celebrate, now);
        }
    }

    fn face(&mut self, thing: ThingId, is_left: bool) {
        if is_left {
            self.facing_left.insert(thing)
        } else {
            self.facing_left.remove(&thing)
        };
    }

    pub fn begin_scroll(&mut self, picture: Canvas, way: Direction, now: Ms) {
        self.scroll = (!self.is_reduced).then_some((picture, way, now));
    }

    /// The room that is sliding out of sight, the way that the player went, and how far it has gone from 0 to 1.
    pub fn scroll_at(&self, now: Ms) -> Option<(&Canvas, Direction, f32)> {
        let (picture, way, start) = self.scroll.as_ref().filter(|it| now < it.2 + SCROLL_MS)?;
        Some((
            picture,
            *way,
            1.0 - (1.0 - now.saturating_sub(*start) as f32 / SCROLL_MS as f32).powi(2),
        ))
    }

    /// Says when it lands. In real time it keeps its own pace, and otherwise it is quick.
    fn fly(&mut self, shot: ShotId, [from, to]: [Pos; 2], view: View<'_>, start: Ms) -> Ms {
        let (pack, thing) = (view.pack(), view.player().actor);
        if self.is_reduced {
            self.add(thing, Show::Sweep(to, pack[shot].look.color), start);
            return start;
        }
        let tile_ms = pack.clock.map_or(40, |it| {
            100_000 * Ms::from(it.step_turns)
                / Ms::from(it.turns_per_second * pack[shot].speed_percent)
        });
        let length = (tile_ms * Ms::from(from.distance(to))).max(1);
        self.flourishes.retain(|it| !matches!(it.show, Show::Flight(same, _, end) if (same, end) == (shot, from) && pack.clock.is_some()));
        self.keep(Flourish { thing, show: Show::Flight(shot, from, to), start, length });
        if pack.clock.is_some() { start } else { start + length }
    }

    fn add(&mut self, thing: ThingId, show: Show, start: Ms) {
        let length = match show {
            Show::Speech(_) => 2600,
            Show::Float(..) => 1000,
            Show::Sweep(..) => 320,
            Show::Banner(..) => 2400,
            _ if self.is_reduced => return,
            Show::Slide { length, .. } => length,
            Show::Quake(_) | Show::Flight(..) => 260,
            Show::Radiance => 2400,
            Show::Celebrate => 5000,
            Show::Lunge(_) | Show::Flash => 160,
            Show::Burst(_) | Show::Appear => 320,
            Show::Fly(..) => 620,
        };
        self.keep(Flourish { thing, show, start, length });
    }

    fn keep(&mut self, flourish: Flourish) {
        if self.flourishes.len() >= MOST_FLOURISHES {
            self.flourishes.remove(0);
        }
        self.flourishes.push(flourish);
    }

    /// `foe` is who was being fought when they happened.
    pub fn show(
        &mut self,
        events: &[Event],
        foe: Option<ThingId>,
        view: View<'_>,
        words: &Words,
        now: Ms,
    ) {
        let (player, mut at) = (view.player().actor, now);
        let eases = view.pack().clock.is_none()
            && self.last_step.is_none_or(|it| now > it + STEP_MS * 3 / 2);
        let pos_of = |thing: ThingId| view.world()[thing].pos;
        // The last to use a skill, with its colour, and the tile of the last to fall.
        let (mut caster, mut fallen, mut pieces) = (None, None, 0);
        for (index, &event) in events.iter().enumerate() {
            let mut float = |motion: &mut Self, thing, span: Span, icon| {
                motion.add(thing, Show::Float(span, icon), at);
                at += ANSWER_MS;
            };
            match event {
                Event::Moved { thing, from, to, .. } => {
                    let is_knocked = was_knocked(thing, events);
                    // A slide over several tiles is one glide.
                    let from = events[..index]
                        .iter()
                        .find_map(|it| match *it {
                            Event::Moved { thing: same, from, .. }
                                if same == thing && (view.pack().has_puzzles() || is_knocked) =>
                            {
                                Some(from)
                            }
                            _ => None,
                        })
                        .unwrap_or(from);
                    self.flourishes.retain(|other| {
                        other.thing != thing || !matches!(other.show, Show::Slide { .. })
                    });
                    // In real time a step lasts until the next, so that a run is seamless.
                    let length =
                        view.pack().clock.filter(|_| !is_knocked).map_or(STEP_MS, |clock| {
                            let is_other_seat = thing != player && view.seat_of(thing).is_some();
                            (1000
                                * Ms::from(if is_other_seat {
                                    clock.step_turns
                                } else {
                                    view.turns_to_act(thing)
                                })
                                / Ms::from(clock.turns_per_second))
                            .max(1)
                        });
                    self.add(thing, Show::Slide { from, length, eases }, now);
                    self.last_step = if thing == player { Some(now) } else { self.last_step };
                    if view.seat_of(thing).is_some() && from.x != to.x && !is_knocked {
                        self.face(thing, to.x < from.x);
                    }
                }
                Event::PhaseBegun { phase } if view.pack()[phase].begins.is_some() => self.clear(),
                Event::Shot { seat, target } => {
                    let [from, to] = [seat, target].map(|seat| pos_of(view.actor_of(seat)));
                    for x in from.x.min(to.x)..=from.x.max(to.x) {
                        self.add(
                            player,
                            Show::Sweep(Pos::new(x, to.y), SHOT),
                            now + 15 * Ms::from(x.abs_diff(from.x)),
                        );
                    }
                }
                Event::WentOut { seat } => {
                    self.add(view.actor_of(seat), Show::Burst(view.pack().player.kind), now);
                    self.add(
                        view.actor_of(seat),
                        Show::Float(
                            Tone::Bad.of(format!("† {}", words.seat_name(view, seat))),
                            None,
                        ),
                        now,
                    );
                }
                Event::Entered { .. } | Event::WentBack { .. } => {
                    self.clear();
                    self.announced.clear();
                }
                Event::Flew { shot, from, to } => {
                    // Only the player's own is waited for, since several may be flying.
                    let is_own = caster.is_some_and(|(thing, _)| thing == player);
                    let landing = self.fly(shot, [from, to], view, if is_own { at } else { now });
                    at = at.max(landing);
                }
                Event::Guarded { thing, .. } => {
                    float(self, thing, Tone::Faint.of(words.say("window-guarded")), None)
                }
                Event::Happened { incident } if view.pack()[incident].is_announced => {
                    let text = words.text(&view.pack()[incident].about.description);
                    self.add(
                        player,
                        Show::Banner(Icon::of(view, player), Tone::Strong.of(text)),
                        now,
                    );
                    self.add(player, Show::Radiance, now);
                }
                Event::Remarked { speaker, remark } => {
                    let (thing, said) = (
                        view.actor_of(speaker),
                        view.round()
                            .and_then(|it| it.talk().iter().rfind(|it| it.speaker == speaker)),
                    );
                    let tone = if remark.subject() == Some(view.seat()) {
                        Tone::Warning
                    } else {
                        Tone::Plain
                    };
                    self.flourishes
                        .retain(|it| it.thing != thing || !matches!(it.show, Show::Speech(_)));
                    self.add(
                        thing,
                        Show::Speech(tone.of(words.remark(view, speaker, remark, said))),
                        now,
                    );
                }
                Event::Threw { item, .. } => caster = Some((player, view.pack()[item].look.color)),
                Event::Faced { way: way @ (Direction::Left | Direction::Right) } => {
                    self.face(player, way == Direction::Left)
                }
                Event::Woke { thing, .. } => float(self, thing, Tone::Warning.of("!"), None),
                Event::Found { pos, .. } => self.add(player, Show::Sweep(pos, SHOT), now),
                Event::Built { thing, .. } => self.add(thing, Show::Appear, now),
                Event::Revived { .. } => {
                    // What struck them stays in sight.
                    self.flourishes.retain(|flourish| matches!(flourish.show, Show::Sweep(..)));
                    self.add(player, Show::Appear, now);
                    if view.pack().player.lives.is_some() {
                        let culprit = events[..index].iter().rev().find_map(|event| {
                            if let Event::Damaged { thing, by, .. } = *event {
                                by.filter(|_| thing == player)
                            } else {
                                None
                            }
                        });
                        let cause = culprit
                            .map(|kind| format!("{}! ", words.name(&view.pack()[kind].about)))
                            .unwrap_or_default();
                        self.add(
                            player,
                            Show::Float(
                                Tone::Bad.of(cause + &words.say("did-lose-life")),
                                culprit.map(Icon::Kind),
                            ),
                            now,
                        );
                    }
                }
                Event::Cast { thing, skill, .. } => {
                    caster = Some((thing, view.pack()[skill].look.color));
                    if let way @ (Direction::Left | Direction::Right) = view.player().powers.facing
                    {
                        self.face(player, way == Direction::Left);
                    }
                }
                Event::WentOff { thing, kind } => {
                    caster = Some((thing, view.pack()[kind].look.color))
                }
                Event::Swept { pos }
                    if view
                        .map()
                        .get(pos)
                        .is_some_and(|tile| !view.pack()[tile.terrain].can_be_struck()) => {}
                Event::Swept { pos } => caster.into_iter().for_each(|(thing, color)| {
                    self.add(
                        thing,
                        Show::Sweep(pos, color),
                        at + if view.pack().clock.is_some() {
                            0
                        } else {
                            25 * Ms::from(pos.distance(pos_of(thing)))
                        },
                    );
                }),
                Event::Worked { thing, .. } => self.add(player, Show::Lunge(pos_of(thing)), now),
                Event::Dodged { thing, .. } => {
                    float(self, thing, Tone::Faint.of(words.say("window-dodged")), None)
                }
                Event::Critical { thing, .. } => {
                    float(self, thing, Tone::Strong.of(words.say("window-critical")), None)
                }
                Event::Skipped { thing, status, .. } | Event::Strayed { thing, status, .. } => {
                    float(
                        self,
                        thing,
                        Tone::Warning.of(words.name(&view.pack()[status].about)),
                        Some(Icon::Status(status)),
                    )
                }
                Event::Transformed { thing, .. } => self.add(thing, Show::Flash, at),
                Event::Warned { thing, .. } => float(self, thing, Tone::Bad.of("!"), None),
                Event::Gained { item, count, .. } if !view.pack()[item].pieces.is_empty() => {
                    let from = fallen.unwrap_or(pos_of(player).offset(0, -2));
                    self.add(player, Show::Fly(from, Icon::Item(item), count), now + 70 * pieces);
                    pieces += 1;
                    let amount = |event: &Event| {
                        if let Event::Gained { item: same, count, .. } = *event {
                            (same == item).then_some(u64::from(count))
                        } else {
                            None
                        }
                    };
                    if events[index + 1..].iter().find_map(amount).is_none() {
                        let total: u64 = events.iter().filter_map(amount).sum();
                        self.add(
                            player,
                            Show::Float(
                                Tone::Strong.of(format!("+{total}")),
                                Some(Icon::Item(item)),
                            ),
                            now + 450,
                        );
                    }
                }
                Event::Ended { outcome: Outcome::Won } => self.add(player, Show::Celebrate, now),
                Event::Cleared { thing, kind } | Event::Defeated { thing, kind }
                    if view.pack().clock.is_some() =>
                {
                    self.add(thing, Show::Burst(kind), now)
                }
                Event::Damaged { thing, .. }
                    if view.pack().clock.is_some() && view.max_hp() == 1 =>
                {
                    self.add(thing, Show::Flash, now)
                }
                Event::Cleared { thing, kind }
                | Event::Opened { thing, kind }
                | Event::Defeated { thing, kind } => {
                    self.add(player, Show::Lunge(pos_of(thing)), now);
                    self.add(thing, Show::Burst(kind), now);
                    fallen = Some(pos_of(thing));
                }
                Event::Appeared { thing, .. } => self.add(thing, Show::Appear, now),
                Event::Damaged { thing, amount, by, .. } => {
                    let mut beside = pos_of(thing)
                        .neighbours()
                        .into_iter()
                        .filter_map(|pos| view.map().get(pos)?.thing);
                    let fought =
                        view.foes().iter().copied().find(|&it| Some(view.world()[it].kind) == by);
                    if let Some(striker) = fought
                        .or(foe)
                        .filter(|_| thing == player && by != Some(view.pack().player.kind))
                        .or_else(|| beside.find(|&other| Some(view.world()[other].kind) == by))
                    {
                        self.add(striker, Show::Lunge(pos_of(thing)), at);
                    }
                    self.add(thing, Show::Flash, at);
                    if thing == player && amount > 0 {
                        let share = amount as f32 / view.max_hp().max(1) as f32;
                        self.add(player, Show::Quake((0.04 + 0.6 * share).min(0.3)), at);
                    }
                    self.add(
                        thing,
                        Show::Float(
                            (if thing == player { Tone::Bad } else { Tone::Strong })
                                .of(format!("−{amount}")),
                            None,
                        ),
                        at,
                    );
                    // A whole cone of foes is hurt at once.
                    at += if thing == player
                        || !matches!(events.get(index + 1), Some(Event::Damaged { thing, .. }) if *thing != player)
                    {
                        ANSWER_MS
                    } else {
                        0
                    };
                }
                Event::Healed { thing, amount, .. } => {
                    float(self, thing, Tone::Good.of(format!("+{amount}")), None)
                }
                Event::Gained { item, count, origin }
                    if !matches!(origin, Origin::Craft | Origin::Purchase | Origin::Payment) =>
                {
                    float(self, player, Tone::Good.of(format!("+{count}")), Some(Icon::Item(item)));
                    self.add(
                        player,
                        Show::Fly(fallen.unwrap_or(pos_of(player)), Icon::Item(item), 1),
                        now + 70 * pieces,
                    );
                    pieces += 1;
                }
                Event::GainedXp { amount } => float(
                    self,
                    player,
                    Tone::Plain.of(format!("+{amount} {}", words.say("gauge-xp"))),
                    None,
                ),
                Event::Broke { item } => float(
                    self,
                    player,
                    Tone::Warning.of(words.say("fact-broken")),
                    Some(Icon::Item(item)),
                ),
                _ => {}
            }
        }
        self.announce(view, words, now);
    }

    fn announce(&mut self, view: View<'_>, words: &Words, now: Ms) {
        let Some(&foe) = view.foes_about().first() else { return };
        let kind = view.world()[foe].kind;
        if view.pack()[kind].is_boss() && !self.announced.contains(&kind) {
            self.announced.push(kind);
            self.add(
                foe,
                Show::Banner(Icon::Kind(kind), Tone::Bad.of(words.name(&view.pack()[kind].about))),
                now,
            );
            (0..3).for_each(|it| self.add(foe, Show::Quake(0.2), now + 240 * it));
        }
    }

    /// How far the map is shaken from its place, in tiles.
    pub fn quake(&self, now: Ms) -> (f32, f32) {
        let each = self.at(now).filter_map(|(it, progress)| {
            let Show::Quake(strength) = it.show else { return None };
            let size = strength * (1.0 - progress);
            Some((size * (progress * 31.0).sin(), size * (progress * 23.0).cos() / 2.0))
        });
        each.last().unwrap_or_default()
    }

    /// How far a thing that is on its way still is from its tile, in tiles.
    pub fn lag(&self, thing: ThingId, pos: Pos, now: Ms) -> (f32, f32) {
        let each = self.at(now).filter(|(it, _)| it.thing == thing).filter_map(|(it, progress)| {
            let Show::Slide { from, eases, .. } = it.show else { return None };
            Some(towards(pos, from, (1.0 - progress).powi(if eases { 2 } else { 1 })))
        });
        each.last().unwrap_or_default()
    }

    /// Each flourish under way, with how far along it is from 0 to 1.
    pub fn at(&self, now: Ms) -> impl Iterator<Item = (&Flourish, f32)> {
        let is_on = move |flourish: &&Flourish| {
            (flourish.start..flourish.start + flourish.length).contains(&now)
        };
        self.flourishes
            .iter()
            .filter(is_on)
            .map(move |flourish| (flourish, (now - flourish.start) as f32 / flourish.length as f32))
    }

    /// How far the celebration of a win has got, from 0 to 1 and slowing towards the end.
    pub fn celebration(&self, now: Ms) -> f32 {
        let progress = self
            .at(now)
            .find(|(flourish, _)| matches!(flourish.show, Show::Celebrate))
            .map_or(1.0, |(_, progress)| progress);
        1.0 - (1.0 - progress).powi(2)
    }

    pub fn is_sliding(&self, now: Ms) -> bool {
        self.at(now).any(|(flourish, _)| matches!(flourish.show, Show::Slide { .. }))
    }

    /// When the next frame is due, if anything is left to show.
    pub fn next_frame(&mut self, now: Ms) -> Option<Ms> {
        self.flourishes.retain(|flourish| now < flourish.start + flourish.length);
        let due = |flourish: &Flourish| match now < flourish.start {
            true => flourish.start,
            false if self.is_reduced => flourish.start + flourish.length,
            false => now,
        };
        let finale =
            self.finale.as_ref().map(|finale| if self.is_reduced { finale.end } else { now });
        self.flourishes.iter().map(due).chain(finale).min()
    }

    /// How far a thing is from its tile, in tiles, and the white that it is flashed with.
    pub fn displacement(&self, thing: ThingId, pos: Pos, now: Ms) -> ((f32, f32), u32) {
        let (mut offset, mut flash) = (self.lag(thing, pos, now), 0);
        for (flourish, progress) in self.at(now).filter(|(flourish, _)| flourish.thing == thing) {
            match flourish.show {
                Show::Lunge(to) => offset = towards(pos, to, 0.7 * progress.min(1.0 - progress)),
                Show::Flash | Show::Appear => {
                    if matches!(flourish.show, Show::Flash) {
                        offset.0 += 0.12 * (1.0 - progress) * (progress * 19.0).sin();
                    }
                    flash = (((1.0 - progress) * 230.0) as u32) << 24 | 0x00ff_ffff
                }
                _ => {}
            }
        }
        (offset, flash)
    }
}

/// A share of the way from one tile to another.
fn towards(from: Pos, to: Pos, share: f32) -> (f32, f32) {
    let along = |from: u16, to: u16| (f32::from(to) - f32::from(from)) * share;
    (along(from.x, to.x), along(from.y, to.y))
}
