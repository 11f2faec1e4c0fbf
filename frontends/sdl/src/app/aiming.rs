//! Choosing a tile to throw at, or a way to turn or to strike, before the command is given.

use tomlquest_engine::game::{Command, Pick, Scene};
use tomlquest_engine::pack::{CounterId, Direction, Pos, Skill};
use tomlquest_screens::prompt::Request;

use super::App;
use crate::controls::Control;
use crate::motion::Ms;
use crate::ui::{Action, Aiming};

impl App {
    /// Closes whatever lies over the map.
    pub(super) fn begin_aiming(&mut self, aiming: Aiming, now: Ms) {
        if !self.is_on_map() {
            self.ask(Request::Back, now);
        }
        self.aiming = Some(aiming);
        self.held.clear();
    }

    /// Whether a skill could be meant more ways than one, or be charged first. One that is being kept up goes on as it was.
    pub(super) fn wants_aim(&self, id: CounterId) -> bool {
        let view = self.driver.view();
        let is_aimed = |skill: &&Skill| skill.area().is_some_and(|it| it.is_aimed());
        let Some(skill) = view.pack()[id].skill.as_ref().filter(is_aimed) else { return false };
        let ways = Direction::ALL
            .into_iter()
            .filter(|&way| view.check(Command::Cast(id, Some(way))).is_ok())
            .count();
        let is_kept_up =
            view.player().powers.streak.is_some_and(|it| it.skill == id && it.uses > 0);
        view.scene() == Scene::Explore
            && !is_kept_up
            && (ways > 1 || view.check(Command::Charge(id)).is_ok() && skill.shoots())
    }

    /// What can be thrown, each at where it would go unless told.
    fn throws(&self) -> impl Iterator<Item = (Pick, Pos)> + use<> {
        self.driver.view().choices().into_iter().filter_map(|it| {
            if let Command::Throw(pick, to) = it.command { Some((pick, to)) } else { None }
        })
    }

    /// Says whether the control was for aiming.
    pub(super) fn aiming_control(&mut self, control: Control, now: Ms) -> bool {
        let view = self.driver.view();
        if !self.is_on_map() {
            self.aiming = None;
            return false;
        }
        self.aiming = match (self.aiming, control) {
            (None, Control::Face) if view.pack().has_turning() => Some(Aiming::Turn),
            (_, Control::Throw) => {
                let is_held = |&(pick, _): &(Pick, Pos)| matches!(self.aiming, Some(Aiming::Throw(held, _)) if held == pick);
                let next =
                    self.throws().skip_while(|it| !is_held(it)).nth(1).or(self.throws().next());
                next.map(|(pick, to)| Aiming::Throw(pick, to))
            }
            (None, _) => return false,
            (Some(Aiming::Skill(skill)), Control::Confirm | Control::Number(_)) => {
                let is_own = |number| {
                    self.layout.spots.iter().any(|it| {
                        it.number == Some(number)
                            && it.action == Action::Ask(Request::Play(Command::Cast(skill, None)))
                    })
                };
                let charges = matches!(control, Control::Number(_))
                    && view.check(Command::Charge(skill)).is_ok();
                if matches!(control, Control::Number(number) if !is_own(number)) {
                    self.aiming = None;
                    return false;
                }
                self.ask(
                    Request::Play(if charges {
                        Command::Charge(skill)
                    } else {
                        Command::Cast(skill, None)
                    }),
                    now,
                );
                charges.then_some(Aiming::Skill(skill))
            }
            (Some(Aiming::Turn | Aiming::Skill(_)), Control::Move(way)) => {
                return self.aim_at(view.actor().pos.step(way), now);
            }
            (Some(Aiming::Throw(pick, to)), Control::Move(way)) => Some(Aiming::Throw(
                pick,
                Some(to.step(way)).filter(|&it| view.map().get(it).is_some()).unwrap_or(to),
            )),
            (Some(Aiming::Throw(pick, to)), Control::Map) => {
                let marks = view.marks(view.range_of(pick));
                let next = marks.iter().skip_while(|&&it| it != to).nth(1).or(marks.first());
                Some(Aiming::Throw(pick, next.copied().unwrap_or(to)))
            }
            (Some(Aiming::Throw(_, to)), Control::Confirm) => return self.aim_at(to, now),
            _ => None,
        };
        true
    }

    /// Gives the command that was being aimed, and says whether there was one. A throw or a skill that is refused can be aimed again.
    pub(super) fn aim_at(&mut self, to: Pos, now: Ms) -> bool {
        let view = self.driver.view();
        let nearness = |&way: &Direction| {
            let ahead = view.actor().pos.step(way);
            (
                ahead != to,
                u32::from(ahead.x.abs_diff(to.x))
                    .pow(2)
                    .saturating_add(u32::from(ahead.y.abs_diff(to.y)).pow(2)),
            )
        };
        let way = Direction::ALL.into_iter().min_by_key(nearness).unwrap_or(Direction::Up);
        let command = match self.aiming {
            None => return false,
            Some(Aiming::Throw(pick, _)) => Command::Throw(pick, to),
            Some(Aiming::Skill(skill)) => Command::Cast(skill, Some(way)),
            Some(Aiming::Turn) => Command::Face(way),
        };
        let is_refused = view.check(command).is_err();
        let kept = self.aiming.take().filter(|&it| is_refused && it != Aiming::Turn);
        if !is_refused || kept.is_some() {
            self.ask(Request::Play(command), now);
        }
        self.aiming = kept;
        true
    }
}
