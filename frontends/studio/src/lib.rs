//! `tomlquest studio`: a page on which a pack is edited, played and tuned. The pack's files are the only
//! truth. `http` lets the page in, `routes` names all that it can ask, and `page/` is the page itself.

mod art;
mod drawing;
mod files;
mod forms;
mod graphs;
mod history;
mod http;
mod maps;
mod measuring;
mod records;
mod refusal;
mod routes;
mod sharing;
mod sheets;
mod snapshot;
mod studio;

pub use http::Server;
pub use studio::Studio;
