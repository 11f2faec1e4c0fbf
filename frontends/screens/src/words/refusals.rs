//! Why not, and what to do about it.

use tomlquest_engine::game::{Refusal, Scene, View};
use tomlquest_engine::pack::{ItemId, Pos, Service, Tool};

use super::{Words, say};

impl Words {
    /// Why a command was refused.
    pub fn refusal(&self, view: View<'_>, refusal: Refusal) -> String {
        let pack = view.pack();
        let name = |item: ItemId| self.name(&pack[item].about);
        match refusal {
            Refusal::GameOver => self.say("no-game-over"),
            Refusal::NotExploring | Refusal::NotVisiting
                if matches!(view.scene(), Scene::Fight(_)) =>
            {
                self.say("no-in-fight")
            }
            Refusal::NotExploring => self.say("no-in-visit"),
            Refusal::NotVisiting => self.say("no-not-visiting"),
            Refusal::NotFighting => self.say("no-not-fighting"),
            Refusal::EdgeOfMap => self.say("no-edge"),
            Refusal::Blocked(terrain)
                if pack[terrain].is_low && pack.statuses.iter().any(|(_, status)| status.flies) =>
            {
                say!(self, "no-blocked-low", thing = self.name(&pack[terrain].about))
            }
            Refusal::Blocked(terrain) => {
                say!(self, "no-blocked", thing = self.name(&pack[terrain].about))
            }
            Refusal::InTheWay(kind) if kind == pack.player.kind => self.say("no-blocked-by-seat"),
            Refusal::InTheWay(kind) => {
                say!(self, "no-blocked", thing = self.name(&pack[kind].about))
            }
            Refusal::NeedsLevel(level) => say!(self, "no-level", level = level),
            Refusal::LeadsNowhere(_) => self.say("no-other-end"),
            Refusal::NeedsTool(need) => say!(self, "no-tool", tool = self.tool(view, need)),
            Refusal::Broken(item) => say!(self, "no-broken", item = name(item)),
            Refusal::NoRoom(item) => say!(self, "no-room", item = name(item)),
            Refusal::TooManyWeapons(most) => say!(self, "no-more-weapons", most = most),
            Refusal::TooMuchArmor(most) => say!(self, "no-more-armor", most = most),
            Refusal::NoSuchSlot(slot) => say!(self, "no-slot", slot = u64::from(slot) + 1),
            Refusal::NotInBag { item, have } => {
                say!(
                    self,
                    "no-not-in-bag",
                    item = self.name_for(&view.pack()[item], have.max(1)),
                    have = have
                )
            }
            Refusal::NotInChest { item, have } => {
                say!(
                    self,
                    "no-not-in-chest",
                    item = self.name_for(&view.pack()[item], have.max(1)),
                    have = have
                )
            }
            Refusal::NotOnGround { item, have } => self.not_on_ground(view, item, have),
            Refusal::ZeroCount => self.say("no-zero"),
            Refusal::LastGear(item) => say!(self, "no-last-gear", item = name(item)),
            Refusal::NotUsable(item) => say!(self, "no-use", item = name(item)),
            Refusal::FullHealth => self.say("no-full-health"),
            Refusal::NotOffered(Service::Craft) => self.say("no-service-craft"),
            Refusal::NotOffered(Service::Repair) => self.say("no-service-repair"),
            Refusal::NotOffered(Service::Storage) => self.say("no-service-storage"),
            Refusal::NotOffered(Service::Trade) => self.say("no-service-trade"),
            Refusal::NotTheirCraft(recipe) => {
                say!(self, "no-not-their-craft", item = self.name(&pack[recipe].about))
            }
            Refusal::NotSoldHere(item) => say!(self, "no-not-sold", item = name(item)),
            Refusal::NotBoughtHere(item) => say!(self, "no-not-bought", item = name(item)),
            Refusal::Locked { item, have, need } if view.player().owned(item) >= need.into() => {
                say!(
                    self,
                    "no-locked-stored",
                    item = self.name_for(&view.pack()[item], need),
                    have = have,
                    need = need
                )
            }
            Refusal::Locked { item, have, need } => {
                say!(
                    self,
                    "no-locked",
                    item = self.name_for(&view.pack()[item], need),
                    have = have,
                    need = need
                )
            }
            Refusal::NotCraftedHere(recipe) => self.where_crafted(view, recipe),
            Refusal::Lacks { item, have, need } => {
                say!(
                    self,
                    "no-ingredient",
                    item = self.name_for(&view.pack()[item], need),
                    have = have,
                    need = need
                )
            }
            Refusal::NoWeapon => self.say("no-weapon"),
            Refusal::MustWield => self.say("no-must-wield"),
            Refusal::NotAWeapon(item) => say!(self, "no-not-a-weapon", item = name(item)),
            Refusal::AlreadyInHand(item) => say!(self, "no-in-hand", item = name(item)),
            _ => self.story_refusal(view, refusal),
        }
    }

    /// If none is at hand, it says where one lies.
    fn not_on_ground(&self, view: View<'_>, item: ItemId, have: u32) -> String {
        let (pack, name) = (view.pack(), self.name(&view.pack()[item].about));
        let lying = |zone| {
            view.world()
                .piles(zone)
                .find(|(_, pile)| pile.count(item) > 0)
                .map(|(pos, _)| (zone, pos))
        };
        match [view.actor().zone]
            .into_iter()
            .chain(pack.zones.ids())
            .find_map(lying)
            .filter(|_| have == 0)
        {
            Some((zone, pos)) if zone == view.actor().zone => {
                say!(self, "no-lies-at", item = name, place = self.place(view, pos))
            }
            Some((zone, _)) => {
                say!(self, "errand-elsewhere", thing = name, zone = self.name(&pack[zone].about))
            }
            None => say!(
                self,
                "no-not-on-ground",
                item = self.name_for(&pack[item], have.max(1)),
                have = have
            ),
        }
    }

    /// A tile of the player's zone, such as "at your feet".
    pub(crate) fn place(&self, view: View<'_>, pos: Pos) -> String {
        match pos == view.actor().pos {
            true => self.say("place-here"),
            false => say!(self, "place-at", x = pos.x, y = pos.y),
        }
    }

    /// A tool need, by the name of the lowest item that meets it.
    pub(crate) fn tool(&self, view: View<'_>, need: Tool) -> String {
        let pack = view.pack();
        match pack.humblest_tool(need) {
            Some(item) => self.name(&pack[item].about).to_owned(),
            None => {
                say!(self, "tool-of-tier", kind = pack.tool_kinds.key(need.kind), tier = need.tier)
            }
        }
    }
}
