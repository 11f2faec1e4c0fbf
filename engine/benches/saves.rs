//! Writing and reading saves of Malloc World, as it is and with ten times the tiles and things.

use divan::Bencher;
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Folder, Loaded, Loader, Placeable, Setting};
use tomlquest_engine::save::classic;
use tomlquest_engine::save::native::{self, Header, Layer, SaveFile};

const ID: &str = "malloc-world";
const SCALES: [u32; 3] = [1, 10, 100];

fn main() {
    divan::main();
}

fn load(settings: Vec<Setting>) -> Loaded {
    Loader::new(Folder::in_memory(ID, tomlquest_content::files(ID).unwrap()))
        .set(settings)
        .load()
        .unwrap()
}

fn game(scale: u32) -> (Game, Header) {
    let (pack, mut settings) = (load(Vec::new()).pack, Vec::new());
    for (id, zone) in pack.zones.iter() {
        let (key, side) =
            (pack.zones.key(id), |length: u16| (u32::from(length).pow(2) * scale).isqrt());
        settings.push(format!(
            "zones.{key}.size=[{}, {}]",
            side(zone.size.width),
            side(zone.size.height)
        ));
        for &(what, amount) in &zone.place {
            let Placeable::Thing(kind) = what else { continue };
            settings.push(format!(
                "zones.{key}.place.{}=[{}, {}]",
                pack.kinds.key(kind),
                amount.count.low * scale,
                amount.count.high * scale
            ));
        }
    }
    let mut header = Header::default();
    header.packs.push(Layer::new(ID.to_owned(), None));
    (
        Game::new(load(settings.iter().map(|setting| setting.parse().unwrap()).collect()).pack, 0)
            .unwrap(),
        header,
    )
}

/// Both files, as `save` writes them.
#[divan::bench(args = SCALES)]
fn write_both(bencher: Bencher, scale: u32) {
    let (game, header) = game(scale);
    bencher.bench(|| (native::write(&game, &header), classic::write(&game)));
}

#[divan::bench(args = SCALES)]
fn read_native(bencher: Bencher, scale: u32) {
    let (game, header) = game(scale);
    let text = native::write(&game, &header).unwrap();
    bencher.bench(|| {
        SaveFile::parse("", text.as_bytes()).unwrap().restore(game.pack().clone()).unwrap()
    });
}

#[divan::bench(args = SCALES)]
fn read_classic(bencher: Bencher, scale: u32) {
    let (game, _) = game(scale);
    let text = classic::write(&game).unwrap();
    bencher.bench(|| classic::read("", text.as_bytes(), game.pack().clone(), 0).unwrap());
}

/// `load` reads the pack again too.
#[divan::bench]
fn read_pack() -> Loaded {
    load(Vec::new())
}
