//! The advisor's plan, as two sentences and a command.

use tomlquest_bots::careful_action;
use tomlquest_engine::analysis::{Advice, Advisor, Aim, Chore, Impasse, Step};
use tomlquest_engine::game::QuestState;
use tomlquest_engine::game::{Choice, Command, Count, Pick, Scene};
use tomlquest_engine::pack::Mark;
use tomlquest_engine::pack::{Direction, Effect, Pos, Role};
use tomlquest_engine::world::{Pathfinder, Route};

use crate::prompt::{Errand, Request, Speller, Target, Verb};
use crate::words::say;
use crate::{Goal, Scribe};

impl Scribe<'_> {
    /// A goal that the author wrote stands in for the aim, but in a fight. One that is secret has no step.
    pub fn goal(&self, advice: Result<Advice, Impasse>, advisor: &Advisor) -> Option<Goal> {
        let is_fight =
            matches!(self.view.scene(), Scene::Fight(_) | Scene::Over(_) | Scene::Choosing(_));
        let advised = self.advised_goal(advice, advisor);
        let Some(written) = self.view.written_goal().map(|id| &self.pack[id]).filter(|_| !is_fight)
        else {
            return advised;
        };
        let aim = self.words.name(&written.about).to_owned();
        Some(match advised.filter(|_| !written.is_secret) {
            Some(goal) => Goal { aim, ..goal },
            None => Goal::with_no_step(aim),
        })
    }

    fn advised_goal(&self, advice: Result<Advice, Impasse>, advisor: &Advisor) -> Option<Goal> {
        let without_step = |id| Goal {
            aim: self.words.say(id),
            step: String::new(),
            command: None,
            request: None,
            target: None,
        };
        let is_tried = advice.as_ref().is_ok_and(|advice| advice.is_tried);
        let is_exposed = self.view.scene() == Scene::Explore && !is_tried;
        if let Some(goal) = is_exposed.then(|| self.skirmish_goal()).flatten() {
            return Some(goal);
        }
        let advice = match advice {
            Ok(Advice { step: Step::Do(command), .. })
                if matches!(self.view.scene(), Scene::Fight(_)) =>
            {
                return self.fight_goal(command);
            }
            Ok(advice) => advice,
            Err(Impasse::NotNow) => return None,
            Err(Impasse::NothingToWin) => return Some(without_step("aim-none")),
            Err(_) => return Some(without_step("aim-unknown")),
        };
        let aim = match (advice.aim, &advice.step) {
            (Aim::Upgrade(item), Step::Do(Command::Equip(_))) => {
                say!(self.words, "aim-wear", item = self.item_name(item))
            }
            (aim, _) => self.aim(aim),
        };
        // Tidying is worth a hint only when the bag is filling up.
        let is_crowded =
            self.view.player().bag.slots().len() * 10 > self.pack.player.slots as usize * 7;
        let chore = Advisor::chore(self.view)
            .filter(|&chore| !is_tried && (chore == Command::Repair || is_crowded));
        if let Some(goal) = self.as_a_chore(&aim, (&advice, advisor), chore) {
            return Some(goal);
        }
        let (command, step) = match &chore.map_or_else(|| advice.step.clone(), Step::Do) {
            // An errand would not take that step, so none is suggested.
            Step::Touch(route)
                if self.view.could_kill(Command::Move(
                    route.steps.last().copied().unwrap_or(route.facing),
                )) =>
            {
                return Some(Goal {
                    step: self.words.say("step-could-fall"),
                    ..Goal::with_no_step(aim)
                });
            }
            Step::Touch(route) => return Some(self.journey(aim, &advice, route)),
            Step::Do(command) => (*command, self.deed(*command)),
            Step::Approach(..) | Step::MakeFor(..)
                if matches!(self.view.scene(), Scene::Npc(_)) =>
            {
                (Command::Leave, self.deed(Command::Leave))
            }
            &Step::Approach(direction, end) => {
                return Some(self.approach(aim, &advice, (direction, end)));
            }
            &Step::MakeFor(direction, thing) => {
                let (command, thing) = (Command::Move(direction), &self.view.world()[thing]);
                return Some(Goal {
                    aim,
                    step: say!(self.words, "step-make-for", thing = self.kind_name(thing.kind)),
                    command: Some(self.speller().command(command)),
                    request: Some(Request::Play(command)),
                    target: Some(thing.pos),
                });
            }
            Step::Await(kind) => {
                (Command::Wait, say!(self.words, "step-await", thing = self.kind_name(*kind)))
            }
            _ => (Command::Wait, String::new()),
        };
        let must_leave =
            matches!(self.view.scene(), Scene::Npc(_)) && self.view.check(command).is_err();
        let command = if must_leave { Command::Leave } else { command };
        Some(Goal {
            aim,
            step,
            command: Some(self.speller().command(command)),
            request: Some(Request::Play(command)),
            target: None,
        })
    }

    /// In real time there is no leisure to follow steps, so only what wins is told.
    pub fn live_goal(&self) -> Option<Goal> {
        self.view.pace()?;
        if self.view.round().is_some() {
            return self.showdown_goal();
        }
        let written =
            self.view.written_goal().map(|id| self.words.name(&self.pack[id].about).to_owned());
        let aim = self.pack.kinds.iter().find_map(|(id, kind)| match &kind.npc {
            Some(npc) => Effect::wins(&npc.on_visit)
                .then(|| say!(self.words, "aim-reach", thing = self.kind_name(id))),
            None => Effect::wins(kind.spoils()).then(|| self.aim(Aim::WinByClearing(id))),
        });
        Some(Goal {
            aim: written
                .or(aim)
                .or_else(|| self.tasks_of_note())
                .unwrap_or_else(|| self.words.say("aim-story")),
            step: String::new(),
            command: None,
            request: None,
            target: None,
        })
    }

    /// The ruler of the zone while they stand, or else what the latest quest still asks.
    fn tasks_of_note(&self) -> Option<String> {
        let ruler = self.pack[self.view.actor().zone]
            .ruler
            .map(Mark::Kind)
            .filter(|&it| self.view.count(it) == 0);
        let open =
            self.pack.quests.ids().filter_map(|id| match *self.view.player().story.quest(id) {
                QuestState::Open { turn, .. } => Some((turn, id)),
                _ => None,
            });
        let task = ruler
            .map(|it| self.words.task(self.pack, it, 1))
            .or_else(|| Some(self.tasks(open.max()?.1)))?;
        Some(format!("{task}."))
    }

    fn skirmish_goal(&self) -> Option<Goal> {
        let (command, here) =
            (careful_action(self.view, &mut Pathfinder::default())?, self.view.actor().pos);
        let foe = self
            .view
            .pursuers()
            .map(|foe| self.view.world().thing(foe))
            .min_by_key(|foe| foe.pos.distance(here));
        let (aim, step) = match (foe, command) {
            (Some(foe), _) if !self.view.threats().contains(&here) => {
                let step = if matches!(command, Command::Move(_)) {
                    self.words.say("step-close-in")
                } else {
                    self.deed(command)
                };
                (say!(self.words, "aim-fight", thing = self.kind_name(foe.kind)), step)
            }
            (_, Command::Move(_)) => (self.words.say("aim-dodge"), self.words.say("step-dodge")),
            _ => (self.words.say("aim-dodge"), self.deed(command)),
        };
        Some(Goal {
            aim,
            step,
            command: Some(self.speller().command(command)),
            request: Some(Request::Play(command)),
            target: None,
        })
    }

    fn fight_goal(&self, command: Command) -> Option<Goal> {
        let Scene::Fight(foe) = self.view.scene() else { return None };
        let is_means = |choice: &Choice| match choice.command {
            Command::Use(Pick::Item(item)) => self.view.healing_of(item).is_none(),
            other => matches!(other, Command::Use(_) | Command::Cast(..)),
        };
        let aim = match command {
            Command::Flee => self.words.say("aim-escape"),
            _ => say!(self.words, "aim-fight", thing = self.kind_name(self.view.world()[foe].kind)),
        };
        let (text, request) = if command == Command::Attack
            && !self.view.odds(foe)?.next_blow_could_kill
            && !self.view.could_kill(command)
            && (self.view.odds(foe)?.is_easy() || !self.view.choices().iter().any(is_means))
        {
            (
                self.speller().errand(Verb::Attack, Errand::AttackAll),
                Request::Errand(Errand::AttackAll),
            )
        } else {
            (self.speller().command(command), Request::Play(command))
        };
        Some(Goal {
            aim,
            step: self.deed(command),
            command: Some(text),
            request: Some(request),
            target: None,
        })
    }

    fn speller(&self) -> Speller<'_> {
        Speller { view: self.view, words: self.words }
    }

    fn aim(&self, aim: Aim) -> String {
        let words = self.words;
        match aim {
            Aim::WinByClearing(kind) if self.pack[kind].body.is_some() => {
                say!(words, "aim-defeat", thing = self.kind_name(kind))
            }
            Aim::WinByClearing(kind) if self.pack[kind].door.is_some() => {
                say!(words, "aim-unlock", thing = self.kind_name(kind))
            }
            Aim::WinByClearing(kind) if self.pack[kind].role == Role::Pickup => {
                say!(words, "aim-reach", thing = self.kind_name(kind))
            }
            Aim::WinByClearing(kind) => say!(words, "aim-harvest", thing = self.kind_name(kind)),
            Aim::WinByUsing(item) => say!(words, "aim-use", item = self.item_name(item)),
            Aim::Upgrade(item) => {
                say!(
                    words,
                    "aim-upgrade",
                    item = self.item_name(item),
                    facts = words.item_facts(self.view, item),
                    owned = self.view.player().owned(item)
                )
            }
            Aim::Train { level, portal: Some(portal), .. } => {
                say!(words, "aim-open", level = level, thing = self.kind_name(portal))
            }
            Aim::Train { level, .. } => say!(words, "aim-level", level = level),
            Aim::Quest(quest) => say!(
                words,
                "aim-quest",
                name = words.name(&self.pack[quest].about),
                tasks = self.tasks(quest)
            ),
            Aim::Learn(counter) => {
                say!(words, "aim-learn", name = words.name(&self.pack[counter].about))
            }
            Aim::Call(kind) => say!(words, "aim-call", thing = self.kind_name(kind)),
            Aim::Story => words.say("aim-story"),
            Aim::HoldOut => words.say("aim-hold-out"),
            Aim::Explore => words.say("aim-explore"),
            Aim::Loot => words.say("aim-loot"),
            Aim::Identify => words.say("aim-identify"),
            Aim::Descend => words.say("aim-descend"),
            Aim::Ascend => words.say("aim-ascend"),
            Aim::Search => words.say("aim-search"),
            Aim::TopUp => words.say("aim-top-up"),
            Aim::Tend => words.say("aim-tend"),
            _ => words.say("aim-heal"),
        }
    }

    /// A step as something to do.
    pub fn step_in_words(&self, step: &Step) -> String {
        match step {
            Step::Touch(route) => self.offer(route.target).to_string(),
            &Step::Do(command) => self.deed(command),
            &Step::Approach(way, _) | &Step::MakeFor(way, _) => self.move_deed(way),
            _ => self.deed(Command::Wait),
        }
    }

    /// A command as something to do.
    fn deed(&self, command: Command) -> String {
        let (words, stacks) = (self.words, self.view.player().bag.stacks());
        let item = match command.pick() {
            Some(Pick::Item(item)) => self.item_name(item),
            Some(Pick::Slot(slot)) => {
                stacks.get(slot as usize).map_or("", |stack| self.item_name(stack.item))
            }
            _ => "",
        };
        match command {
            Command::Craft(recipe, _) => {
                say!(words, "step-craft", item = words.name(&self.pack[recipe].about))
            }
            Command::Buy(..) => say!(words, "step-buy", item = item),
            Command::Sell(..) => say!(words, "step-sell", item = item),
            Command::Repair => words.say("step-repair"),
            Command::Store(..) => say!(words, "step-store", item = item),
            Command::Take(..)
                if self.view.check(command).is_ok() && self.view.scene() == Scene::Explore =>
            {
                say!(words, "step-pick-up", item = item)
            }
            Command::Take(..) => say!(words, "step-take", item = item),
            Command::Drop(..) => say!(words, "step-drop", item = item),
            Command::Use(_) => say!(words, "step-use", item = item),
            Command::Wield(_) => say!(words, "step-wield", item = item),
            Command::Equip(_) => say!(words, "menu-equip", item = item),
            Command::Unequip(_) => say!(words, "menu-unequip", item = item),
            Command::Face(way) => say!(words, "step-face", way = Verb::from(way).local(words)),
            Command::Move(way) if self.pack.shifts() || self.pack.has_puzzles() => {
                self.move_deed(way)
            }
            Command::Target(_)
            | Command::BuyBack(_)
            | Command::Throw(..)
            | Command::Undo
            | Command::Restart => self.entry(self.view.choice(command)).label,
            Command::Cast(skill, _) => words.name(&self.pack[skill].about).to_owned(),
            Command::Charge(skill) => {
                say!(words, "menu-charge", name = words.name(&self.pack[skill].about))
            }
            Command::Learn(counter) => {
                say!(words, "step-learn", name = words.name(&self.pack[counter].about))
            }
            Command::Accept(quest) => {
                say!(words, "step-accept", name = words.name(&self.pack[quest].about))
            }
            Command::Say(line) => {
                say!(words, "step-say", name = words.name(&self.pack[line].about))
            }
            Command::Choose(start) => {
                say!(words, "step-choose", name = words.name(&self.pack[start].about))
            }
            Command::Leave => words.say("step-leave"),
            Command::Wait => words.say("menu-wait"),
            Command::Attack => words.say("menu-attack"),
            Command::Flee => words.say("menu-flee"),
            _ => words.say("step-aside"),
        }
    }

    /// One command for all of it, where the advice is for a chore. `upkeep` is what the NPC at hand could do first.
    fn as_a_chore(
        &self,
        aim: &str,
        (advice, advisor): (&Advice, &Advisor),
        upkeep: Option<Command>,
    ) -> Option<Goal> {
        let (view, pack) = (self.view, self.pack);
        let (next, target) = match advice.step {
            Step::Do(command) => (Some(command), None),
            Step::Touch(ref route) => (
                advice.errand.filter(|_| pack[view.world()[route.target].kind].npc.is_some()),
                Some(view.world()[route.target].pos),
            ),
            _ => (None, None),
        };
        let recipe_for =
            |item| pack.recipes.iter().find(|(_, it)| it.makes[0].0 == item).map(|(id, _)| id);
        let chore = match (advice.aim, next) {
            _ if advice.is_tried || pack.has_rich_fights() || pack.shifts() => return None,
            (Aim::Upgrade(item), _) if let Some(recipe) = recipe_for(item) => {
                Chore::Make(recipe, 1)
            }
            (_, Some(Command::Craft(recipe, Count::Exactly(times)))) => Chore::Make(recipe, times),
            _ if upkeep.is_some() => Chore::Tidy,
            (_, Some(command)) if Chore::Tidy.upkeep(view).any(|it| it.1 == command) => Chore::Tidy,
            _ => return None,
        };
        // It must be able to begin, or the hint would be refused.
        let first = advisor.afresh(view).step_of(view, chore).ok()??;
        let could_kill = matches!(&first, Step::Touch(route) if view.could_kill(Command::Move(route.steps.last().copied().unwrap_or(route.facing))));
        (Chore::allows(view, &first) && !could_kill && view.pursuers().next().is_none())
            .then_some(())?;
        let (verb, step) = match chore {
            Chore::Make(recipe, _) => (
                Verb::Make,
                say!(self.words, "step-make", item = self.words.name(&pack[recipe].about)),
            ),
            _ => (Verb::Tidy, self.words.say("menu-tidy-detail")),
        };
        let errand = Errand::Chore(chore);
        Some(Goal {
            aim: aim.to_owned(),
            step,
            command: Some(self.speller().errand(verb, errand)),
            request: Some(Request::Errand(errand)),
            target,
        })
    }

    /// The longest errand that sets out as the advice does.
    fn approach(&self, aim: String, advice: &Advice, (direction, end): (Direction, Pos)) -> Goal {
        let (view, mut paths, step) = (self.view, Pathfinder::default(), Command::Move(direction));
        let goal = |text: &str, command, request| Goal {
            aim: aim.clone(),
            step: self.words.say(text),
            command: Some(command),
            request: Some(request),
            target: Some(end),
        };
        let errand = |text, verb, errand| {
            goal(text, self.speller().errand(verb, errand), Request::Errand(errand))
        };
        let is_free =
            !advice.is_tried && !view.could_kill(step) && view.pursuers().next().is_none();
        if is_free
            && advice.aim == Aim::Explore
            && view.way_to_unseen(&mut paths).is_some_and(|it| it.last() == Some(&direction))
        {
            return Goal { target: None, ..errand("menu-explore", Verb::Explore, Errand::Explore) };
        }
        let way = paths.approach(
            view.map(),
            view.actor().pos,
            |it| view.can_cross_safely(it),
            |pos, _| pos == end,
        );
        match way.filter(|(steps, _)| steps.last() == Some(&direction)) {
            Some((steps, facing)) if is_free && steps.len() > 1 && self.pack.shifts() => {
                errand("step-approach", Verb::Go, Errand::WalkTo(end.step(facing.opposite())))
            }
            Some(_) if view.map()[end].is_free() && !self.pack.shifts() => goal(
                "step-approach",
                self.speller().command(step),
                Request::Errand(Errand::WalkTo(end)),
            ),
            _ => Goal {
                step: self.move_deed(direction),
                ..goal("step-approach", self.speller().command(step), Request::Play(step))
            },
        }
    }

    fn move_deed(&self, direction: Direction) -> String {
        let thing = self.view.tile_towards(direction).and_then(|it| it.thing);
        thing.map_or_else(
            || self.words.say("step-approach"),
            |it| self.offer(it).to_string().trim_end_matches(':').to_owned(),
        )
    }

    fn journey(&self, aim: String, advice: &Advice, route: &Route) -> Goal {
        let (words, thing) = (self.words, &self.view.world()[route.target]);
        let (kind, name) = (&self.pack[thing.kind], self.kind_name(thing.kind));
        let lack = advice
            .lack
            .filter(|&(item, _)| Effect::gifts(kind.spoils()).any(|(gift, _)| gift == item));
        let wanted = lack.map(|(item, count)| {
            say!(
                words,
                "step-find",
                item = words.name_for(&self.pack[item], count),
                count = count,
                thing = name.clone()
            )
        });
        let touch = Errand::Touch(Target::Kind(thing.kind));
        let (verb, errand, step) = match (kind.role, lack) {
            (Role::Resource | Role::Pickup, Some((item, count))) => (
                Verb::Gather,
                Errand::Gather(Target::SourceOf(item), count.try_into().unwrap_or(u32::MAX)),
                wanted,
            ),
            (Role::Resource | Role::Pickup, None) => (
                Verb::Gather,
                Errand::Gather(Target::Kind(thing.kind), 1),
                Effect::heals(kind.spoils()).then(|| say!(words, "step-eat", thing = name.clone())),
            ),
            (Role::Monster, _) => (Verb::Fight, touch, wanted),
            (Role::Door, _) => (Verb::Open, Errand::Touch(Target::Thing(route.target)), None),
            (Role::Container, _) => (Verb::Open, Errand::Touch(Target::Thing(route.target)), None),
            (Role::Scenery, _) if !kind.leads_elsewhere() => {
                (Verb::Visit, touch, Some(self.offer(route.target).to_string()))
            }
            (Role::Portal | Role::Scenery, _) => (Verb::Enter, touch, None),
            _ => (
                Verb::Visit,
                touch,
                advice.errand.filter(|command| !matches!(command, Command::Say(_))).map(
                    |command| {
                        say!(words, "step-at", thing = name.clone(), deed = self.deed(command))
                    },
                ),
            ),
        };
        let step =
            step.unwrap_or_else(|| say!(words, "step-touch", verb = verb.word(), thing = name));
        Goal {
            aim,
            step,
            command: Some(self.speller().errand(verb, errand)),
            request: Some(Request::Errand(errand)),
            target: Some(thing.pos),
        }
    }
}
