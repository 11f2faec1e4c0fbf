//! The program that libFuzzer drives. `TARGET` says which parser it feeds.

#![no_main]

use std::sync::LazyLock;

use tomlquest_fuzz::Target;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    Target::named(&std::env::var("TARGET").unwrap_or_default()).expect("TARGET names a target")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| (TARGET.feed)(input));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let edited = tomlquest_fuzz::edit(&data[..size], seed.into());
    match edited.filter(|edited| !seed.is_multiple_of(3) && edited.len() <= max_size) {
        Some(edited) => {
            data[..edited.len()].copy_from_slice(&edited);
            edited.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
