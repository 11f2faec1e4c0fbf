//! A menu entry for each of the game's choices: what it would do, or why it cannot be done.

use std::cmp::Ordering;

use tomlquest_engine::game::{Choice, Command, Count, Pick, Refusal, Scene, Stack};
use tomlquest_engine::pack::{Direction, Effect, Item, ItemId, RecipeId, Role};
use tomlquest_engine::world::ThingId;

use crate::prompt::{Request, Verb};
use crate::words::{Line, Span, Tone, say};
use crate::{Entry, Icon, Need, Scribe};

impl Scribe<'_> {
    /// Why a command was refused, naming what it was aimed at.
    pub fn refusal(&self, command: Command, refusal: Refusal) -> String {
        let text = self.words.refusal(self.view, refusal);
        match (command, refusal) {
            (Command::Craft(recipe, count), Refusal::Lacks { .. }) => {
                let times = if let Count::Exactly(times) = count { times } else { 1 };
                self.missing(&self.pack[recipe].needs_for(times), Count::ONE).unwrap_or(text)
            }
            (Command::Learn(id), Refusal::Lacks { .. }) => {
                self.missing(&self.view.price_of(id), Count::ONE).unwrap_or(text)
            }
            (Command::Buy(item, count), Refusal::Lacks { .. }) => {
                self.missing(&self.price_of(item), count).unwrap_or(text)
            }
            (Command::Choose(start), Refusal::Unmet(_)) => {
                let unmet =
                    self.pack[start].when.iter().filter(|&&condition| !self.view.holds(condition));
                unmet
                    .map(|&condition| self.words.unmet(self.view, condition))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            (Command::Sell(pick, count), Refusal::NotInBag { have: 0, .. }) => self
                .sell_entry(pick, count)
                .map_or(text.clone(), |entry| format!("{text} ({})", entry.detail)),
            (_, Refusal::GameOver | Refusal::NotExploring | Refusal::InTheWay(_)) => text,
            (Command::Move(direction), _) => {
                match self.view.tile_towards(direction).and_then(|tile| tile.thing) {
                    Some(thing) => say!(
                        self.words,
                        "named",
                        name = self.kind_name(self.view.world()[thing].kind),
                        text = text
                    ),
                    None => text,
                }
            }
            _ => text,
        }
    }

    /// All that is lacking to pay a cost so many times, as a sentence.
    pub(crate) fn missing(&self, cost: &[(ItemId, u32)], count: Count) -> Option<String> {
        let times = if let Count::Exactly(times) = count { times } else { 1 };
        let short = |&(item, each): &(ItemId, u32)| {
            (
                item,
                (u64::from(each) * u64::from(times)).saturating_sub(self.view.player().owned(item)),
            )
        };
        let items =
            self.words.counted(self.view, cost.iter().map(short).filter(|&(_, count)| count > 0));
        (!items.is_empty()).then(|| say!(self.words, "recipe-missing", items = items))
    }

    /// The same choice for all that its pick covers: in a menu, one rarely means a single piece.
    pub(crate) fn whole_stack(&self, choice: Choice) -> Choice {
        let is_stackable =
            self.picked(choice.command).is_some_and(|stack| self.pack[stack.item].stack > 1);
        let command = match choice.command {
            Command::Store(pick, _) if is_stackable => Command::Store(pick, Count::All),
            Command::Take(pick, _) if is_stackable => Command::Take(pick, Count::All),
            Command::Drop(pick, _) if is_stackable => Command::Drop(pick, Count::All),
            command => command,
        };
        self.view.choice(command)
    }

    /// What a command's pick covers, added up.
    pub(crate) fn picked(&self, command: Command) -> Option<Stack> {
        let player = self.view.player();
        if let (Command::Take(Pick::Item(item), _), Scene::Explore) = (command, self.view.scene()) {
            let mut lying = self.view.stacks_in_reach().filter(|stack| stack.item == item);
            let mut stack = *lying.next()?;
            stack.count = lying.fold(stack.count, |sum, other| sum.saturating_add(other.count));
            return Some(stack);
        }
        let (stacks, total): (_, &dyn Fn(ItemId) -> u32) = match command {
            Command::Take(..) => {
                (self.view.chest().stacks(), &|item| self.view.chest().count(item))
            }
            _ => (player.bag.stacks(), &|item| player.bag.count(item)),
        };
        match command.pick()? {
            Pick::Item(item) => {
                let mut stack = *stacks.iter().find(|stack| stack.item == item)?;
                stack.count = total(item);
                Some(stack)
            }
            Pick::Slot(slot) => stacks.get(slot as usize).copied(),
            _ => None,
        }
    }

    pub(crate) fn entry(&self, choice: Choice) -> Entry {
        let (words, request) = (self.words, Request::Play(choice.command));
        let detailed = |label, detail: Span| Entry {
            detail: detail.into(),
            ..self.labelled(label, request.clone())
        };
        let entry = match choice.command {
            Command::Move(direction) => self.move_entry(direction),
            Command::Craft(recipe, _) => self.recipe_entry(recipe),
            Command::Buy(item, _) => self.buy_entry(item),
            Command::BuyBack(place) => {
                self.shelf_entry(place).unwrap_or_else(|| Entry::new("", request))
            }
            Command::Target(place) => self.target_entry(place),
            Command::Learn(id) if self.view.scene() == Scene::Explore => self.level_perk_entry(id),
            Command::Sell(pick, count) => {
                self.sell_entry(pick, count).unwrap_or_else(|| Entry::new("", request))
            }
            Command::Cast(skill, _) | Command::Charge(skill) => {
                self.cast_entry(skill, choice.command)
            }
            Command::Learn(perk)
                if self.pack[perk].perk.is_some() && self.view.round().is_some() =>
            {
                self.perk_entry(perk)
            }
            Command::Vote(seat) => self.vote_entry(seat),
            Command::Remark(remark) => self.remark_entry(remark),
            Command::Fire => self.labelled("showdown-fire", request),
            Command::Learn(counter) => self.lesson_entry(counter),
            Command::Accept(quest) => self.quest_entry(quest),
            Command::Say(line) if self.view.scene() == Scene::Explore => Entry::new(
                say!(words, "menu-answer", text = words.name(&self.pack[line].about)),
                request,
            ),
            Command::Say(line) => Entry {
                needs: self.needs(&self.view.fee(line)),
                ..Entry::new(words.name(&self.pack[line].about), request)
            },
            Command::Choose(start) => self.start_entry(start),
            Command::Wait => self.labelled("menu-wait", request),
            Command::Face(way) => Entry::new(Verb::from(way).local(words), request),
            Command::Undo => self.labelled("menu-undo", request),
            Command::Restart => self.labelled("menu-restart", request),
            Command::Leave => self.labelled("menu-leave", request),
            Command::Flee => detailed(
                "menu-flee",
                Tone::Faint.of(say!(words, "menu-flee-detail", percent = self.view.flee_percent())),
            ),
            Command::Attack => detailed("menu-attack", Tone::Faint.of(self.weapon_in_hand())),
            Command::Repair => {
                let stacks = self.view.player().bag.stacks().iter();
                let worn = stacks
                    .filter(|stack| stack.durability != self.pack[stack.item].durability)
                    .count();
                detailed(
                    "menu-repair",
                    (if worn > 0 { Tone::Good } else { Tone::Faint }).of(say!(
                        words,
                        "menu-repair-detail",
                        worn = worn
                    )),
                )
            }
            command => self
                .picked(command)
                .map_or_else(|| Entry::new("", request), |stack| self.item_entry(command, &stack)),
        };
        Entry {
            refusal: choice.refusal.map(|refusal| self.refusal(choice.command, refusal)),
            ..entry
        }
    }

    /// What a throw would be or why it cannot, and the keys that throw, pick the next foe and give up.
    pub fn aiming_help(&self, throw: Command, [confirm, next, back]: [String; 3]) -> Line {
        let Entry { label, refusal, .. } = self.entry(self.view.choice(throw));
        let keys = Tone::Faint.of(say!(
            self.words,
            "window-aim-throw",
            confirm = confirm,
            next = next,
            back = back
        ));
        Line(
            [Tone::Strong.of(format!("{label}."))]
                .into_iter()
                .chain(refusal.map(|it| Tone::Warning.of(it)))
                .chain([keys])
                .collect(),
        )
    }

    /// The foe that is aimed at, where a blow depends on whom it is for.
    pub(super) fn live_foe(&self) -> Option<ThingId> {
        let Scene::Fight(foe) = self.view.scene() else { return None };
        self.pack.has_rich_fights().then_some(foe)
    }

    fn weapon_in_hand(&self) -> String {
        let bag = &self.view.player().bag;
        match bag.in_hand().map(|slot| &bag.stacks()[slot]) {
            Some(stack) if self.live_foe().is_some() => say!(
                self.words,
                "named",
                name = self.words.piece_name(self.pack, stack),
                text = self.words.damage(
                    self.pack,
                    self.view.blow_in_hand(self.live_foe()).range(),
                    self.pack[stack.item].element
                )
            ),
            Some(stack) => say!(
                self.words,
                "named",
                name = self.words.piece_name(self.pack, stack),
                text = self.words.stack_facts(self.view, stack)
            ),
            None => say!(
                self.words,
                "menu-attack-unarmed",
                damage = self.view.blow_in_hand(self.live_foe()).range().to_string()
            ),
        }
    }

    fn item_entry(&self, command: Command, stack: &Stack) -> Entry {
        let (words, name) = (self.words, self.words.piece_name(self.pack, stack));
        let named =
            if stack.count > 1 { format!("{name} ×{}", stack.count) } else { name.clone() };
        let label = match command {
            Command::Use(_) => say!(words, "menu-use", item = named),
            Command::Throw(_, to) => match self
                .view
                .map()
                .get(to)
                .and_then(|it| it.thing)
                .filter(|&it| self.view.odds(it).is_some())
            {
                Some(foe) => say!(
                    words,
                    "menu-throw-at",
                    item = named,
                    thing = self.kind_name(self.view.world()[foe].kind)
                ),
                None => say!(words, "menu-throw", item = named),
            },
            Command::Wield(_) => say!(words, "menu-wield", item = name),
            Command::Equip(_) => say!(words, "menu-equip", item = name),
            Command::Unequip(_) => say!(words, "menu-unequip", item = name),
            Command::Take(..) if !matches!(self.view.scene(), Scene::Npc(it) if self.pack[self.view.world()[it].kind].npc.is_some()) =>
            {
                say!(words, "menu-take-up", item = named)
            }
            _ => named,
        };
        let mut detail = Line::from(Tone::Faint.of(words.stack_facts(self.view, stack)));
        if matches!(command, Command::Wield(_)) && !self.view.can_wield_freely() {
            detail.0.push(Tone::Faint.of(words.say("menu-wield-costs")));
        }
        Entry {
            detail,
            icon: Some(Icon::Item(stack.item)),
            comparison: matches!(command, Command::Equip(_))
                .then(|| words.changes(self.view, *stack)),
            ..Entry::new(label, Request::Play(command))
        }
    }

    fn move_entry(&self, direction: Direction) -> Entry {
        let entry = Entry::new(
            Verb::from(direction).local(self.words),
            Request::Play(Command::Move(direction)),
        );
        match self.view.tile_towards(direction).and_then(|tile| tile.thing) {
            Some(thing) => Entry {
                detail: self.offer(thing),
                icon: Some(Icon::Kind(self.view.world()[thing].kind)),
                ..entry
            },
            None if let Ok((zone, _)) = self
                .view
                .check_crossing((self.view.actor().zone, self.view.actor().pos), direction)
                && self.view.tile_towards(direction).is_none() =>
            {
                Entry {
                    detail: say!(
                        self.words,
                        "offer-cross",
                        zone = self.words.name(&self.pack[zone].about)
                    )
                    .into(),
                    ..entry
                }
            }
            None => Entry { detail: Tone::Faint.of(self.words.say("offer-step")).into(), ..entry },
        }
    }

    /// What moving onto a thing would do.
    pub(crate) fn offer(&self, id: ThingId) -> Line {
        let (words, thing) = (self.words, &self.view.world()[id]);
        let (kind, name) = (&self.pack[thing.kind], self.kind_name(thing.kind));
        let toll = self.view.world().lock_on(id).filter(|lock| lock.consumes);
        let toll = toll.map(|lock| {
            Tone::Faint.of(say!(words, "offer-toll", items = words.cost(self.view, &lock.requires)))
        });
        let with_toll =
            |text: String| Line([Tone::Plain.of(text)].into_iter().chain(toll).collect());
        match (
            kind.role,
            self.view.odds(id),
            kind.portal.and_then(|portal| portal.from(thing.zone)),
        ) {
            _ if kind.body.as_ref().is_some_and(|body| !body.on_touch.is_empty()) => {
                Tone::Bad.of(say!(words, "offer-touch", thing = name)).into()
            }
            (Role::Pushable, ..) => say!(words, "offer-push", thing = name).into(),
            (Role::Container, ..) => with_toll(say!(words, "offer-open", thing = name)),
            (Role::Scenery, ..) => {
                let does = words.effects(self.view, &kind.on_touch).join(", ");
                if does.is_empty() {
                    name.into()
                } else {
                    say!(words, "named", name = name, text = does).into()
                }
            }
            (Role::Pickup, ..) => say!(words, "offer-pick-up", thing = name).into(),
            (_, Some(odds), _) => Line(vec![
                Tone::Plain.of(say!(words, "offer-fight", thing = name)),
                // The odds are of a plain exchange of blows.
                match self.view.countdowns().get(&self.view.actor().pos) {
                    Some(1) if self.pack.clock.is_none() => {
                        Tone::Bad.of(say!(words, "odds-marked", blows = odds.blows))
                    }
                    _ => words.odds(self.view, &odds, thing.hp),
                },
            ]),
            (_, _, Some((zone, _))) => with_toll(say!(
                words,
                "offer-enter",
                thing = name,
                zone = words.name(&self.pack[zone].about)
            )),
            (Role::Door, ..) => with_toll(say!(words, "offer-open", thing = name)),
            (Role::Resource, ..) => {
                let yields = Tone::Faint.of(words.spoils(self.view, thing.kind));
                Line(vec![
                    Tone::Plain.of(say!(
                        words,
                        if Effect::heals(kind.spoils())
                            && Effect::gifts(kind.spoils()).next().is_none()
                        {
                            "offer-eat"
                        } else {
                            "offer-harvest"
                        },
                        thing = name
                    )),
                    yields,
                ])
            }
            _ => say!(words, "offer-visit", thing = name).into(),
        }
    }

    pub(crate) fn needs(&self, cost: &[(ItemId, u32)]) -> Vec<Need> {
        let need = |&(item, need): &(ItemId, u32)| Need {
            item,
            name: self.item_name(item).to_owned(),
            have: self.view.player().owned(item),
            need,
        };
        cost.iter().map(need).collect()
    }

    pub(crate) fn recipe_entry(&self, id: RecipeId) -> Entry {
        let (words, recipe) = (self.words, &self.pack[id]);
        let product = recipe.makes[0].0;
        let facts = match recipe.makes[..] {
            [(_, 1)] if words.name(&recipe.about) == self.item_name(product) => {
                words.item_facts(self.view, product)
            }
            _ => say!(words, "recipe-makes", items = words.cost(self.view, &recipe.makes)),
        };
        Entry {
            detail: Tone::Plain.of(facts).into(),
            icon: Some(Icon::Item(product)),
            needs: self.needs(&recipe.needs),
            comparison: self.comparison(product),
            ..Entry::new(words.name(&recipe.about), Request::Play(Command::Craft(id, Count::ONE)))
        }
    }

    /// How an item stands against the best of its sort in the bag.
    pub(crate) fn comparison(&self, id: ItemId) -> Option<Span> {
        let item = &self.pack[id];
        if !item.worn.is_empty() || (item.weapon.is_some() && self.pack.has_rich_fights()) {
            return Some(self.words.changes(self.view, Stack::new(self.pack, id, 1)));
        }
        let strength = |other: &Item| match (item.weapon, item.armor, item.tool) {
            (Some(_), ..) => other.weapon.map(|damage| damage.double_mean()),
            (_, Some(_), _) => other.armor.map(u64::from),
            (.., Some(tool)) => {
                other.tool.filter(|other| other.kind == tool.kind).map(|other| other.tier.into())
            }
            _ => None,
        };
        let own = strength(item)?;
        let held = self
            .view
            .player()
            .bag
            .stacks()
            .iter()
            .filter_map(|stack| Some((strength(&self.pack[stack.item])?, stack.item)));
        let Some((best, rival)) = held.max() else {
            return Some(Tone::Good.of(self.words.say("compare-first")));
        };
        let (tone, id) = match own.cmp(&best) {
            Ordering::Greater => (Tone::Good, "compare-better"),
            Ordering::Equal => (Tone::Faint, "compare-same"),
            Ordering::Less => (Tone::Warning, "compare-worse"),
        };
        Some(tone.of(say!(
            self.words,
            id,
            item = self.item_name(rival),
            facts = self.words.item_facts(self.view, rival)
        )))
    }
}
