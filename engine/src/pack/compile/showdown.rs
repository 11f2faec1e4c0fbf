//! `[showdown]`, `[phases]`, `[teams]`, `[roles]` and `[seats]`.

use indexmap::IndexMap;

use super::Compiler;
use super::effects::Setting;
use crate::pack::format::{self, DRAWN_RECORD, PLAIN_RECORD};
use crate::pack::{
    Activity, BySeats, Color, Id, Look, MAX_SEATS, Opening, Persona, PersonaId, Phase, PhaseId,
    SecretRole, SecretRoleId, Showdown, Table, Team, TeamId,
};
use crate::source::At;

const BADGE_COLOR: Color = Color(0xff, 0xd7, 0x5f);

impl Compiler<'_> {
    pub(super) fn showdown(
        &mut self,
        phases: &Table<PhaseId, Phase>,
        teams: &Table<TeamId, Team>,
        roles: &Table<SecretRoleId, SecretRole>,
    ) -> Option<Showdown> {
        let root = self.root;
        let at = root.key("showdown");
        if at.node.is_none() {
            let offers_perks = |at: &At<'_>| at.key("perks").node.is_some();
            let has_level_perks = offers_perks(&root.key("growth"))
                || root.key("levels").entries().any(|(_, level)| offers_perks(&level));
            for table in ["phases", "teams", "roles", "perks", "seats"]
                .map(|table| root.key(table))
                .iter()
                .filter(|table| {
                    table.node.is_some() && !(has_level_perks && table.path() == "perks")
                })
            {
                self.report.add(
                    table
                        .key_fault("has no effect without `[showdown]`")
                        .help("add that table")
                        .idle(),
                );
            }
            return None;
        }
        let written: format::Showdown = self.read(&at, &[]);
        let most = self
            .within(&at.key("max_seats"), written.max_seats, 2..=MAX_SEATS)
            .unwrap_or(MAX_SEATS);
        let fewest =
            self.within(&at.key("min_seats"), written.min_seats, 2..=most).unwrap_or(4.min(most));
        let showdown = Showdown {
            seats: self
                .within(&at.key("seats"), written.seats, fewest..=most)
                .unwrap_or(8.clamp(fewest, most)),
            seat_range: fewest..=most,
            points: self.named(&self.names.items, "items", &at.key("points")),
            shot: self.counter_values(&at.key("shot"), &written.shot),
            remarks: self.within(&at.key("remarks"), written.remarks, 1..=10).unwrap_or(3),
            inquest: None,
            camps_at: self.terrain_id(&at.key("camps_at")),
            duel_at: self.terrain_id(&at.key("duel_at")),
        };
        // What is missing may only have been left out as faulty.
        if !self.report.has_errors() {
            self.check_rounds(&at, phases);
            self.check_deal(&at, &showdown, roles);
            self.check_teams(&showdown, teams, roles);
        }
        Some(showdown)
    }

    fn check_rounds(&mut self, at: &At<'_>, phases: &Table<PhaseId, Phase>) {
        if self.root.key("clock").node.is_none() {
            self.report.add(
                at.key_fault("needs a `[clock]`, since its phases are timed")
                    .help("add that table"),
            );
        }
        if phases.iter().next().is_none_or(|(_, first)| first.begins != Some(Opening::Deal)) {
            let fault = self
                .root
                .key("phases")
                .entries()
                .next()
                .map_or(*at, |(_, first)| first)
                .key_fault("must start each round by dealing the camps");
            self.report
                .add(fault.help("give the first record of `phases` the key `begins = \"deal\"`"));
        }
        let duel = phases.iter().find(|(_, phase)| phase.begins == Some(Opening::Duel));
        if let Some((id, _)) =
            duel.filter(|_| phases.iter().all(|(_, phase)| !phase.allows.contains(&Activity::Fire)))
        {
            let fault = self
                .root
                .key("phases")
                .key(phases.key(id))
                .key("begins")
                .fault("calls a duel, and no phase allows \"fire\"");
            self.report.add(
                fault.help("add it to the `allows` of this phase, or of a later one").warning(),
            );
        }
        let mut is_duel = false;
        for (id, phase) in phases.iter() {
            is_duel = phase.begins.map_or(is_duel, |opening| opening == Opening::Duel);
            if phase.allows.contains(&Activity::Fire) && !is_duel {
                let fault = self
                    .root
                    .key("phases")
                    .key(phases.key(id))
                    .key("allows")
                    .fault("has \"fire\", and nobody is duelling then");
                self.report.add(
                    fault.help("give it, or a phase before it, `begins = \"duel\"`").warning(),
                );
            }
        }
    }

    fn check_deal(
        &mut self,
        at: &At<'_>,
        showdown: &Showdown,
        roles: &Table<SecretRoleId, SecretRole>,
    ) {
        let (root, mut uncounted) =
            (self.root, roles.iter().filter(|(_, role)| role.count.is_none()));
        let (table, first) = (root.key("roles"), uncounted.next());
        if let (Some((first, _)), Some((second, _))) = (first, uncounted.last()) {
            let fault = table.key(roles.key(second)).key_fault(format!(
                "has no `count`, and exactly one role may have none: `{}` has none already",
                roles.key(first)
            ));
            return self.report.add(
                fault.help("say how many are dealt from so many seats, as in `count = { 4 = 1 }`"),
            );
        }
        if first.is_none() {
            let fault = at.key_fault("needs exactly one record of `roles` with no `count`");
            return self.report.add(fault.help("that one goes to every seat that is left over"));
        }
        let dealt = |seats| {
            roles
                .iter()
                .filter_map(|(_, role)| role.count.as_ref()?.at(seats))
                .map(u64::from)
                .sum::<u64>()
        };
        if let Some(seats) = showdown.seat_range.clone().find(|&seats| dealt(seats) > seats.into())
        {
            let fault = at.key_fault(format!(
                "may have {seats} seats, and `roles` would then deal {}",
                dealt(seats)
            ));
            let most = roles
                .iter()
                .max_by_key(|(_, role)| role.count.as_ref().and_then(|count| count.at(seats)));
            let fault = most.into_iter().fold(fault, |fault, (id, _)| {
                fault.related(table.key(roles.key(id)).key("count").key_span, "this deals the most")
            });
            self.report.add(fault.help("lower a role's `count`, or raise `min_seats`"));
        }
    }

    /// Warns of a team that cannot win, and of one that has won as soon as the roles are dealt.
    fn check_teams(
        &mut self,
        showdown: &Showdown,
        teams: &Table<TeamId, Team>,
        roles: &Table<SecretRoleId, SecretRole>,
    ) {
        let (root, has_a_winner) = (self.root, teams.iter().any(|(_, team)| team.can_win()));
        for (id, team) in teams.iter() {
            let (table, members) =
                (root.key("teams"), || roles.iter().filter(|(_, role)| role.team == id));
            let (at, dealt) = (table.key(teams.key(id)), |seats| {
                members()
                    .filter_map(|(_, role)| role.count.as_ref()?.at(seats))
                    .map(u64::from)
                    .sum::<u64>()
            });
            if !team.can_win() && has_a_winner && members().next().is_some() {
                let fault = at.key_fault("has no `wins`, so only an effect can win for it");
                self.report.add(
                    fault.help("give it one, such as `wins = { last_standing = true }`").warning(),
                );
            }
            if let Some(seats) = showdown
                .seat_range
                .clone()
                .find(|&seats| team.wins_at_parity && 2 * dealt(seats) >= seats.into())
            {
                let fault = at.key_fault(format!(
                    "wins by `parity`, and is dealt {} of {seats} seats",
                    dealt(seats)
                ));
                self.report.add(
                    fault
                        .help("lower the `count` of one of its roles, or raise `min_seats`")
                        .warning(),
                );
            }
        }
    }

    fn by_seats(&mut self, at: &At<'_>, written: &IndexMap<String, u32>) -> BySeats {
        let each = |(seats, &value): (&String, &u32)| match seats.parse() {
            Ok(seats @ 1..=MAX_SEATS) => Some((seats, value)),
            _ => self.fail(
                at.key(seats)
                    .key_fault(format!("is not a number of seats from 1 to {MAX_SEATS}"))
                    .help("write it as in { 4 = 1, 7 = 2 }"),
            ),
        };
        BySeats(written.iter().filter_map(each).collect())
    }

    pub(super) fn phases(&mut self) -> Table<PhaseId, Phase> {
        let mut all = Table::default();
        self.each_record("phases", PLAIN_RECORD, |this, id, at, written: format::Phase| {
            let turns = this.required::<format::Phase, _>(at, "turns", written.turns);
            let phase = Phase {
                about: this.about(at, &["phases", id], id),
                turns: this.positive(&at.key("turns"), turns).unwrap_or(1),
                begins: written.begins,
                on_start: this.effects(&at.key("on_start"), &written.on_start, Setting::Alone),
                allows: written.allows,
            };
            all.insert(id, phase);
        });
        all
    }

    pub(super) fn teams(&mut self) -> Table<TeamId, Team> {
        let mut all = Table::default();
        self.each_record("teams", PLAIN_RECORD, |this, id, at, written: format::Team| {
            let wins = written.wins.unwrap_or_default();
            let team = Team {
                about: this.about(at, &["teams", id], id),
                knows_each_other: written.knows_each_other,
                wins_last_standing: wins.last_standing,
                wins_at_parity: wins.parity,
                wins_at_score: this.by_seats(&at.key("wins").key("score"), &wins.score),
            };
            all.insert(id, team);
        });
        all
    }

    pub(super) fn roles(&mut self) -> Table<SecretRoleId, SecretRole> {
        let table = self.root.key("roles");
        for (_, role) in table.entries() {
            if let Some(count) = role.key("count").integer() {
                let fault = role.key("count").fault("goes by the number of seats");
                self.report.add(
                    fault
                        .help(format!("write `{{ 4 = {count} }}` for so many from four seats on"))
                        .certain(),
                );
            }
        }
        let mut all = Table::default();
        self.each_record("roles", DRAWN_RECORD, |this, id, at, written: format::Role| {
            this.required::<format::Role, _>(at, "team", written.team.as_ref());
            let role = SecretRole {
                about: this.about(at, &["roles", id], id),
                look: this.look(at, '*', BADGE_COLOR),
                team: this
                    .named(&this.names.teams, "teams", &at.key("team"))
                    .unwrap_or(TeamId::from_index(0)),
                count: written.count.map(|count| this.by_seats(&at.key("count"), &count)),
                price_percent: this
                    .counter_values(&at.key("price_percent"), &written.price_percent),
                on_start: this.effects(&at.key("on_start"), &written.on_start, Setting::Alone),
            };
            all.insert(id, role);
        });
        all
    }

    /// What one does not say of its look is the player's.
    pub(super) fn personas(&mut self, player: &Look) -> Table<PersonaId, Persona> {
        let mut all = Table::default();
        self.each_record("seats", DRAWN_RECORD, |this, id, at, _: format::Seat| {
            let look = this.look(at, player.glyph, player.color);
            all.insert(
                id,
                Persona {
                    about: this.about(at, &["seats", id], id),
                    look: Look { sprite: look.sprite.or(player.sprite), ..look },
                },
            );
        });
        all
    }
}
