//! Pages to read.

use tomlquest_engine::game::{Command, Count, Pick, Stack};
use tomlquest_engine::pack::RecipeId;

use crate::prompt::{Request, Sheet, Verb};
use crate::words::{Line, Tone, say};
use crate::{Belongings, Body, Chances, Entry, Goal, Icon, Panel, Row, Screen, Scribe, Slot};

/// The commands, in the groups that `help` shows. One direction stands for the four.
const HELP: [(&str, &[Verb]); 7] = [
    (
        "help-map",
        &[
            Verb::Up,
            Verb::Face,
            Verb::Go,
            Verb::Explore,
            Verb::Gather,
            Verb::Visit,
            Verb::Fight,
            Verb::Enter,
            Verb::Open,
            Verb::Cast,
            Verb::Charge,
            Verb::Wait,
            Verb::Use,
            Verb::Equip,
            Verb::Unequip,
            Verb::Drop,
            Verb::Throw,
            Verb::Make,
            Verb::Fetch,
            Verb::Tidy,
            Verb::Pin,
            Verb::Undo,
            Verb::Restart,
        ],
    ),
    (
        "help-visit",
        &[
            Verb::Craft,
            Verb::Buy,
            Verb::Sell,
            Verb::Repair,
            Verb::Store,
            Verb::Take,
            Verb::Learn,
            Verb::Accept,
            Verb::Refuse,
            Verb::Say,
            Verb::Leave,
        ],
    ),
    (
        "help-fight",
        &[Verb::Wield, Verb::Attack, Verb::Target, Verb::Cast, Verb::Charge, Verb::Use, Verb::Flee],
    ),
    ("help-song", &[Verb::Strike, Verb::Hold, Verb::Again]),
    (
        "help-showdown",
        &[
            Verb::Vote,
            Verb::Buy,
            Verb::Fire,
            Verb::Claim,
            Verb::Accuse,
            Verb::Trust,
            Verb::Ask,
            Verb::Report,
            Verb::Seats,
        ],
    ),
    ("help-together", &[Verb::Ready, Verb::Start, Verb::Chat, Verb::Lobby]),
    (
        "help-anywhere",
        &[
            Verb::Look,
            Verb::Map,
            Verb::Bag,
            Verb::Chest,
            Verb::Recipes,
            Verb::Skills,
            Verb::Journal,
            Verb::World,
            Verb::Inspect,
            Verb::Goal,
            Verb::Hints,
            Verb::Log,
            Verb::Runs,
            Verb::Save,
            Verb::Load,
            Verb::Saves,
            Verb::Delete,
            Verb::Back,
            Verb::Auto,
            Verb::Reload,
            Verb::Refresh,
            Verb::New,
            Verb::Help,
            Verb::Quit,
        ],
    ),
];

impl Scribe<'_> {
    pub fn sheet<'l>(
        &self,
        sheet: Sheet,
        goal: Option<Goal>,
        chances: &Chances,
        log: impl DoubleEndedIterator<Item = &'l Line>,
    ) -> Screen {
        let words = self.words;
        let zone = words.zone_title(self.view, self.view.actor().zone);
        let page = |panel| Body::page(vec![panel]);
        let (title, body) = match sheet {
            Sheet::Look => (zone, Body::page(self.look())),
            Sheet::Map => (zone, Body::WholeMap),
            Sheet::Bag => (self.bag_title(), Body::Belongings(self.bag())),
            Sheet::Chest => (
                words.say("title-chest"),
                self.chest().map_or_else(|| page(self.chest_panel()), Body::Belongings),
            ),
            Sheet::Recipes => (words.say("title-recipes"), page(self.recipes_panel())),
            Sheet::Goal => {
                (words.say("title-goal"), page(Panel::Text(self.goal_lines(goal.as_ref()))))
            }
            Sheet::Log => (words.say("title-log"), page(Panel::Text(log.rev().cloned().collect()))),
            Sheet::Help => (words.say("title-help"), Body::page(self.help())),
            Sheet::Runs => (words.say("title-runs"), Body::page(self.runs_page())),
            Sheet::Skills => (words.say("title-skills"), page(self.powers_panel())),
            Sheet::World => (words.say("title-world"), page(self.world_panel())),
            Sheet::Seats => (words.say("title-seats"), Body::page(self.seats_page())),
            Sheet::Journal(order) => return self.journal(order),
            Sheet::Inspect(subject) => return self.inspect(subject, chances),
        };
        Screen { title, body, ..Screen::default() }
    }

    /// A goal as paragraphs: the aim, then the step with its command.
    pub fn goal_lines(&self, goal: Option<&Goal>) -> Vec<Line> {
        let Some(goal) = goal else { return vec![self.words.say("aim-not-now").into()] };
        let aim =
            Line(vec![Tone::Strong.of(self.words.say("goal-aim")), Tone::Plain.of(&goal.aim)]);
        let step = goal.command.as_ref().map(|command| {
            Line(vec![
                Tone::Strong.of(self.words.say("goal-step")),
                Tone::Plain.of(say!(self.words, "goal-type", step = &goal.step, command = command)),
            ])
        });
        [aim].into_iter().chain(step).collect()
    }

    pub(crate) fn slot(&self, stack: &Stack, actions: Vec<Entry>) -> Slot {
        Slot {
            item: stack.item,
            name: self.words.piece_name(self.pack, stack),
            is_on: stack.worn > 0,
            counted: match stack.count {
                1 => format!("1 {}", self.words.piece_name(self.pack, stack)),
                count => self.words.counted(self.view, [(stack.item, count.into())]),
            },
            count: stack.count,
            wear: stack.durability.zip(self.pack[stack.item].durability),
            facts: self.words.stack_facts(self.view, stack),
            actions,
        }
    }

    /// What the player carries.
    pub fn bag(&self) -> Belongings {
        let stacks = self.view.player().bag.stacks();
        let slot = |(slot, stack): (u32, &Stack)| {
            let pick = Pick::Slot(slot);
            let can_be_worn = !self.pack[stack.item].worn.is_empty();
            let actions = [
                (can_be_worn && stack.count > stack.worn.into())
                    .then_some(("action-equip", Command::Equip(pick))),
                (stack.worn > 0).then_some(("action-unequip", Command::Unequip(pick))),
                (!self.pack[stack.item].on_use.is_empty() || self.pack[stack.item].is_a_guise)
                    .then_some(("action-use", Command::Use(pick))),
                self.pack[stack.item].throw.as_ref().map(|it| {
                    ("action-throw", Command::Throw(pick, self.view.usual_mark(it.range)))
                }),
                Some(("action-drop", Command::Drop(pick, Count::ONE))),
                (stack.count > 1).then_some(("action-drop-all", Command::Drop(pick, Count::All))),
            ];
            let entry = |(label, command)| Entry {
                comparison: matches!(command, Command::Equip(_))
                    .then(|| self.words.changes(self.view, *stack)),
                refusal: self
                    .view
                    .check(command)
                    .err()
                    .map(|refusal| self.refusal(command, refusal)),
                ..self.labelled(label, Request::Play(command))
            };
            self.slot(stack, actions.into_iter().flatten().map(entry).collect())
        };
        Belongings {
            slots: (0..).zip(stacks).map(slot).collect(),
            empty: self
                .pack
                .player
                .slots
                .saturating_sub(self.view.player().bag.slots().len() as u32),
        }
    }

    fn bag_title(&self) -> String {
        let used = self.view.player().bag.slots().len();
        say!(self.words, "title-bag", used = used, slots = self.pack.player.slots)
    }

    pub(crate) fn bag_aside(&self) -> Vec<Panel> {
        vec![Panel::Text(vec![Tone::Strong.of(self.bag_title()).into()]), Panel::Items(self.bag())]
    }

    pub(crate) fn chest_aside(&self) -> Vec<Panel> {
        let title = Tone::Strong.of(self.words.say("title-chest"));
        vec![Panel::Text(vec![title.into()]), self.chest_panel()]
    }

    /// Nothing, if it is empty.
    fn chest(&self) -> Option<Belongings> {
        let stacks = self.view.chest().stacks();
        let slots = stacks.iter().map(|stack| self.slot(stack, Vec::new()));
        (!stacks.is_empty()).then(|| Belongings { slots: slots.collect(), empty: 0 })
    }

    fn chest_panel(&self) -> Panel {
        self.chest()
            .map_or_else(|| Panel::Text(vec![self.words.say("chest-empty").into()]), Panel::Items)
    }

    /// This zone's recipes, and then those of the others.
    fn recipes_panel(&self) -> Panel {
        let words = self.words;
        let is_here = |&id: &RecipeId| self.pack[id].is_offered_in(self.view.actor().zone);
        let (here, mut elsewhere): (Vec<RecipeId>, Vec<RecipeId>) =
            self.pack.recipes.ids().partition(is_here);
        elsewhere.sort_by_key(|&id| &self.pack[id].zones);
        let row = |id: RecipeId| {
            let recipe = &self.pack[id];
            let entry = self.recipe_entry(id);
            let needs = words.cost(self.view, &recipe.needs);
            let state = match self.missing(&recipe.needs, Count::ONE) {
                Some(missing) if entry.needs.iter().all(|need| need.have == 0) => {
                    Tone::Warning.of(missing)
                }
                Some(missing) => Tone::Warning.of(format!("{needs}. {missing}")),
                None => Tone::Good.of(format!("{needs}. {}", words.say("recipe-ready"))),
            };
            Row {
                icon: Some(Icon::Item(recipe.makes[0].0)),
                cells: vec![
                    Tone::Plain.of(words.name(&recipe.about)),
                    Tone::Faint.of(entry.detail.to_string()),
                    state,
                ],
            }
        };
        let mut rows: Vec<Row> = here.into_iter().map(row).collect();
        for group in elsewhere.chunk_by(|&one, &next| self.pack[one].zones == self.pack[next].zones)
        {
            rows.push(heading(words.where_crafted(self.view, group[0])));
            rows.extend(group.iter().copied().map(row));
        }
        if rows.is_empty() {
            Panel::Text(vec![words.say("no-recipes").into()])
        } else {
            Panel::Table(rows)
        }
    }

    fn help(&self) -> Vec<Panel> {
        let words = self.words;
        let row = |verb: &Verb| {
            let usage = match verb {
                Verb::Up => [Verb::Up, Verb::Down, Verb::Left, Verb::Right]
                    .map(|verb| verb.local(words))
                    .join(" "),
                _ => verb.usage(words),
            };
            Row {
                icon: None,
                cells: vec![
                    Tone::Plain.of(format!("`{usage}`")),
                    Tone::Plain.of(verb.purpose(words)),
                ],
            }
        };
        let rows = HELP
            .iter()
            .filter(|(_, verbs)| {
                verbs.iter().any(|verb| {
                    ![Verb::Use, Verb::Cast, Verb::Charge, Verb::Buy, Verb::Leave].contains(verb)
                        && verb.applies_to(self.pack)
                })
            })
            .flat_map(|(group, verbs)| {
                [heading(words.say(group))]
                    .into_iter()
                    .chain(verbs.iter().filter(|verb| verb.applies_to(self.pack)).map(row))
            });
        let notes = [words.say("help-names").into()].into_iter().chain(self.seed()).collect();
        vec![
            Panel::Text(
                [words.say("help-intro")]
                    .into_iter()
                    .chain(self.pack.clock.map(|_| words.say("help-live")))
                    .map(Line::from)
                    .collect(),
            ),
            Panel::Table(rows.collect()),
            Panel::Text(notes),
        ]
    }
}

fn heading(text: String) -> Row {
    Row { icon: None, cells: vec![Tone::Strong.of(text)] }
}
