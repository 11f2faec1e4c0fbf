//! The fuzzer's targets without the fuzzer, and random play.

use std::path::Path;

use tomlquest_driver::{Driver, Options};
use tomlquest_fuzz::{Monkey, Target};

#[test]
#[ignore = "long: CI runs it"]
fn every_target_takes_its_seeds_whole_edited_and_cut_short() {
    for target in Target::ALL {
        let seeds = (target.seeds)();
        assert!(seeds.len() >= 4, "{} has {} seeds", target.name, seeds.len());
        for seed in seeds {
            (target.feed)(&seed);
            tomlquest_fuzz::edit(&seed, 1).iter().for_each(|edited| (target.feed)(edited));
            (target.feed)(&seed[..seed.len() / 2]);
        }
    }
}

#[test]
fn no_input_that_once_caused_a_panic_or_a_hang_does_so_again() {
    let mut fed = 0;
    for target in Target::ALL {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("found").join(target.name);
        for file in folder.read_dir().into_iter().flatten() {
            let path = file.unwrap().path();
            println!("{}", path.display());
            (target.feed)(&std::fs::read(path).unwrap());
            fed += 1;
        }
    }
    assert!(fed > 0);
}

/// `LINES_EACH` asks for more.
#[test]
fn every_pack_takes_random_commands() {
    let lines = std::env::var("LINES_EACH").map_or(2000, |lines| lines.parse().unwrap());
    std::thread::scope(|scope| {
        for id in tomlquest_content::ids() {
            scope.spawn(move || {
                let mut options = Options::default();
                (options.pack, options.seed) = (Some(id.to_owned()), Some(1));
                let accepted = Monkey::new(1).play(&mut Driver::start(options).unwrap().0, lines);
                println!("{id}: {accepted} of {lines} accepted");
                assert!((lines / 5..lines).contains(&accepted), "{id}: {accepted} of {lines}");
            });
        }
    });
}
