//! `lsp` and `studio`.

use std::io::{self, Write};

use tomlquest_desktop::places::usual_library;
use tomlquest_studio::{Server, Studio};

use crate::args;
use crate::failure::{Failure, warn_of};

pub fn lsp() -> Result<(), Failure> {
    tomlquest_lsp::serve(usual_library()).map_err(Failure::new)
}

pub fn studio(args: &args::Studio) -> Result<(), Failure> {
    let studio = Studio::open(usual_library(), args.pack.as_deref())?;
    let server = Server::bind(studio, args.port).map_err(|error| {
        Failure::new(format!("the studio cannot listen on port {}: {error}", args.port))
    })?;
    writeln!(io::stdout(), "{}", server.address())?;
    // Whoever wanted only the address may have closed the pipe.
    let _ = writeln!(
        io::stdout(),
        "The studio is at that address, for this computer alone. Each edit is saved at once. Ctrl-C ends it."
    );
    if !args.no_open && open::that_detached(server.address()).is_err() {
        warn_of(&["no browser could be started: open the address in one".to_owned()]);
    }
    server.run().map_err(Failure::new)
}
