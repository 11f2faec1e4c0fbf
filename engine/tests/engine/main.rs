//! The engine through its public interface. One binary, since each one costs a link.

mod artisan;
mod effects;
mod exploring;
mod faults;
mod fighting;
mod generators;
mod loading;
mod media;
mod properties;
mod saving;
mod scenario;
mod tables;
