//! Songs: how each row is judged and scored.

use tomlquest_engine::game::{Command, Events, Game, Refusal, Scene, SeatId, Seating, Tally};
use tomlquest_engine::pack::{Chord, Direction, Id, Pack, Song};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, write};

const HALL: &str = "pack.id = 'hall'\nterrain.floor = {}\ncounters = { passes = {}, failures = {}, best = {} }\n\
    npcs.host.on_visit = [{ play = 'song' }]\nzones.hall = { floor = 'floor', legend = { h = 'host' }, map = '@h' }\n\
    [songs.song]\nbest = 'best'\non_success = [{ add = { passes = 1 } }]\non_failure = [{ add = { failures = 1 } }]\n";

struct Stage(Game);

impl Stage {
    /// With the first row on the line.
    fn among(seats: u32, keys: &str) -> Self {
        let pack =
            Pack::from_toml(&format!("{HALL}{keys}")).unwrap_or_else(|faults| panic!("{faults}"));
        let mut stage = Self(match seats {
            1 => Game::new(pack, 1).unwrap(),
            _ => Game::with_seats(pack.clone(), 1, Seating::new(seats, pack.songs.find("song")))
                .unwrap(),
        });
        if seats == 1 {
            stage.apply(0, Command::Move(Direction::Right)).unwrap();
        }
        stage.wait(Song::LEAD_IN);
        stage
    }

    fn of(chart: &str) -> Self {
        Self::among(1, &format!("chart = '{chart}'"))
    }

    fn apply(&mut self, seat: usize, command: Command) -> Result<(), Refusal> {
        self.0.apply(SeatId::from_index(seat), command, &mut Events::default())
    }

    fn wait(&mut self, beats: u32) {
        (0..beats).for_each(|_| self.apply(0, Command::Wait).unwrap());
    }

    /// A word for each beat: lanes to strike, `~` and lanes to hold, or `.` for nothing. Gives the score.
    fn play(&mut self, words: &str) -> u32 {
        for word in words.split_whitespace() {
            match word.strip_prefix('~') {
                _ if word == "." => {}
                Some(held) => self.apply(0, Command::Hold(chord(held), None)).unwrap(),
                None => self.apply(0, Command::Strike(chord(word), None)).unwrap(),
            }
            self.wait(1);
        }
        self.tally(0).score
    }

    fn tally(&self, seat: usize) -> Tally {
        self.0.view(SeatId::FIRST).performance().unwrap().tallies[seat]
    }

    fn counters(&self) -> [u32; 3] {
        ["passes", "failures", "best"].map(|id| {
            self.0.view(SeatId::FIRST).player().powers[self.0.pack().counters.find(id).unwrap()]
        })
    }

    fn chart(&self) -> String {
        let rows = self
            .0
            .view(SeatId::FIRST)
            .performance()
            .unwrap()
            .rows
            .iter()
            .skip(Song::LEAD_IN as usize);
        rows.map(|row| {
            if row.is_tail {
                "-".to_owned()
            } else if row.is_head() {
                row.chord.to_string()
            } else {
                ".".to_owned()
            }
        })
        .collect::<Vec<_>>()
        .join(" ")
    }
}

fn chord(digits: &str) -> Chord {
    Chord::from_digits(digits).unwrap()
}

#[test]
fn ten_hits_score_500_and_the_eleventh_100() {
    let mut stage = Stage::of(&"1 ".repeat(11));
    assert_eq!([stage.play(&"1 ".repeat(10)), stage.play("1")], [500, 600]);
}

#[test]
fn the_multiplier_rises_by_one_each_ten_hits_and_stops_at_four() {
    let mut stage = Stage::of(&"1 ".repeat(50));
    assert_eq!([(); 5].map(|()| stage.play(&"1 ".repeat(10))), [500, 1500, 3000, 5000, 7000]);
}

#[test]
fn a_wrong_chord_a_missed_one_and_a_struck_rest_each_put_the_multiplier_back_to_one() {
    for (row, slip) in [("1", "2"), ("1", "."), (".", "1")] {
        let mut stage = Stage::of(&format!("{} {row} 1", "1 ".repeat(11)));
        assert_eq!(stage.play(&format!("{} {slip} 1", "1 ".repeat(11))), 650, "{slip} for {row}");
    }
    assert_eq!(
        Stage::of(&format!("{} . 1", "1 ".repeat(11))).play(&format!("{} . 1", "1 ".repeat(11))),
        700
    );
}

#[test]
fn a_chord_takes_exactly_its_keys_and_one_strike() {
    assert_eq!(["13", "1", "123"].map(|struck| Stage::of("13").play(struck)), [50, 0, 0]);
    let mut stage = Stage::of("13");
    stage.apply(0, Command::Strike(chord("1"), None)).unwrap();
    assert_eq!(stage.apply(0, Command::Strike(chord("13"), None)), Err(Refusal::AlreadyJudged));
}

#[test]
fn a_long_note_scores_75_once_at_its_end_whatever_the_multiplier() {
    let mut stage = Stage::of(&format!("{} 2 - - 1", "1 ".repeat(10)));
    stage.play(&"1 ".repeat(10));
    assert_eq!(["2", "~2", "~12", "1"].map(|word| stage.play(word)), [500, 500, 575, 675]);
    assert_eq!((stage.tally(0).hits, stage.tally(0).streak), (12, 12));
}

#[test]
fn a_long_note_that_is_let_go_is_a_miss_and_cannot_be_taken_up_again() {
    let mut stage = Stage::of("1 2 - - 1");
    assert_eq!((stage.play("1 2 ."), stage.tally(0).streak), (50, 0));
    assert_eq!(stage.apply(0, Command::Hold(chord("2"), None)), Err(Refusal::NothingToHold));
}

#[test]
fn the_end_gives_hits_out_of_chords_and_another_go() {
    let mut stage = Stage::of(&"1 ".repeat(120));
    stage.play(&format!("{}{}", "1 ".repeat(70), ". ".repeat(50)));
    let performance = stage.0.view(SeatId::FIRST).performance().unwrap();
    assert_eq!(
        (stage.tally(0).hits, performance.chords(), performance.percent(stage.tally(0))),
        (70, 120, 58)
    );
    assert_eq!(
        (stage.counters(), stage.apply(0, Command::Wait)),
        ([1, 0, 11_000], Err(Refusal::MustChoose))
    );
    stage.apply(0, Command::Again).unwrap();
    stage.wait(Song::LEAD_IN + 120);
    assert_eq!((stage.tally(0).score, stage.counters()), (0, [1, 1, 11_000]));
}

#[test]
fn giving_up_is_a_failure_and_the_maps_clock_has_stood_still() {
    let mut stage = Stage::of("1 1 1");
    stage.play("1 1");
    stage.apply(0, Command::Leave).unwrap();
    let view = stage.0.view(SeatId::FIRST);
    assert_eq!((view.scene(), view.turn(), stage.counters()), (Scene::Explore, 1, [0, 1, 100]));
}

#[test]
fn a_chart_is_folded_onto_fewer_lanes() {
    let charts = [3, 4, 5].map(|lanes| {
        Stage::among(1, &format!("lanes = {lanes}\nchart = '1 2 3 4 5 - | 15 .'")).chart()
    });
    assert_eq!(charts, ["1 2 2 3 3 - 13 .", "1 2 3 3 4 - 14 .", "1 2 3 4 5 - 15 ."]);
}

#[test]
fn a_generated_chart_comes_from_the_seed_and_is_new_for_each_go() {
    let generated = || {
        Stage::among(
            1,
            "generate = { beats = 60, rest_percent = 20, chord_percent = 20, long_percent = 20 }",
        )
    };
    let (mut stage, first) = (generated(), generated().chart());
    assert!(
        stage.chart() == first
            && first.split(' ').count() == 60
            && first.contains(" - ")
            && first.contains(" . ")
    );
    stage.wait(60);
    stage.apply(0, Command::Again).unwrap();
    assert_ne!(stage.chart(), first);
}

#[test]
fn among_several_seats_a_strike_is_judged_by_its_own_beat_within_half_a_second() {
    let mut stage = Stage::among(3, "beat_ms = 250\nchart = '1 2 3 4'");
    let strike = |lanes, row| Command::Strike(chord(lanes), Some(Song::LEAD_IN + row));
    assert_eq!(stage.apply(1, strike("2", 1)), Err(Refusal::OffTheBeat), "too early");
    stage.wait(2);
    stage.apply(1, strike("1", 0)).unwrap();
    stage.wait(1);
    assert_eq!(stage.apply(2, strike("1", 0)), Err(Refusal::OffTheBeat), "too late");
    stage.apply(1, strike("2", 1)).unwrap();
    stage.wait(2);
    stage.apply(2, strike("4", 3)).unwrap();
    assert_eq!(stage.apply(1, Command::Wait), Err(Refusal::OnlyFirstSeat));
    assert_eq!(
        stage.0.view(SeatId::FIRST).performance().unwrap().ranking(),
        [(1, 1), (2, 2), (0, 3)]
    );
}

#[test]
fn a_save_in_the_middle_of_a_long_note_is_the_same_game() {
    let mut stage = Stage::of("1 2 - - 1");
    stage.play("1 2 ~2");
    let mut header = Header::default();
    header.packs.push(Layer::new("hall".into(), None));
    let saved = SaveFile::parse("save", write(&stage.0, &header).unwrap().as_bytes()).unwrap();
    let mut loaded = Stage(saved.restore(stage.0.pack().clone()).unwrap().game);
    assert_eq!((loaded.0 == stage.0, loaded.play("~2 1")), (true, 175));
}

#[test]
fn a_slip_in_a_chart_is_shown_where_it_is() {
    for (keys, fault) in [
        ("chart = '1 6'", "10:12 .. `6`, which is not a chord"),
        ("chart = '1 . -'", "10:14 .. holds nothing"),
        ("chart = '. .'", "10:9 .. must have a chord"),
        ("chart = '1'\nlanes = 6", "11:9 .. from 3 to 5"),
        ("chart = '1'\ngenerate = {}", "6:8 .. both"),
        ("", "6:8 .. `chart`"),
    ] {
        crate::faults::assert_one(&Pack::from_toml(&format!("{HALL}{keys}")).unwrap_err(), fault);
    }
}
