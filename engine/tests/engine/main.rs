//! The engine through its public interface. One binary, since each one costs a link.

mod adjusting;
mod artisan;
mod doors;
mod effects;
mod exploring;
mod faults;
mod fighting;
mod formulas;
mod gear;
mod generators;
mod loading;
mod media;
mod mutations;
mod one_rulebook;
mod placing;
mod proof;
mod properties;
mod rhythm;
mod saving;
mod scenario;
mod shops;
mod showdown;
mod tables;
mod tiled;

// These tests load thousands of packs, which the system's allocator slows by a quarter.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
