//! The keys and events of songs, showdowns and lobbies.

use serde_json::{Value, json};
use tomlquest_engine::game::{Clue, Event, Judgement, Performance, Remark, Round, SeatId, View};
use tomlquest_engine::pack::{Chord, Id, Pack, Row, Song};
use tomlquest_screens::words::Words;

use crate::Driver;

/// Scripts count seats and lanes from 1.
fn number(seat: SeatId) -> usize {
    seat.index() + 1
}

fn lanes(chord: Chord) -> Value {
    chord.lanes().map(|lane| lane + 1).collect()
}

fn clue(pack: &Pack, clue: Clue) -> Value {
    match clue {
        Clue::Role { seat, role } => json!({ "seat": number(seat), "role": pack.roles.key(role) }),
        Clue::Inquest { seats, team, either } => {
            json!({ "seats": seats.map(number), "team": pack.teams.key(team), "either": either })
        }
        _ => Value::Null,
    }
}

fn remark(pack: &Pack, speaker: SeatId, remark: Remark) -> Value {
    let mut fields = json!({ "seat": number(speaker), "about": remark.subject().map(number) });
    fields["says"] = match remark {
        Remark::Claim(_, role) => {
            fields["role"] = pack.roles.key(role).into();
            "claim"
        }
        Remark::Report(are_enemies) => {
            fields["enemies"] = are_enemies.into();
            "report"
        }
        Remark::Accuse(_) => "accuse",
        Remark::Trust(_) => "trust",
        _ => "ask",
    }
    .into();
    fields
}

fn rhythm(view: View<'_>, words: &Words, performance: &Performance) -> Value {
    let (song, tally) = (&view.pack()[performance.song], performance.tallies[view.seat().index()]);
    let row = |row: Row| json!({ "lanes": lanes(row.chord), "tail": row.is_tail });
    let ranked = |(index, rank): (usize, usize)| {
        let (seat, tally) = (SeatId::from_index(index), performance.tallies[index]);
        json!({ "rank": rank, "seat": number(seat), "name": words.seat_name(view, seat), "score": tally.score, "hits": tally.hits })
    };
    json!({
        "song": view.pack().songs.key(performance.song),
        "lanes": song.lanes,
        "beat_ms": song.beat_ms,
        "beat": performance.beat,
        "over": performance.is_over(view.pack()),
        "rows": (0..=Song::LEAD_IN).map(|ahead| row(performance.row(performance.beat.saturating_add(ahead)))).collect::<Value>(),
        "score": tally.score,
        "multiplier": song.multiplier(tally.streak),
        "streak": tally.streak,
        "hits": tally.hits,
        "chords": performance.chords(),
        "percent": performance.percent(tally),
        "ranking": performance.ranking().into_iter().map(ranked).collect::<Value>(),
    })
}

fn showdown(view: View<'_>, words: &Words, round: &Round) -> Value {
    let (pack, secrets) = (view.pack(), view.secrets());
    let seat = |seat: SeatId| {
        let pos = view.world()[view.actor_of(seat)].pos;
        json!({
            "seat": number(seat),
            "name": words.seat_name(view, seat),
            "x": pos.x,
            "y": pos.y,
            "camp": round.camp_of(seat).map(|camp| camp + 1),
            "out": round.is_out(seat),
            "role": if seat == view.seat() { secrets.role } else { secrets.role_of(seat) }.map(|role| pack.roles.key(role)),
            "vote": view.votes().find(|&(voter, _)| voter == seat).map(|(_, choice)| number(choice)),
        })
    };
    let said = round.statements.iter().map(|it| {
        let mut fields = remark(pack, it.speaker, it.remark);
        fields["round"] = it.round.into();
        fields
    });
    let ballots = round
        .ballots
        .iter()
        .map(|it| json!({ "round": it.round, "seat": number(it.voter), "for": number(it.choice) }));
    json!({
        "said": said.collect::<Value>(),
        "ballots": ballots.collect::<Value>(),
        "round": round.number,
        "phase": pack.phases.key(round.phase),
        "turns_left": round.ends_on.saturating_sub(view.turn()),
        "role": secrets.role.map(|role| pack.roles.key(role)),
        "team_score": secrets.team_score,
        "seats": view.seats().map(seat).collect::<Value>(),
        "duel": round.bout().map(|bout| bout.seats.map(number)),
        "clues": secrets.clues.iter().map(|&each| clue(pack, each)).collect::<Value>(),
        "winner": round.winner.map(|team| pack.teams.key(team)),
    })
}

pub(super) fn add_state(answer: &mut Value, driver: &Driver) {
    let (view, words) = (driver.view(), driver.words());
    if let Some(lobby) = driver.lobby() {
        let members: Value = lobby
            .members
            .iter()
            .map(|member| json!({ "name": member.name, "ready": member.is_ready }))
            .collect();
        let (address, code) =
            driver.invitation().map(|(address, code)| (address.to_string(), code)).unzip();
        (answer["scene"], answer["choices"], answer["seat"]) =
            ("lobby".into(), json!([]), (lobby.own + 1).into());
        answer["lobby"] = json!({ "address": address, "code": code, "members": members, "song": lobby.song, "seats": lobby.seats });
        return;
    }
    if let Some(performance) = view.performance() {
        (answer["seat"], answer["rhythm"]) =
            (number(view.seat()).into(), rhythm(view, words, performance));
    }
    if let Some(round) = view.round() {
        (answer["seat"], answer["showdown"]) =
            (number(view.seat()).into(), showdown(view, words, round));
    }
}

pub(super) fn event(pack: &Pack, event: Event) -> Option<(&'static str, Value)> {
    Some(match event {
        Event::SongBegun { song } => ("song_begun", json!({ "id": pack.songs.key(song) })),
        Event::SongEnded { song, is_passed } => {
            ("song_ended", json!({ "id": pack.songs.key(song), "passed": is_passed }))
        }
        Event::Judged { beat, judgement, points } => {
            let word = match judgement {
                Judgement::Hit => "hit",
                Judgement::Holding => "holding",
                Judgement::Held => "held",
                Judgement::Wrong => "wrong",
                _ => "missed",
            };
            ("judged", json!({ "beat": beat, "as": word, "points": points }))
        }
        Event::Learnt { clue: learnt } => ("learnt", clue(pack, learnt)),
        Event::PhaseBegun { phase } => ("phase_begun", json!({ "id": pack.phases.key(phase) })),
        Event::Voted { voter, choice } => {
            ("voted", json!({ "seat": number(voter), "for": number(choice) }))
        }
        Event::Remarked { speaker, remark: said } => ("remarked", remark(pack, speaker, said)),
        Event::Called { seats } => ("called", json!({ "seats": seats.map(number) })),
        Event::Shot { seat, target } => {
            ("shot", json!({ "seat": number(seat), "target": number(target) }))
        }
        Event::WentOut { seat } => ("went_out", json!({ "seat": number(seat) })),
        _ => return None,
    })
}
